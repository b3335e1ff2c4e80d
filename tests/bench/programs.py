#!/usr/bin/env python3
"""Measures whole programs under `clopt run`, without a plan and with one.

Each line of a list is NAME FOLDER COMMAND..., quoted as in a shell; the folder leads from the
list's. Results are saved after every step, and a second call takes only the steps that are missing.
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
from pathlib import Path
from typing import Any, Optional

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
    is_timed: bool  # so nothing else may use the device meanwhile


# In order: each leaves the caches as the next needs them.
STEPS = [
    Step("capture", "capture -o {work}/capture", False),
    Step("plain", None, True),
    Step("original", "run -O0", True),
    Step("cold", "run", True),
    Step("warm", "run", True),
    Step("check", "run --check", False),
    Step("tune", "tune {work}/capture --relaunch -o {work}/plan --json", False),
    Step("plan-check", "run --plan {work}/plan --check", False),
    Step("plan", "run --plan {work}/plan", True),
]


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

    def command_for(self, program: Program, step: Step, work: Path) -> list[str]:
        if step.words is None:
            return program.command
        words = [str(self.options.clopt), *(word.format(work=work) for word in step.words.split())]
        if step.name == "tune":
            return [*words, "--budget", str(self.options.budget),
                    *(["--jobs", str(self.options.tune_jobs)] if self.options.tune_jobs else [])]
        return [*words, "--json", str(work / f"{step.name}.json"), "--", *program.command]

    def measure(self, program: Program, step: Step) -> Result:
        work = self.options.work / program.key
        work.mkdir(parents=True, exist_ok=True)
        record = work / f"{step.name}.json"
        record.unlink(missing_ok=True)
        if step.name == "cold":
            shutil.rmtree(work / "XDG_CACHE_HOME", ignore_errors=True)
        caches = {name: str(work / name)
                  for name in ("XDG_CACHE_HOME", "CUDA_CACHE_PATH", "POCL_CACHE_DIR")}
        with (open(record if step.name == "tune" else os.devnull, "w") as output,
              open(work / f"{step.name}.log", "w") as log):
            start = time.perf_counter()
            status = subprocess.run(
                ["timeout", "--kill-after=5", str(self.options.timeout),
                 *self.command_for(program, step, work)],
                cwd=program.folder, env={**os.environ, **caches}, stdin=subprocess.DEVNULL,
                stdout=output, stderr=log, check=False).returncode
            result: Result = {"status": status, "wall": time.perf_counter() - start}
        if record.exists() and record.stat().st_size:
            result["record"] = json.loads(record.read_text())
        return result

    def take(self, program: Program, step: Step) -> None:
        if self.results.get(program.key, {}).get(step.name, {}).get("status") == 0:
            return
        result = self.measure(program, step)
        with self.lock:
            if result["status"]:
                print(f"{program.key}: {step.name} ended with {result['status']}", file=sys.stderr)
            self.results.setdefault(program.key, {})[step.name] = result
            draft = self.path.with_suffix(".new")
            draft.write_text(json.dumps(self.results))
            draft.replace(self.path)

    def take_all(self, programs: list[Program], step: Step) -> None:
        with ThreadPoolExecutor(1 if step.is_timed else self.options.jobs) as pool:
            list(pool.map(lambda program: self.take(program, step), programs))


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
    gained = ["cold", "warm", "plan"]
    print(f"\n| {suite} | Kernels, ms | Gain, cold | warm | plan | Wall, s | cold | warm | plan "
          "| `--check` |\n| --- |" + " ---: |" * 8 + " --- |")
    for name, results in rows.items():
        cells = [name, spell(device_seconds(results, "original"), 1e3),
                 *(spell(gain(results, step)) for step in gained),
                 *(spell(results.get(step, {}).get("wall")) for step in ["plain", *gained]),
                 verdict(results)]
        print(f"| {' | '.join(cells)} |")
    columns = [[figure for results in rows.values() if (figure := gain(results, step))]
               for step in gained]
    for title, summarize in ("geometric mean", statistics.geometric_mean), ("worst", min):
        cells = [f"{summarize(column):.2f} of {len(column)}" if column else "-"
                 for column in columns]
        print(f"| **{title}** | | {' | '.join(cells)} | | | | | |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", nargs="+", type=Path, metavar="LIST")
    parser.add_argument("--work", type=Path, required=True, help="the folder for all results")
    parser.add_argument("--clopt", type=Path, default=os.environ.get("CLOPT", ROOT / "build/clopt"))
    parser.add_argument("--steps", nargs="*", choices=[step.name for step in STEPS],
                        help="only these; with none, it only prints the tables")
    parser.add_argument("--budget", type=float, default=60, help="seconds to tune each program")
    parser.add_argument("--timeout", type=float, default=600, help="seconds for any one step")
    parser.add_argument("--jobs", type=int, default=1, help="untimed steps to take at once")
    parser.add_argument("--tune-jobs", type=int, help="the --jobs of each `clopt tune`")
    options = parser.parse_args()
    options.work, options.clopt = options.work.resolve(), options.clopt.resolve()

    suites = {path.stem: read_list(path) for path in options.lists}
    benchmark = Benchmark(options)
    for step in STEPS:
        if options.steps is None or step.name in options.steps:
            benchmark.take_all([program for suite in suites.values() for program in suite], step)
    for suite, programs in suites.items():
        print_table(suite, {program.name: benchmark.results.get(program.key, {})
                            for program in programs})


if __name__ == "__main__":
    main()
