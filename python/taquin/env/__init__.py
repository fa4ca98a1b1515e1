"""The Gymnasium environment "taquin/SlidingPuzzle-v0". It needs the extra `gymnasium`."""

import gymnasium

from ._single import SlidingPuzzleEnv
from ._vector import SlidingPuzzleVectorEnv

__all__ = ["SlidingPuzzleEnv", "SlidingPuzzleVectorEnv"]

gymnasium.register(
    "taquin/SlidingPuzzle-v0",
    entry_point="taquin.env:SlidingPuzzleEnv",
    vector_entry_point="taquin.env:SlidingPuzzleVectorEnv",
    max_episode_steps=500,
)
