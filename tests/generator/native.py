"""A device that is no more than clang at -O0 and a loop over the work-items.

It runs a generated kernel several times sooner than PoCL can build one, so it is what searches for
failures. It knows only the built-ins of native_builtins.cl.
"""

from __future__ import annotations

import ctypes
import math
import platform
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from opencl import Argument, DeviceError, LocalBytes, sizes

HERE = Path(__file__).resolve().parent
CLANG = ["clang", "-O0", "-w", "-fPIC", "-shared", *["-mfma"] * (platform.machine() == "x86_64")]
ALIGNMENT = 128
WAIT = "-Dwait_group_events(count,events)=barrier(0)"  # copies are done as soon as they start


def compile_library(output: Path, *arguments: str | Path, source: str = "") -> None:
    result = subprocess.run([*CLANG, "-o", output, *arguments], input=source, text=True,
                            capture_output=True, check=False)
    if result.returncode:
        raise DeviceError(result.stderr)


def build_runtime(folder: Path) -> Path:
    runtime = folder / "runtime.so"
    compile_library(runtime, HERE / "native_runtime.c", HERE / "native_builtins.cl", "-lm")
    return runtime


@dataclass
class Program:
    library: ctypes.CDLL
    waiting: set[str]  # the kernels that may wait for their group


class NativeDevice:
    def __init__(self, runtime: Path, folder: Path) -> None:
        self.runtime = ctypes.CDLL(str(runtime), ctypes.RTLD_GLOBAL)
        self.folder = folder
        self.builds = self.launches = 0

    def build(self, sources: Sequence[str], options: str) -> Program:
        self.builds += 1
        path = self.folder / f"program{self.builds}.so"
        compile_library(path, *options.split(), WAIT, "-x", "cl", "-", source="".join(sources))
        waiting = {name for source in sources if re.search("barrier|wait_group", source)
                   for name in re.findall(r"void\s+(k_\w+)\(", source)}
        try:
            return Program(ctypes.CDLL(str(path)), waiting)
        except OSError as error:
            raise DeviceError(str(error)) from error

    def run(self, program: Program, name: str, arguments: Sequence[Argument], size: Sequence[int],
            local: Sequence[int] | None, offset: Sequence[int]) -> None:
        memory: dict[int, ctypes.Array[ctypes.c_char]] = {}
        words, real = [], 0.0
        for argument in arguments:
            if isinstance(argument, float):
                real = argument
            elif isinstance(argument, int):
                words.append(argument)
            else:
                if id(argument) not in memory:
                    memory[id(argument)] = aligned_copy(argument)
                words.append(ctypes.addressof(memory[id(argument)]))
        # Pairs of launches run the items of a group in turn forwards and backwards, which shows a
        # missing barrier.
        self.launches += 1
        local = local or [math.gcd(each, 12) for each in size[:2]]
        shape = [*(*size, 1, 1)[:3], *(*local, 1, 1)[:3], *(*offset, 0, 0)[:3]]
        self.runtime.run_kernel(program.library[name], ctypes.c_float(real),
                                (ctypes.c_ssize_t * 16)(*words), sizes(shape),
                                ctypes.c_size_t(len(size)),
                                name in program.waiting, self.launches // 2 % 2)
        for argument in arguments:
            if isinstance(argument, bytearray):
                argument[:] = memoryview(memory[id(argument)])


def aligned_copy(argument: bytearray | LocalBytes) -> ctypes.Array[ctypes.c_char]:
    content = argument if isinstance(argument, bytearray) else bytes(argument.size)
    storage = bytearray(len(content) + ALIGNMENT)
    start = -ctypes.addressof(ctypes.c_char.from_buffer(storage)) % ALIGNMENT
    storage[start:start + len(content)] = content
    return (ctypes.c_char * len(content)).from_buffer(storage, start)
