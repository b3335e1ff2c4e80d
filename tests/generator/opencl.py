"""As much of OpenCL as the generator needs, through ctypes."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence
from ctypes import byref, c_char_p, c_float, c_int, c_size_t, c_uint, c_ulong, c_void_p
from dataclasses import dataclass
from typing import Any, Union

DEVICE_TYPE_ALL, PLATFORM_NAME, PROGRAM_BUILD_LOG = 0xFFFFFFFF, 0x0902, 0x1183
READ_WRITE_FROM_HOST = 1 | 32


class DeviceError(Exception):
    pass


@dataclass(frozen=True)
class LocalBytes:
    size: int


# The same bytearray given twice is one buffer. Each is overwritten with the result.
Argument = Union[bytearray, int, float, LocalBytes]


def sizes(values: Sequence[int]) -> Any:
    return (c_size_t * len(values))(*values)


class Device:
    def __init__(self, library: str, platform_name: str) -> None:
        self.library = ctypes.CDLL(library)
        platforms, count = (c_void_p * 16)(), c_uint()
        self.call("GetPlatformIDs", len(platforms), platforms, byref(count))
        platform = next(
            (c_void_p(each) for each in platforms[:count.value]
             if platform_name in self.text("GetPlatformInfo", c_void_p(each), PLATFORM_NAME)), None)
        if not platform:
            raise DeviceError(f"no OpenCL platform is named {platform_name}")
        self.device = c_void_p()
        self.call("GetDeviceIDs", platform, c_ulong(DEVICE_TYPE_ALL), 1, byref(self.device), None)
        self.context = self.create("Context", None, 1, byref(self.device), None, None)
        self.queue = self.create("CommandQueue", self.context, self.device, c_ulong(0))

    def call(self, name: str, *arguments: Any) -> None:
        status = getattr(self.library, "cl" + name)(*arguments)
        if status:
            raise DeviceError(f"cl{name} failed with {status}")

    def create(self, name: str, *arguments: Any) -> c_void_p:
        function, status = getattr(self.library, "clCreate" + name), c_int()
        function.restype = c_void_p
        handle = function(*arguments, byref(status))
        if status.value:
            raise DeviceError(f"clCreate{name} failed with {status.value}")
        return c_void_p(handle)

    def text(self, name: str, *arguments: Any) -> str:
        result = ctypes.create_string_buffer(1 << 20)
        self.call(name, *arguments, c_size_t(len(result)), result, None)
        return result.value.decode(errors="replace")

    def build(self, sources: Sequence[str], options: str) -> c_void_p:
        program = self.create("ProgramWithSource", self.context, 1,
                              byref(c_char_p("".join(sources).encode())), None)
        if self.library.clBuildProgram(program, 0, None, options.encode(), None, None):
            raise DeviceError(self.text("GetProgramBuildInfo", program, self.device,
                                        PROGRAM_BUILD_LOG))
        return program

    def run(self, program: c_void_p, name: str, arguments: Sequence[Argument], size: Sequence[int],
            local: Sequence[int] | None, offset: Sequence[int]) -> None:
        kernel = self.create("Kernel", program, name.encode())
        hosts = {id(each): (ctypes.c_char * len(each)).from_buffer(each)
                 for each in arguments if isinstance(each, bytearray)}
        buffers = {key: self.create("Buffer", self.context, c_ulong(READ_WRITE_FROM_HOST),
                                    c_size_t(len(host)), host) for key, host in hosts.items()}
        for index, argument in enumerate(arguments):
            if isinstance(argument, LocalBytes):
                self.call("SetKernelArg", kernel, index, c_size_t(argument.size), None)
                continue
            value = (buffers[id(argument)] if isinstance(argument, bytearray)
                     else c_float(argument) if isinstance(argument, float) else c_int(argument))
            self.call("SetKernelArg", kernel, index, c_size_t(ctypes.sizeof(value)), byref(value))
        self.call("EnqueueNDRangeKernel", self.queue, kernel, len(size), sizes(offset), sizes(size),
                  sizes(local) if local else None, 0, None, None)
        for key, host in hosts.items():
            self.call("EnqueueReadBuffer", self.queue, buffers[key], 1, c_size_t(0),
                      c_size_t(len(host)), host, 0, None, None)
            self.call("ReleaseMemObject", buffers[key])
        self.call("ReleaseKernel", kernel)
