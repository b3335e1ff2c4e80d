"""Statements in which a work-group cooperates through local memory.

Each is placed where every work-item arrives, and keeps its writes and its reads apart by barriers.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from builder import Array, Builder, Lines, braced, held
from expressions import condition, index, integer, value_for
from idioms import whole_input
from statements import block, drained
from values import Expr, binary, fit, number

BARRIER = "barrier(CLK_LOCAL_MEM_FENCE);"
LOCAL_FENCE_FOR_BUFFERS = "a barrier orders loads and stores of a buffer, but fences local memory"


@dataclass
class Group:
    width: int
    height: int
    declarations: Lines = field(default_factory=list)
    scratch: tuple[str, int] | None = None  # the element type and count of the __local argument
    row: str = ""  # a number that the items of a row share
    mirrored: Expr | None = None  # another item's cell of `a`, which may be its cell of `out`

    @property
    def x(self) -> Expr:
        return Expr("lx", "int", 0, self.width - 1)

    @property
    def y(self) -> Expr:
        return Expr("ly", "int", 0, self.height - 1)

    @property
    def size(self) -> int:
        return self.width * self.height

    @property
    def item(self) -> Expr:
        return self.x if self.height == 1 else Expr("lid", "int", 0, self.size - 1)


@dataclass
class Tile:
    name: str
    type: str
    columns: int
    is_flat: bool

    def at(self, row: Expr, column: Expr) -> Expr:
        if not self.is_flat:
            return held(f"{self.name}[{row.text}][{column.text}]", self.type)
        flat = binary("+", binary("*", row, number(self.columns)), column)
        return held(f"{self.name}[{flat.text}]", self.type)


def new_tile(g: Builder, group: Group, rows: int, columns: int) -> Tile:
    type_ = g.weighted({"float": 6, "uint": 3, "int": 2, "uchar": 1, "ulong": 1, "float4": 0.5})
    if g.chance(0.2) and not group.scratch:
        group.scratch = type_, rows * columns
        return Tile("scratch", type_, columns, True)
    tile = Tile(g.name("tile"), type_, columns, g.chance(0.5))
    shape = f"[{rows} * {columns}]" if tile.is_flat else f"[{rows}][{columns}]"
    group.declarations.append(f"__local {type_} {tile.name}{shape};")
    return tile


def read_into_variable(g: Builder, value: Expr) -> str:
    name = g.declare(replace(value, text=g.name("v"))).text
    return f"const {value.type} {name} = {value.text};"


def exchange(g: Builder, group: Group) -> Lines:
    """Each item fills a cell or a row, and then reads those of others."""
    if group.height > 1 and g.chance(0.7):
        tile, rows = new_tile(g, group, group.height, group.width), group.height
        lines = [f"{tile.at(group.y, group.x).text} = {value_for(g, tile.type).text};", BARRIER]
        row, column = fit(group.x, 0, rows - 1), fit(group.y, 0, group.width - 1)
    else:
        rows, name = group.size, g.name("j")
        tile = new_tile(g, group, rows, g.one_of(2, 4, 8, 16 if rows <= 64 else 4))
        with g.nested(tile.columns):
            counter = g.declare(Expr(name, "int", 0, tile.columns - 1), is_counter=True)
            lines = [
                f"for (int {name} = 0; {name} < {tile.columns}; {name}++)",
                f"    {tile.at(group.item, counter).text} = {value_for(g, tile.type, 1).text};",
                BARRIER
            ]
        row = g.one_of(binary("-", number(rows - 1), group.item),
                       binary("/", group.item, number(2)),
                       fit(binary("+", group.item, number(1)), 0, rows - 1))
        column = index(g, tile.columns, 0)
    array = Array(lambda at: tile.at(row, at), tile.columns, g.key())
    gathered = tile.at(fit(integer(g, 1), 0, rows - 1), column) if g.chance(0.15) else None
    g.scope.arrays.append(array)
    return [*lines, read_into_variable(g, gathered or array.cell(column))]


def own_cells(g: Builder, group: Group) -> Lines:
    """Local memory that no two items share, unless a last statement peeks at a neighbour's."""
    length, name, is_row = g.between(1, 5), g.name("j"), g.chance(0.5)
    tile = new_tile(g, group, *((group.size, length) if is_row else (length, group.size)))

    def at(item: Expr, position: Expr) -> Expr:
        return tile.at(item, position) if is_row else tile.at(position, item)

    array = Array(lambda position: at(group.item, position), length, g.key(), is_writable=True)
    with g.nested(length):
        counter = g.declare(Expr(name, "int", 0, length - 1), is_counter=True)
        lines = [f"for (int {name} = 0; {name} < {length}; {name}++)",
                 f"    {array.cell(counter).text} = {value_for(g, tile.type, 1).text};"]
    lines += [BARRIER] * g.chance(0.5) + drained(g, array)
    if g.chance(0.15):
        neighbour = binary("^", group.item, number(1))
        lines += [BARRIER, read_into_variable(g, at(neighbour, number(0))), BARRIER]
    g.scope.arrays.append(array)
    return lines


def reduction(g: Builder, group: Group) -> Lines:
    tile, name, item = new_tile(g, group, 1, group.size), g.name("s"), group.item
    first = value_for(g, tile.type, 1, 999)
    stride = Expr(name, "int", 1, group.size // 2)
    own, other = (tile.at(number(0), at).text for at in (item, binary("+", item, stride)))
    combine = g.one_of(f"{own} += {other};", f"{own} = {own} > {other} ? {own} : {other};")
    return [f"{own} = {first.text};", BARRIER,
            *braced(f"for (int {name} = {group.size // 2}; {name} > 0; {name} >>= 1)",
                    [f"if ({item.text} < {name})", "    " + combine, BARRIER]),
            read_into_variable(g, tile.at(number(0), number(0)))]


def halo(g: Builder, group: Group) -> Lines:
    """The group loads more cells than it has items, and one item adds a last one."""
    length, name, item = group.size + g.between(1, 6), g.name("j"), group.item
    tile = new_tile(g, group, 1, length + 1)
    with g.nested(2):
        counter = g.declare(Expr(name, "int", 0, length - 1), is_counter=True)
        load = f"{tile.at(number(0), counter).text} = {value_for(g, tile.type, 1).text};"
    last = f"{tile.at(number(0), number(length)).text} = {value_for(g, tile.type, 0).text};"
    array = Array(lambda at: tile.at(number(0), binary("+", item, at)), length + 2 - group.size,
                  g.key())
    g.scope.arrays.append(array)
    return [
        f"for (int {name} = {item.text}; {name} < {length}; {name} += {group.size})", "    " + load,
        f"if ({item.text} == {g.one_of(0, 0, 3)})", "    " + last, BARRIER,
        read_into_variable(g, array.cell(number(array.length - 1)))
    ]


def shift(g: Builder, group: Group) -> Lines:
    """Each item reads from its left, so the items on the right may be missing."""
    tile = new_tile(g, group, group.height, group.width)
    left = Expr("max(lx - 1, 0)", "int", 0, group.width - 1)
    return [f"{tile.at(group.y, group.x).text} = {value_for(g, tile.type).text};", BARRIER,
            read_into_variable(g, tile.at(group.y, left))]


def shared_flag(g: Builder, group: Group) -> Lines:
    """The items of a row all store the same values to one cell."""
    name, source = g.name("flag"), whole_input(g)
    first = f"{source.name}[{group.row}] > 99" if source else "0"
    group.declarations.append(f"__local int {name}[{group.height}];")
    return [f"{name}[ly] = {first};", BARRIER,
            f"if (lx == {g.between(0, 7)} && {condition(g).at(6)})", f"    {name}[ly] = 1;",
            BARRIER, read_into_variable(g, Expr(f"{name}[ly]", "int", 0, 1))]


def uniform_test(g: Builder) -> str:
    return g.one_of("m > 3", "k < 0", "k & 1", "get_group_id(0) != 1",
                    "get_group_id(0) * get_local_size(0) < n")


def summed(g: Builder, group: Group, total: str) -> Lines:
    """Cooperation in a scope of its own, whose last value goes to `total`."""
    lines = cooperation(g, group)
    seen = g.scope.variables[-1].value
    return [*lines, f"{total} += {seen.text}{'.y' * (seen.type == 'float4')};", *block(g, 1)]


def rounds(g: Builder, group: Group) -> Lines:
    """A loop with barriers, as in a tiled matrix product. The group may skip trips or leave."""
    name, total = g.name("t"), g.name("v")
    bound = g.one_of("2", "3", "m / 4", "m / 4")
    with g.nested(3, ()):
        g.declare(Expr(name, "int", 0, 2), is_counter=True)
        lines = [f"if ({name} == k + 3)", "    continue;"] * g.chance(0.2)
        outer_arrays = list(g.scope.arrays)
        lines += [*summed(g, group, total), barrier_call(g)]
        g.scope.arrays = outer_arrays  # others may already be filling the tiles for the next trip
        lines += block(g, g.one_of(0, 0, 1))
        lines += [f"if ({name} == m - 3)", "    break;"] * g.chance(0.2)
    g.declare(held(total, "float"), is_writable=True)
    return [f"float {total} = 0.0f;",
            *braced(f"for (int {name} = 0; {name} < {bound}; {name}++)", lines)]


def barrier_call(g: Builder) -> str:
    if g.chance(0.8):
        return BARRIER
    name = f"meet{g.tag}"
    g.definitions[name] = [f"void {name}(void) {{ {BARRIER} }}"]
    return f"{name}();"


def some_groups(g: Builder, group: Group) -> Lines:
    """Barriers in one arm of a test that the group agrees on, or in both."""
    total = g.name("v")
    with g.nested():
        lines = braced(f"if ({uniform_test(g)})", summed(g, group, total))
    if g.chance(0.4):
        with g.nested():
            lines += braced("else", summed(g, group, total) if g.chance(0.3) else block(g, 2))
    g.declare(held(total, "float"), is_writable=True)
    return [f"float {total} = 0.0f;", *lines]


def opening(g: Builder, group: Group) -> Lines:
    """What comes before any store to `out`: whole groups leave, or read it by way of `a`."""
    lines = [f"if (!({uniform_test(g)}))", "    return;"] * g.chance(0.25)
    if not group.mirrored or g.chance(0.3):
        return lines
    name, fences = g.name("tile"), "CLK_LOCAL_MEM_FENCE"
    if g.chance(0.5):
        fences += " | CLK_GLOBAL_MEM_FENCE"
    else:
        g.quirks.add(LOCAL_FENCE_FOR_BUFFERS)
    group.declarations.append(f"__local {group.mirrored.type} {name}[{group.size}];")
    cell = replace(group.mirrored, text=f"{name}[{group.item.text}]")
    return [*lines, f"{cell.text} = {group.mirrored.text};", f"barrier({fences});",
            read_into_variable(g, cell)]


def cooperation(g: Builder, group: Group) -> Lines:
    nesting = (2, 0.5, 0)[min(g.scope.depth, 2)]
    return g.weighted({exchange: 9 if g.focus == "pad" else 3, reduction: 1.5, halo: 2, shift: 1,
                       own_cells: 12 if g.focus == "privatize" else 2,
                       shared_flag: 3 if g.focus == "privatize" else 0.7, rounds: nesting,
                       some_groups: nesting})(g, group)
