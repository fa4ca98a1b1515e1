import itertools

import numpy as np
import pytest
from conftest import HARD_5X5, slide

import taquin

HEURISTICS = ["misplaced", "manhattan", "linear-conflict", "walking-distance", "pattern"]
FUNCTIONS = [
    taquin.solve_batch,
    taquin.distances,
    taquin.best_moves,
    taquin.estimate,
    taquin.is_solved,
    taquin.is_solvable,
    taquin.neighbours,
]


@pytest.fixture(scope="module")
def boards():
    """Random arrangements, half of them unsolvable, and the goal."""
    tiles = np.random.default_rng(1).permuted(np.tile(np.arange(9), (2000, 1)), axis=1)
    tiles[0] = [1, 2, 3, 4, 5, 6, 7, 8, 0]
    return tiles.reshape(-1, 3, 3)


def flat(boards):
    return [tuple(tiles) for tiles in boards.reshape(len(boards), -1).tolist()]


def test_batches_agree_with_breadth_first_search(boards, truth_3x3):
    expected = [truth_3x3.get(tiles, -1) for tiles in flat(boards)]
    assert taquin.distances(boards).tolist() == expected
    assert [s.length if s else -1 for s in taquin.solve_batch(boards)] == expected
    assert taquin.is_solvable(boards).tolist() == [distance >= 0 for distance in expected]
    assert taquin.best_moves(boards).tolist() == [
        [truth_3x3.get(slide(tiles, 3, letter)) == distance - 1 for letter in "dlru"]
        for tiles, distance in zip(flat(boards), expected, strict=True)
    ]


def test_neighbours_on_an_oblong_board():
    boards = taquin.scramble("4x2", 50, seed=1)
    children, legal = taquin.neighbours(boards)
    assert children.shape == (50, 4, 2, 4)
    for index, tiles in enumerate(flat(boards)):
        expected = [slide(tiles, 4, letter) for letter in taquin.MOVES]
        assert flat(children[index]) == [after or tiles for after in expected]
        assert legal[index].tolist() == [after is not None for after in expected]


@pytest.mark.parametrize("size", ["3x3", "5x2", "2x7", "256x256"])
@pytest.mark.parametrize("goal", ["last", "snail"])
def test_estimates_follow_their_definitions(size, goal):
    solved = np.asarray(taquin.Board.solved(size, goal))
    count = 40_000 // solved.size + 2
    tiles = np.random.default_rng(2).permuted(np.tile(solved.ravel(), (count, 1)), axis=1)
    cells = np.divmod(np.arange(solved.size), solved.shape[1])
    homes = np.divmod(np.argsort(solved.ravel())[tiles], solved.shape[1])
    steps = (abs(cells[0] - homes[0]) + abs(cells[1] - homes[1])) * (tiles != 0)
    boards = tiles.reshape(-1, *solved.shape)
    assert (taquin.estimate(boards, goal=goal) == steps.sum(axis=1)).all()
    assert (taquin.estimate(boards, "misplaced", goal=goal) == (steps > 0).sum(axis=1)).all()


@pytest.mark.parametrize("heuristic", HEURISTICS)
def test_estimates_are_admissible_and_those_of_the_searches(heuristic, boards):
    values = taquin.estimate(boards, heuristic)
    distances = taquin.distances(boards)
    solvable = distances >= 0
    assert (values <= distances)[solvable].all()
    assert ((values[~solvable] == -1) == (heuristic in HEURISTICS[3:])).all()
    for board, value in zip(boards[solvable][:20], values[solvable], strict=False):
        assert taquin.search(board, heuristic=heuristic, trace=1).trace[0].h == value


def layouts(boards):
    for kind, width, order in itertools.product("iu", "1248", "<>"):
        yield boards.astype(order + kind + width)
    yield np.asfortranarray(boards)
    yield boards[::-1, ::-1].copy()[::-1, ::-1]
    yield boards.repeat(2, axis=2)[:, :, ::2]
    yield np.frombuffer(b"\0" + boards.tobytes(), boards.dtype, offset=1).reshape(boards.shape)
    yield boards.reshape(-1, 9)
    yield boards.tolist()
    yield (taquin.Board(board) for board in boards)
    yield np.array([str(taquin.Board(board)) for board in boards])


def test_any_integer_type_and_layout(boards, truth_3x3):
    expected = [truth_3x3.get(tiles, -1) for tiles in flat(boards[:20])]
    for layout in layouts(boards[:20]):
        assert taquin.distances(layout).tolist() == expected


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize("tile", [0, 9, -3, 2**16 + 1, 2**32 + 1])
def test_a_bad_row_is_named(function, tile, boards):
    bad = boards.copy()
    bad[1777][bad[1777] == 1] = tile
    for form in bad, bad.tolist():
        with pytest.raises(ValueError, match=r"^boards\[1777\]: "):
            function(form)


@pytest.mark.parametrize("function", FUNCTIONS)
def test_what_is_no_batch_is_refused(function, boards):
    with pytest.raises(TypeError, match="integers, not float64"):
        function(boards.astype(float))
    with pytest.raises(TypeError, match="one board"):
        function("1 2/3 0")
    with pytest.raises(ValueError, match="one board"):
        function(boards[0])
    with pytest.raises(ValueError, match="shape"):
        function(boards[None])
    with pytest.raises(ValueError, match="the boards are 3x3 but the size is 4x4"):
        function(boards, size="4x4")


def test_empty_and_mixed_batches():
    for empty in [], np.empty((0, 4, 4), int):
        assert taquin.distances(empty).shape == taquin.estimate(empty).shape == (0,)
        assert taquin.best_moves(empty).shape == (0, 4)
    mixed = ["1 2/0 3", "1 2 3/0 4 5"]
    assert taquin.distances(mixed).tolist() == [1, 2]
    with pytest.raises(ValueError, match=r"boards\[1\]: it is 3x2"):
        taquin.estimate(mixed)


@pytest.mark.parametrize("function", [taquin.distances, taquin.best_moves])
def test_an_unproven_answer_is_never_given_as_a_label(function):
    with pytest.raises(taquin.LimitError, match=r"boards\[1\]"):
        function([taquin.Board.solved(5, "first"), HARD_5X5], goal="first", node_limit=1000)


def test_progress_counts_the_boards(boards, capsys):
    seen = []
    taquin.distances(boards, progress=seen.append)
    assert (seen[-1].done, seen[-1].total) == (2000, 2000)
    assert capsys.readouterr().err == ""
    taquin.distances(boards, progress=True)
    assert "2000/2000" in capsys.readouterr().err
