"""Tuning on NumPy arrays: they become a launch file for `clopt tune`.

The command does the work, since a candidate may crash or hang the driver, and must not take the
interpreter along.
"""

from __future__ import annotations

import json
import math
import shlex
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._native import PROGRAM, decode, encode
from .result import Error, Result, optimize, option_string

SOURCE = "source.cl"


@dataclass(frozen=True)
class Tuning:
    """The winner. Where nothing was clearly faster, that is the original."""

    result: Result
    script: str  # as `clopt --script` takes it
    options: str  # the same, as `optimize` and `clopt.pyopencl.Program` take it
    device: str
    original_ms: float
    median_ms: float
    speedup: float

    @property
    def text(self) -> str:
        return self.result.text

    def _repr_html_(self) -> str:
        return self.result._repr_html_()


def _run(folder: Path, *words: object) -> Any:
    """Runs the command in the caller's folder, from which paths lead, and reads its JSON."""
    done = subprocess.run([PROGRAM, *map(str, words)], stdin=subprocess.DEVNULL,
                          capture_output=True, check=False)
    if done.returncode:
        raise Error(decode(done.stderr).replace(f"{folder}/", "").rstrip("\n"))
    return json.loads(done.stdout)


def _number(value: Any) -> Any:
    """JSON has no NaN and no infinity, so launch files spell them out."""
    if isinstance(value, (list, tuple)):
        return [_number(lane) for lane in value]
    value = value.item() if hasattr(value, "item") else value
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    return int(value)


def _describe(value: Any, data: Path) -> dict[str, Any]:
    """A launch file's keys for one argument. An array is saved as `data`, with an extension."""
    import numpy

    if value is None:
        return {"value": None}
    if isinstance(value, numpy.ndarray) and value.ndim > 0:
        # A kernel sees the memory as it lies, in whichever order that is.
        flat = value.ravel(order="K")
        path = data.with_suffix(".bin" if flat.dtype.fields else ".npy")
        if flat.dtype.fields:
            flat.tofile(path)
        else:
            numpy.save(path, flat, allow_pickle=False)
        return {"file": path.name}
    if isinstance(value, (numpy.ndarray, numpy.generic)) and value.dtype.kind in "Vc":
        return {"bytes": value.tobytes().hex()}
    if type(value).__name__ == "LocalMemory":  # pyopencl's, which need not be installed
        return {"local_bytes": value.size}
    if not isinstance(value, (int, float, list, tuple, numpy.ndarray, numpy.generic)):
        raise TypeError(f"give NumPy arrays, numbers, LocalMemory or None, not {type(value)}")
    return {"value": _number(value)}


def _arguments(names: Sequence[str], values: Sequence[Any], folder: Path) -> list[dict[str, Any]]:
    arguments, first_names = [], dict[int, str]()
    for index, (name, value) in enumerate(zip(names, values)):
        if id(value) in first_names:
            keys = {"alias": first_names[id(value)]}
        else:
            keys = _describe(value, folder / str(index))
        if "file" in keys:
            first_names[id(value)] = name
        arguments.append({"name": name, **keys})
    return arguments


def _script_as_options(script: str) -> str:
    lines = [line for line in script.splitlines() if line and not line.startswith("#")]
    return " ".join(line if line.startswith("-") else f"-p {shlex.quote(line)}" for line in lines)


def tune(source: str | bytes, global_size: Sequence[int], local_size: Sequence[int] | None,
         *args: Any, kernel: str | None = None, options: str | Sequence[str] = "",
         clopt_options: str | Sequence[str] = "--relaunch", device: str | None = None,
         budget: float = 60, tolerance: float = 0) -> Tuning:
    """Searches `budget` seconds for the fastest rewrite that gives the same results on `args`.

    Those are the kernel's arguments, with an array for each buffer; they are left unchanged.
    `kernel` may be left out if the source has only one. `options` are those of clBuildProgram,
    and `clopt_options` those of `clopt tune`.
    """
    with tempfile.TemporaryDirectory(prefix="clopt-") as name:
        folder = Path(name)
        (folder / SOURCE).write_bytes(encode(source))
        building = ["--options", option_string(options)]
        building += ["-I."] if b"include" in encode(source) else []
        starter = _run(folder, "launch", folder / SOURCE, *building,
                       *(["--kernel", kernel] if kernel else []))
        names = [argument["name"] for argument in starter["args"]]
        if len(names) != len(args):
            raise Error(f"'{starter['kernel']}' takes {len(names)} arguments, not {len(args)}")
        launch = {"source": SOURCE, "kernel": starter["kernel"], "tolerance": tolerance,
                  "global": _number(list(global_size)),
                  "local": None if local_size is None else _number(list(local_size)),
                  "args": _arguments(names, args, folder)}
        (folder / "launch.json").write_text(json.dumps(launch, indent=2))
        report = _run(folder, "tune", folder / "launch.json", *building, "--json",
                      *shlex.split(option_string(clopt_options)), "--budget", budget,
                      *(["--device", device] if device else []),
                      "--emit-script", folder / "script")
        script = decode((folder / "script").read_bytes())
    [times] = report["kernels"]
    winning = _script_as_options(script)
    return Tuning(optimize(source, winning), script, winning, report["device"],
                  times["original_ms"], times["median_ms"], times["speedup"])
