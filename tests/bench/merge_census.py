#!/usr/bin/env python3
"""Counts the real kernels that `coarsen` and `widen` take, and has clang check every output.

`widen` is counted among the ufo kernels that use no images or vector types, and only where a global
load or store became a vector access. The exit status is 1 if a share is missed or clang objects.
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from collections.abc import Iterator

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "corpus"))
import corpus  # noqa: E402

Node = dict[str, Any]
IMAGE_OR_VECTOR = re.compile(
    r"\b(image\dd\w*|(u?(char|short|int|long)|half|float|double)(2|3|4|8|16))\b")


@dataclass
class Census:
    pipeline: str
    packages: tuple[str, ...]
    wanted_share: float
    wants_vectors: bool
    taken: int = 0
    reasons: Counter[str] = field(default_factory=Counter)
    rejected_files: int = 0

    @property
    def total(self) -> int:
        return self.taken + sum(self.reasons.values())


def walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node.get("inner", []):
        yield from walk(child)


def kernels_of(file: corpus.Kernel, clang: str) -> dict[str, bool]:
    """The kernels that the file itself defines, and whether each uses images or vector types."""
    command = [clang, "-x", "cl", "-fsyntax-only", "-w", "-Xclang", "-ast-dump=json"]
    dump = subprocess.run([*command, *file.options, file.path], cwd=file.root, capture_output=True,
                          check=True)
    kernels = {}
    for function in json.loads(dump.stdout)["inner"]:
        kinds = {child.get("kind") for child in function.get("inner", [])}
        place = function["loc"].get("expansionLoc", function["loc"])
        if {"OpenCLKernelAttr", "CompoundStmt"} <= kinds and "includedFrom" not in place:
            types = " ".join(node.get("type", {}).get("qualType", "") for node in walk(function))
            kernels[function["name"]] = bool(IMAGE_OR_VECTOR.search(types))
    return kernels


def rewrite(file: corpus.Kernel, census: Census, arguments: argparse.Namespace) -> dict[str, Node]:
    """The last remark on each kernel."""
    with tempfile.TemporaryDirectory() as folder:
        report, output = Path(folder) / "report.json", Path(folder) / "output.cl"
        subprocess.run([arguments.clopt.resolve(), "-q", "--relaunch", "-p", census.pipeline,
                        "--report", report,
                        "-o", output, *file.options, file.path], cwd=file.root, capture_output=True,
                       check=True)
        check = subprocess.run([arguments.clang, "-x", "cl", "-fsyntax-only", "-w", "-I",
                                Path(file.path).parent,
                                *file.options, output], cwd=file.root, capture_output=True,
                               text=True, check=False)
        if check.returncode:
            print(f"{file.path}: clang rejects the output of {census.pipeline}:\n{check.stderr}")
            census.rejected_files += 1
        return {remark["function"]: remark for remark in json.loads(report.read_text())["remarks"]}


def reason_against(remark: Node | None, census: Census) -> str | None:
    if not remark:
        return "no remark"
    if remark["status"] != "applied":
        return re.sub(r"'[^']*'", "X", remark["message"])
    if census.wants_vectors and "vector accesses: 0 global" in remark["message"]:
        return "merged, but no global access is contiguous across the lanes"
    return None


def count(file: corpus.Kernel, kernels: dict[str, bool], census: Census,
          arguments: argparse.Namespace) -> None:
    remarks = rewrite(file, census, arguments)
    for name, has_vectors in kernels.items():
        if census.wants_vectors and has_vectors:
            continue
        if reason := reason_against(remarks.get(name), census):
            census.reasons[reason] += 1
            if arguments.verbose:
                print(f"{census.pipeline}: {file.path}: {name}: {reason}")
        else:
            census.taken += 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clopt", type=Path, default=corpus.ROOT / "build" / "clopt")
    parser.add_argument("--clang", default="clang")
    parser.add_argument("--folder", type=Path, default=corpus.ROOT / "build" / "corpus",
                        help="where the packages are, or will be, unpacked")
    parser.add_argument("--verbose", action="store_true", help="name each kernel that is left")
    arguments = parser.parse_args()
    censuses = [Census("coarsen:x=2", ("darktable", "ufo-filters-data"), 0.9, wants_vectors=False),
                Census("widen:width=4", ("ufo-filters-data",), 0.8, wants_vectors=True)]
    try:
        files = [file for name in censuses[0].packages
                 for file in corpus.kernels(name, arguments.folder)]
    except corpus.Unavailable as error:
        sys.exit(str(error))
    for file in files:
        kernels = kernels_of(file, arguments.clang)
        for census in censuses:
            if file.package in census.packages:
                count(file, kernels, census, arguments)
    for census in censuses:
        print(f"{census.pipeline}: {census.taken} of {census.total} kernels "
              f"({census.taken / census.total:.1%})")
        for reason, times in census.reasons.most_common():
            print(f"  {times:3} {reason}")
    return int(any(census.rejected_files or census.taken < census.wanted_share * census.total
                   for census in censuses))


if __name__ == "__main__":
    sys.exit(main())
