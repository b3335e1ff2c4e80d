#!/usr/bin/env python3
"""Rewrites the kernels of testdata/cases, and runs each beside its original.

A test is a launch file whose `test` key says what to do:

    passes           the pipeline; empty means -O0
    expect           rewrite (the pass must apply), decline (it must not, and say why), ignore (it
                     must see no candidate) or safe (any of these)
    flags            more options, such as ["--relaunch"]
    remarks          substrings that must appear among the remarks
    pretty           also pass --pretty
    rebuild_options  built with these instead, the output must be refused or still be right
    trap             it tempts passes into a wrong rewrite: it also runs without --relaunch, and
                     the suite tries every other pass on it

An output that differs from the source must equal NAME.expected.cl, and a case that expects a
decline must name its remark. Builds are what takes the time, so an output is run only if it
differs from the source and from the test's other outputs.
"""

from __future__ import annotations

import argparse
import difflib
import glob
import json
import math
import os
import re
import subprocess
import sys
import tempfile
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
TESTDATA = ROOT / "testdata"
TEST_KEYS = {"passes", "expect", "flags", "remarks", "pretty", "rebuild_options", "trap"}
EXPECTATIONS = {"rewrite", "safe", "decline", "ignore"}
INTEGER_TYPES = {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong"}
RELAUNCH = ("--relaunch",)
TIMEOUT = 900

Command = tuple[str, ...]  # the options of one rewrite


@dataclass
class Test:
    path: Path
    launch: dict[str, Any]

    @property
    def name(self) -> str:
        path = self.path.with_suffix("")
        return str(path.relative_to(TESTDATA) if TESTDATA in path.parents else path)

    @property
    def source(self) -> Path:
        return self.path.parent / self.launch["source"]

    @property
    def is_trap(self) -> bool:
        return bool(self.spec.get("trap"))

    @property
    def spec(self) -> dict[str, Any]:
        return self.launch.get("test", {})

    def own_commands(self) -> list[Command]:
        """The last is the one that `expect`, `remarks` and the expected file speak of."""
        passes = self.spec.get("passes", "")
        command = (("-p", passes) if passes else ("-O0",)) + tuple(self.spec.get("flags", []))
        command += ("--pretty",) if self.spec.get("pretty") else ()
        drop_in = tuple(word for word in command if word not in RELAUNCH)
        return [drop_in, command] if self.is_trap else [command]

    def group_keys(self) -> str:
        """The work-group as a pass's keys; where the driver picks, some size that divides."""
        sizes = self.launch.get("local") or [math.gcd(size, 4) for size in self.launch["global"]]
        return ":".join(f"{axis}={size}" for axis, size in zip("xyz", sizes))

    def integer_scalars(self) -> list[dict[str, Any]]:
        return [argument for argument in self.launch["args"]
                if isinstance(argument.get("value"), int) and argument.get("type") in INTEGER_TYPES]


@dataclass
class Output:
    command: Command
    text: bytes
    launch: Path
    remarks: list[dict[str, Any]]
    falls_back: bool  # the sizes do not fit, so the launch names the original kernel


@dataclass
class Outcome:
    test: Test
    rewrites: int = 0
    runs: int = 0
    failures: list[str] = field(default_factory=list)

    def fail(self, command: Command, problem: str) -> None:
        self.failures.append(f"[{' '.join(command)}] {problem.rstrip()}")


def both_launches(pipelines: list[str]) -> list[Command]:
    return [("-p", pipeline) + flags for pipeline in pipelines for flags in ((), RELAUNCH)]


def cross_commands(test: Test) -> list[Command]:
    """Every pass alone, every preset, and long pipelines such as the tuner tries."""
    group = test.group_keys()
    pipelines = ["fold", "unroll", "unroll:factor=4", "minmax", "widen:width=4", "pad",
                 "coarsen:x=2", "pack:width=4", "inline", "promote", "privatize", "scalarize",
                 "mad", "interior", f"wgsize:{group}", f"serialize:{group}",
                 f"serialize:{group},stage", "O1"]
    pipelines += ["swap", "spread", "tile:items=16", "spread,tile:items=16", "reduce", "strength",
                  "preload:trips=2", "cull", "hoist"]
    groundwork = "inline,fold,privatize,promote,unroll,scalarize,interior,minmax,pad"
    if scalars := test.integer_scalars():
        values = ":".join(f"{scalar['name']}={scalar['value']}" for scalar in scalars)
        pipelines += [f"specialize:{values}", f"batch:vary={scalars[0]['name']}"]
        groundwork = f"specialize:{values},{groundwork}"
        other_value = scalars[-1]["value"] ^ 1  # so that the general code runs
        pipelines.append(f"specialize:{scalars[-1]['name']}={other_value},widen:width=2")
    last_axis = "xyz"[len(test.launch["global"]) - 1]
    pipelines += [f"{groundwork},widen:width=4",
                  f"wgsize:{group},{groundwork},coarsen:{last_axis}=2,pack,unroll:factor=2",
                  f"{groundwork},widen:width=2,serialize:{group}"]
    presets = [("-O2", "--target", target) + flags
               for target in ("gpu", "cpu", "dsp") for flags in ((), RELAUNCH)]
    return both_launches(pipelines) + presets


def merge_commands(test: Test) -> list[Command]:
    """Each width, factors 2 and 4 along each axis, and serialize."""
    pipelines = [f"widen:width={width}" for width in (2, 4, 8, 16)]
    axes = "xyz"[:len(test.launch["global"])]
    pipelines += [f"coarsen:{axis}={factor}" for axis in axes for factor in (2, 4)]
    if len(axes) > 1:
        pipelines += ["coarsen:x=2:y=2", "widen:width=2,coarsen:y=2"]
    return both_launches(pipelines + [f"serialize:{test.group_keys()}"])


class Runner:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options

    def clopt(self, *arguments: object,
              env: dict[str, str] | None = None) -> subprocess.CompletedProcess[str]:
        words = [str(word) for word in (self.options.clopt, *arguments)]
        try:
            return subprocess.run(words, capture_output=True, text=True, errors="replace",
                                  env={**os.environ, **(env or {})}, timeout=TIMEOUT, check=False)
        except subprocess.TimeoutExpired:
            return subprocess.CompletedProcess(words, -1, "", f"no end after {TIMEOUT} s")

    def extra_commands(self, test: Test) -> list[Command]:
        if self.options.extend_traps and not test.is_trap:
            return []
        commands = both_launches(self.options.pipeline)
        commands += cross_commands(test) if self.options.cross else []
        commands += merge_commands(test) if self.options.merges else []
        return [command for command in commands
                if zlib.crc32(f"{test.name} {command}".encode()) % 100 < self.options.sample]

    def rewrite(self, outcome: Outcome, command: Command, folder: Path) -> Output | None:
        outcome.rewrites += 1
        text, launch, report = (folder / f"{outcome.rewrites}.{extension}"
                                for extension in ("cl", "json", "report"))
        result = self.clopt(outcome.test.source, "--launch", outcome.test.path, *command, "-q",
                            "-o", text, "--emit-launch", launch, "--report", report)
        if result.returncode:
            outcome.fail(command, f"exit status {result.returncode}\n{result.stderr}")
            return None
        return Output(command, text.read_bytes(), launch, json.loads(report.read_text())["remarks"],
                      "keeps the original kernel" in result.stderr)

    def check_expectation(self, outcome: Outcome, output: Output) -> None:
        test, spec = outcome.test, outcome.test.spec
        passes = [re.split("[:@]", step)[0] for step in spec.get("passes", "").split(",")]
        subject = test.path.parent.name
        applied = any(remark["status"] == "applied" and
                      (remark["pass"] == subject or subject not in passes)
                      for remark in output.remarks)
        changed = output.text != test.source.read_bytes()
        said = "".join(f"\n  line {remark['line']}: {remark['status']}: {remark['message']} "
                       f"[{remark['pass']}]" for remark in output.remarks)
        if spec["expect"] == "rewrite" and not (applied and changed):
            outcome.fail(output.command, f"it was not rewritten{said}")
        if spec["expect"] == "rewrite" and output.falls_back:
            outcome.fail(output.command, "the launch's sizes do not fit the rewrite")
        if spec["expect"] == "decline" and (applied or (changed and len(passes) == 1)):
            outcome.fail(output.command, f"it was not declined{said}")
        if spec["expect"] == "ignore" and (changed or output.remarks):
            outcome.fail(output.command, f"it was not ignored{said}")
        if spec["expect"] == "decline" and not spec.get("remarks"):
            outcome.fail(output.command, f"the case names no remark{said}")
        for wanted in spec.get("remarks", []):
            if wanted not in said:
                outcome.fail(output.command, f"no remark says {wanted!r}{said}")

    def check_text(self, outcome: Outcome, output: Output) -> None:
        test = outcome.test
        path = test.path.with_suffix(".expected.cl")
        is_changed = output.text != test.source.read_bytes()
        if self.options.update:
            if is_changed or path.exists():
                path.write_bytes(output.text)
        elif is_changed and not path.exists() and TESTDATA in test.path.parents:
            outcome.fail(output.command, f"there is no {path.name}; --update writes it")
        elif path.exists() and path.read_bytes() != output.text:
            before, after = (text.decode(errors="replace").splitlines(keepends=True)
                             for text in (path.read_bytes(), output.text))
            diff = "".join(difflib.unified_diff(before, after, path.name, "output"))
            outcome.fail(output.command, f"the output is not the expected one\n{diff}")

    def verify(self, launch: Path, others: list[Path], folder: Path,
               simulates: bool) -> list[dict[str, Any]]:
        """For each of the others, an entry as in `clopt verify --json`."""
        log = folder / "oclgrind.log"
        log.unlink(missing_ok=True)
        result = self.clopt("verify", launch, *others, "--json",
                            "--device", "Oclgrind" if simulates else self.options.device,
                            env=oclgrind_environment(folder, log) if simulates else {})
        complaints = log.read_text(errors="replace")[:2000] if log.exists() else ""
        if result.stdout and result.returncode in (0, 3, 4, 5) and not complaints:
            # Oclgrind miscomputes some vector operations, so a real device has the last word.
            return [self.verify(launch, [other], folder, False)[0]
                    if simulates and entry["differences"] else entry
                    for other, entry in zip(others, json.loads(result.stdout)["results"])]
        if len(others) == 1:
            return [{"same": False, "differences":
                     [complaints or f"exit status {result.returncode}\n{result.stderr}"]}]
        # A crash or a complaint does not tell whose it is.
        return [self.verify(launch, [other], folder, simulates)[0] for other in others]

    def run_outputs(self, outcome: Outcome, outputs: list[Output], folder: Path) -> None:
        test = outcome.test
        batches = [(test.path, [output.launch for output in outputs], False)]
        if "rebuild_options" in test.spec:
            original, *others = (with_options(path, test.spec["rebuild_options"], folder)
                                 for path in (test.path, *batches[0][1]))
            batches.append((original, others, True))
        for launch, others, is_rebuilt in batches:
            outcome.runs += len(others)
            results = self.verify(launch, others, folder, self.options.oclgrind)
            for output, result in zip(outputs, results):
                if problem := problem_of(result, may_be_refused=is_rebuilt):
                    outcome.fail(output.command, "rebuilt: " * is_rebuilt + problem)

    def run_in(self, outcome: Outcome, folder: Path) -> None:
        test = outcome.test
        own = test.own_commands()
        distinct: dict[bytes, Output] = {}
        for command in dict.fromkeys(own + self.extra_commands(test)):
            output = self.rewrite(outcome, command, folder)
            if output and command == own[-1]:
                self.check_expectation(outcome, output)
                self.check_text(outcome, output)
            if output and output.text != test.source.read_bytes() and not output.falls_back:
                distinct.setdefault(output.text, output)
        if distinct and not self.options.no_run:
            self.run_outputs(outcome, list(distinct.values()), folder)

    def run(self, test: Test) -> Outcome:
        outcome = Outcome(test)
        if set(test.spec) - TEST_KEYS or test.spec.get("expect") not in EXPECTATIONS:
            outcome.fail((),
                         f"'test' needs 'expect', and takes only {', '.join(sorted(TEST_KEYS))}")
            return outcome
        with tempfile.TemporaryDirectory(prefix="clopt-case-") as folder:
            self.run_in(outcome, Path(folder))
        return outcome


def problem_of(result: dict[str, Any], may_be_refused: bool) -> str | None:
    if result["same"] or (may_be_refused and "cannot build" in result.get("error", "")):
        return None
    return result.get("error") or result.get("reason") or "\n".join(result["differences"])


def with_options(path: Path, options: str, folder: Path) -> Path:
    """A copy of a launch file, in `folder`, that builds with other options."""
    launch = json.loads(path.read_text(encoding="utf-8"))
    launch.update(options=options, source=str(path.parent / launch["source"]))
    copy = folder / f"rebuilt-{path.name}"
    copy.write_text(json.dumps(launch))
    return copy


def oclgrind_environment(folder: Path, log: Path) -> dict[str, str]:
    """Makes Oclgrind the only platform. Its optimizer is off, since that raises false alarms."""
    name = "liboclgrind-rt-icd.so"
    found = glob.glob(f"/usr/lib/*/oclgrind/{name}") + glob.glob(f"/usr/lib/oclgrind/{name}")
    vendor = folder / "oclgrind.icd"
    vendor.write_text(f"{found[0] if found else name}\n")
    return {"OCL_ICD_VENDORS": str(folder), "OCLGRIND_DATA_RACES": "1", "OCLGRIND_LOG": str(log),
            "OCLGRIND_BUILD_OPTIONS": "-cl-opt-disable", "OCLGRIND_MAX_ERRORS": "3"}


def find_tests(filters: list[str]) -> list[Test]:
    files = [Path(word).resolve() for word in filters if Path(word).is_file()]
    words = [word.removeprefix("testdata/") for word in filters if not Path(word).is_file()]
    files += [path for path in sorted((TESTDATA / "cases").rglob("*.json"))
              if not filters or any(word in str(path.relative_to(TESTDATA)) for word in words)]
    return [Test(path, json.loads(path.read_text(encoding="utf-8"))) for path in files]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("filters", nargs="*", metavar="FILTER",
        help="part of a test's path, such as cases/widen, or a launch file anywhere")
    add("--update", action="store_true", help="write the expected files of the chosen cases")
    add("--traps", action="store_true", help="only the cases that are traps")
    add("--cross", action="store_true", help="also under every other pass and preset")
    add("--merges", action="store_true", help="also at each width and factor, and serialized")
    add("-p", "--pipeline", action="append", default=[],
        help="also under this pipeline, with and without --relaunch")
    add("--extend-traps", action="store_true", help="try the further pipelines on traps only")
    add("--no-run", action="store_true", help="check texts and remarks only, with no device")
    add("--sample", type=int, default=100, metavar="PERCENT",
        help="try only this share, always the same, of the further pipelines")
    add("--oclgrind", action="store_true", help="run under Oclgrind's race and bounds checks")
    add("--device", default="PoCL", help="as for clopt (default: PoCL)")
    add("-j", "--jobs", type=int, default=1, help="tests to run at once")
    add("-v", "--verbose", action="store_true", help="name the tests that pass, too")
    add("--clopt", default=os.environ.get("CLOPT", ROOT / "build" / "clopt"), help="the program")
    return parser.parse_intermixed_args()


def main() -> int:
    options = parse_options()
    tests = [test for test in find_tests(options.filters) if test.is_trap or not options.traps]
    if not tests:
        sys.exit(f"no test matches {' '.join(options.filters)}")
    start = time.monotonic()
    outcomes = []
    with ThreadPoolExecutor(options.jobs) as pool:
        for outcome in pool.map(Runner(options).run, tests):
            outcomes.append(outcome)
            for failure in outcome.failures:
                print(f"FAIL {outcome.test.name} {failure}", flush=True)
            if options.verbose and not outcome.failures:
                print(f"ok   {outcome.test.name}: {outcome.runs} run", flush=True)
    failed = sum(bool(outcome.failures) for outcome in outcomes)
    print(f"{len(tests) - failed} of {len(tests)} tests passed: "
          f"{sum(outcome.rewrites for outcome in outcomes)} rewrites, "
          f"{sum(outcome.runs for outcome in outcomes)} run, {time.monotonic() - start:.0f} s")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
