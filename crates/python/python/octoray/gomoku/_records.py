"""Record files."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, overload

from .. import _native
from .._files import PathLike, as_bytes, save
from .._square import SizeLike, size_text
from ._game import Format, Game, Rule


@dataclass(frozen=True)
class Record:
    """One game of a file. `game` is its main line, and what the file does not say is empty."""

    black: str
    white: str
    result: Literal["black", "white", "draw"] | None
    event: str
    round: str
    date: str
    name: str
    game: Game = field(compare=False)
    _record: _native.Record = field(repr=False, hash=False)

    @staticmethod
    def _of(record: _native.Record) -> Record:
        return Record(**record.heading(), game=Game._of(record.main_line()), _record=record)

    def export(self, format: Format = "sgf") -> str:
        """The record as it was read, with its variations and comments where the format has them."""
        return self._record.write(format)

    def save(self, path: PathLike, *, lib_encoding: str | None = None) -> None:
        """Writes a file in the format that its name ends in: .sgf, .psq, .txt or RenLib's .lib.

        A library's text is UTF-8 unless `lib_encoding` names the one that RenLib expects.
        """
        format = Path(path).suffix[1:].lower()
        native = self._record
        save(path, native.library(lib_encoding) if format == "lib" else native.write(format))

    def _repr_svg_(self) -> str:
        return self.game.svg()


class Records(Sequence[Record]):
    """The games of one file, of which there is at least one. Each is opened when it is taken."""

    def __init__(self, records: _native.Records) -> None:
        self._records = records

    def __len__(self) -> int:
        return len(self._records)

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> list[Record]: ...
    def __getitem__(self, index: int | slice) -> Record | list[Record]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        return Record._of(self._records.open(range(len(self))[index]))

    def __repr__(self) -> str:
        return f"<Records: {len(self)} {'game' if len(self) == 1 else 'games'}>"


def parse(
    text: str | bytes,
    *,
    rule: Rule | None = None,
    size: SizeLike | None = None,
    encoding: str | None = None,
) -> Records:
    """Reads records of any format, known by its content. `rule` and `size` overrule their own."""
    board = None if size is None else size_text(size)
    # Text is decoded already, whatever encoding it goes on to declare.
    return Records(
        _native.Records(as_bytes(text), rule, board, "utf-8" if isinstance(text, str) else encoding)
    )


def read(
    path: PathLike,
    *,
    rule: Rule | None = None,
    size: SizeLike | None = None,
    encoding: str | None = None,
) -> Records:
    """`parse`, for a file."""
    return parse(Path(path).read_bytes(), rule=rule, size=size, encoding=encoding)


def merge(first: Record, *others: Record) -> Record:
    """One library with every line of the records, each turned to follow those before it."""
    return Record._of(first._record.merge([other._record for other in others]))
