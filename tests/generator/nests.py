"""Loop nests over tables: the kernels that `swap`, `spread`, `tile` and `reduce` look for.

Every id and counter is below its bound, an argument of at most MAX_X. So a cell is the work-item's
own if its row is as long as the bound of its column, or as `pitch`.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from builder import ASSIGNED, Builder, Lines, braced, indented
from case import INPUT_LENGTH, MAX_PITCH, MAX_X, Buffer, Kernel, Launch, signature
from expressions import condition
from values import SIZES, Expr, any_of, binary, cast, exactly, fit, number

BINS = 256


@dataclass(frozen=True)
class Axis:
    text: str
    bound: str


@dataclass
class Nest:
    ids: list[Axis]
    main: str  # the type of `a` and `out`
    other: str  # of `b`
    guard: str
    is_shifted: bool  # the ids start past 0, so that nobody writes the first row or column
    may_alias: bool
    base: int  # of the cells of `out` that are written
    own: str = ""  # the index of the cell that the code at hand may write


# ---- Cells and values ----

def flat(g: Builder, row: Axis, column: Axis, pitch: str) -> str:
    return g.weighted({f"{row.text} * {pitch} + {column.text}": 8,
                       f"{column.text} + {pitch} * {row.text}": 2,
                       f"mad24((int){row.text}, (int){pitch}, (int){column.text})": 1})


def own_index(g: Builder, nest: Nest, axes: list[Axis]) -> str:
    start = f"{nest.base} + " * bool(nest.base)
    if len(axes) == 1:
        return start + axes[0].text
    row, column = g.one_of(axes, axes[::-1])
    pitch = g.one_of(column.bound, column.bound, "pitch")
    return start + flat(g, row, column, pitch)


def loaded(text: str, type_: str) -> Expr:
    return Expr(text, type_, -ASSIGNED, ASSIGNED) if type_ == "int" else any_of(text, type_)


def load(g: Builder, nest: Nest, axes: list[Axis]) -> Expr:
    """Mostly a table's cell by the innermost counter and an id."""
    if nest.own and g.chance(0.3 if nest.may_alias else 0.03):
        return any_of(f"a[{nest.own}]", nest.main)
    if nest.is_shifted and g.chance(0.4):
        on_border = nest.own.replace(g.one_of(*nest.ids).text, "0")
        return any_of(f"out[{on_border}]", nest.main)
    name = "b" if nest.may_alias and not nest.base else g.one_of("a", "b")
    type_ = nest.main if name == "a" else nest.other
    column = axes[-1] if g.chance(0.75) else g.one_of(*axes)
    row = g.one_of(*[each for each in axes if each != column] * 3, column)
    if row == column:
        at = column.text + g.one_of("", "", "", " * 2", " + 1")
    else:
        row, column = g.one_of((row, column), (column, row))
        at = flat(g, row, column, g.weighted({column.bound: 6, "pitch": 3, "64": 1,
                                              "get_global_size(0)": 0.7}))
    if g.chance(0.07):
        address = f"(__global const uchar *){name} + ({at}) * {SIZES[type_]}"
        return replace(loaded(f"*(__global const {type_} *)({address})", type_), precedence=14)
    if g.chance(0.07):
        helper = f"read_{name}{g.tag}"
        g.definitions[helper] = [
            f"{type_} {helper}(__global const {type_} *p, int at) {{ return p[at]; }}"]
        return loaded(f"{helper}({name}, {at})", type_)
    return loaded(f"{name}[{at}]", type_)


def term(g: Builder, nest: Nest, read: Callable[[], Expr]) -> Expr:
    value = read()
    for _ in range(g.one_of(0, 1, 1, 1, 2)):
        scalar = g.one_of(*(each.value for each in g.scope.variables
                            if nest.main == "float" or each.value.is_integer))
        operand = g.part(lambda: read() if g.chance(0.85) else scalar,  # noqa: B023
                         lambda: number(1))
        value = binary(g.one_of("*", "*", "*", "+", "-"), value, operand)
    return value


# ---- Loops ----

def counted(g: Builder, axes: list[Axis], stem: str) -> tuple[str, Axis]:
    """A loop's head, and its counter."""
    name, type_, outer = g.name(stem), g.one_of(*["int"] * 7, "uint"), g.one_of(*axes)
    bound = g.weighted({"m": 8, "n": 3, "16": 0.7, "33": 0.5})
    clauses, bound = g.weighted({
        (f"{type_} {name} = 0; {name} < {bound}; {name}++", bound): 12,
        (f"int {name} = 1; {name} <= {bound} - 1; ++{name}", bound): 1,
        (f"int {name} = 0; {name} < {bound}; {name} += {g.one_of(2, 3)}", bound): 1,
        (f"int {name} = {bound} - 1; {name} >= 0; {name}--", bound): 1,
        (f"int {name} = {outer.text}; {name} < {outer.bound}; {name}++", outer.bound): 2,
        (f"int {name} = 0; {name} <= (int){outer.text}; {name}++", outer.bound): 1})
    g.declare(Expr(name, "uint" if clauses.startswith("uint") else "int", 0, MAX_X))
    return f"for ({clauses})", Axis(name, bound)


def combine(g: Builder, target: str, type_: str, value: Expr) -> str:
    if type_ == "float":
        return g.weighted({f"{target} += {value.text};": 10, f"{target} -= {value.text};": 1,
                           f"{target} = {target} + {value.at(13)};": 1,
                           f"{target} = alpha * {target} + {value.at(13)};": 1})
    value = exactly(fit(value, -999, 999) if type_ == "int" else value, type_)
    forms = {f"{target} += {value.text};": 8, f"{target} -= {value.text};": 1,
             f"{target} ^= {value.text};": 0 if type_ == "int" else 1,
             f"{target} = {g.one_of('min', 'max')}({target}, {value.text});": 2}
    if type_ == "uint":
        forms |= {f"{target} {g.one_of('|', '&', '*')}= {value.text};": 1,
                  f"{target} = {target} * 31 + {value.at(13)};": 1}
    return g.weighted(forms)


def under_test(g: Builder, statement: str) -> Lines:
    """Now and then a trip is skipped, or is the last."""
    def make() -> Lines:
        test = f"if ({condition(g, 0).text})"
        return g.weighted({(statement,): 20, (test, "    " + statement): 2,
                           (test, "    continue;", statement): 0.5,
                           (statement, test, "    break;"): 0.5})

    return list(g.part(make, lambda: [statement]))


def fold_trips(g: Builder, nest: Nest, axes: list[Axis], target: str, type_: str) -> Lines:
    with g.nested():
        head, counter = counted(g, axes, "j")
        value = term(g, nest, lambda: load(g, nest, [*axes, counter]))
        lines = []
        if g.chance(0.25):
            name = g.name("d")
            lines = [f"const {value.type} {name} = {value.text};"]
            value = g.declare(replace(value, text=name, precedence=15))
            value = binary("*", value, value)
        return braced(head, lines + under_test(g, combine(g, target, type_, value)))


def fold_window(g: Builder, nest: Nest, axes: list[Axis], target: str, type_: str) -> Lines:
    """The cells around the work-item's own, of which those past the border are clamped or left."""
    radius, border = g.one_of("1", "2", "(m & 3)"), g.one_of("clamp", "clamp", "test", "none")
    steps = [g.name("d") for _ in axes]
    near, tests = [], []
    for axis, step in zip(axes, steps):
        moved = f"(int){axis.text} + {step}"
        near.append(Axis({"clamp": f"clamp({moved}, 0, {axis.bound} - 1)", "test": f"({moved})",
                          "none": f"({moved} + 3)"}[border], axis.bound))
        tests.append(f"{moved} >= 0 && {moved} < {axis.bound}")
    name = "b" if nest.may_alias and not nest.base else "a"
    at = flat(g, near[-1], near[0], g.one_of(near[0].bound, "pitch")) if near[1:] else near[0].text
    value = loaded(f"{name}[{at}]", nest.main if name == "a" else nest.other)
    if g.chance(0.6):
        value = binary("*", value, loaded(f"b[{steps[0]} + 7 * {steps[-1]} + 24]", nest.other))
    lines = [combine(g, target, type_, value)]
    if border == "test":
        lines = [f"if ({' && '.join(tests)})", *indented(lines)]
    for step in steps:
        lines = [f"for (int {step} = -{radius}; {step} <= {radius}; {step}++)", *indented(lines)]
    return lines


def sum_type(nest: Nest) -> str:
    return nest.main if nest.main in ("float", "int") else "uint"


def compute_cell(g: Builder, nest: Nest, axes: list[Axis]) -> Lines:
    """Gives the own cell a value, with no loop, one loop or two."""
    cell, type_, name = f"out[{nest.own}]", sum_type(nest), g.name("sum")
    loops = g.one_of(0, 0, 1, 1, 1, 1, 1, 2) if g.focus != "reduce" else 1
    if not loops:
        operator = g.one_of("=", "=", "=" if type_ == "int" else "-=")
        return [f"{cell} {operator} {term(g, nest, lambda: load(g, nest, axes)).text};"]
    is_in_memory = nest.main in ("float", "uint") and g.chance(0.25)
    target = cell if is_in_memory else name
    lines = [f"{type_} {name} = {g.one_of(0, 0, 1)};"] * (not is_in_memory)
    for _ in range(loops):
        fold = fold_window if g.chance(0.2) else fold_trips
        lines += g.part(lambda: fold(g, nest, axes, target, type_), list)  # noqa: B023
    result = g.one_of(name, name, f"{name} / 3", f"{name} + k")
    return lines + [f"{cell} = {result};"] * (not is_in_memory)


# ---- Kinds of kernel ----

def one_cell(g: Builder, nest: Nest) -> Lines:
    nest.own = own_index(g, nest, nest.ids)
    return compute_cell(g, nest, nest.ids)


def one_row(g: Builder, nest: Nest) -> Lines:
    """The work-item fills a row or a column. Some trips depend on the one before."""
    type_, state = sum_type(nest), g.name("state")
    with g.nested():
        head, counter = counted(g, nest.ids, "c")
        axes = [*nest.ids, counter]
        nest.own = own_index(g, nest, axes)
        if g.chance(0.15 if g.focus == "spread" else 0.5):
            value = term(g, nest, lambda: load(g, nest, axes))
            return [f"{type_} {state} = 0;",
                    *braced(head, [combine(g, state, type_, value), f"out[{nest.own}] = {state};"])]
        lines = compute_cell(g, nest, axes)
        if g.chance(0.1):
            lines.append(f"reals[{nest.ids[0].text}] += out[{nest.own}];")
        return braced(head, lines)


def lone_item(g: Builder, nest: Nest) -> Lines:
    """One work-item does it all."""
    type_, name, counter = sum_type(nest), g.name("sum"), g.name("j")
    test = " && ".join(f"{g.one_of(axis.text, f'get_global_id({dimension})')} == 0"
                       for dimension, axis in enumerate(nest.ids))
    with g.nested():
        g.declare(Expr(counter, "int", 0, MAX_X * MAX_X))
        value = term(g, nest, lambda: loaded(f"b[{counter}]", nest.other))
        trips = under_test(g, combine(g, name, type_, value))
    head = f"for (int {counter} = 0; {counter} < {g.one_of('n', 'n * m')}; {counter}++)"
    return braced(f"if ({test})", [f"{type_} {name} = {g.one_of(0, 0, 5)};", *braced(head, trips),
                                   f"out[{nest.base}] = {name};"])


def tally(g: Builder, nest: Nest) -> Lines:
    """Atomics of one kind, whose order cannot show."""
    kind = g.one_of("inc", "inc", "add", "add", "sub", "dec", "min", "max", "or", "and", "xor")
    type_, bins = g.one_of("uint", "uint", "int"), g.one_of(1, 8, 64, BINS)
    cells = "ints" if type_ == "uint" else "((__global int *)ints)"

    def atomic(axes: list[Axis]) -> str:
        at = fit(cast(load(g, nest, axes), "uint"), 0, bins - 1).text if bins > 1 else "0"
        amount = cast(term(g, nest, lambda: load(g, nest, axes)), type_)
        return f"atomic_{kind}(&{cells}[{at}]{f', {amount.text}' * (kind not in ('inc', 'dec'))});"

    lines = [atomic(nest.ids)]
    if g.chance(0.25):
        lines = [f"if ({condition(g, 0).text})", *indented(lines)]
    if g.chance(0.3):
        with g.nested():
            head, counter = counted(g, nest.ids, "j")
            lines += braced(head, under_test(g, atomic([*nest.ids, counter])))
    if g.chance(0.25):  # the same buffer, past the bins
        own = own_index(g, nest, nest.ids)
        lines.append(g.one_of(f"out[{own}] = ints[{BINS} + {own}] & 127;",
                              f"out[{own}] = atomic_inc(&ints[{BINS} + {own}]) & 127;"))
    return lines


# ---- The whole ----

def choose_launch(g: Builder, nest: Nest, local: tuple[int, ...], number_: int) -> Launch:
    """The first launch is plain. Later ones have odd sizes, offsets, other groups and NULL."""
    rank = len(local)
    size = tuple(max(each, g.one_of(32, 64)) for each in local)
    group: tuple[int, ...] | None = local
    if number_ == 2:
        size = tuple(g.one_of(1, 15, 33, 45, 63) for _ in local)
        group = g.one_of(None, tuple(3 if each % 3 == 0 else 1 for each in size))
    elif number_ == 3:
        group = g.one_of(None, (8, 4)[:rank], (32, 1)[:rank], local[::-1],
                         *[(1, 4), (1, 32)] * (rank > 1))
        size = tuple(max(each, 64 if max(local) > 32 else 32) for each in size)
    offset = tuple(g.between(0, 7) * (number_ > 0 and g.chance(0.3)) for _ in local)
    ends = [whole + start for whole, start in zip(size, offset)]
    n, h = ends[0], ends[-1]
    if nest.guard == "none" and nest.ids[-1].bound == "n":
        n = max(ends)
    elif nest.guard != "none" and number_ > 0:
        n, h = (g.one_of(end, end - 1, g.between(0, MAX_X)) for end in (n, h))
    m = 64 if number_ == 0 else g.one_of(g.between(0, 9), g.between(10, MAX_X))
    return Launch(size, group, offset, (n, h, m, g.between(-5, 5), g.between(MAX_X + 1, MAX_PITCH)),
                  g.one_of(0.5, 0.37, -0.75), number_ == 1 and g.chance(0.3),
                  nest.may_alias and number_ != 1, g.key())


def enlarged(launch: Launch) -> Launch:
    """A launch that is too long to run here, but worth more to a preset."""
    n, h, m, k, pitch = launch.integers
    return replace(launch, size=tuple(each + 2048 for each in launch.size),
                   integers=(n + 2048, h + 2048, m + 2048, k, pitch + 2048))


def identity(g: Builder, nest: Nest) -> Lines:
    type_ = g.weighted({"int": 8, "uint": 1, "size_t": 1})
    shift = g.one_of(" + 1", " + k + 6") * nest.is_shifted
    for axis in nest.ids:
        g.declare(Expr(axis.text, "ulong" if type_ == "size_t" else type_, 0, MAX_X))
    return [f"{g.one_of('const ', '')}{type_} {axis.text} = get_global_id({dimension}){shift};"
            for dimension, axis in enumerate(nest.ids)]


def guarded(nest: Nest, lines: Lines) -> Lines:
    if nest.guard == "if":
        return braced(f"if ({' && '.join(f'{id_.text} < {id_.bound}' for id_ in nest.ids)})", lines)
    test = " || ".join(f"{id_.text} >= {id_.bound}" for id_ in nest.ids)
    return [f"if ({test})", "    return;"] * (nest.guard == "return") + lines


def nest_kernel(g: Builder) -> Kernel:
    kind = g.weighted({one_cell: 1 if g.focus in ("spread", "reduce") else 10,
                       one_row: 16 if g.focus == "spread" else 3,
                       lone_item: 8 if g.focus == "reduce" else 0.7,
                       tally: 10 if g.focus == "reduce" else 1})
    rank = 1 if kind is one_row or g.chance(0.3 if kind is one_cell else 0.75) else 2
    main = g.weighted({"float": 1 if g.focus == "reduce" else 8, "uint": 2, "int": 1, "uchar": 0.7})
    other = g.one_of(main, main, main, "uchar", "int")
    guard, may_alias = g.one_of("none", "if", "if", "return"), g.chance(0.25)
    nest = Nest([Axis("x", "n"), Axis("y", g.one_of("h", "n"))][:rank], main, other, guard,
                guard != "none" and kind is one_cell and g.chance(0.15), may_alias,
                INPUT_LENGTH * (may_alias and g.chance(0.5)))
    local = g.one_of((32,), (64,), (16,)) if rank == 1 else g.one_of((16, 16), (32, 8), (8, 8))
    launches = [choose_launch(g, nest, local, each) for each in range(4)]
    hint = enlarged(launches[0]) if g.chance(0.7) else launches[0]
    buffers = [Buffer(main, 2 * INPUT_LENGTH), Buffer(other, INPUT_LENGTH),
               Buffer(main, 2 * INPUT_LENGTH), Buffer("float", MAX_PITCH),
               Buffer("uint", BINS + 2 * INPUT_LENGTH)]
    head = signature(f"k{g.tag}", buffers, not may_alias and g.chance(0.3))
    for name, low, high in ("n", 0, MAX_X), ("m", 0, MAX_X), ("k", -5, 5):
        g.declare(Expr(name, "int", low, high))
    g.declare(Expr("alpha", "float"))
    lines = identity(g, nest) + guarded(nest, kind(g, nest))
    source = "\n".join([*g.file_scope(), *head, *braced("", lines), ""])
    return Kernel(source, buffers, launches, hint, [])
