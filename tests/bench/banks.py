#!/usr/bin/env python3
"""Checks the bank model against a device: for each element size and stride, the degree of conflict
that `clopt lint` predicts, beside the time of a kernel that does little but make that access.

Times are relative to stride 1 of the same element size. The exit status is 1 if one is further from
its degree than the tolerance allows.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ELEMENTS = {1: "uchar", 2: "ushort", 4: "uint", 8: "uint2", 16: "uint4"}
STRIDES = (1, 2, 3, 4, 8, 16, 32, 33)
TOLERANCE = 0.25

# Every cell holds 1, so all variants give one result and a single `clopt bench` can time them.
# `mask` is 0 at run time, which keeps the compiler from taking the loads out of the loop.
KERNEL = """\
__kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void walk(__global const uint *ones, __global uint *out, int rounds, int mask) {{
    __local {element} cells[1600] __attribute__((aligned(16)));
    int lid = get_local_id(0);
    for (int i = lid; i < 1600; i += 256)
        cells[i] = ({element})(ones[i]);
    barrier(CLK_LOCAL_MEM_FENCE);
    {total} sum = 0;
    for (int round = 0; round < rounds; round++) {{
        __local const {element} *mine = cells + lid % 32 * {stride} + 4 * (round & mask);
#pragma unroll
        for (int k = 0; k < 16; k++)
            sum += mine[32 * k];
    }}
    out[get_global_id(0)] = {result};
}}
"""


def kernel_text(size: int, stride: int) -> str:
    lanes = size // 4
    result = f"({' + '.join(f'sum.s{i}' for i in range(lanes))}) / {lanes}" if lanes > 1 else "sum"
    return KERNEL.format(element=ELEMENTS[size], total=ELEMENTS[max(size, 4)], stride=stride,
                         result=result)


def run(*command: object) -> str:
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                            check=False)
    if result.returncode != 0:
        sys.exit(result.stdout + result.stderr)
    return result.stdout


def predict(options: argparse.Namespace, source: Path) -> int:
    advice = run(options.clopt, "lint", "--target", options.target, source)
    found = re.search(r"(\d+)-way bank conflict", advice)
    return int(found[1]) if found else 1


def measure(options: argparse.Namespace, sources: list[Path]) -> tuple[str, list[float]]:
    items = options.groups * 256
    launch = sources[0].with_suffix(".json")
    launch.write_text(json.dumps({
        "source": sources[0].name, "kernel": "walk", "global": [items], "local": [256],
        "args": [{"name": "ones", "type": "uint", "count": 1600, "fill": [1]},
                 {"name": "out", "type": "uint", "count": items},
                 {"name": "rounds", "type": "int", "value": options.rounds},
                 {"name": "mask", "type": "int", "value": 0}]}))
    report = json.loads(run(options.clopt, "bench", launch, *sources, "--device", options.device,
                            "--runs", options.runs, "--json"))
    return report["device"], [result["median_ms"] for result in report["results"]]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clopt", default=os.environ.get("CLOPT", ROOT / "build" / "clopt"))
    parser.add_argument("--device", default="gpu")
    parser.add_argument("--target", default="nvidia")
    parser.add_argument("--groups", type=int, default=4096)
    parser.add_argument("--rounds", type=int, default=256)
    parser.add_argument("--runs", type=int, default=5)
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    cells = [(size, stride) for size in ELEMENTS for stride in STRIDES]
    with tempfile.TemporaryDirectory(prefix="clopt-banks-") as folder:
        sources = [Path(folder) / f"walk_{size}_{stride}.cl" for size, stride in cells]
        for cell, source in zip(cells, sources):
            source.write_text(kernel_text(*cell))
        degrees = dict(zip(cells, (predict(options, source) for source in sources)))
        device, milliseconds = measure(options, sources)
    times = dict(zip(cells, milliseconds))
    ratios = {(size, stride): times[size, stride] / times[size, 1] for size, stride in cells}

    print(f"{device}: predicted degree / time relative to stride 1\n")
    print("| Stride | " + " | ".join(f"{size}-byte" for size in ELEMENTS) + " |")
    print("| --- " * (len(ELEMENTS) + 1) + "|")
    for stride in STRIDES:
        row = (f"{degrees[size, stride]} / {ratios[size, stride]:.2f}" for size in ELEMENTS)
        print(f"| {stride} | {' | '.join(row)} |")
    print("| Stride 1, ms | " + " | ".join(f"{times[size, 1]:.2f}" for size in ELEMENTS) + " |")
    missed = [cell for cell in cells if abs(ratios[cell] / degrees[cell] - 1) > TOLERANCE]
    print(f"\n{len(cells) - len(missed)} of {len(cells)} within {TOLERANCE:.0%} of the prediction")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
