#!/usr/bin/env python3
"""Measures how the cost of `-O2 --relaunch` grows with nesting and with the number of kernels.

Ten times the input may take at most 15 times the CPU time and the peak memory. Each figure is the
least of several runs, and counts the whole process. Linux starts its peak at that of this script,
so a figure near 16 MiB is only an upper bound.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GROWTH, MOST_COST = 10, 15


def kernel(body: str, name: str = "k") -> str:
    return (f"__kernel void {name}(__global const float *in, __global float *out, int n) {{\n"
            f"    int i = get_global_id(0);\n    float v = in[i];\n{body}\n    out[i] = v;\n}}\n")


def else_if_arms(count: int) -> str:
    return kernel("\nelse ".join(f"if (v < {arm}.0f) v = v * {arm + 2}.0f;"
                                 for arm in range(count)))


def uniform_arms(count: int) -> str:
    return kernel("\nelse ".join(f"if (n == {arm}) v += in[i + {arm}];" for arm in range(count)))


def choices(count: int) -> str:
    arms = "".join(f"v < {arm}.0f ? in[i + {arm}] : " for arm in range(count))
    return kernel(f"v = {arms}0;")


def nested_ifs(count: int) -> str:
    return kernel("".join(f"if (v > {level}.0f) {{ v -= 0.5f;\n" for level in range(count))
                  + "}" * count)


def nested_guards(count: int) -> str:
    return kernel("".join(f"if (i + {level} < n) {{ v += in[i + {level}];\n"
                          for level in range(count)) + "}" * count)


def nested_loops(count: int) -> str:
    return kernel("".join(f"for (int j{level} = 0; j{level} < n; j{level}++)\n"
                          for level in range(count)) + "v += in[i + j0];")


def kernels(count: int) -> str:
    return "".join(kernel(f"    if (i < n) v = v * {number}.0f + in[i + 1];", f"k{number}")
                   for number in range(count))


# Each with its smaller sizes: the first stays within the limit on nesting, and the second does not.
INPUTS: dict[Callable[[int], str], tuple[int, ...]] = {
    **dict.fromkeys((else_if_arms, uniform_arms, choices, nested_ifs, nested_guards, nested_loops),
                    (6, 100)),
    kernels: (200,)}


@dataclass(frozen=True)
class Cost:
    seconds: float
    mebibytes: float
    variants: int


def run_once(command: list[str], output: Path) -> Cost:
    with subprocess.Popen([*command, "-o", str(output)], stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{' '.join(command)} ended with status {process.returncode}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024,
                output.read_text().count("_opt("))


def measure(options: argparse.Namespace, source: str, target: str) -> Cost:
    with tempfile.TemporaryDirectory(prefix="clopt-scaling-") as folder:
        path = Path(folder) / "input.cl"
        path.write_text(source)
        command = [str(options.clopt), str(path), "-O2", "--relaunch", "--target", target]
        runs = [run_once(command, path.with_name("output.cl")) for _ in range(options.runs)]
    return min(runs, key=lambda cost: cost.seconds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--clopt", type=Path,
                        default=Path(os.environ.get("CLOPT", ROOT / "build" / "clopt")))
    options = parser.parse_args()
    print("| Input | Target | Size | CPU ms | Growth | MiB | Growth | Variants |")
    print("| --- | --- | --- | --- | ---: | --- | ---: | --- |")
    worst = 0.0
    for make, sizes in INPUTS.items():
        for size, target in product(sizes, ("nvidia", "cpu")):
            small, large = (measure(options, make(each), target) for each in (size, size * GROWTH))
            time, memory = large.seconds / small.seconds, large.mebibytes / small.mebibytes
            worst = max(worst, time, memory)
            print(f"| {make.__name__.replace('_', ' ')} | {target} | {size}, {size * GROWTH} "
                  f"| {small.seconds * 1e3:.0f}, {large.seconds * 1e3:.0f} | {time:.1f} "
                  f"| {small.mebibytes:.0f}, {large.mebibytes:.0f} | {memory:.1f} "
                  f"| {small.variants}, {large.variants} |", flush=True)
    print(f"\nThe worst growth is {worst:.1f}, and the limit {MOST_COST}.")
    return 1 if worst > MOST_COST else 0


if __name__ == "__main__":
    sys.exit(main())
