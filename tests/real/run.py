#!/usr/bin/env python3
"""Runs the kernels of darktable and ufo before and after clopt, under Oclgrind.

A kernel counts if, on a guessed launch, the original writes something and has no race and no stray
access. Each of its rewrites must then be as clean, and give the same bits.
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
sys.path += [str(TESTS), str(TESTS / "corpus")]

from extract import Kernel, add_selection_options, find_kernels  # noqa: E402
from launches import guess_launches  # noqa: E402
from run_cases import oclgrind_environment  # noqa: E402

TARGETS = ("gpu", "nvidia", "amd", "intel", "mali", "cpu", "dsp")
COMMANDS = [*(f"-O2 --target {target}{relaunch}" for target in TARGETS
              for relaunch in ("", " --relaunch=replace")),
            *(f"-p {merge}{relaunch}" for merge in ("widen:width=4", "coarsen:x=2", "coarsen:y=2")
              for relaunch in ("", " --relaunch=replace")),
            # Named passes apply wherever they may, and presets only where they expect a gain.
            "-p inline,fold,unroll,scalarize,minmax,interior,privatize,promote,pack,pad",
            "-p serialize,stage --relaunch=replace"]
# In seconds. A guessed launch can make a loop endless, so an original gets little.
ORIGINAL_PATIENCE, REWRITE_PATIENCE = 5, 600
STATUS_INCONCLUSIVE = 5
TOO_LONG = "it runs too long"


@dataclass
class Outcome:
    skipped: str | None = None
    equal: list[str] = field(default_factory=list)  # the commands that changed it, rightly
    problems: list[str] = field(default_factory=list)


class Trial:
    """One kernel, in a scratch folder."""

    def __init__(self, clopt: Path, kernel: Kernel, folder: Path) -> None:
        self.program, self.kernel, self.folder = clopt, kernel, folder
        self.source, self.launch = folder / "original.cl", folder / "original.json"

    def clopt(self, *arguments: str | Path) -> str:
        return subprocess.run([self.program, *arguments], capture_output=True, text=True,
                              check=True).stdout

    def verify(self, others: list[Path], patience: int = REWRITE_PATIENCE) -> str | None:
        """What is wrong, if anything."""
        log = self.folder / "oclgrind.log"
        log.unlink(missing_ok=True)
        environment = {**os.environ, **oclgrind_environment(self.folder, log),
                       "OCLGRIND_NUM_THREADS": "1"}
        try:
            result = subprocess.run(
                [self.program, "verify", self.launch, *others, "--device", "Oclgrind",
                 "--timeout", str(patience)],
                env=environment, capture_output=True, text=True, errors="replace",
                timeout=patience, check=False)
        except subprocess.TimeoutExpired:
            return TOO_LONG
        if log.exists() and log.stat().st_size:
            return "Oclgrind objects\n" + log.read_text(errors="replace")[:1000]
        if result.returncode == STATUS_INCONCLUSIVE:
            return "the comparison is inconclusive"
        return f"verify fails\n{result.stdout}{result.stderr}"[:1500] if result.returncode else None

    def rewrites(self) -> dict[Path, list[str]]:
        """The launch files of the outputs that differ, each with the commands that gave it."""
        paths: dict[str, Path] = {}
        commands: dict[Path, list[str]] = {}
        for number, command in enumerate(COMMANDS):
            output, launch = (self.folder / f"rewrite{number}{end}" for end in (".cl", ".json"))
            self.clopt("-q", self.source, *command.split(), "--launch", self.launch, "-o", output,
                       "--emit-launch", launch)
            if output.read_text() != self.kernel.text:
                commands.setdefault(paths.setdefault(output.read_text(), launch),
                                    []).append(command)
        return commands

    def run(self) -> Outcome:
        outcome = Outcome("an argument cannot be guessed")
        self.source.write_text(self.kernel.text)
        starter = json.loads(self.clopt("launch", self.source, "--kernel", self.kernel.name))
        for launch in guess_launches(starter, self.kernel.text):
            self.launch.write_text(json.dumps({**launch, "source": self.source.name}))
            outcome.skipped = self.verify([self.launch], ORIGINAL_PATIENCE)
            if not outcome.skipped:
                self.compare(outcome, self.rewrites())
            if outcome.skipped in (None, TOO_LONG):
                break
        return outcome

    def compare(self, outcome: Outcome, rewrites: dict[Path, list[str]]) -> None:
        all_agree = not rewrites or not self.verify(list(rewrites))
        for path, commands in rewrites.items():
            problem = None if all_agree else self.verify([path])
            if problem:
                outcome.problems.append(f"{commands[0]}: {problem}")
            else:
                outcome.equal += commands


def try_kernel(options: argparse.Namespace, kernel: Kernel) -> Outcome:
    with tempfile.TemporaryDirectory(prefix="clopt-real-") as folder:
        try:
            outcome = Trial(options.clopt, kernel, Path(folder)).run()
        except subprocess.CalledProcessError as error:
            outcome = Outcome(problems=[f"{error}\n{error.stderr[:1000]}"])
        if outcome.problems and options.keep:
            shutil.copytree(folder, options.keep / kernel.name, dirs_exist_ok=True)
        return outcome


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_selection_options(parser)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="say what became of every kernel")
    parser.add_argument("--keep", type=Path, help="a folder for the files of kernels that fail")
    options = parser.parse_args()
    kernels = find_kernels(options)
    verdicts: Counter[str] = Counter()
    commands: Counter[str] = Counter()
    with ThreadPoolExecutor(options.jobs) as pool:
        for kernel, outcome in zip(kernels, pool.map(partial(try_kernel, options), kernels)):
            verdict = ("FAILED" if outcome.problems
                       else "left out: " + outcome.skipped.splitlines()[0] if outcome.skipped
                       else "rewritten, with equal results" if outcome.equal else "never rewritten")
            verdicts[verdict] += 1
            commands.update(outcome.equal)
            if outcome.problems or options.verbose:
                print(f"{kernel.file}: {kernel.name}: {verdict}", *outcome.problems, sep="\n  ",
                      flush=True)
    for label, count in [*verdicts.most_common(), *((each, commands[each]) for each in COMMANDS)]:
        print(f"{count:5}  {label}")
    return 1 if verdicts["FAILED"] or not commands else 0


if __name__ == "__main__":
    sys.exit(main())
