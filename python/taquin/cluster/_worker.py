"""What runs on a worker."""

from collections.abc import Mapping
from dataclasses import dataclass

from distributed import get_worker

from _taquin import native

# Dask pauses a worker at 80% of its memory limit, and Python takes some.
_SHARE_OF_MEMORY_LIMIT = 0.7


@dataclass(frozen=True)
class Reply:
    """A unit's result, or else why the worker refused it."""

    worker: str
    result: str | None = None
    refusal: str | None = None


def run_unit(unit: str, options: Mapping[str, object]) -> Reply:
    """Run a unit, with the tables that all the threads of this process share."""
    worker = get_worker()
    limit = worker.memory_manager.memory_limit
    if limit and options["memory"] is None:
        options = {**options, "memory": int(limit * _SHARE_OF_MEMORY_LIMIT)}
    try:
        return Reply(worker.address, result=native.run_unit(unit, options))
    except native.ClusterError as refusal:
        return Reply(worker.address, refusal=str(refusal))
