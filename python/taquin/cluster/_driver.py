"""Submits units to Dask and merges their results.

Dask places the tasks, and runs again those of a worker that dies.
"""

import itertools
import logging
import queue
import time
import uuid
from collections import defaultdict
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Any

from distributed import Client, Future
from distributed.client import ClosedClientError

from _taquin import native
from _taquin.native import ClusterError

from .._progress import Listener
from ._worker import Reply, run_unit

# A second unit waits at each core, so that it does not idle while a result travels.
UNITS_A_CORE = 2
_ROUND_SECONDS = 0.1
_COUNT_WORKERS_SECONDS = 1.0
_SCHEDULER_LOST = "the connection to the Dask scheduler was lost"


@dataclass(frozen=True)
class _Unit:
    board: int
    id: str
    text: str


class Driver:
    """Keeps a client's workers supplied with the units of a batch."""

    def __init__(self, client: Client, proofs: native.Proofs, options: Mapping[str, object]):
        self._client: Any = client
        self._proofs = proofs
        self._worker_options = {name: options.get(name) for name in ("memory", "cache_dir")}
        self._out: dict[Future[Reply], _Unit] = {}
        self._ended: queue.SimpleQueue[Future[Reply]] = queue.SimpleQueue()
        self._threads: dict[str, int] = {}
        self._next_count = 0.0
        self._next_report = 0.0
        # For each board, the workers that are given no more of its units.
        self._unfit: defaultdict[int, set[str]] = defaultdict(set)

    def run(self, deliver: Callable[[], object], listener: Listener | None) -> None:
        """Finish the batch, calling `deliver` whenever boards may have been finished."""
        try:
            while not self._proofs.is_finished():
                self._work_for_a_round()
                self._proofs.save_if_due()
                deliver()
                if listener and time.monotonic() >= self._next_report:
                    listener.update(self._proofs.progress())
                    self._next_report = time.monotonic() + _ROUND_SECONDS
            deliver()
            if listener:
                listener.update(self._proofs.progress())
        finally:
            self._proofs.close()
            for future in self._out:
                future.release()
            if listener:
                listener.close()

    def _work_for_a_round(self) -> None:
        try:
            if self._client.status != "running":
                raise ClusterError(_SCHEDULER_LOST)
            self._count_workers()
            self._hand_out()
            self._merge_results()
        except (OSError, CancelledError, ClosedClientError) as error:
            raise ClusterError(_SCHEDULER_LOST) from error

    def _count_workers(self) -> None:
        if time.monotonic() >= self._next_count:
            self._threads = self._client.nthreads()
            self._next_count = time.monotonic() + _COUNT_WORKERS_SECONDS

    def _hand_out(self) -> None:
        cores = max(1, sum(self._threads.values()))
        units: list[_Unit] = []
        while (out := len(self._out) + len(units)) < UNITS_A_CORE * cores:
            # Another board is begun only for a core that would otherwise idle.
            unit = self._proofs.next_unit(cores, may_begin=out < cores)
            if unit is None:
                break
            units.append(_Unit(*unit))
        for _, group in itertools.groupby(units, key=lambda unit: self._unfit.get(unit.board)):
            self._submit(list(group))

    def _submit(self, units: list[_Unit]) -> None:
        """Submit units that suit the same workers in one call, which costs Dask less."""
        board = units[0].board
        unfit = self._unfit.get(board)
        fit = list(self._threads.keys() - unfit) if unfit else []
        futures = self._client.map(
            run_unit,
            [unit.text for unit in units],
            options=self._worker_options,
            key=[f"taquin-{uuid.uuid4().hex}" for _ in units],
            priority=-board,
            # Only a preference, so that the tasks are not stranded if those workers leave.
            workers=fit or None,
            allow_other_workers=bool(fit),
        )
        for future, unit in zip(futures, units, strict=True):
            self._out[future] = unit
            future.add_done_callback(self._ended.put)

    def _merge_results(self) -> None:
        for future, reply in self._collect():
            unit = self._out.pop(future)
            future.release()
            if reply.result is None:
                self._pass_on(unit, reply.worker, reply.refusal)
                continue
            try:
                self._proofs.merge(unit.board, reply.result)
            except ClusterError as error:
                self._pass_on(unit, reply.worker, str(error))
        for future, unit in list(self._out.items()):
            if not self._proofs.awaits(unit.board, unit.id):
                del self._out[future]
                future.release()

    def _collect(self) -> list[tuple["Future[Reply]", Reply]]:
        """Wait a moment for tasks to end, and fetch the replies that are still wanted."""
        try:
            ended = [self._ended.get(timeout=_ROUND_SECONDS if self._out else 0)]
        except queue.Empty:
            return []
        ended += [self._ended.get() for _ in range(self._ended.qsize())]
        futures = [future for future in ended if future in self._out]
        for future in futures:
            if future.status == "error":
                error = future.exception()
                raise ClusterError(f"a task failed: {error}") from error
        return list(zip(futures, self._client.gather(futures), strict=True))

    def _pass_on(self, unit: _Unit, worker: str, cause: str | None) -> None:
        """Give a unit to the other workers, since this one cannot do it."""
        unfit = self._unfit[unit.board]
        if worker not in unfit:
            logging.getLogger("taquin").warning("worker %s is left out: %s", worker, cause)
            unfit.add(worker)
            self._threads = self._client.nthreads()
        if self._threads and unfit >= self._threads.keys():
            raise ClusterError(f"no worker can do the work: {cause}")
        self._submit([unit])
