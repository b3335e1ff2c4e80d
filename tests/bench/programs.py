#!/usr/bin/env python3
"""Measures whole programs under `clopt run`, without a plan and with one.

Each line of a list is NAME FOLDER COMMAND..., quoted as in a shell; the folder leads from the
list's. Results are saved after every step, and a second call takes only the steps that are missing.
Times are the best of --runs, which are taken in turns, since disturbances only ever add time.
"""

import argparse
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, Optional

from chart import chart

ROOT = Path(__file__).resolve().parents[2]
Result = dict[str, Any]


@dataclass(frozen=True)
class Program:
    suite: str
    name: str
    folder: Path
    command: list[str]

    @property
    def key(self) -> str:
        return f"{self.suite}/{self.name}"


@dataclass(frozen=True)
class Step:
    name: str
    words: Optional[str]  # for clopt, with {work} for the program's scratch folder; None for none


# In order: each leaves the caches as the next needs them. The first are not timed, and so may share
# the device. A record times every launch, which costs wall time, so the last steps make none.
UNTIMED = [
    Step("capture", "capture -o {work}/capture --json {record}"),
    Step("check", "run --check --json {record}"),
    Step("tune", "tune {work}/capture --relaunch -o {work}/plan --json"),
    Step("plan-check", "run --plan {work}/plan --check --json {record}"),
]
COLD = Step("cold", "run --json {record}")
REPEATED = [
    Step("original", "run -O0 --json {record}"),
    Step("warm", "run --json {record}"),
    Step("plan", "run --plan {work}/plan --json {record}"),
    Step("plain", None),
    Step("warm-wall", "run"),
    Step("plan-wall", "run --plan {work}/plan"),
]
GAINS = {"cold": "run, cold", "warm": "run", "plan": "run --plan"}
WALLS = ("plain", "cold", "warm-wall", "plan-wall")


def read_list(path: Path) -> list[Program]:
    programs = []
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        words = shlex.split(line, comments=True)
        if 0 < len(words) < 3:
            sys.exit(f"{path}:{number}: expected NAME FOLDER COMMAND...")
        if words:
            programs.append(Program(path.stem, words[0], path.parent / words[1], words[2:]))
    return programs


class Benchmark:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.path = options.work / "results.json"
        self.lock = threading.Lock()
        self.results: dict[str, dict[str, Result]] = (
            json.loads(self.path.read_text()) if self.path.exists() else {})

    def command_for(self, program: Program, step: Step, record: Path) -> list[str]:
        if step.words is None:
            return program.command
        words = [str(self.options.clopt),
                 *(word.format(work=record.parent, record=record) for word in step.words.split())]
        if step.name == "tune":
            return [*words, "--budget", str(self.options.budget),
                    *(["--jobs", str(self.options.tune_jobs)] if self.options.tune_jobs else [])]
        return [*words, "--", *program.command]

    def measure(self, program: Program, step: Step) -> Result:
        work = self.options.work / program.key
        work.mkdir(parents=True, exist_ok=True)
        record = work / f"{step.name}.json"
        record.unlink(missing_ok=True)
        if step == COLD:
            shutil.rmtree(work / "caches", ignore_errors=True)
        caches = {name: str(work / "caches" / name)
                  for name in ("XDG_CACHE_HOME", "CUDA_CACHE_PATH", "POCL_CACHE_DIR")}
        (work / "caches").mkdir(exist_ok=True)
        with (open(record if step.name == "tune" else os.devnull, "w") as output,
              open(work / f"{step.name}.log", "w") as log):
            start = time.perf_counter()
            status = subprocess.run(
                ["timeout", "--kill-after=5", str(self.options.timeout),
                 *self.command_for(program, step, record)],
                cwd=program.folder, env={**os.environ, **caches}, stdin=subprocess.DEVNULL,
                stdout=output, stderr=log, check=False).returncode
            result: Result = {"status": status, "wall": time.perf_counter() - start, "runs": 1}
        if record.exists() and record.stat().st_size:
            result["record"] = json.loads(record.read_text())
        return result

    def take(self, program: Program, step: Step, runs: int = 1) -> None:
        """Runs the step once more, unless it has succeeded that often."""
        earlier = self.results.get(program.key, {}).get(step.name)
        earlier = earlier if earlier and earlier["status"] == 0 else None
        is_wanted = self.options.steps is None or step.name in self.options.steps
        if not is_wanted or (earlier and earlier["runs"] >= runs):
            return
        result = self.measure(program, step)
        with self.lock:
            if result["status"]:
                print(f"{program.key}: {step.name} ended with {result['status']}", file=sys.stderr)
            self.results.setdefault(program.key, {})[step.name] = (
                best_of(earlier, result) if earlier else result)
            draft = self.path.with_suffix(".new")
            draft.write_text(json.dumps(self.results))
            draft.replace(self.path)

    def take_all(self, programs: list[Program]) -> None:
        for step in UNTIMED:
            with ThreadPoolExecutor(self.options.jobs) as pool:
                list(pool.map(partial(self.take, step=step), programs))
        for program in programs:
            self.take(program, COLD)
        for runs, program, step in product(range(1, self.options.runs + 1), programs, REPEATED):
            self.take(program, step, runs)


def best_of(earlier: Result, later: Result) -> Result:
    records = [result["record"] for result in (earlier, later) if "record" in result]
    best = {**later, "wall": min(earlier["wall"], later["wall"]), "runs": earlier["runs"] + 1}
    if records:
        best["record"] = min(records, key=lambda record: record["kernel_seconds"])
    return best


def record_of(results: dict[str, Result], step: str) -> Optional[Result]:
    result = results.get(step, {})
    return result.get("record") if result.get("status") == 0 else None


def device_seconds(results: dict[str, Result], step: str) -> Optional[float]:
    record = record_of(results, step)
    return record["kernel_seconds"] if record else None


def gain(results: dict[str, Result], step: str) -> Optional[float]:
    before, after = device_seconds(results, "original"), device_seconds(results, step)
    return before / after if before and after else None


def verdict(results: dict[str, Result]) -> str:
    records = [record for step in ("check", "plan-check") if (record := record_of(results, step))]
    found = [kernel["check"]["same"]
             for record in records for kernel in record["kernels"] if "check" in kernel]
    if False in found:
        return "DIFFERENT"
    return "inconclusive" if None in found else "same" if found else "-"


def spell(figure: Optional[float], scale: float = 1) -> str:
    return "-" if figure is None else f"{figure * scale:.2f}"


def print_table(suite: str, rows: dict[str, dict[str, Result]]) -> None:
    print(f"\n| {suite} | Kernels, ms | Gain, cold | warm | plan | Wall, s | cold | warm | plan "
          "| `--check` |\n| --- |" + " ---: |" * 8 + " --- |")
    for name, results in rows.items():
        cells = [name, spell(device_seconds(results, "original"), 1e3),
                 *(spell(gain(results, step)) for step in GAINS),
                 *(spell(results.get(step, {}).get("wall")) for step in WALLS),
                 verdict(results)]
        print(f"| {' | '.join(cells)} |")
    columns = [[figure for results in rows.values() if (figure := gain(results, step))]
               for step in GAINS]
    for title, summarize in ("geometric mean", statistics.geometric_mean), ("worst", min):
        cells = [f"{summarize(column):.2f} of {len(column)}" if column else "-"
                 for column in columns]
        print(f"| **{title}** | | {' | '.join(cells)} | | | | | |")


def draw(results: dict[str, dict[str, Result]]) -> str:
    devices = {kernel["device"] for steps in results.values()
               for kernel in (record_of(steps, "original") or {}).get("kernels", [])}
    rows = {key: {GAINS[step]: figure for step in GAINS if (figure := gain(steps, step))}
            for key, steps in results.items()}
    return chart(f"Gain in device time on {', '.join(sorted(devices))}",
                 [GAINS["warm"], GAINS["plan"]], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", nargs="+", type=Path, metavar="LIST")
    parser.add_argument("--work", type=Path, required=True, help="the folder for all results")
    parser.add_argument("--clopt", type=Path, default=os.environ.get("CLOPT", ROOT / "build/clopt"))
    parser.add_argument("--steps", nargs="*",
                        choices=[step.name for step in (*UNTIMED, COLD, *REPEATED)],
                        help="only these; with none, it only prints the tables")
    parser.add_argument("--runs", type=int, default=3, help="how often to take each timed step")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="draw the gains as SVG")
    parser.add_argument("--budget", type=float, default=60, help="seconds to tune each program")
    parser.add_argument("--timeout", type=float, default=600, help="seconds for any one step")
    parser.add_argument("--jobs", type=int, default=1, help="untimed steps to take at once")
    parser.add_argument("--tune-jobs", type=int, help="the --jobs of each `clopt tune`")
    options = parser.parse_args()
    options.work, options.clopt = options.work.resolve(), options.clopt.resolve()

    suites = {path.stem: read_list(path) for path in options.lists}
    benchmark = Benchmark(options)
    everything = [program for suite in suites.values() for program in suite]
    benchmark.take_all(everything)
    if options.chart:
        options.chart.write_text(draw({program.key: benchmark.results.get(program.key, {})
                                       for program in everything}))
    for suite, programs in suites.items():
        print_table(suite, {program.name: benchmark.results.get(program.key, {})
                            for program in programs})


if __name__ == "__main__":
    main()
