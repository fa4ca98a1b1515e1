"""Runs the examples in the manual and in the docstrings."""

import doctest
import importlib
import pkgutil
from pathlib import Path

import pytest

import taquin
import taquin.cluster

ROOT = Path(__file__).parents[2]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.mark.parametrize(
    "page", ["README.md", "docs/reference/python.md", "tests/conformance/python.md"]
)
def test_the_pages_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = (ROOT / page).read_text(encoding="utf-8").split("```pycon")[1:]
    text = "".join(block.split("```")[0] for block in blocks)
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    results = doctest.DocTestRunner(optionflags=FLAGS).run(examples)
    assert results.attempted > 0
    assert results.failed == 0


def test_the_docstrings_examples():
    names = [module.name for module in pkgutil.walk_packages(taquin.__path__, "taquin.")]
    modules = [taquin, *map(importlib.import_module, names)]
    results = [doctest.testmod(module, optionflags=FLAGS) for module in modules]
    assert sum(result.attempted for result in results) > 15
    assert sum(result.failed for result in results) == 0


def test_everything_public_has_a_docstring():
    for module in taquin, taquin.cluster, taquin.tables, taquin.env:
        assert all(getattr(module, name).__doc__ for name in module.__all__)
    members = [name for name in vars(taquin.Board) if not name.startswith("_")]
    assert all(getattr(taquin.Board, name).__doc__ for name in members)
