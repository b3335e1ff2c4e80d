"""A generated kernel with all that it takes to rewrite and run it.

Every kernel takes the same kinds of arguments, so that one program can hold many:

    a, b          inputs; `a` may be the same buffer as `out`
    out           a cell, a row or a column of it belongs to each work-item
    reals, ints   receive the final values of the variables; ints[0..6] are for atomics, and
                  ints[7] is a lock
    n, h          bounds of the ids      m      a trip count      k      a small signed number
    pitch         the length of a row    alpha  any float
"""

from __future__ import annotations

from dataclasses import dataclass

from builder import Lines

BUFFER_NAMES = ("a", "b", "out", "reals", "ints")
INTEGER_NAMES = ("n", "h", "m", "k", "pitch")
MAX_X, MAX_PITCH, INPUT_LENGTH, LOCK = 71, 80, 8192, 7


@dataclass(frozen=True)
class Buffer:
    type: str
    count: int
    is_small: bool = True  # its integers are within ASSIGNED


@dataclass(frozen=True)
class Launch:
    size: tuple[int, ...]
    local: tuple[int, ...] | None  # None leaves it to the driver
    offset: tuple[int, ...]
    integers: tuple[int, ...]  # as in INTEGER_NAMES
    alpha: float
    is_edge: bool  # half of the inputs are NaN, infinities, -0 or limits
    is_aliased: bool
    seed: int
    # Where the launch is undefined by the letter but works on GPUs: the devices that take offence.
    unfit_devices: tuple[str, ...] = ()

    def __str__(self) -> str:
        values = (f"{name}={value}" for name, value in zip(INTEGER_NAMES, self.integers))
        return (f"global={self.size} local={self.local} offset={self.offset} {' '.join(values)} "
                f"alpha={self.alpha}{' a=out' * self.is_aliased}")


@dataclass
class Kernel:
    source: str
    buffers: list[Buffer]
    launches: list[Launch]
    hint: Launch  # what a launch file would say of it
    defines: list[str]
    scratch: tuple[str, int] | None = None  # the element type and count of a __local argument


@dataclass
class Case:
    seed: int
    focus: str  # the pass or preset that it aims at
    pruned: frozenset[int]
    parts: list[int]
    name: str
    kernel: Kernel
    flags: list[str]
    has_launch_file: bool


def signature(name: str, buffers: list[Buffer], is_restrict: bool, more: str = "") -> Lines:
    restrict = "restrict " if is_restrict else ""
    pointers = [f"__global {'const ' * (each in 'ab')}{buffer.type} *{restrict}{each}"
                for each, buffer in zip(BUFFER_NAMES, buffers)]
    scalars = [f"int {each}" for each in INTEGER_NAMES] + ["float alpha"] + [more] * bool(more)
    return [f"__kernel void {name}({', '.join(pointers[:3])},",
            f"    {', '.join(pointers[3:])},", f"    {', '.join(scalars)})"]
