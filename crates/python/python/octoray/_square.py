"""Squares and sizes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from . import _native
from ._effort import whole

SquareLike = str | tuple[int, int]
"""A name such as "d4", or a column and a row counted from 1."""

SizeLike = int | str | tuple[int, int]
"""A side, a width and a height, or text such as "10x12"."""


class Square(str):
    """A square's name, which also knows its column `x` and its row `y`, from 1 at the lower left.

    >>> square = Square((4, 6))
    >>> square, square.x, square.y
    ('d6', 4, 6)
    """

    __slots__ = ()

    def __new__(cls, square: str | Sequence[int]) -> Square:
        place = _native.square_place(square) if isinstance(square, str) else square
        return super().__new__(
            cls, _native.square_name([whole("a column or row", it, 1) for it in place])
        )

    @property
    def x(self) -> int:
        return _native.square_place(self)[0]

    @property
    def y(self) -> int:
        return _native.square_place(self)[1]


def place_of(square: SquareLike) -> tuple[int, int]:
    """The column and the row, which is how native calls take a square."""
    return _native.square_place(Square(square))


def squares(places: Iterable[Sequence[int]]) -> tuple[Square, ...]:
    return tuple(map(Square, places))


def size_text(size: SizeLike) -> str:
    return "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
