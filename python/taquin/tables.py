"""The tables that speed up proofs.

They are kept in the folder that the command uses. Small ones are built without asking, when the
job repays it. Large ones are used once `build` has made them.
"""

import builtins
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import NamedTuple, Unpack

from _taquin import native

from ._types import BoardLike, Metric, Resources, SizeLike, only

__all__ = ["Needs", "Table", "build", "folder", "list", "needs", "unload"]


class _Building(Resources, total=False):
    goal: BoardLike | None
    repeats: bool
    metric: Metric | None


class Needs(NamedTuple):
    """What a set of tables takes: bytes, and a rough time to build those that are missing."""

    disk: int
    building_memory: int
    searching_memory: int
    seconds: float


@dataclass(frozen=True, slots=True)
class Table:
    """A table in a cache folder, and the size of its file."""

    name: str
    bytes: int
    folder: Path

    def verify(self) -> bool:
        """Read the whole table, and tell whether it is sound. `build` repairs one that is not."""
        return native.verify_table(self.folder, self.name)

    def remove(self) -> None:
        """Delete the table."""
        native.remove_table(self.folder, self.name)


def folder() -> Path:
    """Return TAQUIN_CACHE_DIR, or else the platform's cache folder for taquin."""
    return native.cache_folder()


def needs(size: SizeLike, **options: Unpack[_Building]) -> Needs:
    """Say what `build` would take with the same arguments."""
    return Needs(*native.table_needs(only(_Building, options) | {"size": size}))


def build(size: SizeLike, **options: Unpack[_Building]) -> None:
    """Build or repair the fastest tables that fit in `memory`, for a size, `goal` and `metric`."""
    native.build_tables(only(_Building, options) | {"size": size})
    # What is in memory was chosen without them.
    unload()


def list(
    size: SizeLike | None = None, *, cache_dir: str | PathLike[str] | None = None
) -> builtins.list[Table]:
    """List the cached tables, or those that serve one size."""
    place = folder() if cache_dir is None else Path(cache_dir)
    return [Table(name, length, place) for name, length in native.list_tables(place, size)]


def unload() -> None:
    """Free the tables that this process holds in memory. The next search loads what it needs."""
    native.unload_tables()
