"""A game in progress."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, cast

from .. import _native
from .._errors import InvalidInput
from .._files import Drawable, PathLike, save
from .._square import SizeLike, Square, SquareLike, place_of, size_text, squares

Color = Literal["black", "white"]
Rule = Literal["freestyle", "standard", "renju", "caro", "caro-overline"]
OpeningRule = Literal[
    "free", "swap2", "pro", "long-pro", "rif", "yamaguchi", "soosyrv-8", "taraguchi-10"
]
Choice = Literal["black", "white", "place_two"] | int | Square
Move = Square | Literal["pass"]
Format = Literal["sgf", "psq", "txt"]


def move_of(ply: Any) -> Move:
    return "pass" if ply == "pass" else Square(ply)


def choice_of(choice: Any) -> Choice:
    if isinstance(choice, str):
        return cast(Choice, choice)
    [(kind, value)] = choice.items()
    return Square(value) if kind == "offer" else cast(Choice, value)


class Game(Drawable):
    """A game under a `rule` and an `opening` rule. `print` draws it as text."""

    def __init__(
        self,
        moves: str | Iterable[SquareLike] = "",
        *,
        rule: Rule = "freestyle",
        size: SizeLike = 15,
        opening: OpeningRule = "free",
    ) -> None:
        self._contest = _native.Contest(size_text(size), rule, opening)
        for move in [moves] if isinstance(moves, str) else moves:
            self.play(move)

    @classmethod
    def _of(cls, contest: _native.Contest) -> Game:
        game = cls.__new__(cls)
        game._contest = contest
        return game

    def play(self, moves: SquareLike) -> None:
        """Plays a point, "pass", or a whole move string. If any of it is refused, none is played.

        Under Renju a forbidden point can be played, and loses.
        """
        self._contest = self._contest.play(moves if isinstance(moves, str) else Square(moves))

    def choose(self, choice: Literal["black", "white", "place_two"] | int) -> None:
        """Makes one of an opening's `choices`: a colour, two more stones, or how many to offer."""
        kind = "declare" if isinstance(choice, int) else "take"
        written = choice if choice == "place_two" else {kind: choice}
        self._contest = self._contest.act([{"choice": written}])

    def offer(self, point: SquareLike) -> None:
        """Offers a fifth move. The opponent then picks one of the `offers` with `play`."""
        self._contest = self._contest.act([{"choice": {"offer": place_of(point)}}])

    def resign(self) -> None:
        """The player whose turn it is resigns."""
        self._contest = self._contest.resign()

    def undo(self) -> None:
        """Takes back the last move, choice or resignation."""
        earlier = self._contest.undo()
        if earlier is None:
            raise InvalidInput("there is nothing to take back", "python.nothing_to_undo")
        self._contest = earlier

    def copy(self) -> Game:
        return Game._of(self._contest)

    def __deepcopy__(self, _memo: object) -> Game:
        return self.copy()

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(map(move_of, self._contest.status()["plies"]))

    @property
    def stones(self) -> dict[Square, Color]:
        return {Square(square): color for square, color in self._contest.stones()}

    @property
    def to_move(self) -> Color:
        return cast(Color, self._contest.status()["to_move"])

    @property
    def choices(self) -> tuple[Choice, ...]:
        """What the opening asks to be chosen before the next stone, if anything."""
        return tuple(map(choice_of, self._contest.choices()))

    @property
    def offers(self) -> tuple[Square, ...]:
        return squares(self._contest.status()["offers"])

    @property
    def opening_name(self) -> str | None:
        """Which of Renju's 26 openings the first three moves are, such as "D4 Kagetsu"."""
        opening = self._contest.status()["opening"]
        return None if opening is None else "{code} {name}".format(**opening)

    @property
    def result(self) -> Literal["black", "white", "draw"] | None:
        """The winner, "draw", or None while the game goes on."""
        result = self._contest.status()["result"]
        return None if result == "ongoing" else cast(Literal["black", "white", "draw"], result)

    @property
    def winning_line(self) -> tuple[Square, ...]:
        return squares(self._contest.status()["winning_line"])

    @property
    def forbidden(self) -> dict[Square, str]:
        """The points on which Black would lose by playing, each with the reason."""
        status = self._contest.status()
        return dict(zip(squares(status["forbidden"]), status["forbidden_kinds"], strict=True))

    @property
    def rule(self) -> Rule:
        return cast(Rule, self._contest.status()["rule"])

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height."""
        size = self._contest.status()["size"]
        return size["width"], size["height"]

    def export(self, format: Format = "sgf") -> str:
        """The text of a record file. A warning names whatever the format cannot hold."""
        return self._contest.write(format)

    def save(self, path: PathLike) -> None:
        """Writes a file in the format that its name ends in: .sgf, .psq or .txt."""
        save(path, self._contest.write(Path(path).suffix[1:]))

    def _draw(self) -> _native.Drawing:
        return self._contest.drawing()

    def __str__(self) -> str:
        return self._contest.diagram()

    def __repr__(self) -> str:
        state = {None: f"{self.to_move} to move", "draw": "drawn"}.get(
            self.result, f"{self.result} won"
        )
        return f"<Game {size_text(self.size)} {self.rule} {''.join(self.moves)!r}, {state}>"
