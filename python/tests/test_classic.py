import threading
from collections import Counter

import pytest
from conftest import replay

import taquin

TILES = (7, 2, 4, 5, 0, 6, 8, 3, 1)


def manhattan(board):
    return sum(
        abs(cell // 3 - (tile - 1) // 3) + abs(cell % 3 - (tile - 1) % 3)
        for cell, tile in enumerate(board.tiles)
        if tile
    )


@pytest.mark.parametrize("algorithm", ["bfs", "ucs", "bidirectional", "iddfs", "astar", "idastar"])
def test_the_optimal_algorithms_are(algorithm, truth_3x3):
    solution = taquin.search(TILES, algorithm).solution
    assert (solution.length, solution.optimal) == (truth_3x3[TILES], True)
    assert replay(TILES, 3, solution.moves) == (1, 2, 3, 4, 5, 6, 7, 8, 0)


def test_korfs_published_count():
    board = "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15"
    report = taquin.search(board, "idastar", goal="first", order="ulrd")
    assert report.generated + 1 == 546_344
    assert sum(level.generated for level in report.levels) == report.generated


@pytest.mark.parametrize("algorithm", ["greedy", "astar", "idastar", "beam"])
def test_a_python_heuristic_searches_the_same_tree_as_its_twin(algorithm):
    own = taquin.search(TILES, algorithm, heuristic=manhattan, admissible=True, trace=50)
    builtin = taquin.search(TILES, algorithm, heuristic="manhattan", trace=50)
    assert (own.generated, own.trace) == (builtin.generated, builtin.trace)
    assert own.solution.moves == builtin.solution.moves
    for node in own.trace[1:]:
        if node.parent is not None:
            assert own.trace[node.parent].board.play(node.move) == node.board


def test_an_overestimate_proves_nothing(truth_3x3):
    tiles = (8, 6, 7, 2, 5, 4, 3, 0, 1)
    report = taquin.search(tiles, heuristic=lambda board: 5.5 * manhattan(board))
    assert report.lower_bound <= truth_3x3[tiles] < report.solution.length
    assert not report.solution.optimal


def test_a_heuristic_runs_on_the_callers_thread_and_its_exception_comes_out():
    threads = []

    def failing(board):
        threads.append(threading.get_ident())
        return 1 / (100 - len(threads))

    with pytest.raises(ZeroDivisionError):
        taquin.search(TILES, heuristic=failing)
    assert threads == [threading.get_ident()] * 100
    with pytest.raises(TypeError, match="not None"):
        taquin.search(TILES, heuristic=lambda board: None)
    with pytest.raises(ValueError, match="not nan"):
        taquin.search(TILES, heuristic=lambda board: float("nan"))


@pytest.mark.parametrize("algorithm", ["greedy", "astar", "idastar", "beam"])
@pytest.mark.parametrize("value", [-1, 1e300, float("inf")])
def test_wild_estimates_give_no_wrong_solution(algorithm, value):
    report = taquin.search("1 2 3/0 4 5", algorithm, heuristic=lambda _: value, node_limit=1000)
    assert report.solution is None or report.solution.boards()[-1].is_solved()


def test_a_limit_is_reported_by_its_keyword():
    for algorithm, keyword in ("bfs", "node_limit"), ("dfs", "depth_limit"):
        report = taquin.search(TILES, algorithm, **{keyword: 10})
        assert (report.solution, report.limit) == (None, keyword)
        assert "--" not in report.suggestion
    with pytest.raises(ValueError, match="bfs takes no weight"):
        taquin.search(TILES, "bfs", weight=2)
    with pytest.raises(ValueError, match="idastar"):
        taquin.search(TILES, "dijkstra")


def test_the_census_agrees_with_breadth_first_search(truth_3x3):
    counts, hardest = taquin.census("3x3")
    assert dict(enumerate(counts)) == Counter(truth_3x3.values())
    assert [truth_3x3[board.tiles] for board in hardest] == [31, 31]
