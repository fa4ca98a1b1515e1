"""Threads, processes, Ctrl-C and the command."""

import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import HARD_5X5, command

import taquin

DEADLINE = 120
"""Seconds after which a process counts as hung."""
ENDLESS = "taquin.scramble('8x8', seed=1)"


class Stop(Exception):
    pass


def stop(_progress):
    raise Stop


def test_threads_get_the_same_answers():
    boards = taquin.scramble("4x3", 40, seed=1)
    taquin.tables.unload()
    with ThreadPoolExecutor(4) as pool:
        lengths = [solution.length for solution in pool.map(taquin.solve, boards)]
    assert lengths == taquin.distances(boards).tolist()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_processes_get_the_same_answers_and_errors(method):
    boards = taquin.scramble("4x3", 10, seed=2)
    lengths = taquin.distances(boards).tolist()
    with multiprocessing.get_context(method).Pool(2) as pool:
        solutions = pool.map_async(taquin.solve, boards).get(DEADLINE)
        assert [solution.length for solution in solutions] == lengths
        assert pool.apply_async(taquin.distances, [boards]).get(DEADLINE).tolist() == lengths
        with pytest.raises(taquin.UnsolvableError):
            pool.apply_async(taquin.solve, ["2 1/3 0"]).get(DEADLINE)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.skipif(sys.platform == "win32", reason="there is no fork")
def test_a_fork_while_another_thread_builds_tables(tmp_path):
    boards = taquin.scramble("4x4", 2000, seed=3)
    is_building = threading.Event()
    has_forked = threading.Event()

    def progress(state):
        if state.table or state.done:
            is_building.set()
        if has_forked.is_set():
            raise Stop

    taquin.tables.unload()
    with ThreadPoolExecutor(1) as threads:
        parent = threads.submit(taquin.distances, boards, cache_dir=tmp_path, progress=progress)
        assert is_building.wait(DEADLINE)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            has_forked.set()
            child = pool.apply_async(taquin.distances, [boards[:20]], {"cache_dir": tmp_path})
            assert child.get(DEADLINE).tolist() == taquin.distances(boards[:20]).tolist()
        assert isinstance(parent.exception(), Stop | None)


@pytest.mark.skipif(sys.platform == "win32", reason="signals differ")
@pytest.mark.parametrize(
    "call",
    [
        f"taquin.solve({ENDLESS}, optimal=True)",
        f"taquin.distances([{ENDLESS}] * 2)",
        f"taquin.search({ENDLESS}, 'idastar')",
        f"taquin.search({ENDLESS}, 'idastar', heuristic=lambda board: 0)",
        "taquin.scramble('4x4', 10**6, walk=10**5)",
        "taquin.scramble('5x5', distance=150, cache_dir=False)",
    ],
)
def test_ctrl_c_from_another_thread_ends_work_that_never_would(call):
    script = f"""
import os, signal, threading, taquin
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    {call}
except KeyboardInterrupt:
    print(taquin.solve("1 2/0 3"))
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=DEADLINE)
    assert (result.stdout, result.returncode) == (b"r\n", 0)


def test_an_interrupted_proof_leaves_its_checkpoint_ready(tmp_path):
    keywords = {"goal": "first", "checkpoint": tmp_path / "proof.json"}
    with pytest.raises(Stop):
        taquin.solve(HARD_5X5, progress=stop, **keywords)
    assert keywords["checkpoint"].exists()
    assert taquin.solve(HARD_5X5, node_limit=1, **keywords).lower_bound <= 95


def test_the_command_has_its_output_and_exit_statuses():
    for arguments, output, status in [
        (["solve", "1 2/0 3"], "r\n", 0),
        (["solve", "2 1/3 0"], "unsolvable\n", 1),
        (["solve", "--nonsense"], "", 2),
        (["-V"], f"taquin {taquin.__version__}\n", 0),
    ]:
        result = command(*arguments)
        assert (result.stdout, result.returncode) == (output, status)
    module = [sys.executable, "-m", "taquin", "solve"]
    assert subprocess.check_output(module, input="1 2/0 3", text=True) == "r\n"


@pytest.mark.skipif(sys.platform == "win32", reason="signals differ")
def test_ctrl_c_makes_the_command_print_its_best():
    board = str(taquin.scramble("8x8", seed=1))
    arguments = [sys.executable, "-m", "taquin", "solve", "--optimal", "--progress=10ms", board]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(arguments, text=True, **pipes) as process:
        next(line for line in process.stderr if "best" in line)
        process.send_signal(signal.SIGINT)
        moves, errors = process.communicate(timeout=DEADLINE)
    assert process.returncode == 130
    assert "Traceback" not in errors
    assert taquin.Board(board).play(moves).is_solved()
