"""The truth that tests compare with: breadth-first search and replay, written apart from taquin."""

import subprocess
import sys
from collections import deque
from pathlib import Path

import pytest

STEPS = {"d": (1, 0), "l": (0, -1), "r": (0, 1), "u": (-1, 0)}
HARD_5X5 = "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13"
"""Korf and Felner's first board, for the goal "first". Its proof takes minutes."""


def slide(tiles, width, letter):
    """The tiles after a move of the blank, or None at a wall."""
    blank = tiles.index(0)
    row, column = (at + step for at, step in zip(divmod(blank, width), STEPS[letter], strict=True))
    if not (0 <= row < len(tiles) // width and 0 <= column < width):
        return None
    after = list(tiles)
    after[blank], after[row * width + column] = after[row * width + column], 0
    return tuple(after)


def replay(tiles, width, moves):
    for letter in moves:
        tiles = slide(tiles, width, letter)
    return tiles


def breadth_first(goals, width, multi_tile=False):
    """The distance of every board that reaches one of the goals."""
    distances = dict.fromkeys(goals, 0)
    queue = deque(goals)
    while queue:
        tiles = queue.popleft()
        for letter in STEPS:
            after = slide(tiles, width, letter)
            while after:
                if after not in distances:
                    distances[after] = distances[tiles] + 1
                    queue.append(after)
                after = multi_tile and slide(after, width, letter)
    return distances


def command(*arguments, **keywords):
    """Run the `taquin` command that was installed with the package."""
    program = Path(sys.executable).with_name("taquin")
    return subprocess.run([program, *arguments], capture_output=True, text=True, **keywords)


@pytest.fixture(scope="session")
def truth_3x3():
    return breadth_first([(1, 2, 3, 4, 5, 6, 7, 8, 0)], 3)
