#!/usr/bin/env python3
"""Times `-O2 --relaunch` on the two-dimensional kernels of darktable and ufo that it merges.

The launches are guessed from the signatures, with 2048 x 2048 work-items. A kernel is left out if
its original fails on that launch, writes nothing, or differs from itself. One whose rewrite differs
is listed and not timed: at this size nothing finds a race or an uninitialized value in the
original, which is the job of tests/real/run.py.
"""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
sys.path += [str(TESTS / "real"), str(TESTS / "corpus")]

from extract import Kernel, add_selection_options, find_kernels  # noqa: E402
from launches import Scale, guess_launches  # noqa: E402

SIDE = 2048
LARGE = Scale({2: ([SIDE, SIDE], [32, 8])}, SIDE, SIDE, SIDE, (SIDE, SIDE), SIDE * (SIDE + 32))
PATIENCE, STATUS_DIFFERENT, LEAST_LOSS = 15, 3, 0.97


def clopt(options: argparse.Namespace, *words: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([options.clopt, *words], capture_output=True, text=True,
                          timeout=PATIENCE, check=False)


def write_launch(options: argparse.Namespace, kernel: Kernel, folder: Path) -> Path | None:
    source, launch = folder / "kernel.cl", folder / "kernel.json"
    source.write_text(kernel.text)
    starter = json.loads(clopt(options, "launch", source, "--kernel", kernel.name).stdout)
    is_free = len(starter["global"]) == 2 and "?" in starter.get("local", "?")
    guesses = guess_launches(starter, kernel.text, LARGE) if is_free else []
    if not guesses:
        return None
    launch.write_text(json.dumps(guesses[0]))
    return launch


def measure(options: argparse.Namespace, kernel: Kernel) -> float | str | None:
    """The speed-up, or how the results differ; None if the kernel is left out."""
    preset = ["-O2", "--relaunch", "--target", options.target]
    with tempfile.TemporaryDirectory(prefix="clopt-bench-") as folder:
        launch = write_launch(options, kernel, Path(folder))
        if not launch or "_opt" not in clopt(options, "--launch", launch, *preset).stderr:
            return None
        try:
            result = clopt(options, "bench", launch, *preset, "--device", options.device, "--json",
                           "--runs", "21")
        except subprocess.TimeoutExpired:
            return None
    if not result.stdout:
        return None
    rewrite = json.loads(result.stdout)["results"][0]
    if result.returncode == STATUS_DIFFERENT:
        return str(rewrite["differences"][0])
    return None if result.returncode else float(rewrite["speedup"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_selection_options(parser)
    parser.add_argument("--device", default="gpu")
    parser.add_argument("--target", default="gpu")
    parser.add_argument("--jobs", type=int, default=1, help="more than one blurs the times")
    options = parser.parse_args()
    kernels = find_kernels(options)
    speedups = []
    with ThreadPoolExecutor(options.jobs) as pool:
        for kernel, result in zip(kernels, pool.map(partial(measure, options), kernels)):
            if result is not None:
                print(f"{kernel.file}: {kernel.name}: {result}", flush=True)
            if isinstance(result, float):
                speedups.append(result)
    if not speedups:
        sys.exit("no kernel was timed")
    print(f"{len(speedups)} kernels: geometric mean {statistics.geometric_mean(speedups):.2f}, "
          f"from {min(speedups):.2f} to {max(speedups):.2f}; "
          f"{sum(each < LEAST_LOSS for each in speedups)} below {LEAST_LOSS}")


if __name__ == "__main__":
    main()
