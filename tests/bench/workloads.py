#!/usr/bin/env python3
"""Times the original, -O2, the tuned kernel and the reference rewrite of each workload.

Every figure is a ratio from one `clopt bench` call, which verifies before it times. The tuned
kernels come from the scripts in the folder's tuned/; --tune searches again and stores the winners
there. All kernels are first built on every core, into the driver's cache, and then timed alone.
The exit status is 1 if anything gave wrong results or did not run; a missed target is only
reported.
"""

from __future__ import annotations

import argparse
import json
import math
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Any

from chart import chart
from figures import (
    BASELINE,
    BATCH_OPTIONS,
    BATCHES,
    COLUMNS,
    REFERENCE,
    RELAUNCH,
    SAME,
    SINGLE_PIPELINES,
    TUNED,
    Results,
    Row,
    markdown,
)

ROOT = Path(__file__).resolve().parents[2]
WORKLOADS = ROOT / "testdata" / "workloads"


def read_table(path: Path) -> dict[str, Any]:
    return json.loads(path.read_text()) if path.exists() else {}


def distinct(variants: dict[str, Path]) -> dict[str, Path]:
    """Gives the labels of variants that are the same kernel under the same launch one file."""
    first: dict[str, Path] = {}

    def identity(path: Path) -> str:
        launch = json.loads(path.read_text())
        return json.dumps({**launch, "source": (path.parent / launch["source"]).read_text()})

    return {label: first.setdefault(identity(path), path) for label, path in variants.items()}


class Benchmark:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder = options, folder
        self.index, self.kind, self.device, self.target = self.find_device()
        self.scripts = options.scripts or options.folder / "tuned" / self.kind
        self.references = read_table(options.folder / "reference" / "best.json")

    def clopt(self, *arguments: object,
              program: Path | None = None) -> subprocess.CompletedProcess[str]:
        return subprocess.run([str(word) for word in (program or self.options.clopt, *arguments)],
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
        result = self.clopt("--launch", launch, "--target", self.target, *options, *outputs,
                            program=self.options.baseline if label.startswith(BASELINE) else None)
        if result.returncode:
            row.problems.append(f"{label}: {result.stderr}")
        return {} if result.returncode else {label: variant}

    def replay(self, row: Row, launch: Path) -> dict[str, Path]:
        script = self.scripts / f"{row.name}.clopt"
        if self.options.tune or self.options.odd or not script.exists():
            return {}
        row.script = script.read_text()
        return self.rewrite(row, launch, TUNED, "--script", script)

    def tune(self, row: Row, launch: Path) -> dict[str, Path]:
        script = self.scripts / f"{row.name}.clopt"
        if self.options.odd:  # the stored scripts are for the sizes of the launch files
            script = self.folder / script.name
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
        if self.options.odd or self.kind not in self.references.get(row.name, {}):
            return {}
        variant, _ = self.outputs(row, REFERENCE)
        source = self.options.folder.resolve() / "reference" / f"{row.name}.cl"
        variant.write_text(json.dumps({**json.loads(launch.read_text()),
                                       **self.references[row.name][self.kind],
                                       "source": str(source)}))
        return {REFERENCE: variant}

    def bench(self, row: Row, launch: Path, variants: dict[str, Path]) -> Row:
        runs = ["--runs", self.options.runs] if self.options.runs else []
        files = list(dict.fromkeys(variants.values()))
        result = self.clopt("bench", launch, *files, "--device", self.index, "--json", *runs)
        if not result.stdout:
            row.problems.append(f"bench: {result.stderr}")
            return row
        timed = json.loads(result.stdout)
        row.original_ms = timed["original"].get("median_ms", math.nan)
        for label, path in variants.items():
            entry = timed["results"][files.index(path)]
            if entry["same"]:
                row.speedups[label] = entry["speedup"]
                row.within_noise += [label] * entry["within_noise"]
            else:
                problem = entry.get("error") or entry.get("reason") or entry["differences"]
                row.problems.append(f"{label}: {problem}")
        return row

    def make_odd(self, name: str, path: Path) -> Path:
        """odd.json says what to take from each argument, and from the global sizes."""
        less = read_table(self.options.folder / "odd.json").get(name)
        if not less:
            sys.exit(f"{self.options.folder / 'odd.json'} does not say how to make {name} odd")
        launch = json.loads(path.read_text())
        launch["source"] = str(path.resolve().parent / launch["source"])
        for argument in launch["args"]:
            if argument["name"] in less:
                argument["value"] -= less[argument["name"]]
        if "global" in less:
            launch["global"] = [size - less["global"] for size in launch["global"]]
            launch.pop("local", None)
        (self.folder / path.name).write_text(json.dumps(launch))
        return self.folder / path.name

    def prepare(self, name: str) -> tuple[Row, Path, dict[str, Path]]:
        row = Row(name, name in self.references)
        launch = self.options.folder / f"{name}.{self.kind}.json"
        launch = self.make_odd(name, launch) if self.options.odd else launch
        variants = {}
        for build in ["", BASELINE] if self.options.baseline else [""]:
            for options in SAME, RELAUNCH:
                variants.update(self.rewrite(row, launch, build + options, *options.split()))
        variants.update({**self.replay(row, launch), **self.reference(row, launch)})
        singles = [options for workload, options, targets in SINGLE_PIPELINES
                   if workload == name and self.kind in targets]
        for options in singles + self.options.also:
            variants.update(self.rewrite(row, launch, options, *options.split()))
        variants = distinct(variants)
        if self.options.jobs > 1:
            self.clopt("verify", launch, *set(variants.values()), "--device", self.index)
        return row, launch, variants

    def run_workload(self, row: Row, launch: Path, variants: dict[str, Path]) -> Row:
        tuned = self.tune(row, launch) if self.options.tune else {}
        return self.bench(row, launch, {**variants, **tuned})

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
        results = Results(self.device, self.kind, self.options.folder.resolve().name)
        launches = self.options.folder.glob(f"*.{self.kind}.json")
        every = sorted((Path(path.stem).stem for path in launches),
                       key=lambda name: (name not in self.references, name))
        names = self.options.names or every + ["batch"] * self.options.folder.samefile(WORKLOADS)
        if unknown := set(names) - {*every, "batch"}:
            sys.exit(f"no workload {', '.join(unknown)}; there are {', '.join(every)} and batch")
        kernels = [name for name in names if name != "batch"]
        with ThreadPoolExecutor(self.options.jobs) as pool:
            prepared = dict(zip(kernels, pool.map(self.prepare, kernels)))
        for name in names:
            start = time.monotonic()
            if name == "batch":
                rows = results.batches = [self.run_batch(side, count) for side, count, _ in BATCHES]
            else:
                rows = [self.run_workload(*prepared[name])]
                results.rows += rows
            figures = "; ".join(f"{label} {ratio:.2f}x" for row in rows
                                for label, ratio in row.speedups.items())
            print(f"{name} ({time.monotonic() - start:.0f} s): {figures}", file=sys.stderr,
                  flush=True)
            if self.options.json:
                self.options.json.write_text(json.dumps(asdict(results), indent=1))
        return results


def load(path: Path, scripts: Path | None) -> Results:
    saved = json.loads(path.read_text())
    results = Results(saved["device"], saved["kind"], saved["folder"],
                      [Row(**row) for row in saved["rows"]],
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
    add("--baseline", type=Path, metavar="PROGRAM",
        help="time another build's -O2 too, in turns with this one's")
    add("--odd", action="store_true", help="make each size odd, as the folder's odd.json says")
    add("--jobs", type=int, default=len(os.sched_getaffinity(0)), help="workloads to build at once")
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
        options.chart.write_text(chart(f"Speed-up over the original on {results.device}", COLUMNS,
                                       {row.name: row.speedups for row in results.rows}))
    problems = [f"{row.name}: {problem}" for row in results.rows + results.batches
                for problem in row.problems]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
