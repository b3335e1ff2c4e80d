#!/usr/bin/env python3
"""Times the original, -O2, the tuned kernel and the reference rewrite of each workload.

Every figure is a ratio from one `clopt bench` call, which verifies before it times. The tuned
kernels come from the scripts in testdata/workloads/tuned; --tune searches again and stores the
winners there. The exit status is 1 if anything gave wrong results or did not run; a missed target
is only reported.
"""

from __future__ import annotations

import argparse
import html
import json
import math
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import geometric_mean
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
WORKLOADS = ROOT / "testdata" / "workloads"
REFERENCES: dict[str, Any] = json.loads((WORKLOADS / "reference" / "best.json").read_text())

SAME, RELAUNCH, TUNED, REFERENCE = "-O2", "-O2 --relaunch", "tuned", "reference"
COLUMNS = (SAME, RELAUNCH, TUNED, REFERENCE)
MEAN_TARGETS = {TUNED: {"gpu": 2.7, "cpu": 6.0}, RELAUNCH: {"gpu": 2.0, "cpu": 4.0},
                SAME: {"gpu": 1.4, "cpu": 2.0}}
WORST_TARGET = 0.97
# On a GPU, the tuned kernel should reach this share of the reference's speed on each of these.
NEAR_REFERENCE = 0.9, ("brighten", "gauss3x3", "gemm_tiled", "heat", "height_cut", "potential",
                       "transpose", "vec_add")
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
BATCH_OPTIONS = "-p batch:vary=pos_x+pos_y+pos_z --relaunch"
BATCHES = [(8, 20_000, 20.0), (32, 5_000, None), (128, 2_000, None)]  # side, launches, target


@dataclass
class Row:
    name: str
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
    rows: list[Row] = field(default_factory=list)
    batches: list[Row] = field(default_factory=list)


class Benchmark:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder = options, folder
        self.index, self.kind, self.device, self.target = self.find_device()
        self.scripts = options.scripts or options.folder / "tuned" / self.kind

    def clopt(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        return subprocess.run([str(word) for word in (self.options.clopt, *arguments)],
                              capture_output=True, text=True, errors="replace", check=False)

    def find_device(self) -> tuple[str, str, str, str]:
        listing = self.clopt("devices")
        devices = re.findall(r"^(\d+)  (\w+)  (.*)\n.*--target (\w+)$", listing.stdout,
                             re.MULTILINE)
        wanted = self.options.device
        if not wanted:
            wanted = "gpu" if any(device[1] == "gpu" for device in devices) else "0"
        for index, kind, name, target in devices:
            if wanted in (index, kind) or (not wanted.isdigit() and wanted.lower() in name.lower()):
                return index, "cpu" if kind == "cpu" else "gpu", name, target
        sys.exit(f"no device matches {wanted!r}\n{listing.stdout}{listing.stderr}")

    def outputs(self, row: Row, label: str) -> tuple[Path, list[object]]:
        """The launch file of a variant, and the options that write it."""
        stem = self.folder / re.sub(r"\W+", "_", f"{row.name} {label}")
        return stem.with_suffix(".json"), ["-o", stem.with_suffix(".cl"),
                                           "--emit-launch", stem.with_suffix(".json")]

    def rewrite(self, row: Row, launch: Path, label: str, *options: object) -> dict[str, Path]:
        variant, outputs = self.outputs(row, label)
        result = self.clopt("--launch", launch, "--target", self.target, *options, *outputs)
        if result.returncode:
            row.problems.append(f"{label}: {result.stderr}")
        return {} if result.returncode else {label: variant}

    def tuned(self, row: Row, launch: Path) -> dict[str, Path]:
        script = self.scripts / f"{row.name}.clopt"
        if not self.options.tune:
            row.script = script.read_text() if script.exists() else ""
            return self.rewrite(row, launch, TUNED, "--script", script) if row.script else {}
        script.parent.mkdir(parents=True, exist_ok=True)
        variant, outputs = self.outputs(row, TUNED)
        result = self.clopt("tune", launch, "--relaunch", "--device", self.index, "--json",
                            "--budget", self.options.budget, "--emit-script", script, *outputs)
        if result.returncode or "BUG" in result.stderr:
            row.problems.append(f"tune: {result.stderr}")
        if result.returncode:
            return {}
        row.script = script.read_text()
        row.tried = json.loads(result.stdout)["kernels"][0]["candidates"]
        return {TUNED: variant}

    def reference(self, row: Row, launch: Path) -> dict[str, Path]:
        if row.name not in REFERENCES:
            return {}
        variant, _ = self.outputs(row, REFERENCE)
        variant.write_text(json.dumps({**json.loads(launch.read_text()),
                                       **REFERENCES[row.name][self.kind],
                                       "source": str(WORKLOADS / "reference" / f"{row.name}.cl")}))
        return {REFERENCE: variant}

    def bench(self, row: Row, launch: Path, variants: dict[str, Path]) -> Row:
        runs = ["--runs", self.options.runs] if self.options.runs else []
        result = self.clopt("bench", launch, *variants.values(), "--device", self.index, "--json",
                            *runs)
        if not result.stdout:
            row.problems.append(f"bench: {result.stderr}")
            return row
        timed = json.loads(result.stdout)
        row.original_ms = timed["original"].get("median_ms", math.nan)
        for label, entry in zip(variants, timed["results"]):
            if entry["same"]:
                row.speedups[label] = entry["speedup"]
                row.within_noise += [label] * entry["within_noise"]
            else:
                row.problems.append(f"{label}: {entry.get('error') or entry['differences']}")
        return row

    def run_workload(self, name: str) -> Row:
        row, launch = Row(name), self.options.folder / f"{name}.{self.kind}.json"
        variants = {**self.rewrite(row, launch, SAME, "-O2"),
                    **self.rewrite(row, launch, RELAUNCH, "-O2", "--relaunch"),
                    **self.tuned(row, launch), **self.reference(row, launch)}
        singles = [options for workload, options, targets in SINGLE_PIPELINES
                   if workload == name and self.kind in targets]
        for options in singles + self.options.also:
            variants.update(self.rewrite(row, launch, options, *options.split()))
        return self.bench(row, launch, variants)

    def run_batch(self, side: int, launches: int) -> Row:
        row, stock = Row(f"{launches:,} launches of {side}x{side} height_cut"), 512
        places = {name: [(step * stride) % span for step in range(launches)] for name, stride, span
                  in (("pos_x", 7, stock - side), ("pos_y", 3, stock - side), ("pos_z", 1, 9))}
        launch = self.folder / f"sequence{side}.json"
        launch.write_text(json.dumps({
            "source": str(WORKLOADS / "height_cut.cl"), "kernel": "height_cut",
            "options": f"-DSTOCK_SIZE={stock} -DTOOL_SIZE={side}", "global": [side, side],
            "args": [{"name": "tool", "count": side * side, "min": 0, "max": 50},
                     {"name": "stock", "count": stock * stock, "min": 0, "max": 60},
                     *({"name": name, "values": values} for name, values in places.items())]}))
        return self.bench(row, launch, self.rewrite(row, launch, "batch", *BATCH_OPTIONS.split()))

    def run(self) -> Results:
        results = Results(self.device, self.kind)
        launches = self.options.folder.glob(f"*.{self.kind}.json")
        every = sorted((Path(path.stem).stem for path in launches),
                       key=lambda name: (name not in REFERENCES, name))
        names = self.options.names or every + ["batch"] * self.options.folder.samefile(WORKLOADS)
        if unknown := set(names) - {*every, "batch"}:
            sys.exit(f"no workload {', '.join(unknown)}; there are {', '.join(every)} and batch")
        for name in names:
            start = time.monotonic()
            if name == "batch":
                rows = results.batches = [self.run_batch(side, count) for side, count, _ in BATCHES]
            else:
                rows = [self.run_workload(name)]
                results.rows += rows
            figures = "; ".join(f"{label} {ratio:.2f}x" for row in rows
                                for label, ratio in row.speedups.items())
            print(f"{name} ({time.monotonic() - start:.0f} s): {figures}", file=sys.stderr,
                  flush=True)
            if self.options.json:
                self.options.json.write_text(json.dumps(asdict(results), indent=1))
        return results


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
    lines = [[row.name, f"{row.original_ms:.3g}",
              *(ratio_text(row.speedups.get(column)) for column in COLUMNS),
              f"`{row.pipeline}`" if row.pipeline else ""] for row in rows]
    if len(rows) > 1:
        lines.append(["**geometric mean**", "",
                      *(ratio_text(mean_of(rows, column)) for column in COLUMNS), ""])
    return table(["Workload", "ms", *COLUMNS, "Winning pipeline"], lines)


def judged(what: str, ratio: float | None, target: float | None,
           is_excused: bool = False) -> list[str]:
    if ratio is None or target is None:
        return [what, ratio_text(ratio) or "not measured", ratio_text(target), ""]
    verdict = "met" if ratio >= target else "within noise" if is_excused else "**missed**"
    return [what, ratio_text(ratio), ratio_text(target), verdict]


def target_table(results: Results) -> str:
    kind, rows = results.kind, {row.name: row for row in results.rows}
    core = [row for row in results.rows if row.name in REFERENCES]
    lines = []
    if core:
        lines += [judged(f"{column}, mean of {len(core)}", mean_of(core, column), targets[kind])
                  for column, targets in MEAN_TARGETS.items()]
        lines.append(judged("tuned against the references", mean_of(core, TUNED, REFERENCE), 1.0))
    figures = [(row.speedups[column], row.name, column) for row in core for column in MEAN_TARGETS
               if column in row.speedups]
    if figures:
        ratio, name, column = min(figures)
        lines.append(judged(f"worst: {name}, {column}", ratio, WORST_TARGET,
                            kind == "cpu" and column in rows[name].within_noise))
    share, names = NEAR_REFERENCE
    lines += [judged(f"{name}, tuned against its reference",
                     mean_of([rows[name]], TUNED, REFERENCE), share)
              for name in names if name in rows and kind == "gpu"]
    lines += [judged(f"{name}, `{options}`", rows[name].speedups.get(options), targets[kind])
              for name, options, targets in SINGLE_PIPELINES if name in rows and kind in targets]
    lines += [judged(f"{row.name}, as a batch", row.speedups.get("batch"), target)
              for row, (_, _, target) in zip(results.batches, BATCHES)]
    return table(["Figure", "Measured", "Target", ""], lines)


def markdown(results: Results) -> str:
    parts = [f"Speed-up over the original on {results.device}.\n",
             workload_table([row for row in results.rows if row.name in REFERENCES]),
             workload_table([row for row in results.rows if row.name not in REFERENCES]),
             target_table(results)]
    return "\n".join(part for part in parts if part)


def chart(results: Results) -> str:
    """Bars that start at 1x, on a logarithmic axis."""
    colours = dict(zip(COLUMNS, ("#9ecae1", "#4292c6", "#08519c", "#e6a141")))
    left, span, top, bar = 110, 560, 64, 9
    pitch = bar * len(COLUMNS) + 10
    bottom = top + pitch * len(results.rows)
    powers = [math.log2(ratio) for row in results.rows for ratio in row.speedups.values()] + [0, 1]
    low, high = math.floor(min(powers)), math.ceil(max(powers))

    def x_of(ratio: float) -> float:
        return left + span * (math.log2(ratio) - low) / (high - low)

    def text(x: float, y: float, words: str, anchor: str = "start", size: int = 12) -> str:
        return (f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" font-size="{size}">'
                f"{html.escape(words)}</text>")

    def box(x: float, y: float, width: float, height: float, colour: str) -> str:
        return f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="{height}" fill="{colour}"/>'

    width, height = left + span + 50, bottom + 26
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
             f'width="{width}" font-family="sans-serif">', box(0, 0, width, height, "#fff"),
             text(10, 22, f"Speed-up over the original on {results.device}", size=14)]
    for i, column in enumerate(COLUMNS):
        parts += [box(left + 130 * i, 38, 10, 10, colours[column]),
                  text(left + 130 * i + 15, 47, column)]
    for power in range(low, high + 1):
        parts += [box(x_of(2**power), top - 5, 1, bottom - top, "#ddd" if power else "#555"),
                  text(x_of(2**power), bottom + 12, f"{2**power:g}x", "middle")]
    for i, row in enumerate(results.rows):
        parts.append(text(left - 8, top + pitch * i + 2 * bar + 3, row.name, "end"))
        for j, column in enumerate(COLUMNS):
            if ratio := row.speedups.get(column):
                start, end = sorted((x_of(1), x_of(ratio)))
                y = top + pitch * i + bar * j
                parts += [box(start, y, end - start, bar - 1, colours[column]),
                          text(end + 4, y + bar - 2, f"{ratio:.2f}", size=8)]
    return "\n".join([*parts, "</svg>\n"])


def load(path: Path, scripts: Path | None) -> Results:
    saved = json.loads(path.read_text())
    results = Results(saved["device"], saved["kind"], [Row(**row) for row in saved["rows"]],
                      [Row(**row) for row in saved["batches"]])
    for row in results.rows if scripts else []:
        if row.script:
            scripts.mkdir(parents=True, exist_ok=True)
            (scripts / f"{row.name}.clopt").write_text(row.script)
    return results


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("names", nargs="*", metavar="WORKLOAD", help="only these; 'batch' is the launch sequences")
    add("--folder", type=Path, default=WORKLOADS, metavar="DIR",
        help="other workloads, as NAME.cl, NAME.cpu.json and NAME.gpu.json")
    add("--device", help="cpu, gpu, an index or part of a name")
    add("--tune", action="store_true", help="search again, and store the winning scripts")
    add("--budget", type=float, default=20, help="seconds of tuning for each workload")
    add("--scripts", type=Path, metavar="DIR", help="where the scripts are stored")
    add("--runs", type=int, help="time each kernel this often")
    add("--also", action="append", default=[], metavar="OPTIONS",
        help="time this rewrite too, as in --also='-p pad --relaunch'")
    add("--json", type=Path, metavar="FILE", help="save all figures, after each workload")
    add("--load", type=Path, metavar="FILE",
        help="run nothing, but report saved figures; with --scripts, store their scripts")
    add("--chart", type=Path, metavar="FILE", help="draw the figures as SVG")
    add("--clopt", default=os.environ.get("CLOPT", ROOT / "build" / "clopt"), help="the program")
    return parser.parse_intermixed_args()


def main() -> int:
    options = parse_options()
    if options.load:
        results = load(options.load, options.scripts)
    else:
        with tempfile.TemporaryDirectory(prefix="clopt-bench-") as folder:
            results = Benchmark(options, Path(folder)).run()
    print(markdown(results), end="")
    if options.chart:
        options.chart.write_text(chart(results))
    problems = [f"{row.name}: {problem}" for row in results.rows + results.batches
                for problem in row.problems]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
