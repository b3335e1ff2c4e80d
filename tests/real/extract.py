"""Cuts the files of darktable and ufo into kernels that build by themselves."""

from __future__ import annotations

import argparse
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import corpus

PACKAGES = ("darktable", "ufo-filters-data")
KERNEL_NAME = re.compile(r"\b(?:__)?kernel\b[^{;]*?\bvoid\s+(\w+)\s*\(")
ATTRIBUTE = re.compile(r"__attribute__\s*\(\((?:[^()]|\([^()]*\))*\)\)")
DEFINITION = re.compile(r"[^={(]*?(\w+)\s*\([^{=;]*\)\s*\{")


def top_level_items(text: str) -> list[str]:
    """Cuts preprocessed text after each directive, declaration and function."""
    items, start, depth = [], 0, 0
    for found in re.finditer(r'^#.*$|"(?:\\.|[^"\\])*"|[{};]', text, re.M):
        depth += (found[0] == "{") - (found[0] == "}")
        if depth == 0 and found[0][0] in "#};":
            items.append(text[start:found.end()] + "\n")
            start = found.end()
    return items


def only_kernel(items: list[str], name: str) -> str:
    """The text without the functions that the kernel does not reach, which would slow its build."""
    kept: list[str] = []
    words = {name}
    for item in reversed(items):
        function = DEFINITION.match(ATTRIBUTE.sub("", item))
        if not function or function[1] in words:
            kept.append(item)
            words.update(re.findall(r"\w+", item))
    return "".join(reversed(kept))


@dataclass
class Kernel:
    file: str
    name: str
    text: str  # preprocessed, with the helpers that it calls


def add_selection_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("only", nargs="?", default="", help="a pattern for 'FILE: KERNEL'")
    parser.add_argument("--clopt", type=lambda text: Path(text).resolve(),
                        default=corpus.ROOT / "build" / "clopt")
    parser.add_argument("--folder", type=Path, default=corpus.ROOT / "build" / "corpus",
                        help="where the packages are unpacked")


def find_kernels(options: argparse.Namespace) -> list[Kernel]:
    found = []
    for file in (each for package in PACKAGES for each in corpus.kernels(package, options.folder)):
        text = subprocess.run([options.clopt, "-q", "-E", file.path, *file.options], cwd=file.root,
                              capture_output=True, text=True, errors="replace", check=True).stdout
        items = top_level_items(text)
        found += [Kernel(Path(file.path).name, name, only_kernel(items, name))
                  for name in KERNEL_NAME.findall(text)
                  if re.search(options.only, f"{Path(file.path).name}: {name}")]
    return found
