"""Shows a search's progress, which the native module reports on the calling thread."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Protocol


@dataclass(frozen=True, slots=True)
class Progress:
    """How far the work has come.

    done, total: the boards that are finished, and all of them.
    length, lower_bound: the best solution so far and what is proven, where one board has all
        the threads.
    table: the table that is being built, if any.
    share: how much of that table, or of the search at this lower bound, is done, from 0 to 1.
    remaining: a guess at the seconds that the rest of that search takes.
    """

    done: int
    total: int
    length: int | None
    lower_bound: int | None
    table: str | None
    share: float | None
    remaining: float | None = None

    def __str__(self) -> str:
        share = "" if self.share is None else f" {self.share:.0%}"
        if self.table is not None:
            return f"building {self.table}{share}"
        if self.length is not None and self.lower_bound is not None:
            left = "" if self.remaining is None else f", {_clock(self.remaining)} left"
            return f"best {self.length}, at least {self.lower_bound}{share}{left}"
        return ""


def _clock(seconds: float) -> timedelta:
    return timedelta(seconds=round(min(seconds, timedelta.max.days)))


class Listener(Protocol):
    """Is given the fields of each `Progress`."""

    def update(self, fields: dict[str, Any]) -> None: ...
    def close(self) -> None: ...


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


class Log:
    """Writes a plain line to standard error now and then."""

    _INTERVAL_SECONDS = 10

    def __init__(self) -> None:
        self._started = self._next_line = time.monotonic()

    def update(self, fields: dict[str, Any]) -> None:
        now = time.monotonic()
        if now >= self._next_line:
            self._next_line = now + self._INTERVAL_SECONDS
            progress = Progress(**fields)
            so_far = f"{_clock(now - self._started)}, {progress.done} of {progress.total} answered"
            print(f"progress: {so_far}: {progress}".rstrip(": "), file=sys.stderr)

    def close(self) -> None:
        pass


def listener(progress: object) -> Listener:
    return Callback(progress) if callable(progress) else Bar()
