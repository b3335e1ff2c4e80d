"""The real kernels of three Debian packages, fetched into the build folder and never committed."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("darktable", "ufo-filters-data", "hashcat-data")


class Unavailable(Exception):
    """A package cannot be had on this machine."""


class Kernel(NamedTuple):
    package: str
    root: Path  # of the unpacked package; `path` and the options are relative to it
    path: str
    options: list[str]


def run_tool(*command: str, folder: Path) -> None:
    try:
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    except FileNotFoundError as error:
        raise Unavailable(
            f"{command[0]} is not installed; the corpus needs Debian's tools") from error
    if result.returncode != 0:
        raise Unavailable(f"`{' '.join(command)}` failed (after `apt-get update` it may work):\n" +
                          result.stderr)


def fetch(package: str, folder: Path) -> Path:
    """Unpacks the package into `folder`, unless it is there, and returns its root."""
    root = folder / package
    if root.is_dir():
        return root
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as name:
        scratch = Path(name)
        run_tool("apt-get", "download", package, folder=scratch)
        run_tool("dpkg", "-x", next(scratch.glob("*.deb")).name, "root", folder=scratch)
        shutil.move(scratch / "root", root)
    return root


def kernels(package: str, folder: Path) -> list[Kernel]:
    """The package's listed files. Another version of it may lack some."""
    root = fetch(package, folder.resolve())
    lines = (ROOT / "testdata" / "corpus" / f"{package}.tsv").read_text().splitlines()
    rows = (line.partition("\t") for line in lines)
    return [Kernel(package, root, path, options.split()) for path, _, options in rows]
