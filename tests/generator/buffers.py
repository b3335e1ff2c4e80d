"""The contents of buffers: random before a launch, and compared after it."""

from __future__ import annotations

import math
import struct
from functools import cache
from random import Random

from builder import ASSIGNED
from case import Buffer
from values import BITS, SIZES, is_signed, limits

POOL_LENGTH, GUARD_LENGTH = 1 << 12, 64


def element_format(type_: str) -> str:
    if type_ not in BITS:
        return "d" if type_ == "double" else "f"
    letter = {8: "b", 16: "h", 32: "i", 64: "q"}[BITS[type_]]
    return letter if is_signed(type_) else letter.upper()


@cache
def pool(type_: str, is_small: bool, is_edge: bool) -> bytes:
    random = Random(f"{type_} {is_small} {is_edge}")
    values: list[float]
    if type_ in BITS:
        low, high = limits(type_)
        if is_small and type_ in ("int", "long"):
            low, high = -ASSIGNED, ASSIGNED
        edges: list[float] = [low, high, 0, 1, high // 2 + 1, max(low, -1)]
        values = [random.randint(*random.choice([(low, high), (max(low, -9), 9), (0, 100)]))
                  for _ in range(POOL_LENGTH + 1)]
    else:
        edges = [math.nan, math.inf, -math.inf, 0.0, -0.0, 1.0, 3e38, 1e-38]
        values = [random.choice([random.uniform(-2, 2), random.randint(-4, 4) / 2])
                  for _ in range(POOL_LENGTH + 1)]
    values = [
        random.choice(edges) if is_edge and random.random() < 0.5 else each for each in values
    ]
    return struct.pack(f"{len(values)}{element_format(type_)}", *values)


def filled(buffer: Buffer, is_edge: bool, random: Random) -> bytearray:
    values = pool(buffer.type, buffer.is_small, is_edge)
    start = random.randrange(POOL_LENGTH) * struct.calcsize(element_format(buffer.type))
    size = (buffer.count + GUARD_LENGTH) * SIZES[buffer.type]
    return bytearray((values * (size // len(values) + 2))[start:start + size])


def difference(buffer: Buffer, before: bytearray, after: bytearray) -> str | None:
    """Bit for bit, except that any NaN equals any other."""
    if before == after:
        return None
    letter = element_format(buffer.type)
    pairs = zip(memoryview(before).cast(letter), memoryview(after).cast(letter))
    return next((f"[{index}] is {new!r}, not {old!r}" for index, (old, new) in enumerate(pairs)
                 if (old != new or old == 0) and repr(old) != repr(new)), None)
