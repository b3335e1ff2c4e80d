"""From a seed to a whole case: a kernel, a pipeline that aims at it, and launches.

Every kernel takes the same kinds of arguments, so that one program can hold many:

    a, b          inputs; `a` may be the same buffer as `out`
    out           a cell, a row or a column of it belongs to each work-item
    reals, ints   receive the final values of the variables; ints[0..7] are for atomics
    n, h          bounds of the ids      m      a trip count      k      a small signed number
    pitch         the length of a row    alpha  any float
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from builder import Array, Builder, Helper, Lines, Scope, braced, held
from expressions import MACROS, cell, scalar_type, update, value_for
from groups import Group, cooperation
from statements import AIMED, block
from values import Expr, any_of

PASSES = ("fold", "unroll", "minmax", "widen", "pad", "coarsen", "pack", "specialize", "inline",
          "promote", "privatize", "scalarize", "mad", "wgsize", "serialize", "stage", "batch",
          "interior")
# Merging has the most that can go wrong, and the next five are the hardest to reach.
FOCUS_WEIGHTS = {**dict.fromkeys(PASSES, 1), "widen": 2.5, "coarsen": 2, "pad": 3, "stage": 3,
                 "mad": 2.2, "privatize": 2, "inline": 2, "interior": 1.5, "batch": 1.3,
                 "wgsize": 0.5, "O1": 0.5, "O2": 1}
NEED_RELAUNCH = ("wgsize", "serialize", "stage", "batch")
TARGETS = ("gpu", "nvidia", "amd", "intel", "mali", "cpu", "dsp")
MAX_X, MAX_PITCH, MAX_M, OBSERVED, INPUT_LENGTH = 71, 80, 12, 6, 8192


@dataclass(frozen=True)
class Buffer:
    type: str
    count: int
    is_small: bool = True  # its integers are within ASSIGNED


@dataclass(frozen=True)
class Launch:
    size: tuple[int, ...]
    local: tuple[int, ...]
    offset: tuple[int, ...]
    integers: tuple[int, ...]  # n, h, m, k, pitch
    alpha: float
    is_edge: bool  # half of the inputs are NaN, infinities, -0 or limits
    is_aliased: bool
    seed: int


@dataclass
class Case:
    seed: int
    pruned: frozenset[int]
    parts: list[int]
    name: str
    source: str
    defines: list[str]
    flags: list[str]
    buffers: list[Buffer]
    scratch: tuple[str, int] | None
    launches: list[Launch]


@dataclass
class Shape:
    """How the kernel finds its work."""

    local: tuple[int, ...]
    group: Group | None
    guard: str
    pitch_is_size: bool
    may_alias: bool
    is_restrict: bool

    @property
    def max_y(self) -> int:
        return 0 if len(self.local) == 1 else 2 * self.local[1] + 1

    @property
    def max_z(self) -> int:
        return 0 if len(self.local) < 3 else 2 * self.local[2]

    @property
    def items(self) -> int:
        """More than any work-item's index."""
        return (self.max_z + 1) * (self.max_y + 1) * MAX_PITCH


def choose_shape(g: Builder) -> Shape:
    cooperates = g.chance({
        "pad": 1, "privatize": 1, "serialize": 0.6, "coarsen": 0.25, "widen": 0.1, "wgsize": 0.3,
        "stage": 0, "batch": 0
    }.get(g.focus, 0.04))
    local = g.one_of((32,), (16,), (32,), (8, 4), (16, 4), (16, 8) if cooperates else (8, 2))
    guard = "none" if cooperates else g.weighted({"none": 4, "return": 3, "if": 3, "stride": 0.4})
    if guard == "stride" or g.focus == "stage":
        local = local[:1]
    elif not cooperates and g.chance(0.1):
        local = (8, 2, 2)

    may_alias = g.chance(0.25)
    return Shape(local, Group(local[0], (*local, 1)[1]) if cooperates else None, guard,
                 g.chance(0.25), may_alias, not may_alias and g.chance(0.3))


def file_constants(g: Builder, size: int) -> Lines:
    count, table = g.between(1, 6), f"table{g.tag}"
    g.declare(Expr(f"SIZE{g.tag}", "int", size, size), is_constant=True)
    g.declare(Expr(f"COUNT{g.tag}", "int", count, count), is_constant=True)
    entries = [g.between(-9, 40) for _ in range(4)]
    type_ = g.one_of("int", "float", "char")
    g.scope.arrays.append(  # a negative key marks an array of constants
        Array(lambda at: Expr(f"{table}[{at.text}]", type_, -9, 40), len(entries), -1))
    return [f"#define COUNT{g.tag} {count}",
            f"__constant {type_} {table}[] = {{{', '.join(map(str, entries))}}};"]


def helper(g: Builder) -> Lines:
    name, types = g.name("f") + g.tag, [scalar_type(g) for _ in range(g.between(1, 3))]
    result = g.one_of("float", "int", "uint", "float", "uchar")
    output = g.one_of(None, None, None, None, result, "__global " + result)
    outer = g.scope
    g.scope = Scope(list(outer.variables), list(outer.arrays), 1, 16, ("return",))
    g.result = result
    parameters = [f"{type_} {g.declare(held(g.name('v'), type_), is_writable=True).text}"
                  for type_ in types]
    if g.chance(0.15):
        g.declare(Expr("(int)get_global_id(0)", "int", 0, MAX_X, 14))
    lines = block(g, g.between(0, 2))
    if output:
        parameters.append(f"{output} *sink")
        lines.append(update(g, replace(held("*sink", result), precedence=14), 1) + ";")
    lines.append(f"return {value_for(g, result).text};")
    g.scope, g.result = outer, None
    g.helpers.append(Helper(name, types, result, g.key(), output))
    return ["", *braced(f"{g.one_of('', 'static ', 'static inline ')}{result} "
                        f"{name}({', '.join(parameters)})", lines)]


def identity(g: Builder, shape: Shape) -> Lines:
    """Declares x, y, z and the work-item's index i."""
    type_ = g.one_of("int", "int", "int", "uint", "size_t")
    held_as, qualifier = "ulong" if type_ == "size_t" else type_, g.one_of("const ", "")
    lines = []
    for name, axis, most in zip("xyz", range(len(shape.local)), (MAX_X, shape.max_y, shape.max_z)):
        query = f"get_global_id({axis})"
        if shape.group and g.chance(0.4):
            query = f"get_group_id({axis}) * get_local_size({axis}) + get_local_id({axis})"
        lines.append(f"{qualifier}{type_} {name} = {query};")
        g.declare(Expr(name, held_as, 0, most))
    if shape.group:
        group = shape.group
        lines.append("const int lx = get_local_id(0), ly = get_local_id(1);")
        lines += [f"const int lid = ly * {group.width} + lx;"] * (group.height > 1)
        g.declare(group.x)
    for query, least in ("get_global_size(0)", 1), ("get_global_offset(0)", 0), ("get_global_id(0)",
                                                                                 0):
        if g.chance(0.1):
            g.declare(Expr(query, "ulong", least, MAX_X))
    for query in "get_local_id(0)", "get_group_id(0)", "get_local_size(0)", "get_num_groups(0)":
        if g.chance(0.3 if shape.group or g.focus == "wgsize" else 0.01):
            g.declare(Expr(query, "ulong", 0, MAX_X))
    g.declare(Expr("i", held_as, 0, shape.items - 1))
    if shape.guard == "stride":
        return lines
    pitch = "get_global_size(0)" if shape.pitch_is_size else "pitch"
    row = f"(z * {shape.max_y + 1} + y)" if shape.max_z else "y"
    own = "x" if len(shape.local) == 1 else g.one_of(
        f"{row} * {pitch} + x", f"x + {pitch} * {row}", f"mad24((int){row}, (int){pitch}, (int)x)")
    return [*lines, f"{qualifier}{type_} i = {own};"]


def declare_buffers(g: Builder, shape: Shape) -> list[Buffer]:
    main = g.weighted({"float": 10, "int": 3, "uint": 3, "uchar": 3, "short": 1, "long": 0.5,
                       "float4": 0 if g.focus in ("pack", "stage") else 1.5})
    first, second = main, main if g.chance(0.5) else scalar_type(g)
    layout = g.weighted({"row": 30 if g.focus == "pack" else 2, "column": 1.5,
                         "cell": 30 if g.focus == "stage" else 6})
    length = {"cell": 1, "column": 3, "row": g.one_of(4, 8, 13, 16)}[layout]

    def own(name: str, at: Expr) -> Expr:
        where = {"cell": "i", "column": f"{at.at(13)} * {shape.items} + i",
                 "row": f"i * {length} + {at.at(13)}"}[layout]
        return held(f"{name}[{where}]", main)

    def anywhere(name: str, type_: str, is_small: bool) -> Array:
        kind = held if is_small else any_of
        return Array(lambda at: kind(f"{name}[{at.text}]", type_), INPUT_LENGTH, g.key(),
                     is_global=True, name=name, is_whole=True)

    is_small = g.chance(0.7)
    g.scope.arrays += [
        Array(lambda at: own("a", at), length, g.key(), is_global=True) if shape.may_alias
        else anywhere("a", first, True), anywhere("b", second, is_small),
        Array(lambda at: own("out", at), length, g.key(), is_writable=True, is_global=True,
              name="out")]
    cells = shape.items * length
    return [Buffer(first, cells if shape.may_alias else INPUT_LENGTH),
            Buffer(second, INPUT_LENGTH, is_small), Buffer(main, cells),
            Buffer("float", shape.items * OBSERVED), Buffer("uint", shape.items * OBSERVED + 8)]


def observations(g: Builder, shape: Shape, first: int) -> Lines:
    """Stores the variables declared since the `first`, so that a wrong value shows."""
    values = [each.value for each in g.scope.variables[first:]][-OBSERVED:]
    lines = []
    for slot, value in enumerate(values):
        text = f"{value.text}.x - {value.text}.w" if value.type == "float4" else value.text
        if value.type in ("long", "ulong"):
            text = f"{text} ^ {text} >> 32"
        cell_ = (f"ints[{slot * shape.items + 8} + i]" if value.is_integer
                 else f"reals[{slot * shape.items} + i]")
        lines.append(f"{cell_} = {text};")
    return lines


def work(g: Builder, shape: Shape) -> Lines:
    first, group = len(g.scope.variables), shape.group
    out = next(each for each in g.scope.arrays if each.name == "out")
    lines = block(g, g.between(0, 2))
    for _ in range(g.one_of(1, 1, 2) if group else 0):
        lines += g.part(lambda: cooperation(g, group), list) + block(g, g.between(0, 1))
    g.scope.jumps = ("continue",) if shape.guard == "stride" else ("return",)
    if g.focus in AIMED:
        lines += g.part(lambda: AIMED[g.focus](g), list)
    lines += block(g, g.between(0, 1 if g.focus == "stage" else 3))
    lines += g.part(lambda: [update(g, cell(g, out), 3) + ";"], list)
    return lines + observations(g, shape, first)


def guarded(g: Builder, shape: Shape) -> Lines:
    is_flat = len(shape.local) == 1
    if shape.guard == "return":
        before = block(g, g.one_of(0, 0, 0, 1))
        test = g.one_of("x >= n", "!(x < n)", "n <= x", "x < 1 || x > n", "x > n - 1", "x == n",
                        "x >= k")
        return [*before, f"if ({test}{'' if is_flat else ' || y >= h'})", "    return;",
                *work(g, shape)]
    if shape.guard == "none":
        return work(g, shape)
    test = g.one_of("x < n", "x < n", "x + 1 <= n", "x > 0 && x < n", "i < n * 4", "x - 2 < n",
                    "2 * x < n", "n - x > 0", "x != 3")
    with g.nested(5 if shape.guard == "stride" else 1):
        g.scope.depth = 0
        if shape.guard == "stride":
            type_ = next(each.value.type for each in g.scope.variables if each.value.text == "i")
            return braced(f"for ({type_} i = x; i < n; i += get_global_size(0))", work(g, shape))
        return braced(f"if ({test}{'' if is_flat else ' && y < h'})", work(g, shape))


def signature(g: Builder, shape: Shape, buffers: list[Buffer]) -> Lines:
    restrict = "restrict " if shape.is_restrict else ""
    pointers = [f"__global {'const ' * (name in 'ab')}{buffer.type} *{restrict}{name}"
                for name, buffer in zip(("a", "b", "out", "reals", "ints"), buffers)]
    scalars = "int n, int h, int m, int k, int pitch, float alpha"
    if shape.group and shape.group.scratch:
        scalars += f", __local {shape.group.scratch[0]} *scratch"
    lines = [f"__kernel void k{g.tag}({', '.join(pointers[:3])},",
             f"    {', '.join(pointers[3:])},", f"    {scalars})"]
    if shape.group and g.chance(0.7):
        sizes = ", ".join(map(str, (*shape.local, 1, 1)[:3]))
        lines.insert(0, f"__attribute__((reqd_work_group_size({sizes})))")
    return lines


def step(g: Builder, name: str, shape: Shape) -> str:
    group = ":".join(f"{axis}={size}" for axis, size in zip("xyz", shape.local))
    coarsening = g.one_of("x=2", "x=4", "x=2:stride=2", "x=2:stride=4",
                          *(("y=2", "x=2:y=2") * 2 if len(shape.local) > 1 else ()))
    keys = {"unroll": g.one_of("", "", "factor=2", "factor=3", "factor=4"),
            "widen": f"width={g.one_of(2, 4, 4, 8, 16)}", "coarsen": coarsening,
            "pack": g.one_of("", "width=2", "width=4", "width=8"), "wgsize": group,
            "specialize": g.one_of("m=4", "m=4", "m=0", "m=4:k=-3", "n=32", "alpha=2"),
            "serialize": group, "batch": "vary=alpha+k",
            "stage": g.one_of("", "buffers=1", "block=8", "block=5")}.get(name)
    text = f"{name}:{keys}" if keys else name
    return f"serialize:{group},{text}" if name == "stage" else text


def pipeline_flags(g: Builder, shape: Shape) -> list[str]:
    flags = ["--target", g.one_of(*TARGETS[:4] if g.focus == "pad" else TARGETS)]
    may_relaunch = g.chance(0.7 if g.focus in ("widen", "coarsen") else 0.3)
    flags += ["--relaunch=replace"] * (may_relaunch or g.focus in NEED_RELAUNCH)
    flags += ["--assume", "noalias"] * (g.chance(0.2) and not shape.may_alias)
    flags += ["-cl-mad-enable"] * (g.chance(0.1) or g.focus == "mad")
    if g.focus in ("O1", "O2"):
        return [*flags, "-" + g.focus]
    others = [name for name in PASSES if name not in ("serialize", "stage", "batch")]

    def other() -> list[str]:
        return g.part(lambda: [step(g, g.one_of(*others), shape)], list)

    before = [each for _ in range(g.one_of(0, 0, 1, 1, 2, 3)) for each in other()]
    aimed = g.part(lambda: [step(g, g.focus, shape)], list)
    after = [each for _ in range(0 if g.focus == "batch" else g.one_of(0, 0, 1, 2))
             for each in other()]
    steps = before + ["unroll"] * (g.focus == "scalarize") + aimed + after
    return [*flags, "-p", ",".join(steps)] if steps else ["-O0"]


def choose_launch(g: Builder, shape: Shape, number_: int) -> Launch:
    """The first launch is plain. Later ones have offsets, edge values and awkward bounds."""
    local = shape.local
    size = (g.one_of(32, 64), *(each * g.one_of(1, 2) for each in local[1:]))
    if number_ == 2 and not shape.group:
        size, local = (g.one_of(17, 37, 61), 3, 3)[:len(local)], (1,) * len(local)
    shifts = number_ > 0 and shape.guard != "stride" and g.chance(0.4)
    offset = tuple(each * shifts for each in (g.between(1, 7), g.between(0, 1), 1)[:len(local)])
    n = g.one_of(32, size[0] - 3, 29) if number_ == 0 else g.between(0, MAX_X)
    integers = (n, g.between(2, shape.max_y + 2), 4 if number_ == 0 else g.between(0, MAX_M),
                g.one_of(-3, g.between(-5, 5)), g.between(MAX_X + 1, MAX_PITCH))
    alpha = g.one_of(2.0, 0.37, -1.5) if number_ != 1 else g.one_of(-0.0, 2.0, 1e30, float("nan"))
    return Launch(size, local, offset, integers, alpha, number_ == 1,
                  shape.may_alias and number_ != 1, g.key())


def generate(seed: int, pruned: frozenset[int] = frozenset(), variant: int = 0) -> Case:
    """Variants of one seed differ only in their names."""
    g = Builder(seed, pruned, f"_{seed}" + f"_{variant}" * bool(variant))
    g.focus = g.weighted(FOCUS_WEIGHTS)
    shape, size = choose_shape(g), g.between(1, 8)
    launches = [choose_launch(g, shape, each) for each in range(4)]
    flags = pipeline_flags(g, shape)
    head = file_constants(g, size)
    for _ in range(g.between(1, 3) if g.focus == "inline" else g.one_of(0, 0, 1)):
        head += g.part(lambda: helper(g), list)
    g.scope.own_names = set()
    for name, low, high in (("n", 0, MAX_X), ("m", 0, MAX_M), ("k", -5, 5), ("pitch", 72,
                                                                             MAX_PITCH)):
        g.declare(Expr(name, "int", low, high))
    g.declare(Expr("alpha", "float"), is_writable=g.chance(0.15))
    lines = identity(g, shape)
    buffers = declare_buffers(g, shape)
    lines += guarded(g, shape)
    lines = (shape.group.declarations if shape.group else []) + lines
    macros = [f"#define {name}{g.tag}{MACROS[name]}" for name in sorted(g.macros)]
    source = "\n".join([*macros, *head, "", *signature(g, shape, buffers), *braced("", lines), ""])
    return Case(seed, pruned, g.parts, f"k{g.tag}", source, [f"-DSIZE{g.tag}={size}"], flags,
                buffers, shape.group.scratch if shape.group else None, launches)
