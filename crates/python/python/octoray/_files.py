"""Pictures, and saving files."""

from __future__ import annotations

import copyreg
import os
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _native
from ._errors import InvalidInput

PathLike = str | os.PathLike[str]


class Drawable:
    """A board or a result that draws itself in a notebook."""

    __slots__ = ()

    def _draw(self) -> _native.Drawing:
        raise NotImplementedError

    def svg(self) -> str:
        """The picture, as the text of an SVG file."""
        picture = self._repr_svg_()
        if picture is None:
            raise InvalidInput("a graph or a very large board has no picture", "python.no_picture")
        return picture

    def _repr_svg_(self) -> str | None:
        return self._draw().svg()


@dataclass(frozen=True)
class _Drawn:
    """What a result's picture becomes in a pickle, as on its way from another process."""

    picture: str | None

    def svg(self) -> str | None:
        return self.picture


def _pickled(drawing: _native.Drawing) -> tuple[Any, ...]:
    return _Drawn, (drawing.svg(),)


copyreg.pickle(_native.Drawing, _pickled)


def as_bytes(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text


def save(path: PathLike, content: str | bytes) -> None:
    """Replaces the file in one step, so that a failure never leaves half of it."""
    target = Path(path).resolve()
    draft = target.with_name(f".octoray-{secrets.token_hex(8)}")
    try:
        draft.write_bytes(as_bytes(content))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
