"""Shows a search's progress, which the native module reports on the calling thread."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True, slots=True)
class Progress:
    """How far the work has come.

    done, total: the boards that are finished, and all of them.
    length, lower_bound: the best solution so far and what is proven, where one board has all
        the threads.
    table: the table that is being built, if any.
    share: how much of that table, or of the search at this lower bound, is done, from 0 to 1.
    """

    done: int
    total: int
    length: int | None
    lower_bound: int | None
    table: str | None
    share: float | None

    def __str__(self) -> str:
        share = "" if self.share is None else f" {self.share:.0%}"
        if self.table is not None:
            return f"building {self.table}{share}"
        if self.length is not None and self.lower_bound is not None:
            return f"best {self.length}, at least {self.lower_bound}{share}"
        return ""


class Callback:
    def __init__(self, function: Callable[[Progress], object]) -> None:
        self._function = function

    def update(self, fields: dict[str, Any]) -> None:
        self._function(Progress(**fields))

    def close(self) -> None:
        pass


class Bar:
    def __init__(self) -> None:
        # Importing it takes longer than most calls do.
        from tqdm.auto import tqdm

        self._bar = tqdm(unit="board")

    def update(self, fields: dict[str, Any]) -> None:
        progress = Progress(**fields)
        self._bar.total = progress.total
        self._bar.update(progress.done - self._bar.n)
        self._bar.set_postfix_str(str(progress))

    def close(self) -> None:
        self._bar.close()


def listener(progress: Literal[True] | Callable[[Progress], object]) -> Callback | Bar:
    return Callback(progress) if callable(progress) else Bar()
