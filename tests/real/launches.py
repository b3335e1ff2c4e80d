"""Guesses a launch for a kernel from its signature. Running it weeds out bad guesses."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Scale:
    sizes: dict[int, tuple[list[int], list[int]]]  # global and local, by the number of dimensions
    width: int
    height: int
    pitch: int
    image: tuple[int, int]
    count: int  # of a buffer's elements


# The bounds fall inside the range, so that guards cut through groups of merged work-items.
SMALL = Scale({1: ([32], [16]), 2: ([16, 4], [8, 2]), 3: ([8, 4, 2], [8, 2, 1])}, 13, 3, 16,
              (32, 16), 4096)
# What the other integers are, in the order in which they are tried.
INTEGERS = (2, 1, 0)
STRUCTS = {"count": 64, "fill": "zero"}  # few enough for constant memory


def integer_for(name: str, otherwise: int, scale: Scale) -> int:
    if re.search(r"width|wd$|^w$|cols|^n$|^size$|length|pixels|count", name, re.I):
        return scale.width
    if re.search(r"height|ht$|^h$|rows", name, re.I):
        return scale.height
    if re.search(r"pitch|stride", name, re.I):
        return scale.pitch
    return 0 if re.search(r"off(s|set)?s?(_?[xy])?$", name, re.I) else otherwise


def image_format(body: str, name: str) -> str:
    use = re.search(rf"_image(ui|i)\s*\(\s*{name}\b", body)
    return {"ui": "UNSIGNED_INT16", "i": "SIGNED_INT32"}[use[1]] if use else "FLOAT"


def fill_argument(argument: Json, position: int, body: str, integer: int,
                  scale: Scale) -> Json | None:
    name, type_ = argument["name"], argument.get("type", "")
    is_real = bool(re.match("float|double|half", type_))
    if "bytes" in argument or type_ == "?":
        return None
    if "value" in argument:
        value = 0.75 + position / 8 if is_real else integer_for(name, integer, scale)
        lanes = re.search(r"\d+$", type_)
        return {**argument, "value": [value] * int(lanes[0]) if lanes else value}
    if "count" in argument:
        contents = {"fill": "random", "min": 0, "max": 1 if is_real else 3}
        return {**argument, **({"count": scale.count, **contents} if type_ else STRUCTS)}
    if "local_bytes" in argument:
        return {**argument, "local_bytes": 8192}
    if "addressing" in argument:
        return {**argument, "addressing": "CLAMP_TO_EDGE", "filter": "NEAREST"}
    depth = {"depth": 4} if "depth" in argument else {}
    width, height = scale.image
    return {**argument, "width": width, "height": height, **depth, "order": "RGBA",
            "format": image_format(body, name), "min": 0, "max": 1}


def guess_launches(starter: Json, body: str, scale: Scale = SMALL) -> list[Json]:
    """Fills in the file that `clopt launch` wrote. There are none if an argument is a struct."""
    size, local = scale.sizes[len(starter["global"])]
    if "?" not in starter.get("local", "?"):
        local = starter["local"]
        size = [2 * local[0], *local[1:]]
    launches: list[Json] = []
    for integer in INTEGERS:
        arguments = [fill_argument(each, position, body, integer, scale)
                     for position, each in enumerate(starter["args"])]
        launch = {**starter, "global": size, "local": local, "args": arguments}
        if None not in arguments and launch not in launches:
            launches.append(launch)
    return launches
