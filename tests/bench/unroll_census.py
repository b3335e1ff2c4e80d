#!/usr/bin/env python3
"""Counts the short constant loops of the darktable and ufo kernels, and how many `unroll` takes.

The loops are found in clang's syntax tree, with nothing of clopt's: every `for` outside the headers
whose start, bound and step are constant and that makes at most 32 trips, whatever its body holds.
One counts as taken if clopt's report says that the loop at that place was fully unrolled.
"""

from __future__ import annotations

import argparse
import json
import operator
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable
from collections.abc import Iterator

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "corpus"))
import corpus  # noqa: E402

Node = dict[str, Any]
Place = tuple[int, int]
Values = dict[str, float]  # by the id of a declaration

PACKAGES = ("darktable", "ufo-filters-data")
MOST_TRIPS = 32
WANTED_SHARE = 0.95

OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul,
    "/": lambda a, b: int(a / b) if isinstance(a + b, int) else a / b,
    "%": lambda a, b: a - int(a / b) * b,
    "<<": operator.lshift, ">>": operator.rshift, "&": operator.and_, "|": operator.or_,
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "!=": operator.ne,
}


class NotConstant(Exception):
    """An expression has no value before the kernel runs."""


def walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node.get("inner", []):
        yield from walk(child)


def complete_locations(value: Any, last: Node) -> None:
    """clang leaves out the file and line of a location when they are those of the one before."""
    if isinstance(value, dict) and "offset" in value:
        for key in ("file", "line"):
            last[key] = value.setdefault(key, last.get(key))
    elif isinstance(value, (dict, list)):
        for child in value.values() if isinstance(value, dict) else value:
            complete_locations(child, last)


def evaluate(node: Node, values: Values) -> float:
    kind, inner = node.get("kind"), node.get("inner", [])
    if kind == "IntegerLiteral":
        return int(node["value"])
    if kind == "FloatingLiteral":
        return float(node["value"])
    if kind in ("ParenExpr", "ConstantExpr", "ImplicitCastExpr", "CStyleCastExpr"):
        value = evaluate(inner[0], values)
        return int(value) if node.get("castKind") == "FloatingToIntegral" else value
    if kind == "DeclRefExpr" and node["referencedDecl"]["id"] in values:
        return values[node["referencedDecl"]["id"]]
    if kind == "UnaryOperator" and node["opcode"] in ("-", "+"):
        return OPERATORS[node["opcode"]](0, evaluate(inner[0], values))
    if kind == "BinaryOperator" and node["opcode"] in OPERATORS:
        return OPERATORS[node["opcode"]](evaluate(inner[0], values), evaluate(inner[1], values))
    raise NotConstant


def execute(node: Node, values: Values) -> None:
    """Runs a clause of a loop's head. A variable that gets no constant value is forgotten."""
    kind, inner, opcode = node.get("kind"), node.get("inner", []), node.get("opcode", "")
    if kind in ("DeclStmt", "ParenExpr") or opcode == ",":
        for child in inner:
            execute(child, values)
        return
    target = node if kind == "VarDecl" else inner[0].get("referencedDecl") if inner else None
    if not target or not inner:
        return
    try:
        if kind == "VarDecl" or opcode == "=":
            values[target["id"]] = evaluate(inner[-1], values)
        elif opcode in ("++", "--"):
            values[target["id"]] = OPERATORS[opcode[0]](evaluate(inner[0], values), 1)
        elif kind == "CompoundAssignOperator" and opcode[:-1] in OPERATORS:
            operands = [evaluate(operand, values) for operand in inner]
            values[target["id"]] = OPERATORS[opcode[:-1]](*operands)
    except NotConstant:
        values.pop(target["id"], None)


def constants_of(unit: Node) -> Values:
    values: Values = {}
    for node in walk(unit):
        qualifiers = node.get("type", {}).get("qualType", "").split()
        if node.get("kind") == "VarDecl" and "init" in node and {"const",
                                                                 "__constant"} & {*qualifiers}:
            execute(node, values)
        elif node.get("kind") == "EnumDecl":
            value: float = -1
            for member in node.get("inner", []):
                given = member.get("inner")
                value = int(given[0].get("value", 0)) if given else value + 1
                values[member["id"]] = value
    return values


def is_short_and_constant(loop: Node, constants: Values) -> bool:
    start, _, test, step, _ = loop["inner"]
    values = dict(constants)
    execute(start, values)
    try:
        for _ in range(MOST_TRIPS + 1):
            if not evaluate(test, values):
                return True
            execute(step, values)
    except NotConstant:
        pass
    return False


def census(kernel: corpus.Kernel, clang: str) -> list[Place]:
    command = [clang, "-x", "cl", "-fsyntax-only", "-w", "-Xclang", "-ast-dump=json"]
    dump = subprocess.run([*command, *kernel.options, kernel.path], cwd=kernel.root,
                          capture_output=True, check=True)
    unit = json.loads(dump.stdout)
    complete_locations(unit, {})
    constants = constants_of(unit)
    places = []
    for node in walk(unit):
        if node.get("kind") == "ForStmt" and is_short_and_constant(node, constants):
            begin = node["range"]["begin"]
            begin = begin.get("expansionLoc", begin)
            if begin["file"] == kernel.path:
                places.append((begin["line"], begin["col"]))
    return places


def remarks_by_line(kernel: corpus.Kernel, clopt: Path, pipeline: str) -> dict[int, list[Node]]:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.json"
        subprocess.run([clopt, "-q", "-p", pipeline, "--report", report, *kernel.options,
                        kernel.path],
                       cwd=kernel.root, capture_output=True, check=True)
        remarks: dict[int, list[Node]] = {}
        for remark in json.loads(report.read_text())["remarks"]:
            if remark["pass"] == "unroll" and remark["file"] == kernel.path:
                remarks.setdefault(remark["line"], []).append(remark)
        return remarks


def count_taken(kernel: corpus.Kernel, places: list[Place], remarks: dict[int, list[Node]]) -> int:
    """Prints the loops that were left, with clopt's reasons."""
    taken = 0
    for line, column in places:
        own = [remark for remark in remarks.get(line, []) if remark["column"] == column]
        if own and all(remark["message"].endswith("fully unrolled") for remark in own):
            taken += 1
        else:
            reasons = "; ".join(remark["message"] for remark in own) or "no remark"
            print(f"{kernel.path}:{line}:{column}: {reasons}")
    return taken


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clopt", type=Path, default=corpus.ROOT / "build" / "clopt")
    parser.add_argument("--clang", default="clang")
    parser.add_argument("--folder", type=Path, default=corpus.ROOT / "build" / "corpus",
                        help="where the packages are, or will be, unpacked")
    parser.add_argument("--pipeline", default="unroll")
    arguments = parser.parse_args()
    found = taken = 0
    try:
        kernels = [kernel for name in PACKAGES for kernel in corpus.kernels(name, arguments.folder)]
    except corpus.Unavailable as error:
        sys.exit(str(error))
    for kernel in kernels:
        places = census(kernel, arguments.clang)
        found += len(places)
        taken += count_taken(kernel, places,
                             remarks_by_line(kernel, arguments.clopt.resolve(), arguments.pipeline))
    print(f"{taken} of {found} loops unrolled ({taken / found:.1%}) in {len(kernels)} files")
    return 0 if taken >= WANTED_SHARE * found else 1


if __name__ == "__main__":
    sys.exit(main())
