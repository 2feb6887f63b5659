"""Dice that replay: each set derives from the secret seed and what it is rolled for."""

import hashlib
import random
from collections.abc import MutableSequence, Sequence
from math import floor
from operator import mul
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """A stream of rolls, such as `Dice(seed, hour, "combat")`.

    Everything is built on `random.random` and SHAKE, whose output no version of Python or numpy
    changes. The library's `shuffle` and `randrange` make no such promise.
    """

    def __init__(self, seed: int, *purpose: str | int) -> None:
        self._key = hashlib.sha256(repr((seed, *purpose)).encode()).digest()
        self._blocks_drawn = 0
        self._random = random.Random(int.from_bytes(self._key)).random

    def fraction(self) -> float:
        """Uniform in [0, 1)."""
        return self._random()

    def d(self, faces: int) -> int:
        return floor(self._random() * faces) + 1

    def between(self, low: int, high: int) -> int:
        """Both ends included."""
        return low + int(self._random() * (high - low + 1))

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def choice(self, items: Sequence[T]) -> T:
        return items[floor(self._random() * len(items))]

    def shuffle(self, items: MutableSequence[T]) -> None:
        if len(items) < 2:
            return
        # `floor` is quicker than `int`, and a busy turn shuffles every unit many times.
        others = map(floor, map(mul, range(len(items), 1, -1), iter(self._random, None)))
        for last, other in zip(range(len(items) - 1, 0, -1), others, strict=True):
            items[last], items[other] = items[other], items[last]

    def block(self, size: int) -> bytes:
        """Random bytes, for rolling many dice at once with numpy."""
        self._blocks_drawn += 1
        return hashlib.shake_128(self._key + self._blocks_drawn.to_bytes(8)).digest(size)
