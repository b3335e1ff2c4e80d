"""Rewriting one source, and what comes of it."""

from __future__ import annotations

import ctypes
import functools
import html
import itertools
import os
import shlex
import weakref
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ._native import DONE, CResult, Sizes, decode, encode, library

if TYPE_CHECKING:
    Handle = ctypes._Pointer[CResult]


class Error(Exception):
    """The source or the options are bad, or tuning failed. The message is as the command's."""


@dataclass(frozen=True)
class Remark:
    file: str
    line: int
    column: int
    function: str | None
    pass_name: str
    status: str  # "applied", "declined" or "advice"
    message: str

    def __str__(self) -> str:
        return (f"{self.file}:{self.line}:{self.column}: {self.status}: {self.message} "
                f"[{self.pass_name}]")


class Device(Protocol):
    """An OpenCL device, such as pyopencl's."""

    @property
    def int_ptr(self) -> int: ...


class Launch(NamedTuple):
    kernel: str
    global_size: tuple[int, ...]
    local_size: tuple[int, ...] | None


class Result:
    """A rewritten source. In a notebook it shows beside the original."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle
        weakref.finalize(self, library().clopt_free, handle).atexit = False
        self.log = decode(handle.contents.log)
        if handle.contents.status != DONE:
            raise Error(self.log.rstrip("\n"))
        self.text = decode(ctypes.string_at(handle.contents.text, handle.contents.length))
        self.build_options = decode(handle.contents.build_options)
        self.remarks = list(self._read_remarks())

    def _read_remarks(self) -> Iterator[Remark]:
        for index in itertools.count():
            pointer = library().clopt_remark_at(self._handle, index)
            if not pointer:
                return
            remark = pointer.contents
            yield Remark(decode(remark.file), remark.line, remark.column,
                         decode(remark.function) if remark.function else None,
                         decode(remark.pass_name), decode(remark.status), decode(remark.message))

    @functools.cached_property
    def diff(self) -> str:
        return _adopt(library().clopt_diff(self._handle)).text

    @functools.cached_property
    def page(self) -> str:
        """Both texts side by side, as a self-contained HTML page."""
        return _adopt(library().clopt_page(self._handle)).text

    def launch(self, kernel: str, global_size: Sequence[int],
               local_size: Sequence[int] | None = None) -> Launch | None:
        """What to launch in place of the original's launch.

        That is None if the sizes do not fit the rule, and the rewrite has replaced the original.
        """
        dimensions = len(global_size)
        if not 1 <= dimensions <= 3 or (local_size is not None and len(local_size) != dimensions):
            raise ValueError("a launch has one to three global sizes, and as many local ones")
        new_global, new_local, original = Sizes(), Sizes(), encode(kernel)
        name = library().clopt_launch(
            self._handle, original, dimensions, Sizes(*global_size),
            None if local_size is None else Sizes(*local_size), new_global, new_local)
        if name is None:
            return None
        return Launch(decode(name), tuple(new_global[:dimensions]),
                      tuple(new_local[:dimensions]) if new_local[0] else None)

    def local_bytes(self, launched: str, argument: int, size: int) -> int:
        """The size of a `__local` argument of the kernel that `launch` gave, from its old size."""
        return int(library().clopt_local_bytes(self._handle, encode(launched), argument, size))

    def __repr__(self) -> str:
        statuses = [remark.status for remark in self.remarks]
        return (f"<clopt.Result: {statuses.count('applied')} applied, "
                f"{statuses.count('declined')} declined>")

    def _repr_html_(self) -> str:
        # The frame keeps the page's style sheet from the notebook around it.
        return (f'<iframe sandbox srcdoc="{html.escape(self.page)}" '
                'style="width:100%;height:36em;border:0;resize:vertical"></iframe>')


def _adopt(handle: Handle) -> Result:
    if not handle:
        raise MemoryError
    return Result(handle)


def option_string(options: str | Sequence[str]) -> str:
    """Each item of a sequence is one word, whatever blanks it holds."""
    return options if isinstance(options, str) else shlex.join(options)


def optimize(source: str | bytes, options: str | Sequence[str] = "", *,
             name: str | os.PathLike[str] | None = None, device: Device | None = None) -> Result:
    """Rewrites a source.

    `options` are those of clBuildProgram and of clopt, such as "-O2 -DRADIUS=2". `name` is the
    source's path, for messages and for `#include "..."`. A `device` gives its target, limits and
    macros.
    """
    text, words = encode(source), encode(option_string(options))
    if b"\0" in words:
        raise Error("the options hold a NUL character")
    path = None if name is None else os.fsencode(name)
    if device is None:
        return _adopt(library().clopt_optimize(text, len(text), words, path))
    return _adopt(library().clopt_optimize_for(device.int_ptr, text, len(text), words, path))
