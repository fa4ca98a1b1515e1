"""Reads a board from a picture of it."""

from dataclasses import dataclass, field
from importlib import import_module
from os import PathLike
from typing import Any, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _taquin import native
from _taquin.native import Board

from ._solve import Solution, solve
from ._types import BoardLike, Options, SizeLike

Cell: TypeAlias = tuple[int, int]


@dataclass(frozen=True, slots=True)
class PictureReading:
    """A board as it was read from a picture. It may be unsolvable.

    board, goal: tiles that look the same have one label.
    confidence: for each cell, from 0 to 1, in the shape (height, width).
    doubtful: the cells that a person should check, each as (row, column).
    swapped: the two cells whose pieces were swapped, if the best reading was unsolvable and
        uncertain.
    corners: the board's four (x, y) in the picture, clockwise from its top left.
    numbered: whether the tiles were known by their numbers.
    """

    board: Board
    goal: Board
    confidence: NDArray[np.float64] = field(compare=False, repr=False)
    doubtful: tuple[Cell, ...]
    swapped: tuple[Cell, Cell] | None
    corners: NDArray[np.float64] = field(compare=False, repr=False)
    numbered: bool

    @property
    def sure(self) -> bool:
        """Whether no cell is doubtful."""
        return not self.doubtful

    def solve(self, **options: Unpack[Options]) -> Solution:
        """Solve a sure reading, with the keywords of `taquin.solve`. Refuse a doubtful one."""
        has_alike = len(np.unique(self.board)) < self.confidence.size
        if not self.sure:
            raise ValueError(
                f"the reading is doubtful in the cells {list(self.doubtful)}; check them, then "
                f'call taquin.solve("{self.board}", goal="{self.goal}", repeats={has_alike})'
            )
        puzzle: Options = {"goal": self.goal, "repeats": has_alike}
        return solve(self.board, **(puzzle | options))


def read_picture(
    picture: ArrayLike | PathLike[str],
    whole: ArrayLike | PathLike[str] | None = None,
    *,
    size: SizeLike | None = None,
    goal: BoardLike | None = None,
    corners: ArrayLike | None = None,
    whole_corners: ArrayLike | None = None,
) -> PictureReading:
    """Find the board in a screenshot or a photo, and read its numbers or its pieces.

    A picture is a Pillow image, a file for Pillow to open, or an array of the shape (height, width)
    or (height, width, channels): grey or RGB, with or without alpha, in whole numbers up to 255,
    `uint16`, or floats up to 1. `whole` is the picture that the pieces were cut from. `size` and
    `corners`, the board's four (x, y) clockwise from its top left, correct what would be found. A
    picture that shows no puzzle raises `ValueError`.

    >>> y, x = np.mgrid[:90, :90]
    >>> whole = (1 + np.sin(np.hypot(x / 9, y / 7))) / 2
    >>> picture = whole.copy()
    >>> picture[60:, 30:], picture[60:, :30] = whole[60:, :60], 0
    >>> reading = read_picture(picture, whole, size="3x3")
    >>> str(reading.board), reading.sure, reading.solve().moves
    ('1 2 3/4 5 6/0 7 8', True, 'rr')
    """
    scrambled = _as_bytes(picture), _as_corners(corners)
    lid = None if whole is None else (_as_bytes(whole), _as_corners(whole_corners))
    fields = native.read_picture(scrambled, lid, size, goal)
    width = fields["board"].width
    fields["confidence"] = np.reshape(fields["confidence"], (-1, width))
    fields["corners"] = np.array(fields["corners"])
    for name in "doubtful", "swapped":
        if fields[name] is not None:
            fields[name] = tuple(divmod(cell, width) for cell in fields[name])
    return PictureReading(**fields)


def _as_bytes(picture: Any) -> NDArray[np.uint8]:
    if isinstance(picture, str | PathLike):
        with import_module("PIL.Image").open(picture) as image:
            return _as_bytes(image)
    # Pillow's array holds whatever the mode does, such as the indices into a palette, and
    # is not turned upright.
    if hasattr(picture, "getbands"):
        native.check_picture(*picture.size)
        picture = import_module("PIL.ImageOps").exif_transpose(picture)
        picture = picture if picture.mode.startswith(("I", "F")) else picture.convert("RGBA")
    array = np.asarray(picture)
    if array.ndim == 2:
        array = array[..., np.newaxis]
    if array.ndim != 3 or not 1 <= array.shape[2] <= 4 or array.size == 0:
        raise ValueError(
            f"a picture has the shape (height, width) or (height, width, 1 to 4), not {array.shape}"
        )
    native.check_picture(array.shape[1], array.shape[0])
    if array.dtype != np.uint8:
        array = np.rint(array * (255 / _white(array))).astype(np.uint8)
    return np.ascontiguousarray(array)


def _white(array: NDArray[Any]) -> int:
    """Return the value that stands for full brightness."""
    if array.dtype.kind not in "biuf":
        raise TypeError(f"a picture holds numbers, not {array.dtype}")
    is_16_bit = array.dtype.kind == "u" and array.itemsize == 2
    white = 1 if array.dtype.kind in "bf" else 65535 if is_16_bit else 255
    # Resizing and filtering leave floats a little out of range.
    slack = white / 1000
    if not (-slack <= array.min() and array.max() <= white + slack):
        raise ValueError(f"a picture of {array.dtype} has values from 0 to {white}")
    return white


def _as_corners(corners: ArrayLike | None) -> Any:
    if corners is None:
        return None
    points = np.asarray(corners, dtype=float)
    if points.shape != (4, 2):
        raise ValueError("corners are four pairs of x and y")
    return points.tolist()
