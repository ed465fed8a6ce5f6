"""The puzzles that come with Octoray."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, cast

from .. import _native
from .._effort import Effort
from .._square import SquareLike, place_of
from ._game import Game, move_of

Outcome = Literal["solved", "goes_on", "fails"]


@dataclass(frozen=True)
class Puzzle:
    """The side to move in `game` must win, or defend. Ratings run from about 500 upward."""

    game: Game
    task: Literal["win", "defend"]
    rating: int

    def attempt(self, point: SquareLike) -> Outcome:
        """Judges a move. Unless it fails, it is played in `game`, and so is the best defence."""
        request = {"task": self.task, "square": place_of(point)}
        reply = self.game._contest.attempt(request, Effort())
        if reply["outcome"] != "fails":
            for move in (point, *map(move_of, reply["reply"])):
                self.game.play(move)
        return cast(Outcome, reply["outcome"])


def puzzles() -> list[Puzzle]:
    """Every puzzle, each at its start."""
    return [
        Puzzle(Game._of(start), problem["task"], problem["card"]["rating"])
        for problem, start in zip(*_native.puzzles(), strict=True)
    ]
