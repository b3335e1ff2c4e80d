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

from builder import ASSIGNED
from kernel import Buffer, Case, Launch
from native import NativeDevice
from opencl import Argument, Device, DeviceError, LocalBytes
from values import BITS, SIZES, is_signed, limits

DEVICES = ("pocl", "native", "fused", "oclgrind", "nvidia")
OCLGRIND = "/usr/lib/oclgrind/liboclgrind-rt.so"
POOL_LENGTH, GUARD_LENGTH, PATIENCE = 1 << 12, 64, 20
BUFFER_NAMES = ("a", "b", "out", "reals", "ints")
# Whether a driver fuses a product and a sum is its own choice, so it is given none. Only the fused
# device has a rule, clang's: within one expression. It shows an a * b + c that was formed or split.
UNFUSED = "#pragma OPENCL FP_CONTRACT OFF\n"
PLAIN_MAD = "#undef mad\n#define mad(a, b, c) ((a) * (b) + (c))\n"
# What the framework says when it catches a pass or the printer at fault.
OWN_FAULT = re.compile("would not be valid|internal error")


@dataclass
class Trial:
    case: Case
    output: str = ""
    applied: set[str] = field(default_factory=set)
    rule: dict[str, Any] | None = None
    kind: str | None = None  # of failure
    detail: str = ""
    compared: int = 0  # launches

    def fail(self, kind: str, detail: str) -> None:
        self.kind, self.detail = kind, detail

    @property
    def needs_running(self) -> bool:
        return not self.kind and self.output != self.case.source


def rewrite(clopt: Path, case: Case, folder: Path) -> Trial:
    trial, report = Trial(case), folder / "report.json"
    command = [str(clopt), "-q", "-", *case.defines, *case.flags, "--report", str(report)]
    try:
        result = subprocess.run(command, input=case.source, capture_output=True, text=True,
                                timeout=PATIENCE, check=False)
    except subprocess.TimeoutExpired:
        trial.fail("clopt hangs", "")
        return trial
    if result.returncode:
        trial.fail("clopt crashes" if result.returncode < 0 else "clopt refuses", result.stderr)
        return trial
    found = json.loads(report.read_text())
    trial.output, trial.rule = result.stdout, next(iter(found["launch"]), None)
    trial.applied = {each["pass"] for each in found["remarks"] if each["status"] == "applied"}
    for each in found["remarks"]:
        if OWN_FAULT.search(each["message"]):
            trial.fail(f"{each['pass']} is undone", each["message"])
    return trial


def element_format(type_: str) -> str:
    if type_ not in BITS:
        return "d" if type_ == "double" else "f"
    letter = {8: "b", 16: "h", 32: "i", 64: "q"}[BITS[type_]]
    return letter if is_signed(type_) else letter.upper()


@cache
def pool(type_: str, is_small: bool, is_edge: bool) -> bytes:
    random = Random(f"{type_} {is_small} {is_edge}")
    values: list[float]
    if type_ in BITS:
        low, high = limits(type_)
        if is_small and type_ in ("int", "long"):
            low, high = -ASSIGNED, ASSIGNED
        edges: list[float] = [low, high, 0, 1, high // 2 + 1, max(low, -1)]
        values = [random.randint(*random.choice([(low, high), (max(low, -9), 9), (0, 100)]))
                  for _ in range(POOL_LENGTH + 1)]
    else:
        edges = [math.nan, math.inf, -math.inf, 0.0, -0.0, 1.0, 3e38, 1e-38]
        values = [random.choice([random.uniform(-2, 2), random.randint(-4, 4) / 2])
                  for _ in range(POOL_LENGTH + 1)]
    values = [
        random.choice(edges) if is_edge and random.random() < 0.5 else each for each in values
    ]
    return struct.pack(f"{len(values)}{element_format(type_)}", *values)


def filled(buffer: Buffer, is_edge: bool, random: Random) -> bytearray:
    values = pool(buffer.type, buffer.is_small, is_edge)
    start = random.randrange(POOL_LENGTH) * struct.calcsize(element_format(buffer.type))
    size = (buffer.count + GUARD_LENGTH) * SIZES[buffer.type]
    return bytearray((values * (size // len(values) + 2))[start:start + size])


def difference(buffer: Buffer, before: bytearray, after: bytearray) -> str | None:
    """Bit for bit, except that any NaN equals any other."""
    if before == after:
        return None
    letter = element_format(buffer.type)
    pairs = zip(memoryview(before).cast(letter), memoryview(after).cast(letter))
    return next((f"[{index}] is {new!r}, not {old!r}" for index, (old, new) in enumerate(pairs)
                 if (old != new or old == 0) and repr(old) != repr(new)), None)


def relaunched(launch: Launch, rule: dict[str, Any] | None) -> tuple[list[int], list[int]] | None:
    """The rewritten kernel's global and local size; None if the rule rejects this launch."""
    size, local = list(launch.size), list(launch.local)
    if not rule:
        return size, local
    if "batched" in rule:
        return None if any(launch.offset) else ([8], [8])
    padded = [*local, 1, 1][:3]
    if rule.get("required_local", padded) != padded:
        return None
    for axis, (whole, part) in enumerate(zip([*size, 1, 1], padded)):
        if whole % rule["global_divisor"][axis] or part % rule["local_divisor"][axis]:
            return None
    size = [each // divisor for each, divisor in zip(size, rule["global_divisor"])]
    local = [each // divisor for each, divisor in zip(local, rule["local_divisor"])]
    if "any_local_size" in rule and "required_local" not in rule:
        local = [math.gcd(*pair) for pair in zip(size, local)]
    return None if any(whole % part for whole, part in zip(size, local)) else (size, local)


class Batch:
    """The originals of some trials as one program, and their rewrites as another."""

    def __init__(self, device: AnyDevice, machine: Machine, trials: list[Trial]) -> None:
        self.device = device
        options = " ".join([*machine.options,
                            *(each for trial in trials for each in trial.case.defines)])
        self.programs: list[Any] = []
        for side, texts in (("original", [trial.case.source for trial in trials]),
                            ("rewrite", [trial.output for trial in trials])):
            try:
                self.programs.append(device.build(machine.prelude + "".join(texts), options))
            except DeviceError as error:
                raise DeviceError(f"the {side} does not build", str(error)) from error

    def run(self, trial: Trial, launch: Launch, is_rewrite: bool) -> list[bytearray]:
        case, random = trial.case, Random(launch.seed)
        buffers = [filled(each, launch.is_edge, random) for each in case.buffers]
        buffers[0] = buffers[2 if launch.is_aliased else 0]
        rule = trial.rule if is_rewrite else None
        size, local = relaunched(launch, rule) or ([], [])
        name, extra = rule["variant"] if rule else case.name, list[Argument]()
        if case.scratch:
            needed = SIZES[case.scratch[0]] * case.scratch[1]
            for growth in (rule or {}).get("local_growth", []):
                needed += -(-needed // growth["period"]) * growth["padding"]
            extra = [LocalBytes(needed)]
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

    @property
    def prelude(self) -> str:
        return PLAIN_MAD if self.name == "fused" else UNFUSED + PLAIN_MAD


    @property
    def options(self) -> list[str]:
        # NVIDIA divides inexactly, but exactly once a pass has made both operands constants.
        exact = ["-cl-fp32-correctly-rounded-divide-sqrt"] * (self.name == "nvidia")
        return ["-w", "-cl-opt-disable", *exact]

    def open(self, folder: Path) -> AnyDevice:
        if self.runtime:
            return NativeDevice(self.runtime, folder)
        if self.name == "oclgrind":
            os.environ.update(OCLGRIND_DATA_RACES="1", OCLGRIND_LOG=str(folder / "log"),
                              OCLGRIND_NUM_THREADS="1")
            return Device(OCLGRIND, "Oclgrind")
        if self.name == "nvidia":
            os.environ.update(CUDA_CACHE_DISABLE="1")
            return Device("libOpenCL.so.1", "NVIDIA")
        os.environ.update(POCL_CACHE_DIR=str(folder), POCL_DEVICES="basic",
                          POCL_WORK_GROUP_SPECIALIZATION="0", POCL_WORK_GROUP_METHOD="loops")
        return Device("libOpenCL.so.1", "Portable Computing Language")


def compare(batch: Batch, trial: Trial, log: Path) -> None:
    for number, launch in enumerate(trial.case.launches):
        if not relaunched(launch, trial.rule):
            continue
        results = []
        for side in "original", "rewrite":
            seen = log.stat().st_size if log.exists() else 0
            results.append(batch.run(trial, launch, side == "rewrite"))
            if log.exists() and log.stat().st_size > seen:
                trial.fail(f"the {side} is unsafe", log.read_text(errors="replace")[seen:][:1000])
                return
        trial.compared += 1
        for name, buffer, before, after in zip(BUFFER_NAMES, trial.case.buffers, *results):
            found = difference(buffer, before, after)
            if found:
                trial.fail("wrong result", f"{name}{found} in launch {number}: {launch}")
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
            compare(batch, trial, log)
        except DeviceError as error:
            trial.fail("a launch is refused", str(error))
        yield trial


def work(trials: list[Trial], machine: Machine, folder: Path, pipe: Connection) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # the driver repeats its build logs there
    for trial in run_trials(machine.open(folder), machine, trials, folder / "log"):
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
    rest = trials[len(done):]
    if len(trials) == 1 and rest:
        rest[0].fail("the driver crashes or hangs", "")
        return rest
    # The first that is missing is the likeliest cause, unless building them all was.
    cut = 1 if done else len(rest) // 2
    return done + execute(rest[:cut], machine) + execute(rest[cut:], machine)


def try_cases(clopt: Path, cases: list[Case], machine: Machine) -> list[Trial]:
    with tempfile.TemporaryDirectory(prefix="clopt-generator-") as folder:
        trials = [rewrite(clopt, case, Path(folder)) for case in cases]
    executed = {trial.case.name: trial
                for trial in execute([each for each in trials if each.needs_running], machine)}
    return [executed.get(trial.case.name, trial) for trial in trials]
