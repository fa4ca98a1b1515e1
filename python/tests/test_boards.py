import copy
import io
import itertools
import pickle
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from conftest import command

import taquin
from taquin import Board

ROWS = [[4, 1, 2], [5, 0, 3]]


@pytest.mark.parametrize(
    "form",
    [
        "4 1 2/5 x 3",
        "4 1 2\r\n5 0 3\r\n",
        ROWS,
        ((4, 1, 2), (5, None, 3)),
        [np.array(row) for row in ROWS],
        np.array(ROWS, np.uint8),
        np.asfortranarray(ROWS),
        Board(ROWS),
    ],
)
def test_every_form_is_the_same_board(form):
    board = Board(form)
    assert (board.rows, board.size, board.blank) == (((4, 1, 2), (5, 0, 3)), "3x2", 4)
    assert board == Board([4, 1, 2, 5, 0, 3], size="3x2")
    assert np.asarray(board).tolist() == ROWS
    assert taquin.solve(form).moves == "lurrd"


@pytest.mark.parametrize(
    ("tiles", "kind", "message"),
    [
        ([1, 2, 3, 4, 5, 5, 7, 6, 0], ValueError, "tile 5 appears twice and tile 8 is missing"),
        ([[1, 2], [3, 4]], ValueError, "pass blank=4"),
        ([1, 2, 3, 4, 5, 0], ValueError, 'size="3x2"'),
        ([[1, 2, 3], [4, 0]], ValueError, "row 1 has 3 cells but row 2 has 2"),
        ([[1, 2.5], [3, 0]], ValueError, "2.5"),
        ([], ValueError, "no board"),
        (np.zeros((2, 2, 2), int), ValueError, "two dimensions"),
        (range(10**12), ValueError, "at most 65536 cells"),
        ({1, 2, 3, 0}, TypeError, "not set"),
        (None, TypeError, "not NoneType"),
    ],
)
def test_a_bad_board_is_explained_in_pythons_words(tiles, kind, message):
    with pytest.raises(kind, match=re.escape(message)) as raised:
        Board(tiles)
    assert "--" not in str(raised.value)


def test_boards_and_results_compare_hash_and_pickle():
    alike = Board("7 7/9 0", repeats=True)
    values = [
        Board("1 2/3 0"),
        Board("1 2 3/4 5 0"),
        Board("1 2/3 4/5 0"),
        alike,
        taquin.solve(ROWS),
        taquin.solve(alike),
        taquin.verify(ROWS, "lurrd"),
        taquin.review(ROWS, "rllurrd"),
        taquin.search(ROWS, trace=5),
    ]
    assert len(set(values)) == len(values)
    for value in values:
        for twin in pickle.loads(pickle.dumps(value)), copy.deepcopy(value):
            assert (twin, hash(twin)) == (value, hash(value))
    assert taquin.solve(ROWS) == taquin.solve(ROWS)
    assert eval(repr(alike)) == alike
    assert b"_taquin" not in pickle.dumps(values)


def test_alike_tiles_that_swap_leave_the_same_board():
    board = Board("1 1/1 0", repeats=True)
    assert board.play("uldr") == board
    assert len({board, board.play("uldr")}) == 1


def test_moves_in_every_notation():
    board = Board("1 2 3/0 4 5/7 8 6")
    goal = Board.solved("3x3")
    assert board.play("rrd") == board.play("L2U", notation="tile") == board.play([4, 5, 6]) == goal
    assert goal.undo("rrd") == board
    assert board.neighbours() == {letter: board.play(letter) for letter in "dru"}
    assert (goal.is_solved(), board.is_solved(), board.is_solvable()) == (True, False, True)
    assert not board.is_solvable("snail")
    with pytest.raises(ValueError, match=r"move 2 \(u\) takes the blank off"):
        board.play("uu")


def test_a_notebook_gets_every_tile_of_every_step_and_no_huge_output():
    html = taquin.solve(ROWS)._repr_html_()
    pictures = [ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", html)]
    assert ["".join(picture.itertext()) for picture in pictures[::5]] == ["41253", "12345"]
    assert len(pictures) == 6
    assert "<svg" in Board(ROWS)._repr_html_()
    large = taquin.solve(taquin.scramble("50x50", seed=1), time_limit=0)
    assert len(large._repr_html_()) < 10_000


@pytest.mark.parametrize(
    ("flags", "keywords"),
    [
        ("", {}),
        ("--distance 5..12", {"distance": (5, 12)}),
        ("--walk 30 --metric mtm", {"walk": 30, "metric": "mtm"}),
        ("--unsolvable --goal snail", {"unsolvable": True, "goal": "snail"}),
        ("--repeats --goal 1,1,1,1/2,2,5,5/9,9,9,0", {"repeats": True}),
    ],
)
def test_a_seed_deals_what_the_command_deals(flags, keywords):
    if "repeats" in keywords:
        keywords["goal"] = flags.split()[-1]
    dealt = command("scramble", "--size=4x3", "--count=5", "--seed=7", *flags.split()).stdout
    expected = [[row.split() for row in line.split("/")] for line in dealt.splitlines()]
    assert taquin.scramble("4x3", 5, seed=7, **keywords).astype(str).tolist() == expected
    assert str(taquin.scramble("4x3", seed=7, **keywords)) == dealt.splitlines()[0]


def test_walks_and_distances_keep_to_their_range(truth_3x3):
    for keywords in {"walk": (2, 5)}, {"distance": (2, 5)}:
        boards = taquin.scramble(3, 200, seed=1, **keywords)
        assert {truth_3x3[tuple(board.flat)] for board in boards} == {2, 3, 4, 5}
    assert taquin.scramble() != taquin.scramble()
    assert taquin.scramble("4x3", 0).shape == (0, 3, 4)


@pytest.mark.parametrize(
    ("keywords", "kind", "message"),
    [
        ({"distance": 32}, ValueError, "more than 31 moves"),
        ({"distance": (5, 2)}, ValueError, "the least and the most"),
        ({"distance": range(2, 4)}, TypeError, "the least and the most"),
        ({"distance": 3, "walk": 3}, ValueError, "only one of"),
        ({"walk": 10**9}, ValueError, "past the limit"),
        ({"count": -1}, ValueError, "count must be"),
        ({"count": 10**17}, MemoryError, "no room"),
        ({"seed": -1}, ValueError, "seed must be"),
        ({"optimal": True}, TypeError, "optimal"),
    ],
)
def test_a_bad_deal_is_refused(keywords, kind, message):
    with pytest.raises(kind, match=message):
        taquin.scramble("3x3", **keywords)


def test_files_are_read_as_people_save_them(tmp_path):
    text = "# two boards\r\n1 2/0 3\r\n\r\n4,1,2\r\n5,0,3\r\n"
    (tmp_path / "boards.txt").write_text(text, encoding="utf-16")
    expected = [Board("1 2/0 3"), Board(ROWS)]
    assert taquin.read_boards(tmp_path / "boards.txt") == expected
    assert taquin.read_boards(io.StringIO(text)) == expected
    with pytest.raises(ValueError, match="line 2: tile 1 appears twice"):
        taquin.read_boards(io.StringIO("1 2/0 3\n1 1/0 3\n"))
    with pytest.raises(FileNotFoundError):
        taquin.read_boards(tmp_path / "absent.txt")


def test_ranks_are_places_in_dictionary_order():
    for place, order in enumerate(itertools.permutations(range(4))):
        assert taquin.rank(order) == place
        assert taquin.unrank(place, "2x2").tiles == order
    board = taquin.scramble("20x20", seed=1)
    assert taquin.unrank(taquin.rank(board), "20x20") == board
    with pytest.raises(ValueError, match="less than 4!"):
        taquin.unrank(24, length=4)
