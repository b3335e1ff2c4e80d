#!/usr/bin/env python3
"""Generates kernels, rewrites each by a preset or a random pipeline, and compares the results.

A seed always gives the same case. A failure is printed with its seed, and with --reduce is pruned
to a small kernel that still fails in the same way.
"""

from __future__ import annotations

import argparse
import math
import os
import shutil
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from case import Case
from execution import DEVICES, DRIVERS, OCLGRIND, SIDES, Machine, Results, Trial, execute, try_cases
from native import build_runtime
from pipelines import PASSES, PRESETS
from seeds import generate

ROOT = Path(__file__).resolve().parents[2]
CANDIDATES = 24  # tried in one program at each step of a reduction


def reduce(clopt: Path, trial: Trial, machine: Machine) -> Trial:
    """Prunes parts, outer ones first, for as long as the failure stays."""
    tried: set[int] = set()
    while keys := [key for key in trial.case.parts if key not in tried][:CANDIDATES]:
        pruned = trial.case.pruned
        again = partial(generate, trial.case.seed, trial.case.focus)
        tried.update(keys)
        singles = try_cases(clopt, [again(pruned | {key}, variant + 1)
                                    for variant, key in enumerate(keys)], machine)
        needless = [key for key, each in zip(keys, singles) if each.kind == trial.kind]
        # What can go singly may not all go together: keep the longest run of them that can.
        runs = try_cases(clopt, [again(pruned.union(needless[:count]), count)
                                 for count in range(1, len(needless) + 1)], machine)
        kept = max((count for count, each in enumerate(runs, 1) if each.kind == trial.kind),
                   default=0)
        if kept:
            trial = runs[kept - 1]
            tried.difference_update(needless[kept + 1:])
    return trial


def original_gives(case: Case, results: Results, machine: Machine) -> bool:
    again = execute([Trial(case, case.kernel.source, expected=results)], machine)[0]
    return again.compared > 0 and not again.kind


def is_original_miscompiled(trial: Trial, machine: Machine) -> bool:
    """Builds only the original again: a rewrite that is wrong in one build of many must fail."""
    case, (before, after) = trial.case, trial.mismatch
    if not before:
        itself = Trial(case, case.kernel.source)
        return bool(execute([itself], replace(machine, optimized=SIDES[1:]))[0].kind)
    if not original_gives(case, before, replace(machine, optimized=())):
        return True
    # PoCL gets some barriers wrong with its optimizer off too, which only another device shows.
    if not shutil.which("clang"):
        return False
    with tempfile.TemporaryDirectory(prefix="clopt-generator-") as folder:
        return original_gives(case, after, Machine("native", build_runtime(Path(folder))))


def excuse(trial: Trial, machine: Machine) -> str | None:
    """Why a failure is the driver's alone, if it is. One that only the rewrite sets off under the
    driver's optimizer is clopt's, since users would meet it."""
    case = trial.case
    if trial.kind not in ("wrong result", "the driver crashes or hangs"):
        return None
    if machine.optimized:
        is_excused = is_original_miscompiled(trial, machine)
        return "the driver miscompiles the original" if is_excused else None
    if machine.name not in DRIVERS or not Path(OCLGRIND).exists():
        return None
    again = execute([Trial(case, trial.output, trial.applied, trial.rule)], Machine("oclgrind"))[0]
    return "equal on Oclgrind only" if again.compared and not again.kind else None


def describe(trial: Trial, with_text: bool) -> str:
    case = trial.case
    lines = [f"seed {case.seed}: {trial.kind or 'passes'}: {trial.detail.strip()[:1000]}",
             f"  clopt {' '.join(case.kernel.defines + case.flags)}"
             f"{f' --launch <{case.kernel.hint}>' * case.has_launch_file}  (applied: "
             f"{', '.join(sorted(trial.applied)) or 'nothing'})"]
    if with_text:
        lines += [case.kernel.source, "// ---- rewritten ----", trial.output]
    return "\n".join(lines)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=200, help="how many seeds")
    parser.add_argument("--seconds", type=float, default=math.inf,
                        help="start no more programs after this long")
    parser.add_argument("--batch", type=int, default=100, help="kernels in one program")
    parser.add_argument("--jobs", type=int, default=1, help="programs at a time")
    parser.add_argument("--reduce", action="store_true", help="reduce and print what fails")
    parser.add_argument("--show", action="store_true", help="print every kernel and its rewrite")
    parser.add_argument("--device", choices=DEVICES, default="pocl")
    parser.add_argument("--optimize", type=int, default=50, metavar="PERCENT",
                        help="the share of the programs that PoCL or NVIDIA builds with its "
                        "optimizer on")
    parser.add_argument("--specialize", action="store_true",
                        help="let PoCL build each kernel for each size of group")
    parser.add_argument("--focus", choices=PASSES + PRESETS, help="aim every kernel at this")
    parser.add_argument("--least", type=int, default=0,
                        help="fail unless each pass is applied in this many compared kernels")
    parser.add_argument("--clopt", type=Path,
                        default=Path(os.environ.get("CLOPT", ROOT / "build" / "clopt")))
    return parser.parse_args()


@dataclass
class Tally:
    outcomes: Counter[str] = field(default_factory=Counter)
    applied: Counter[str] = field(default_factory=Counter)
    with_barriers: int = 0  # of the equal ones
    messages: list[str] = field(default_factory=list)


def for_batch(options: argparse.Namespace, machine: Machine, seeds: range) -> Machine:
    """Spreads the optimized batches evenly, starting with the first."""
    number = (seeds.start - options.first) // options.batch
    is_optimized = number * options.optimize % 100 < options.optimize
    is_driver = machine.name in DRIVERS
    return replace(machine, optimized=SIDES) if is_optimized and is_driver else machine


def try_seeds(options: argparse.Namespace, machine: Machine, started: float, seeds: range) -> Tally:
    tally, machine = Tally(), for_batch(options, machine, seeds)
    if time.monotonic() - started > options.seconds:
        return tally
    cases = [generate(seed, options.focus) for seed in seeds]
    for trial in try_cases(options.clopt, cases, machine):
        if outcome := excuse(trial, machine):
            tally.messages.append(f"seed {trial.case.seed}: {trial.kind}, but {outcome}")
        elif trial.kind:
            outcome = "failed"
            shown = reduce(options.clopt, trial, machine) if options.reduce else trial
            tally.messages.append(describe(shown, options.reduce or options.show))
        else:
            outcome = "equal" if trial.compared else "unchanged or not launchable"
            if trial.has_crashed:
                tally.messages.append(f"seed {trial.case.seed}: the driver crashed or hung once")
            if options.show:
                tally.messages.append(describe(trial, True))
        tally.outcomes[outcome] += 1
        if outcome == "equal":
            tally.applied.update(trial.applied)
            tally.with_barriers += "barrier" in trial.case.kernel.source
    return tally


def search(options: argparse.Namespace, machine: Machine) -> int:
    started = time.monotonic()
    outcomes: Counter[str] = Counter()
    applied: Counter[str] = Counter(dict.fromkeys(PASSES, 0))
    with_barriers = 0
    seeds = range(options.first, options.first + options.count)
    batches = [seeds[start:start + options.batch] for start in range(0, len(seeds), options.batch)]
    with ProcessPoolExecutor(options.jobs) as pool:
        for tally in pool.map(partial(try_seeds, options, machine, started), batches):
            for message in tally.messages:
                print(message, flush=True)
            outcomes.update(tally.outcomes)
            applied.update(tally.applied)
            with_barriers += tally.with_barriers
    print(f"{sum(outcomes.values())} kernels in {time.monotonic() - started:.0f} s:",
          ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common()))
    print(f"{with_barriers} of the equal ones have barriers")
    print("applied:", ", ".join(f"{name} {count}" for name, count in applied.items()))
    rare = [name for name in PASSES if applied[name] < options.least]
    if rare:
        print(f"applied in fewer than {options.least} kernels: {', '.join(rare)}")
    return 1 if outcomes["failed"] or rare else 0


def main() -> int:
    options = parse_arguments()
    with tempfile.TemporaryDirectory(prefix="clopt-generator-") as folder:
        runtime = build_runtime(Path(folder)) if options.device in ("native", "fused") else None
        return search(options, Machine(options.device, runtime, (), options.specialize))


if __name__ == "__main__":
    sys.exit(main())
