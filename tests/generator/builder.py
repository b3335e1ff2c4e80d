"""The state of a kernel that is being generated: its random choices and what is in scope.

Every statement and subexpression is a *part* with a random stream of its own. Pruning a part leaves
all others as they were and the kernel valid, so a failure is reduced by pruning, never by editing.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from values import Expr, any_of, number

T = TypeVar("T")
Lines = list[str]

# A signed variable is assigned at most ASSIGNED, or changed by less than 1000 at a time. No
# work-item runs enough statements to take it from there past HELD.
ASSIGNED, HELD = 1 << 16, 1 << 28


def held(text: str, type_: str) -> Expr:
    """A variable or a cell that statements may change."""
    return Expr(text, type_, -HELD, HELD) if type_ in ("int", "long") else any_of(text, type_)


@dataclass
class Variable:
    value: Expr
    key: int  # stays the same when other parts are pruned, as its name may not
    is_writable: bool = False
    is_constant: bool = False  # known at compile time
    is_counter: bool = False
    may_be_shadowed: bool = False


@dataclass
class Array:
    """Cells that this work-item may read, and perhaps write, with no race."""

    cell: Callable[[Expr], Expr]  # from an index below `length`
    length: int
    key: int
    is_writable: bool = False
    is_global: bool = False
    name: str = ""  # of the buffer or the private array, where a pointer may be taken from it
    is_whole: bool = False  # all of an input, and not only the work-item's share

    @property
    def type(self) -> str:
        return self.cell(number(0)).type


@dataclass
class Helper:
    name: str
    parameters: list[str]  # their types; a signed argument must be within ASSIGNED
    result: str
    key: int
    output: str | None = None  # what a last parameter points to, such as "__global int"


@dataclass
class Scope:
    variables: list[Variable] = field(default_factory=list)
    arrays: list[Array] = field(default_factory=list)
    depth: int = 0  # of blocks
    trips: int = 1  # how often this code runs at most
    jumps: tuple[str, ...] = ()  # the statements that may leave it
    own_names: set[str] = field(default_factory=set)  # declared in this very block


class Builder:
    def __init__(self, seed: int, pruned: frozenset[int], tag: str) -> None:
        self.random = Random(seed)
        self.pruned = pruned
        self.parts: list[int] = []  # outer ones first
        self.tag = tag  # ends each name at file scope, so that many kernels can share a program
        self.scope = Scope()
        self.helpers: list[Helper] = []
        self.macros: set[str] = set()  # the function-like ones that were used
        self.definitions: dict[str, Lines] = {}  # of the helpers that statements asked for
        self.quirks: set[str] = set()  # what the kernel does that OpenCL does not quite define
        self.focus = ""
        self.result: str | None = None  # the type that the helper at hand returns
        self.names = 0

    def part(self, make: Callable[[], T], fallback: Callable[[], T]) -> T:
        key = self.random.getrandbits(40)
        outer, self.random = self.random, Random(key)
        if key not in self.pruned:
            self.parts.append(key)
        result = fallback() if key in self.pruned else make()
        self.random = outer
        return result

    @contextmanager
    def own_stream(self) -> Iterator[None]:
        """The choices after it do not depend on how many are made within."""
        outer, self.random = self.random, Random(self.key())
        yield
        self.random = outer

    def file_scope(self) -> Lines:
        return [line for lines in self.definitions.values() for line in lines]

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def between(self, low: int, high: int) -> int:
        return low + int(self.random.random() * (high - low + 1))

    def one_of(self, *options: T) -> T:
        return options[self.between(0, len(options) - 1)]

    def weighted(self, weights: dict[T, float]) -> T:
        return self.random.choices(list(weights), list(weights.values()))[0]

    def key(self) -> int:
        return self.random.getrandbits(40)

    def pick(self, candidates: Sequence[Keyed]) -> Keyed | None:
        """Chooses so that taking other candidates away does not change the choice."""
        salt = self.key()
        return max(candidates, key=lambda each: hash((salt, each.key)), default=None)

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def named(self, name: str) -> Expr | None:
        return next((each.value for each in self.scope.variables if each.value.text == name), None)

    def declare(self, value: Expr, **properties: bool) -> Expr:
        self.scope.variables.append(Variable(value, self.key(), **properties))
        self.scope.own_names.add(value.text)
        return value

    @contextmanager
    def nested(self, trips: int = 1, jumps: tuple[str, ...] | None = None) -> Iterator[None]:
        outer = self.scope
        self.scope = Scope(list(outer.variables), list(outer.arrays), outer.depth + 1,
                           outer.trips * max(trips, 1), outer.jumps if jumps is None else jumps)
        yield
        self.scope = outer


Keyed = TypeVar("Keyed", Variable, Array, Helper)


def indented(lines: Lines) -> Lines:
    return [line if line.startswith("#") else "    " + line for line in lines]


def braced(head: str, lines: Lines, tail: str = "}") -> Lines:
    return [f"{head} {{".lstrip(), *indented(lines), tail]
