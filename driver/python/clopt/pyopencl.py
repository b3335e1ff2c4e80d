"""A `Program` that stands in for pyopencl's, and builds the rewritten source.

Every kernel keeps its name and takes its old launch, so whatever pyopencl does with one stays
right. Calling a kernel goes further: it launches the variant, where the sizes fit its rule.
"""

from __future__ import annotations

import contextlib
import functools
import itertools
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import pyopencl as cl
from pyopencl.tools import is_spirv

from ._native import decode, encode
from .result import Error, Launch, Result, optimize, option_string

__all__ = ["Kernel", "Program"]

SIZE_LIMIT = 2**31  # rewrites take ids and launch sizes to be below this


@dataclass
class _Build:
    """What one call of `build` made. Its kernels keep it, though the program be built again."""

    result: Result
    rewritten: cl.Program
    arguments: tuple[Any, ...]
    build_arguments: tuple[Any, ...]
    _spare: dict[tuple[str, cl.Device], int] = field(default_factory=dict)

    @functools.cached_property
    def original(self) -> cl.Program:
        """The source as it is, for a launch that no kernel of the rewrite can take."""
        original = cl.Program(*self.arguments)
        original.build(*self.build_arguments)
        return original

    @property
    def may_keep_state(self) -> bool:
        """From OpenCL C 2.0 on it may have variables, of which `original` would have its own."""
        return re.search(r"-cl-std=CL[23]", self.result.build_options, re.IGNORECASE) is not None

    def spare_local_bytes(self, name: str, device: cl.Device) -> int:
        """What a kernel's own `__local` variables leave for its arguments."""
        if (name, device) not in self._spare:
            own = cl.Kernel(self.rewritten, name).get_work_group_info(
                cl.kernel_work_group_info.LOCAL_MEM_SIZE, device)
            self._spare[name, device] = device.local_mem_size - own
        return self._spare[name, device]


class Program(cl.Program):
    """`result` is the rewrite that was built; it is None if the source was built as it is."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._arguments = arguments
        self._build: _Build | None = None

    @property
    def result(self) -> Result | None:
        return self._build.result if self._build else None

    def build(self, options: str | Sequence[str] | None = None,
              devices: Sequence[cl.Device] | None = None, cache_dir: str | None = None, *,
              clopt_options: str | Sequence[str] = "-O2") -> Program:
        """Builds the rewrite or, with a warning, the source as it is if that fails."""
        build_arguments = options, devices, cache_dir
        self._build = problem = None
        if len(self._arguments) == 2 and not is_spirv(self._arguments[1]):
            context, source = self._arguments
            try:
                # pyopencl adds its own include folder, and options from the environment.
                real_options, _ = self._process_build_options(context, options)
                result = _rewrite(source, decode(real_options), option_string(clopt_options),
                                  devices or context.devices)
                super().__init__(context, result.text)
                super().build(*build_arguments)
                self._build = _Build(result, cl.Program.from_int_ptr(self.int_ptr),
                                     self._arguments, build_arguments)
                return self
            except (Error, cl.Error) as error:
                problem = error
                super().__init__(context, source)
        # If the source itself is at fault, the driver's error is raised here.
        super().build(*build_arguments)
        if problem:
            warnings.warn(f"clopt leaves the source as it is: {problem}", RuntimeWarning,
                          stacklevel=2)
        return self

    def all_kernels(self) -> list[cl.Kernel]:
        kernels = list(super().all_kernels())
        if self._build is None:
            return kernels
        written = {kernel.function_name for kernel in self._build.original.all_kernels()}
        return [Kernel(self, kernel.function_name) for kernel in kernels
                if kernel.function_name in written]

    def __getattr__(self, name: str) -> cl.Kernel:
        if self.__dict__.get("_build") is None:
            return super().__getattr__(name)
        try:
            return Kernel(self, name)
        except cl.LogicError:
            raise AttributeError(f"the program has no attribute or kernel '{name}'") from None

    def _repr_html_(self) -> str | None:
        return self.result._repr_html_() if self.result else None


class Kernel(cl.Kernel):
    """`launched` is what the last call launched."""

    def __init__(self, program: Program, name: str) -> None:
        if program._build is None:
            raise Error("the program holds no rewrite; use pyopencl.Kernel")
        super().__init__(program, name)
        self.launched: Launch | None = None
        self._build, self._name = program._build, name
        self._argument_types: Sequence[Any] | None = None
        self._stand_ins: dict[str | None, cl.Kernel] = {}

    def set_arg_types(self, arg_types: Sequence[Any]) -> None:
        self._argument_types = tuple(arg_types)
        own_class = type(self)
        super().set_arg_types(self._argument_types)
        # Older releases give the kernel a new class of its own, whose call would bypass ours.
        if type(self) is not own_class:
            delattr(type(self), "__call__")
        self._stand_ins.clear()

    def set_scalar_arg_dtypes(self, arg_types: Sequence[Any]) -> None:
        self.set_arg_types(arg_types)

    def _stand_in(self, name: str | None) -> cl.Kernel:
        """The rewrite's kernel of that name, or for None this one as in the unchanged source."""
        if name not in self._stand_ins:
            kernel = cl.Kernel(self._build.rewritten if name else self._build.original,
                               name or self._name)
            if self._argument_types is not None:
                kernel.set_arg_types(self._argument_types)
            self._stand_ins[name] = kernel
        return self._stand_ins[name]

    def _plan(self, asked: Launch, offset: Sequence[int] | None) -> Launch | None:
        """None if only the unchanged source can take the launch."""
        sizes = asked.global_size
        axes = itertools.zip_longest(sizes, () if offset is None else offset, fillvalue=0)
        if any(size + int(start) >= SIZE_LIMIT for size, start in axes):
            if not self._build.may_keep_state:
                return None
            if self._build.result.diff:
                raise Error(f"this launch of '{self._name}' has ids of 2^31 or more, which the "
                            "rewrite does not take, and from OpenCL C 2.0 on the unchanged source "
                            "cannot run beside it; build this program with pyopencl.Program")
            return asked
        is_ordinary = (1 <= len(sizes) <= 3 and min(sizes) > 0 and
                       (asked.local_size is None or len(asked.local_size) == len(sizes)))
        return self._build.result.launch(*asked) if is_ordinary else asked

    def _call_variant(self, queue: cl.CommandQueue, launch: Launch, args: Sequence[Any],
                      keywords: dict[str, Any]) -> cl.Event | None:
        """None if the device has too little local memory; some drivers abort instead of saying."""
        kernel, result = self._stand_in(launch.kernel), self._build.result
        grown: list[Any] = [
            cl.LocalMemory(result.local_bytes(launch.kernel, index, argument.size))
            if isinstance(argument, cl.LocalMemory) else argument
            for index, argument in enumerate(args)]
        needed = sum(argument.size for argument in grown if isinstance(argument, cl.LocalMemory))
        if needed and needed > self._build.spare_local_bytes(launch.kernel, queue.device):
            return None
        return kernel(queue, launch.global_size, launch.local_size, *grown, **keywords)

    def __call__(self, queue: cl.CommandQueue,  # type: ignore[override]
                 global_size: Sequence[int], local_size: Sequence[int] | None, *args: Any,
                 g_times_l: bool = False, **keywords: Any) -> cl.Event:
        asked = Launch(self._name, tuple(map(int, global_size)),
                       None if local_size is None else tuple(map(int, local_size)))
        if g_times_l and asked.local_size is not None:
            asked = _in_work_items(asked.kernel, asked.global_size, asked.local_size)
        launch = self._plan(asked, keywords.get("global_offset"))
        # Arguments stay set, for a later enqueue_nd_range_kernel() too.
        self.set_args(*args)
        if launch is not None and launch.kernel != self._name:
            # A launch that the driver refuses has not run, so the original can follow.
            with contextlib.suppress(cl.Error):
                if (event := self._call_variant(queue, launch, args, keywords)) is not None:
                    self.launched = launch
                    return event
        self.launched = asked
        kernel = self._stand_in(None if launch is None else self._name)
        return kernel(queue, asked.global_size, asked.local_size, *args, **keywords)


def _with_headers(source: str | bytes, options: str) -> str:
    """The source with its headers in it, less what tells by which paths they were found."""
    # A file's own folder would be searched first, so this one has none.
    text = optimize(source, f"-O0 --bundle {options}", name="/dev/null/<source>").text
    return re.sub(r"CLOPT_HEADER_\w+|#line .*", "", text)


def _rewrite(source: str | bytes, options: str, clopt_options: str,
             devices: Sequence[cl.Device]) -> Result:
    # The last --relaunch wins, and this one keeps the original kernels.
    words = f"--assume no-other-macros {clopt_options} --relaunch {options}"
    if len({device.name for device in devices}) == 1:
        result = optimize(source, words, device=devices[0])
    else:
        are_cpus = all(device.type & cl.device_type.CPU for device in devices)
        result = optimize(source, f"--target {'cpu' if are_cpus else 'gpu'} {words}")
    # Some drivers look in the current folder before those of -I, and some after them.
    if b"include" in encode(source) and (_with_headers(source, f"-I. {options}") !=
                                         _with_headers(source, options)):
        raise Error("the current folder and a folder of -I hold different headers of the same name")
    return result


def _in_work_items(kernel: str, groups: tuple[int, ...], local_size: tuple[int, ...]) -> Launch:
    """pyopencl's g_times_l counts groups, and fills up the shorter of the sizes with 1."""
    dimensions = max(len(groups), len(local_size))
    groups, local_size = ((*sizes, 1, 1, 1)[:dimensions] for sizes in (groups, local_size))
    return Launch(kernel, tuple(count * size for count, size in zip(groups, local_size)),
                  local_size)
