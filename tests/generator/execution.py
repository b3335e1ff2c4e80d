"""Rewrites cases with clopt, and runs each before and after.

Building is the cost, so the originals of a batch share one program, and their rewrites another.
"""

from __future__ import annotations

import json
import math
import multiprocessing
import os
import re
import struct
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from typing import Any, Union

from buffers import difference, filled
from case import BUFFER_NAMES, INTEGER_NAMES, LOCK, Case, Launch
from native import NativeDevice
from opencl import Argument, Device, DeviceError, LocalBytes
from rules import Rule, launch_file, local_bytes, relaunched
from values import SIZES

DEVICES = ("pocl", "native", "fused", "oclgrind", "nvidia")
OCLGRIND = "/usr/lib/oclgrind/liboclgrind-rt.so"
DRIVERS = ("pocl", "nvidia")
PATIENCE = 60  # seconds, after which it is a hang
USUAL_GROUP, MOST_SIMULATED_ITEMS, MOST_INTERPRETED_TRIPS = 256, 1 << 15, 1 << 16
MOST_LOCAL_BYTES = 1 << 20  # of any target
SIDES = ("original", "rewrite")
# Whether a driver fuses a product and a sum is its own choice, so it is given none. Only the fused
# device has a rule, clang's: within one expression. It shows an a * b + c that was formed or split.
UNFUSED = "#pragma OPENCL FP_CONTRACT OFF\n"
PLAIN_MAD = "#undef mad\n#define mad(a, b, c) ((a) * (b) + (c))\n"
# What the framework says when it catches a pass or the printer at fault.
OWN_FAULT = re.compile("would not be valid|internal error")

Results = dict[int, list[bytearray]]  # the buffers after each launch, by its number


@dataclass
class Trial:
    case: Case
    output: str = ""
    applied: set[str] = field(default_factory=set)
    rule: Rule | None = None
    kind: str | None = None  # of failure
    detail: str = ""
    compared: int = 0  # launches
    # What each of the SIDES gave where they differed. A second build need not give the same.
    mismatch: tuple[Results, Results] = field(default_factory=lambda: ({}, {}))
    expected: Results = field(default_factory=dict)  # if any, these stand in for the original
    has_crashed: bool = False  # the driver, in a batch

    def fail(self, kind: str, detail: str) -> None:
        self.kind, self.detail = kind, detail

    @property
    def needs_running(self) -> bool:
        return not self.kind and self.output != self.case.kernel.source


def check_emitted_launch(trial: Trial, emitted: dict[str, Any]) -> None:
    """The report's rule must give the launch that clopt itself wrote."""
    hint, rule = trial.case.kernel.hint, trial.rule
    sizes = relaunched(hint, rule)
    expected = (rule["variant"], *sizes) if rule and sizes else (trial.case.name, hint.size,
                                                                 hint.local)
    found = emitted["kernel"], tuple(emitted["global"]), tuple(emitted.get("local") or ()) or None
    if found != expected and "batched" not in (rule or {}):
        trial.fail("the rule and the launch file disagree", f"{expected} and {found}")


@cache
def driver_options(clopt: Path, machine_name: str) -> list[str]:
    """Tells clopt what a user would about the driver's faults."""
    if machine_name in ("nvidia", "native"):
        word = ["--assume", "no-pocl"]  # which 0.1.0, whose faults it must find, does not know
        trial = subprocess.run([clopt, *word, "--print-pipeline"], capture_output=True, check=False)
        return word * (trial.returncode == 0)
    if machine_name != "pocl":
        return []
    devices = subprocess.run([clopt, "devices"], capture_output=True, text=True, check=False).stdout
    return ["--device", "PoCL"] * ("--target pocl5" in devices)


def rewrite(clopt: Path, case: Case, folder: Path, machine: Machine | None = None) -> Trial:
    trial = Trial(case)
    source, output, report, given, emitted = (
        folder / name for name in ("in.cl", "out.cl", "report.json", "in.json", "out.json"))
    source.write_text(case.kernel.source)
    command = [clopt, "-q", source, *case.kernel.defines, *case.flags, "-o", output, "--report",
               report, *(driver_options(clopt, machine.name) if machine else [])]
    if case.has_launch_file:
        given.write_text(json.dumps(launch_file(case, source.name)))
        command += ["--launch", given, "--emit-launch", emitted]
    try:
        result = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                                timeout=PATIENCE, check=False)
    except subprocess.TimeoutExpired:
        trial.fail("clopt hangs", "")
        return trial
    if "cannot be launched" in result.stderr:  # the pipeline's keys do not suit the launch file
        return Trial(case, case.kernel.source)
    if result.returncode:
        trial.fail("clopt crashes" if result.returncode < 0 else "clopt refuses", result.stderr)
        return trial
    found = json.loads(report.read_text())
    rules = found.get("rules", found["launch"])  # 0.1.0, whose faults it must find, has no "rules"
    trial.output, trial.rule = output.read_text(), next(iter(rules), None)
    trial.applied = {each["pass"] for each in found["remarks"] if each["status"] == "applied"}
    for each in found["remarks"]:
        if OWN_FAULT.search(each["message"]):
            trial.fail(f"{each['pass']} is undone", each["message"])
    if case.has_launch_file:
        check_emitted_launch(trial, json.loads(emitted.read_text()))
    return trial


class Batch:
    """The originals of some trials as one program, and their rewrites as another."""

    def __init__(self, device: AnyDevice, machine: Machine, trials: list[Trial]) -> None:
        self.device = device
        defines = [each for trial in trials for each in trial.case.kernel.defines]
        self.programs: list[Any] = []
        sources = [trial.case.kernel.source for trial in trials], [trial.output for trial in trials]
        for side, texts in zip(SIDES, sources):
            try:
                self.programs.append(device.build([machine.prelude, *texts],
                                                  " ".join(machine.options(side) + defines)))
            except DeviceError as error:
                raise DeviceError(f"the {side} does not build", str(error)) from error

    def run(self, trial: Trial, launch: Launch, is_rewrite: bool) -> list[bytearray]:
        case, random = trial.case, Random(launch.seed)
        buffers = [filled(each, launch.is_edge, random) for each in case.kernel.buffers]
        struct.pack_into("I", buffers[4], LOCK * SIZES["uint"], 0)
        buffers[0] = buffers[2 if launch.is_aliased else 0]
        rule = trial.rule if is_rewrite else None
        size, local = relaunched(launch, rule) or ((), None)
        name, extra = rule["variant"] if rule else case.name, list[Argument]()
        if scratch := case.kernel.scratch:
            extra = [LocalBytes(local_bytes(SIZES[scratch[0]] * scratch[1], rule))]
        n, h, m, k, pitch = launch.integers
        sequence: list[tuple[Argument, Argument]] = [(k, launch.alpha)]
        if trial.rule and "batched" in trial.rule:
            sequence.append((2, 0.25))
        if rule and "batched" in rule:
            extra += [len(sequence), *(*launch.size, 1, 1)[:3]]
            sequence = [(bytearray(struct.pack("2i", k, 2)),
                         bytearray(struct.pack("2f", launch.alpha, 0.25)))]
        for varied, alpha in sequence:
            self.device.run(self.programs[is_rewrite], name,
                            [*buffers, n, h, m, varied, pitch, alpha, *extra], size, local,
                            launch.offset[:len(size)])
        return buffers


AnyDevice = Union[Device, NativeDevice]


@dataclass(frozen=True)
class Machine:
    """Where kernels run. Oclgrind is the slowest, but also sees races and stray accesses."""

    name: str  # one of DEVICES
    runtime: Path | None = None  # of the native and the fused device
    optimized: tuple[str, ...] = ()  # the SIDES that are built with the driver's optimizer on
    specializes: bool = False  # PoCL builds a kernel for each size of group, as it does for users

    @property
    def prelude(self) -> str:
        return PLAIN_MAD if self.name == "fused" else UNFUSED + PLAIN_MAD

    def options(self, side: str) -> list[str]:
        # NVIDIA divides inexactly, but exactly once a pass has made both operands constants.
        exact = ["-cl-fp32-correctly-rounded-divide-sqrt"] * (self.name == "nvidia")
        return ["-w", *["-cl-opt-disable"] * (side not in self.optimized), *exact]

    def open(self, folder: Path) -> AnyDevice:
        if self.runtime:
            return NativeDevice(self.runtime, folder)
        if self.name == "oclgrind":
            os.environ.update(OCLGRIND_DATA_RACES="1", OCLGRIND_LOG=str(folder / "log"),
                              OCLGRIND_NUM_THREADS="1",
                              OCLGRIND_LOCAL_MEM_SIZE=str(MOST_LOCAL_BYTES))
            return Device(OCLGRIND, "Oclgrind")
        if self.name == "nvidia":
            os.environ.update(CUDA_CACHE_DISABLE="1")
            return Device("libOpenCL.so.1", "NVIDIA")
        os.environ.update(POCL_CACHE_DIR=str(folder), POCL_MAX_PTHREAD_COUNT="1",
                          POCL_CPU_MAX_CU_COUNT="1",
                          POCL_WORK_GROUP_SPECIALIZATION=str(int(self.specializes)))
        if not self.optimized:
            os.environ.update(POCL_WORK_GROUP_METHOD="loops")
        return Device("libOpenCL.so.1", "Portable Computing Language")


def can_run(machine: Machine, trial: Trial, launch: Launch) -> bool:
    sizes = relaunched(launch, trial.rule)
    if not sizes or machine.name in launch.unfit_devices:
        return False
    trips = math.prod(launch.size) * launch.integers[INTEGER_NAMES.index("m")]
    if machine.name == "oclgrind" and trips > MOST_INTERPRETED_TRIPS:
        return False
    # Even in a drop-in, `reduce` may have a whole group play each work-item.
    played = math.prod(launch.size) * (USUAL_GROUP if "reduce" in trial.applied else 1)
    return machine.name in DRIVERS or max(played, math.prod(sizes[0])) <= MOST_SIMULATED_ITEMS


def compare(batch: Batch, machine: Machine, trial: Trial, log: Path) -> None:
    for number, launch in enumerate(trial.case.kernel.launches):
        if not can_run(machine, trial, launch) or (trial.expected and number not in trial.expected):
            continue
        results = [trial.expected[number]] if trial.expected else []
        for side in SIDES[len(results):]:
            seen = log.stat().st_size if log.exists() else 0
            results.append(batch.run(trial, launch, side == "rewrite"))
            if log.exists() and log.stat().st_size > seen:
                trial.fail(f"the {side} is unsafe", log.read_text(errors="replace")[seen:][:1000])
                return
        trial.compared += 1
        for name, buffer, before, after in zip(BUFFER_NAMES, trial.case.kernel.buffers, *results):
            found = difference(buffer, before, after)
            if found:
                trial.fail("wrong result", f"{name}{found} in launch {number}: {launch}")
                trial.mismatch = {number: results[0]}, {number: results[1]}
                return


def run_trials(device: AnyDevice, machine: Machine, trials: list[Trial],
               log: Path) -> Iterator[Trial]:
    """Yields the trials in order. A batch that does not build is halved."""
    try:
        batch = Batch(device, machine, trials)
    except DeviceError as error:
        if len(trials) == 1:
            trials[0].fail(*error.args)
            yield trials[0]
            return
        for half in trials[:len(trials) // 2], trials[len(trials) // 2:]:
            yield from run_trials(device, machine, half, log)
        return
    for trial in trials:
        try:
            compare(batch, machine, trial, log)
        except DeviceError as error:
            trial.fail("a launch is refused", str(error))
        yield trial


def work(trials: list[Trial], machine: Machine, folder: Path, pipe: Connection) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # the driver repeats its build logs there
    try:
        device = machine.open(folder)
    except (DeviceError, OSError) as error:
        pipe.send(error)
        return
    for trial in run_trials(device, machine, trials, folder / "log"):
        pipe.send(trial)


def execute(trials: list[Trial], machine: Machine) -> list[Trial]:
    """Runs them in a process of its own, since a wrong kernel can crash or hang it."""
    if not trials:
        return []
    done: list[Trial] = []
    with tempfile.TemporaryDirectory(prefix="clopt-generator-") as folder:
        ours, theirs = multiprocessing.Pipe()
        worker = multiprocessing.Process(target=work, args=(trials, machine, Path(folder), theirs))
        worker.start()
        theirs.close()
        try:
            # The first answer waits for the build of them all.
            while len(done) < len(trials) and ours.poll(PATIENCE + (0 if done else len(trials))):
                done.append(ours.recv())
        except EOFError:
            pass
        worker.kill()
        worker.join()
    if done and isinstance(done[0], Exception):  # which must not pass for a crash of the driver
        raise done[0]
    rest = trials[len(done):]
    if len(trials) == 1 and rest:
        rest[0].fail("the driver crashes or hangs", "")
        return rest
    # The first that is missing is the likeliest cause, unless building them all was.
    cut = 1 if done else len(rest) // 2
    if done and rest:
        rest[0].has_crashed = True
    return done + execute(rest[:cut], machine) + execute(rest[cut:], machine)


def try_cases(clopt: Path, cases: list[Case], machine: Machine) -> list[Trial]:
    with tempfile.TemporaryDirectory(prefix="clopt-generator-") as folder:
        trials = [rewrite(clopt, case, Path(folder), machine) for case in cases]
    executed = {trial.case.name: trial
                for trial in execute([each for each in trials if each.needs_running], machine)}
    return [executed.get(trial.case.name, trial) for trial in trials]
