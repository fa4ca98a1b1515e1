"""Races a local cluster against threads, and simulates one proof on many cores.

    python python/benchmarks/cluster.py race BOARDS
    python python/benchmarks/cluster.py record BOARD LENGTH units.json
    python python/benchmarks/cluster.py simulate units.json --core-hours 1000

The goal is "first". `record` runs the last iteration of the proof that BOARD needs LENGTH moves, in
small parts on every core. `simulate` feeds those times, and Dask's measured cost for a task, to the
real `Proof`, which sizes the units. To stand for a longer proof, each part is stretched, and is
as uneven within as the whole recording is. It is first cut as a proof of hundreds of core-hours is,
which is too fine for a short one.
"""

import argparse
import bisect
import heapq
import itertools
import json
import math
import os
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from distributed import Client, LocalCluster

import taquin
import taquin.cluster
from _taquin import native
from taquin.cluster._driver import UNITS_A_CORE, Driver

Data = dict[str, Any]
Part = tuple[int, float]
"""A recorded range of paths: its microseconds, and its weight as predicted."""

CORES = 256, 1024, 4096
LETTERS = "dlru"
PREFIX_LENGTH = 24
MOST_FIRST_PIECES = 4096
MOST_PIECES = 64
NODES_A_SECOND = 50e6
PART_MICROS = 100_000
LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}


def race(file: Path) -> None:
    """Time each board on two threads and on two workers of one thread, with warm tables."""
    boards = taquin.read_boards(file)
    with LocalCluster(2, threads_per_worker=1, **LOOPBACK) as cluster, Client(cluster) as client:
        threads = partial(taquin.solve, goal="first", optimal=True, threads=2)
        workers = partial(taquin.cluster.solve, client, goal="first")
        for solve in threads, workers:
            solve(boards[0])
        for board in boards:
            seconds = []
            for solve in threads, workers:
                began = time.perf_counter()
                solve(board)
                seconds.append(time.perf_counter() - began)
            print("threads {:.2f} s, workers {:.2f} s".format(*seconds))


def run(unit: Data) -> Data:
    """Run a unit in this process."""
    result: Data = json.loads(native.run_unit(json.dumps(unit), {}))
    return result


def begin(board: str, length: int, cores: int, nodes: int) -> tuple[native.Proofs, str, Data]:
    """Return a new proof, its first unit's id, and a plan for its last iteration."""
    proofs = native.Proofs.of_board(board, {"goal": "first"})
    _, unit_id, text = proofs.next_unit(cores, False) or (0, "", "")
    unit = json.loads(text)
    unit["work"]["plan"]["state"] |= {"lower_bound": length - 2, "expected_nodes": nodes}
    return proofs, unit_id, run(unit)


def time_parts(unit: Data, weight: float, **changes: object) -> list[Part]:
    """Search a unit. Whatever outlasts its slice is cut as a worker cuts it, again and again."""
    search = unit["work"]["search"] | changes
    _, end = search["prefixes"]
    result = run(unit | {"work": {"search": search}})
    micros, outcome = result["micros"], result["outcome"]
    if outcome == "refuted":
        return [(micros, weight)]
    assert "unfinished" in outcome, "there is a shorter solution"
    cuts, rest = outcome["unfinished"]["cuts"], outcome["unfinished"]["cost_micros"]
    weight_done = weight * micros / (micros + rest + 1)
    weight_each = (weight - weight_done) / len(cuts)
    parts = [(micros, weight_done)]
    for prefixes in itertools.pairwise([*cuts, end]):
        parts += time_parts(
            unit, weight_each, prefixes=prefixes, cost_micros=0, slice_micros=PART_MICROS
        )
    return parts


def record(board: str, length: int) -> Data:
    """Time the iteration in many thousand parts."""
    proofs, unit_id, plan = begin(board, length, 1, 10**9)
    proofs.merge(0, json.dumps(plan | {"unit": unit_id}))
    units = [json.loads(text) for _, _, text in iter(lambda: proofs.next_unit(1, False), None)]
    searches = [unit for unit in units if "search" in unit["work"]]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        pieces = pool.map(partial(time_parts, weight=1.0, slice_micros=0), searches)
        parts = list(itertools.chain.from_iterable(pieces))
    return {"board": board, "length": length, "parts": parts}


def task_cost() -> tuple[float, float]:
    """Return the seconds that a task adds to a stream of them, and that a lone one takes."""
    easy = "1 2 3 4/5 6 7 8/9 11 10 0/13 15 14 12"
    assert not native.Proofs.of_board(easy, {}).is_finished(), "the board must need a task"

    def seconds_each(client: Client, boards: int) -> float:
        began = time.perf_counter()
        Driver(client, native.Proofs.of_batch([easy] * boards, {}), {}).run(lambda: None, None)
        return (time.perf_counter() - began) / boards

    with LocalCluster(1, threads_per_worker=64, **LOOPBACK) as cluster, Client(cluster) as client:
        seconds_each(client, 100)
        return seconds_each(client, 3000), sum(seconds_each(client, 1) for _ in range(50)) / 50


class Totals:
    """Running totals over the parts of each part, which share it as the parts share the whole."""

    def __init__(self, values: list[float], whole: float) -> None:
        total = sum(values)
        self._shares = [0.0, *(running / total for running in itertools.accumulate(values))]
        self._whole = whole
        self.count = len(values) ** 2

    def before(self, place: int) -> float:
        """Return the total of everything before a place."""
        outer, inner = divmod(place, len(self._shares) - 1)
        low, high = self._shares[outer], self._shares[min(outer + 1, len(self._shares) - 1)]
        return self._whole * (low + (high - low) * self._shares[inner])

    def place(self, total: float) -> int:
        """Return the first place that has more than `total` before it."""
        share = total / self._whole
        outer = bisect.bisect(self._shares, share) - 1
        if outer + 1 == len(self._shares):
            return self.count
        low, high = self._shares[outer : outer + 2]
        inner = bisect.bisect(self._shares, (share - low) / (high - low))
        return outer * (len(self._shares) - 1) + inner


def prefix(place: int) -> str:
    """Name a place as the start of a range of paths."""
    return "0:" + "".join(LETTERS[place >> 2 * at & 3] for at in reversed(range(PREFIX_LENGTH)))


class Recording:
    """Answers units as a worker would have, and says how long that would have taken."""

    def __init__(self, data: Data, seconds: float) -> None:
        self._data = data
        micros, weights = map(list, zip(*data["parts"], strict=True))
        self._micros, self._weights = Totals(micros, seconds * 1e6), Totals(weights, 1)
        self.seconds = seconds

    def begin(self, cores: int) -> tuple[native.Proofs, float]:
        """Return a planned proof, and the seconds that planning for so many cores really takes."""
        nodes = round(self.seconds * NODES_A_SECOND)
        proofs, unit_id, plan = begin(self._data["board"], self._data["length"], cores, nodes)
        planned = plan["outcome"]["planned"]
        # One tree has room for all the places.
        planned["state"]["iteration"] |= {"forward": "0", "backward": None}
        cuts = self._cuts(0, self._micros.count, max(MOST_FIRST_PIECES, 16 * cores))
        planned["pieces"] |= {"cuts": cuts, "cost_micros": round(self.seconds * 1e6)}
        proofs.merge(0, json.dumps(plan | {"unit": unit_id}))
        return proofs, plan["micros"] / 1e6

    def _place(self, name: str) -> int:
        tree, letters = name.split(":")
        digits = letters.ljust(PREFIX_LENGTH, "d").translate(str.maketrans(LETTERS, "0123"))
        return int(digits, 4) if tree == "0" else self._micros.count

    def _cuts(self, first: int, end: int, count: int) -> list[str]:
        low, high = self._weights.before(first), self._weights.before(end)
        places = {self._weights.place(low + (high - low) * at / count) for at in range(1, count)}
        return [prefix(place) for place in sorted(places) if first < place < end]

    def run(self, work: Data) -> tuple[object, int]:
        """Return a unit's outcome, and its microseconds."""
        if "shorten" in work:
            return {"found": work["shorten"]["best"]}, work["shorten"]["limit_micros"]
        first, end = map(self._place, work["search"]["prefixes"])
        limit, began = work["search"]["slice_micros"], self._micros.before(first)
        for slices in 1, 2:
            place = max(first + 1, self._micros.place(began + slices * limit))
            if place >= end:
                break
            spent = round(self._micros.before(place) - began)
            before, here, after = map(self._weights.before, (first, place, end))
            rest = round(spent * min(1e6, (after - here) / max(here - before, 1e-30)))
            if slices == 2 or rest > limit / 2:
                count = min(MOST_PIECES, math.ceil(2 * rest / limit))
                cuts = [prefix(place), *self._cuts(place, end, count)]
                return {"unfinished": {"cuts": cuts, "cost_micros": rest}}, spent
        return "refuted", round(self._micros.before(end) - began)


def simulate(recording: Recording, cores: int, cost: float, latency: float) -> tuple[float, int]:
    """Return the seconds and the tasks. One process pays `cost` for each, one after another."""
    proofs, now = recording.begin(cores)
    now += latency
    idle = [now] * cores
    results: list[tuple[float, str]] = []
    tasks = 0

    def units() -> Iterator[tuple[int, str, str]]:
        while len(results) < UNITS_A_CORE * cores and (unit := proofs.next_unit(cores, False)):
            yield unit

    while proofs.progress()["share"] is not None:
        for _, unit_id, text in units():
            now += cost
            tasks += 1
            outcome, micros = recording.run(json.loads(text)["work"])
            ended = max(now + latency / 2, idle[0]) + micros / 1e6
            heapq.heapreplace(idle, ended)
            result = {"taquin_unit": 1, "unit": unit_id, "nodes": 0, "micros": micros}
            heapq.heappush(
                results, (ended + latency / 2, json.dumps(result | {"outcome": outcome}))
            )
        arrived, text = heapq.heappop(results)
        now = max(now, arrived)
        proofs.merge(0, text)
    return now, tasks


def report(recording: Recording) -> None:
    """Print the simulated time on each number of cores."""
    cost, latency = task_cost()
    print(f"{recording.seconds:.0f} s on one core")
    print(f"a task costs {cost * 1e3:.2f} ms, and a lone one takes {latency * 1e3:.1f} ms")
    for cores in CORES:
        seconds, tasks = simulate(recording, cores, cost, latency)
        efficiency = recording.seconds / cores / seconds
        print(f"{cores:5} cores: {seconds:6.1f} s, {efficiency:4.0%} efficient, {tasks} tasks")


def main() -> None:
    """Race, record or simulate."""
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    recorder = commands.add_parser("record")
    recorder.add_argument("board")
    recorder.add_argument("length", type=int)
    simulator = commands.add_parser("simulate")
    for command in commands.add_parser("race"), recorder, simulator:
        command.add_argument("file", type=Path)
    simulator.add_argument("--core-hours", type=float, default=1000)
    arguments = parser.parse_args()
    if arguments.command == "race":
        race(arguments.file)
    elif arguments.command == "record":
        arguments.file.write_text(json.dumps(record(arguments.board, arguments.length)))
    else:
        report(Recording(json.loads(arguments.file.read_text()), arguments.core_hours * 3600))


if __name__ == "__main__":
    main()
