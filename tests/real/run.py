#!/usr/bin/env python3
"""Runs the kernels of darktable and ufo before and after clopt, under Oclgrind.

A kernel counts if, on a guessed launch, the original writes something and has no race and no stray
access. Each of its rewrites must then be as clean, and give the same bits.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
sys.path += [str(TESTS), str(TESTS / "corpus")]

import corpus  # noqa: E402
from launches import Json, guess_launches  # noqa: E402
from run_cases import oclgrind_environment  # noqa: E402

PACKAGES = ("darktable", "ufo-filters-data")
TARGETS = ("gpu", "nvidia", "amd", "intel", "mali", "cpu", "dsp")
COMMANDS = [*(f"-O2 --target {target}{relaunch}" for target in TARGETS
              for relaunch in ("", " --relaunch=replace")),
            *(f"-p {merge}{relaunch}" for merge in ("widen:width=4", "coarsen:x=2", "coarsen:y=2")
              for relaunch in ("", " --relaunch=replace"))]
KERNEL_NAME = re.compile(r"\b(?:__)?kernel\b[^{;]*?\bvoid\s+(\w+)\s*\(")
PATIENCE = 120  # seconds; a guessed launch can make a loop endless


def top_level_items(text: str) -> list[str]:
    """Cuts preprocessed text after each directive, declaration and function."""
    items, start, depth = [], 0, 0
    for found in re.finditer(r'^#.*$|"(?:\\.|[^"\\])*"|[{};]', text, re.M):
        depth += (found[0] == "{") - (found[0] == "}")
        if depth == 0 and found[0][0] in "#};":
            items.append(text[start:found.end()] + "\n")
            start = found.end()
    return items


def only_kernel(text: str, name: str) -> str:
    """The text without the functions that the kernel does not reach, which would slow its build."""
    kept: list[str] = []
    words = {name}
    for item in reversed(top_level_items(text)):
        function = re.match(r"[^={]*?(\w+)\s*\((?!\()[^(){]*\)\s*\{", item)
        if not function or function[1] in words:
            kept.append(item)
            words.update(re.findall(r"\w+", item))
    return "".join(reversed(kept))


@dataclass
class Outcome:
    name: str
    skipped: str | None = None
    equal: list[str] = field(default_factory=list)  # the commands that changed it, rightly
    problems: list[str] = field(default_factory=list)


class Trial:
    """One kernel of one file, in a scratch folder."""

    def __init__(self, clopt: Path, file: corpus.Kernel, name: str, folder: Path) -> None:
        self.program, self.file, self.name, self.folder = clopt, file, name, folder
        self.path = file.root / file.path
        self.options = [*file.options, f"-I{self.path.parent}"]

    def clopt(self, *arguments: str | Path, text: str = "") -> str:
        return subprocess.run([self.program, *arguments, *self.options], cwd=self.file.root,
                              input=text, capture_output=True, text=True, errors="replace",
                              check=True).stdout

    def save(self, stem: str, launch: Json, text: str) -> Path:
        (self.folder / f"{stem}.cl").write_text(text)
        path = self.folder / f"{stem}.json"
        path.write_text(json.dumps({**launch, "source": f"{stem}.cl", "options": ""}))
        return path

    def verify(self, original: Path, others: list[Path]) -> str | None:
        """What is wrong, if anything."""
        log = self.folder / "oclgrind.log"
        log.unlink(missing_ok=True)
        environment = {**os.environ, **oclgrind_environment(self.folder, log),
                       "OCLGRIND_NUM_THREADS": "1"}
        try:
            result = subprocess.run([self.program, "verify", original, *others, "--device", "Oclgrind"],
                                    env=environment, capture_output=True, text=True, errors="replace",
                                    timeout=PATIENCE * len(others), check=False)
        except subprocess.TimeoutExpired:
            return "it runs too long"
        if log.exists() and log.stat().st_size:
            return "Oclgrind objects\n" + log.read_text(errors="replace")[:1000]
        if "wrote nothing" in result.stderr:
            return "it writes nothing"
        return f"verify fails\n{result.stdout}{result.stderr}"[:1500] if result.returncode else None

    def rewrites(self, launch: Json, original: str) -> dict[Path, list[str]]:
        """The launch files of the outputs that differ, each with the commands that gave it."""
        given, emitted = self.folder / "given.json", self.folder / "emitted.json"
        given.write_text(json.dumps({**launch, "source": str(self.path)}))
        paths: dict[str, Path] = {}
        commands: dict[Path, list[str]] = {}
        for command in COMMANDS:
            output = self.clopt("-q", self.path, *command.split(), "--launch", given,
                                "--emit-launch", emitted)
            text = only_kernel(self.clopt("-q", "-E", "-", text=output), self.name)
            key = "".join(text.split())
            if key != "".join(original.split()):
                if key not in paths:
                    paths[key] = self.save(f"rewrite{len(paths)}", json.loads(emitted.read_text()), text)
                commands.setdefault(paths[key], []).append(command)
        return commands

    def run(self) -> Outcome:
        outcome = Outcome(f"{self.file.path}: {self.name}", "an argument cannot be guessed")
        text = only_kernel(self.clopt("-q", "-E", self.path), self.name)
        starter = json.loads(self.clopt("launch", self.path, "--kernel", self.name))
        for launch in guess_launches(starter, text):
            original = self.save("original", launch, text)
            outcome.skipped = self.verify(original, [original])
            if not outcome.skipped:
                self.compare(outcome, original, self.rewrites(launch, text))
                break
        return outcome

    def compare(self, outcome: Outcome, original: Path, rewrites: dict[Path, list[str]]) -> None:
        all_agree = not rewrites or not self.verify(original, list(rewrites))
        for path, commands in rewrites.items():
            problem = None if all_agree else self.verify(original, [path])
            if problem:
                outcome.problems.append(f"{commands[0]}: {problem}")
            else:
                outcome.equal += commands


def try_kernel(clopt: Path, file: corpus.Kernel, name: str) -> Outcome:
    with tempfile.TemporaryDirectory(prefix="clopt-real-") as folder:
        try:
            return Trial(clopt, file, name, Path(folder)).run()
        except subprocess.CalledProcessError as error:
            return Outcome(f"{file.path}: {name}", problems=[f"{error}\n{error.stderr[:1000]}"])


def find_kernels(options: argparse.Namespace) -> list[tuple[corpus.Kernel, str]]:
    found = []
    for file in (each for package in PACKAGES for each in corpus.kernels(package, options.folder)):
        text = subprocess.run([options.clopt, "-q", "-E", file.path, *file.options], cwd=file.root,
                              capture_output=True, text=True, errors="replace", check=True).stdout
        found += [(file, name) for name in KERNEL_NAME.findall(text)
                  if re.search(options.only, f"{file.path}: {name}")]
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a pattern for 'FILE: KERNEL'")
    parser.add_argument("--clopt", type=lambda text: Path(text).resolve(),
                        default=TESTS.parent / "build" / "clopt")
    parser.add_argument("--folder", type=Path, default=TESTS.parent / "build" / "corpus",
                        help="where the packages are unpacked")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="say what became of every kernel")
    options = parser.parse_args()
    verdicts: Counter[str] = Counter()
    commands: Counter[str] = Counter()
    with ThreadPoolExecutor(options.jobs) as pool:
        for outcome in pool.map(lambda each: try_kernel(options.clopt, *each), find_kernels(options)):
            verdict = ("FAILED" if outcome.problems
                       else "left out: " + outcome.skipped.splitlines()[0] if outcome.skipped
                       else "rewritten, with equal results" if outcome.equal else "never rewritten")
            verdicts[verdict] += 1
            commands.update(outcome.equal)
            if outcome.problems or options.verbose:
                print(f"{outcome.name}: {verdict}", *outcome.problems, sep="\n  ", flush=True)
    for label, count in [*verdicts.most_common(), *((each, commands[each]) for each in COMMANDS)]:
        print(f"{count:5}  {label}")
    return 1 if verdicts["FAILED"] or not commands else 0


if __name__ == "__main__":
    sys.exit(main())
