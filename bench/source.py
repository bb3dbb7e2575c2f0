"""Seeded random values that are skewed as real traffic is."""

import json
from collections.abc import Sequence
from enum import IntEnum
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Style(IntEnum):
    """The ways in which a messy JSON line differs from the usual one."""

    SHUFFLED = 1
    EXTRA_KEY = 2
    MISSING_KEY = 3
    ESCAPED = 4
    SPACED = 5


STYLE_ODDS = 8
"""One messy line in this many has each style. The rest are written as usual."""


class Source:
    """Every call draws from one sequence, so a change in the order of calls changes the data."""

    def __init__(self, seed: int, scale: float, messy: bool) -> None:
        self.seed = seed
        self.random = Random(seed)
        self.scale = scale
        self.messy = messy

    def scaled(self, count: int) -> int:
        return int(count * self.scale)

    def below(self, limit: int) -> int:
        return int(self.random.random() * limit)

    def skewed(self, limit: int) -> int:
        return int(limit * self.random.random() ** 4)

    def pick(self, values: Sequence[T]) -> T:
        return values[self.skewed(len(values))]

    def user(self, users_at_scale_one: int) -> int:
        return self.skewed(self.scaled(users_at_scale_one) + 10)

    def json(self, record: dict[str, object]) -> str:
        style = self.below(STYLE_ODDS) if self.messy else 0
        items = list(record.items())
        if style == Style.SHUFFLED:
            self.random.shuffle(items)
        elif style == Style.EXTRA_KEY:
            items.insert(self.below(len(items)), ("trace", {"id": self.below(10**9), "url": 'a"b', "hops": [1, 2]}))
        elif style == Style.MISSING_KEY:
            del items[self.below(len(items))]
        separators = (", ", ": ") if style == Style.SPACED else (",", ":")
        return json.dumps(dict(items), ensure_ascii=style == Style.ESCAPED, separators=separators)


def address_of(user: int) -> str:
    bits = user * 2654435761 % 2**32
    return f"{bits % 223 + 1}.{bits >> 8 & 255}.{bits >> 16 & 255}.{bits >> 24}"


def device_of(user: int) -> str:
    return f"{user * 0x9E3779B97F4A7C15F39CC0605CEDC835 % 2**128:032x}"
