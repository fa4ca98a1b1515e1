"""Boards read from arrays of pixels."""

import pickle

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw, ImageFont

import taquin

BOARD = "8 1 3/4 0 2/7 6 5"
Y, X = np.mgrid[:120, :120]
RINGS = np.dstack([128 + 90 * np.sin(np.hypot(X - at, Y + at / 2) / 9) for at in (0, 50, 140)])
WHOLE = RINGS.astype(np.uint8)


def cut(whole, board):
    pieces = [piece for row in np.vsplit(whole, 3) for piece in np.hsplit(row, 3)]
    pieces.insert(0, np.zeros_like(pieces[0]))
    rows = taquin.Board(board).rows
    return np.vstack([np.hstack([pieces[tile] for tile in row]) for row in rows])


@pytest.mark.parametrize(
    "form",
    [
        lambda pixels: pixels,
        lambda pixels: pixels / 255,
        lambda pixels: pixels.astype(">u2") * 257,
        lambda pixels: pixels[..., 0].tolist(),
        lambda pixels: np.asfortranarray(np.dstack([pixels, np.full((120, 120), 255)])),
    ],
)
def test_every_form_of_array_gives_the_board(form):
    for whole in form(WHOLE), None:
        reading = taquin.read_picture(form(cut(WHOLE, BOARD)), whole, size=3)
        assert (str(reading.board), reading.confidence.shape) == (BOARD, (3, 3))
    assert reading.solve() == taquin.solve(BOARD)
    assert pickle.loads(pickle.dumps(reading)) == reading


def test_corners_turn_a_picture_upright():
    turned = np.rot90(cut(WHOLE, BOARD))
    corners = [(0, 120), (0, 0), (120, 0), (120, 120)]
    reading = taquin.read_picture(turned, WHOLE, size="3x3", corners=corners)
    assert (str(reading.board), reading.sure) == (BOARD, True)


def test_the_moves_restore_a_picture_with_alike_tiles():
    sky = WHOLE.copy()
    sky[:40, :40] = sky[:40, 80:] = 200
    unsolvable = "1 8 3/4 0 2/7 6 5"
    reading = taquin.read_picture(cut(sky, unsolvable), sky, size=3)
    assert str(reading.goal) == "1 2 1/4 5 6/7 8 0"
    end = taquin.Board(unsolvable).play(reading.solve().moves)
    assert np.array_equal(cut(sky, end), cut(sky, "1 2 3/4 5 6/7 8 0"))


def test_a_clear_picture_of_an_unsolvable_puzzle_is_read_as_it_is():
    reading = taquin.read_picture(cut(WHOLE, "1 8 3/4 0 2/7 6 5"), WHOLE, size=3)
    assert (str(reading.board), reading.sure) == ("1 8 3/4 0 2/7 6 5", True)


def test_a_doubtful_reading_is_not_solved():
    reading = taquin.read_picture(cut(WHOLE, "1 2 3/4 5 6/7 8 0"), WHOLE, size=3)
    assert reading.doubtful[-1] == (2, 2)
    with pytest.raises(ValueError, match=r'taquin.solve\("1 2 3/4 5 6/7 8 0"'):
        reading.solve()


def test_a_file_with_numbered_tiles_needs_no_keyword(tmp_path):
    screen = Image.new("RGB", (500, 400), "navy")
    pen, font = ImageDraw.Draw(screen), ImageFont.load_default(36)
    pen.text((20, 10), "Moves: 12", "white", font)
    for (row, column), tile in np.ndenumerate(np.asarray(taquin.Board(BOARD))):
        x, y = 200 + 90 * column, 150 + 90 * row
        if tile:
            pen.rectangle((x - 42, y - 42, x + 42, y + 42), "orange")
            pen.text((x, y), str(tile), "black", font, "mm")
    screen.save(tmp_path / "screen.png")
    reading = taquin.read_picture(tmp_path / "screen.png")
    assert (reading.numbered, reading.solve()) == (True, taquin.solve(BOARD))
    assert np.allclose(reading.corners[0], (155, 105), atol=8)


@pytest.mark.parametrize(
    ("picture", "error", "cause"),
    [
        (WHOLE, ValueError, "does not look like"),
        (RINGS, ValueError, "values from 0 to 1"),
        (np.full((99, 99), np.nan), ValueError, "values from 0 to 1"),
        (WHOLE.T, ValueError, "has the shape"),
        (np.broadcast_to(0.5, (99_999, 99_999)), ValueError, "64 million pixels"),
        ("no-such-puzzle.png", FileNotFoundError, "no-such-puzzle"),
    ],
)
def test_bad_input_names_its_cause(picture, error, cause):
    with pytest.raises(error, match=cause):
        taquin.read_picture(picture, size=3)


def test_a_pillow_image_is_turned_upright_as_its_exif_data_says(tmp_path):
    sideways = Image.fromarray(np.rot90(cut(WHOLE, BOARD)))
    exif = sideways.getexif()
    exif[ExifTags.Base.Orientation] = 6
    sideways.save(tmp_path / "photo.jpg", exif=exif, quality=95)
    with Image.open(tmp_path / "photo.jpg") as photo:
        assert str(taquin.read_picture(photo, size=3).board) == BOARD
