"""Races a local cluster against threads, and simulates one proof on many cores.

    python python/benchmarks/cluster.py race BOARDS
    python python/benchmarks/cluster.py record BOARD LENGTH units.json
    python python/benchmarks/cluster.py simulate units.json

The goal is "first". `record` runs the last iteration of the proof that BOARD needs LENGTH moves, in
small parts on every core. `simulate` feeds those times, and Dask's measured cost for a task, to the
real `Proof`, which sizes the units.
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
Part = tuple[str, int, float]
"""A recorded range of paths: its first prefix, its microseconds, and its weight as predicted."""

CORES = 16, 64, 256, 1024, 4096
MOST_PIECES = 64
PART_MICROS = 100_000
ROUNDS = 3
LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}


def race(file: Path) -> None:
    """Time a batch on two threads and on two workers of one thread, by turns, with warm tables."""
    boards = taquin.read_boards(file)
    with LocalCluster(2, threads_per_worker=1, **LOOPBACK) as cluster, Client(cluster) as client:
        sides = {
            "threads": partial(taquin.solve_batch, goal="first", optimal=True, threads=2),
            "workers": partial(taquin.cluster.solve_batch, client, goal="first"),
        }
        for solve in sides.values():
            solve(boards[:3])
        for _ in range(ROUNDS):
            for name, solve in sides.items():
                began = time.perf_counter()
                nodes = sum(solution.nodes for solution in solve(boards) if solution)
                print(f"two {name}: {time.perf_counter() - began:.1f} s, {nodes} nodes")


def run(unit: Data) -> Data:
    """Run a unit in this process."""
    result: Data = json.loads(native.run_unit(json.dumps(unit), {}))
    return result


def begin(board: str, length: int, cores: int) -> tuple[native.Proofs, str, Data]:
    """Return a new proof, its first unit's id, and a plan for its last iteration."""
    proofs = native.Proofs.of_board(board, {"goal": "first"})
    _, unit_id, text = proofs.next_unit(cores, False) or (0, "", "")
    unit = json.loads(text)
    unit["work"]["plan"]["state"] |= {"lower_bound": length - 2, "expected_nodes": 10**9}
    return proofs, unit_id, run(unit)


def time_parts(unit: Data, weight: float, **changes: object) -> list[Part]:
    """Search a unit. Whatever outlasts its slice is cut as a worker cuts it, again and again."""
    search = unit["work"]["search"] | changes
    start, end = search["prefixes"]
    result = run(unit | {"work": {"search": search}})
    micros, outcome = result["micros"], result["outcome"]
    if outcome == "refuted":
        return [(start, micros, weight)]
    assert "unfinished" in outcome, "there is a shorter solution"
    cuts, rest = outcome["unfinished"]["cuts"], outcome["unfinished"]["cost_micros"]
    weight_done = weight * micros / (micros + rest + 1)
    weight_each = (weight - weight_done) / len(cuts)
    parts = [(start, micros, weight_done)]
    for prefixes in itertools.pairwise([*cuts, end]):
        parts += time_parts(
            unit, weight_each, prefixes=prefixes, cost_micros=0, slice_micros=PART_MICROS
        )
    return parts


def record(board: str, length: int) -> Data:
    """Time the iteration in some hundred thousand parts."""
    proofs, unit_id, plan = begin(board, length, 1)
    proofs.merge(0, json.dumps(plan | {"unit": unit_id}))
    units = [json.loads(text) for _, _, text in iter(lambda: proofs.next_unit(1, False), None)]
    searches = [unit for unit in units if "search" in unit["work"]]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        pieces = pool.map(partial(time_parts, weight=1.0, slice_micros=0), searches)
        parts = list(itertools.chain.from_iterable(pieces))
    return {"board": board, "length": length, "plan": plan, "parts": parts}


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


class Recording:
    """Answers units as a worker would have, and says how long that would have taken."""

    def __init__(self, data: Data) -> None:
        self._data = data
        self._starts, micros, weights = zip(*data["parts"], strict=True)
        self._micros = [0, *itertools.accumulate(micros)]
        self._weights = [0, *itertools.accumulate(weights)]
        self.seconds = self._micros[-1] / 1e6

    def begin(self, cores: int) -> tuple[native.Proofs, float]:
        """Return a planned proof, and the seconds that planning for so many cores really takes."""
        proofs, unit_id, plan = begin(self._data["board"], self._data["length"], cores)
        count = len(plan["outcome"]["planned"]["pieces"]["cuts"]) + 1
        recorded = self._data["plan"]
        recorded["outcome"]["planned"]["pieces"]["cuts"] = self._cuts(0, len(self._starts), count)
        proofs.merge(0, json.dumps(recorded | {"unit": unit_id}))
        return proofs, plan["micros"] / 1e6

    def _cuts(self, first: int, end: int, count: int) -> list[str]:
        low, high = self._weights[first], self._weights[end]
        targets = (low + (high - low) * number / count for number in range(1, count))
        places = {bisect.bisect(self._weights, target) for target in targets}
        return [self._starts[place] for place in sorted(places) if first < place < end]

    def run(self, work: Data) -> tuple[object, int]:
        """Return a unit's outcome, and its microseconds."""
        if "shorten" in work:
            return {"found": work["shorten"]["best"]}, work["shorten"]["limit_micros"]
        first, end = (bisect.bisect_left(self._starts, at) for at in work["search"]["prefixes"])
        limit = work["search"]["slice_micros"]
        for place in range(first + 1, end):
            spent = self._micros[place] - self._micros[first]
            before, here, after = (self._weights[index] for index in (first, place, end))
            rest = round(spent * (after - here) / (here - before))
            if spent >= 2 * limit or (spent >= limit and rest > limit / 2):
                count = min(MOST_PIECES, math.ceil(2 * rest / limit))
                cuts = [self._starts[place], *self._cuts(place, end, count)]
                return {"unfinished": {"cuts": cuts, "cost_micros": rest}}, spent
        return "refuted", self._micros[end] - self._micros[first]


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
    for command in commands.add_parser("race"), recorder, commands.add_parser("simulate"):
        command.add_argument("file", type=Path)
    arguments = parser.parse_args()
    if arguments.command == "race":
        race(arguments.file)
    elif arguments.command == "record":
        arguments.file.write_text(json.dumps(record(arguments.board, arguments.length)))
    else:
        report(Recording(json.loads(arguments.file.read_text())))


if __name__ == "__main__":
    main()
