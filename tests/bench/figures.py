"""The figures of the workload benchmark, their targets, and their tables."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field
from statistics import geometric_mean
from typing import Any

SAME, RELAUNCH, TUNED, REFERENCE = "-O2", "-O2 --relaunch", "tuned", "reference"
COLUMNS = (SAME, RELAUNCH, TUNED, REFERENCE)
BASELINE = "baseline "  # before the label of a column, for another build's figure
# For the workloads of a folder that have a reference.
MEAN_TARGETS = {
    "workloads": {TUNED: {"gpu": 2.7, "cpu": 6.0}, RELAUNCH: {"gpu": 2.0, "cpu": 4.0},
                  SAME: {"gpu": 1.4, "cpu": 2.0}},
    "shapes": {TUNED: {"gpu": 25.0}, RELAUNCH: {"gpu": 18.0, "cpu": 5.5},
               SAME: {"gpu": 8.0, "cpu": 4.0}},
}
WORST_TARGET = 0.97
# On a GPU, the tuned kernel should reach this share of the reference's speed on each of these.
NEAR_REFERENCE = dict.fromkeys(("brighten", "gauss3x3", "gemm_tiled", "heat", "height_cut",
                                "potential", "transpose", "vec_add"), 0.9)
SHAPE_NEAR_REFERENCE = 0.7
# Workload, options, and the target for each kind of device on which the figure is taken.
SINGLE_PIPELINES = [
    ("brighten", "-p minmax,widen:width=16 --relaunch", {"cpu": 4.0, "gpu": 3.0}),
    ("transpose", "-p pad", {"gpu": 1.5}),
    ("row_scan", "-p pad", {"gpu": 2.5}),
    ("gemm_naive", "-p promote", {"gpu": 3.3}),
    ("window_sort", "-p privatize", {"gpu": 3.2}),
    ("nearest", "-p specialize:features=8:clusters=16,unroll", {"gpu": 2.4}),
    ("reduce_max", "-p minmax,serialize:x=256 --relaunch", {"cpu": 8.0}),
]
SINGLE_OPTIONS = {options for _, options, _ in SINGLE_PIPELINES}
BATCH_OPTIONS = "-p batch:vary=pos_x+pos_y+pos_z --relaunch"
BATCHES = [(8, 20_000, 20.0), (32, 5_000, None), (128, 2_000, None)]  # side, launches, target


@dataclass
class Row:
    name: str
    has_reference: bool = False  # on some kind of device
    original_ms: float = math.nan
    speedups: dict[str, float] = field(default_factory=dict)
    within_noise: list[str] = field(default_factory=list)
    script: str = ""
    tried: list[dict[str, Any]] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @property
    def pipeline(self) -> str:
        steps = [line for line in self.script.splitlines() if line and line[0] not in "#-"]
        return re.sub(r"@\w+", "", ",".join(steps))


@dataclass
class Results:
    device: str
    kind: str
    folder: str
    rows: list[Row] = field(default_factory=list)
    batches: list[Row] = field(default_factory=list)


def ratio_text(ratio: float | None) -> str:
    return "" if ratio is None else f"{ratio:.2f}x"


def table(header: list[str], lines: list[list[str]]) -> str:
    rows = [header, ["---"] * len(header), *lines]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows) if lines else ""


def mean_of(rows: list[Row], column: str, against: str | None = None) -> float | None:
    """None unless every row has the figure: a mean over the rest would flatter."""
    if not rows or any(name not in row.speedups for row in rows
                       for name in (column, against) if name):
        return None
    return geometric_mean(row.speedups[column] / (row.speedups[against] if against else 1)
                          for row in rows)


def workload_table(rows: list[Row]) -> str:
    more = (label for row in rows for label in row.speedups if label not in SINGLE_OPTIONS)
    columns = list(dict.fromkeys([*COLUMNS, *more]))
    lines = [[row.name, f"{row.original_ms:.3g}",
              *(ratio_text(row.speedups.get(column)) for column in columns),
              f"`{row.pipeline}`" if row.pipeline else ""] for row in rows]
    if len(rows) > 1:
        lines.append(["**geometric mean**", "",
                      *(ratio_text(mean_of(rows, column)) for column in columns), ""])
    return table(["Workload", "ms", *columns, "Winning pipeline"], lines)


def judged(what: str, ratio: float | None, target: float | None,
           is_excused: bool = False) -> list[str]:
    if ratio is None or target is None:
        return [what, ratio_text(ratio) or "not measured", ratio_text(target), ""]
    verdict = "met" if ratio >= target else "within noise" if is_excused else "**missed**"
    return [what, ratio_text(ratio), ratio_text(target), verdict]


def target_table(results: Results) -> str:
    kind, rows = results.kind, {row.name: row for row in results.rows}
    core = [row for row in results.rows if row.has_reference]
    lines = []
    if core:
        lines += [judged(f"{column}, mean of {len(core)}", mean_of(core, column), targets.get(kind))
                  for column, targets in MEAN_TARGETS.get(results.folder, {}).items()]
        lines.append(judged("tuned against the references", mean_of(core, TUNED, REFERENCE), 1.0))
    lines += [judged(f"{column} against the baseline", ratio, WORST_TARGET) for column in COLUMNS
              if (ratio := mean_of(results.rows, column, BASELINE + column))]
    figures = [(row.speedups[column], row.name, column) for row in core
               for column in (SAME, RELAUNCH, TUNED) if column in row.speedups]
    if figures:
        ratio, name, column = min(figures)
        lines.append(judged(f"worst: {name}, {column}", ratio, WORST_TARGET,
                            kind == "cpu" and column in rows[name].within_noise))
    shares = (dict.fromkeys(rows, SHAPE_NEAR_REFERENCE) if results.folder == "shapes"
              else NEAR_REFERENCE)
    lines += [judged(f"{name}, tuned against its reference",
                     mean_of([rows[name]], TUNED, REFERENCE), share)
              for name, share in shares.items()
              if name in rows and REFERENCE in rows[name].speedups and kind == "gpu"]
    lines += [judged(f"{name}, `{options}`", rows[name].speedups.get(options), targets[kind])
              for name, options, targets in SINGLE_PIPELINES if name in rows and kind in targets]
    lines += [judged(f"{row.name}, as a batch", row.speedups.get("batch"), target)
              for row, (_, _, target) in zip(results.batches, BATCHES)]
    return table(["Figure", "Measured", "Target", ""], lines)


def markdown(results: Results) -> str:
    parts = [f"Speed-up over the original on {results.device}.\n",
             workload_table([row for row in results.rows if row.has_reference]),
             workload_table([row for row in results.rows if not row.has_reference]),
             target_table(results)]
    return "\n".join(part for part in parts if part)
