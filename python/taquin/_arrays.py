"""Puts a batch in one of the two forms that the native module reads."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from _taquin.native import Board

from ._types import BoardLike, BoardsLike

_ONE_BOARD = "this is one board, not many: put it in a list"


def as_batch(boards: BoardsLike) -> NDArray[Any] | list[BoardLike]:
    """Return a plain array of numbers, or a list of boards in any form."""
    if isinstance(boards, str | Board):
        raise TypeError(_ONE_BOARD)
    if not hasattr(boards, "__array__"):
        return list(boards)
    array = np.asarray(boards)
    if array.dtype.kind in "OU":
        return list(array)
    if array.ndim == 2 and len(array) > 1 and np.count_nonzero(array) == array.size - 1:
        raise ValueError(_ONE_BOARD)
    return np.require(array, array.dtype.newbyteorder("="), ["C", "A"])
