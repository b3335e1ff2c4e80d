"""Draws speed-ups as SVG: bars that start at 1x, on a logarithmic axis."""

from __future__ import annotations

import html
import math
from collections.abc import Mapping, Sequence

COLOURS = ("#9ecae1", "#4292c6", "#08519c", "#e6a141")
LEFT, SPAN, TOP, BAR, LEGEND = 180, 560, 64, 9, 130  # in pixels


def text(x: float, y: float, words: str, anchor: str = "start", size: int = 12) -> str:
    return (f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" font-size="{size}">'
            f"{html.escape(words)}</text>")


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="{height}" fill="{colour}"/>'


def chart(title: str, columns: Sequence[str], rows: Mapping[str, Mapping[str, float]]) -> str:
    """Each row has a bar for those of the columns that it has a figure for."""
    pitch = BAR * len(columns) + 10
    bottom = TOP + pitch * len(rows)
    powers = [math.log2(row[column]) for row in rows.values() for column in columns
              if column in row] + [0, 1]
    low, high = math.floor(min(powers)), math.ceil(max(powers))

    def x_of(ratio: float) -> float:
        return LEFT + SPAN * (math.log2(ratio) - low) / (high - low)

    width, height = LEFT + SPAN + 50, bottom + 26
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
             f'width="{width}" font-family="sans-serif">', box(0, 0, width, height, "#fff"),
             text(10, 22, title, size=14)]
    for i, column in enumerate(columns):
        parts += [box(LEFT + LEGEND * i, 38, 10, 10, COLOURS[i]),
                  text(LEFT + LEGEND * i + 15, 47, column)]
    for power in range(low, high + 1):
        parts += [box(x_of(2**power), TOP - 5, 1, bottom - TOP, "#ddd" if power else "#555"),
                  text(x_of(2**power), bottom + 12, f"{2**power:g}x", "middle")]
    for i, (name, row) in enumerate(rows.items()):
        parts.append(text(LEFT - 8, TOP + pitch * i + BAR * len(columns) / 2 + 3, name, "end"))
        for j, column in enumerate(columns):
            if ratio := row.get(column):
                start, end = sorted((x_of(1), x_of(ratio)))
                y = TOP + pitch * i + BAR * j
                parts += [box(start, y, end - start, BAR - 1, COLOURS[j]),
                          text(end + 4, y + BAR - 2, f"{ratio:.2f}", size=8)]
    return "\n".join([*parts, "</svg>\n"])
