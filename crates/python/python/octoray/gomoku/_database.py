"""The position database."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from .. import _native
from .._effort import whole
from .._files import PathLike
from ._game import Game, Move, Rule, move_of
from ._records import Record, read


@dataclass(frozen=True)
class Added:
    """What became of the games. Those that have no moves are `skipped`."""

    added: int
    duplicates: int
    skipped: int


@dataclass(frozen=True)
class _Tally:
    games: int
    black: int
    white: int
    draws: int
    variations: int
    comments: tuple[str, ...]


@dataclass(frozen=True)
class Continuation(_Tally):
    """A move from a position, with the `games` that play it and how many each colour won."""

    move: Move
    labels: tuple[str, ...]


@dataclass(frozen=True)
class Listing:
    """A game that `Database.game` gives for this `id`. `source` names the file that it was in."""

    id: int
    source: str
    black: str
    white: str
    result: Literal["black", "white", "draw"] | None
    event: str
    round: str
    date: str
    name: str


@dataclass(frozen=True)
class Found(_Tally):
    """The `games` that reach a position, how many each colour won, and the most played `moves`.

    Libraries and side lines are no games, and count as `variations`.
    """

    moves: tuple[Continuation, ...]
    latest: tuple[Listing, ...]


def _tally(reply: dict[str, Any]) -> dict[str, Any]:
    counts = {key: reply[key] for key in ("games", "black", "white", "draws", "variations")}
    return {**counts, "comments": tuple(reply["comments"])}


def _named(source: PathLike | Record | Iterable[Record]) -> Iterator[tuple[_native.Record, str]]:
    if isinstance(source, str | os.PathLike):
        return ((record._record, os.fspath(source)) for record in read(source))
    return ((record._record, "") for record in ([source] if isinstance(source, Record) else source))


class Database:
    """Games and libraries, in the file that `octoray gomoku db` uses. It is made if need be."""

    def __init__(self, path: PathLike) -> None:
        self._path = os.fspath(path)
        self._database = _native.Database(self._path)

    def add(self, *sources: PathLike | Record | Iterable[Record]) -> Added:
        """Adds records, and files of them. After an error or Ctrl-C, those before it are kept."""
        return Added(*self._database.add(each for source in sources for each in _named(source)))

    def find(
        self,
        game: Game | str,
        *,
        player: str | None = None,
        years: int | tuple[int, int] | None = None,
        rule: Rule | None = None,
        latest: int = 10,
    ) -> Found:
        """What was played from the end of `game`, in any orientation and order of moves.

        Only the games count that have such a `player`, lie in the `years` and follow the `rule`.
        """
        if years is not None:
            first, last = (years, years) if isinstance(years, int) else years
            years = whole("a year", first, 1, 9999), whole("the last year", last, first, 9999)
        contest = (Game(game) if isinstance(game, str) else game)._contest
        reply = self._database.find(contest, player, rule, years, whole("latest", latest))
        moves = tuple(
            Continuation(**_tally(it), move=move_of(it["square"]), labels=tuple(it["labels"]))
            for it in reply["moves"]
        )
        listings = tuple(Listing(**it) for it in reply["list"])
        return Found(**_tally(reply), moves=moves, latest=listings)

    def game(self, id: int) -> Record:
        """The game or library that a `Listing` names."""
        return Record._of(self._database.game(whole("id", id, 1)))

    def __repr__(self) -> str:
        return f"Database({self._path!r})"
