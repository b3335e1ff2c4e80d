"""Statements as real kernels write them, each with something that a careless pass gets wrong."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from builder import Array, Builder, Lines, braced, held
from expressions import condition, integer, leaf, update, value_for
from values import PRIMARY, REALS, UNARY, Expr, any_of, binary, cast, exactly, fit, limits, number


def own(g: Builder, *names: str) -> list[Expr]:
    return [g.named(name) or number(0) for name in names]


def whole_input(g: Builder) -> Array | None:
    return g.pick([each for each in g.scope.arrays if each.is_whole and each.type != "float4"])


def total(g: Builder, source: Array) -> Expr:
    """A new variable that can take any sum of an array's cells."""
    return g.declare(held(g.name("v"), "float" if source.type in REALS else "uint"),
                     is_writable=True)


def stencil(g: Builder) -> Lines:
    """Neighbouring work-items read overlapping cells."""
    source = whole_input(g)
    if not source or g.scope.trips > 4:
        return []
    x, y, pitch = own(g, "x", "y", "pitch")
    weight, sum_, style = leaf(g, False), total(g, source), g.between(0, 2)
    weight = exactly(weight, sum_.type).at(UNARY)

    def at(row: Expr, column: Expr) -> str:
        column = binary("+", x, column)
        if style == 0:
            column = Expr(f"min((int)({column.text}), 40)", "int", 0, 40)
        return source.cell(binary("+", binary("*", binary("+", y, row), pitch), column)).text

    if g.chance(0.5):
        terms = [
            at(number(g.between(0, 2)), number(g.between(0, 2))) for _ in range(g.between(2, 5))
        ]
        return [f"{sum_.type} {sum_.text} = {weight} + {' + '.join(terms)};"]
    row, column = (Expr(g.name("d"), "int", 0, 2) for _ in range(2))
    last = g.one_of("2", "m / 6")
    return [
        f"{sum_.type} {sum_.text} = 0;", f"for (int {row.text} = 0; {row.text} < 3; {row.text}++)",
        f"    for (int {column.text} = 0; {column.text} <= {last}; {column.text}++)",
        f"        {sum_.text} += {weight} * {at(row, column)};"
    ]


def near_border(g: Builder, id_: Expr) -> Expr:
    """A neighbour's coordinate, kept inside by one of the usual means."""
    at, reach = exactly(id_, "int").at(UNARY), g.between(1, 2)
    last = g.one_of("n", "n", "pitch - 45", "m")
    text = g.one_of(
        f"max({at} - {reach}, 0)", f"min({at} + {reach}, {last})",
        f"({at} + {reach}) % ({last} + 1)",
        f"clamp({at} {g.one_of('+', '-')} {reach}, 0, {last})", f"({at} > 0 ? {at} - 1 : {last})",
        f"({at} + pitch - {reach}) % pitch", f"({at} {g.one_of('<', '!=')} {last} ? {at} + 1 : 0)")
    return Expr(f"({text})", "int", 0, 80)


def bordered_stencil(g: Builder) -> Lines:
    source = whole_input(g)
    if not source:
        return []
    x, y, pitch = own(g, "x", "y", "pitch")
    rows = [near_border(g, y) if g.chance(0.4) else y for _ in range(g.between(2, 4))]
    terms = [source.cell(binary("+", binary("*", row, pitch), near_border(g, x))).text
             for row in rows]
    sum_ = total(g, source)
    return [f"{sum_.type} {sum_.text} = 0;", *(f"{sum_.text} += {term};" for term in terms)]


def pointer_walk(g: Builder) -> Lines:
    source = whole_input(g)
    if not source or g.scope.trips > 8:
        return []
    start, name, counter = g.one_of(*own(g, "i", "i", "x", "m")), g.name("p"), g.name("j")
    pointer = f"__global const {source.type} *{name} = {source.name} + {start.text};"
    if g.chance(0.4):
        g.scope.arrays.append(Array(lambda at: replace(source.cell(at), text=f"{name}[{at.text}]"),
                                    20, g.key(), is_global=True))
        return [pointer]
    sum_, bound = total(g, source), g.one_of("3", "4", *(each.text for each in own(g, "m")))
    loop = g.one_of([
        f"for (int {counter} = 0; {counter} < {bound}; {counter}++)",
        f"    {sum_.text} += *{name}++;"
    ], [
        f"for (int {counter} = 0; {counter} < {bound}; {counter}++, {name} += 2)",
        f"    {sum_.text} -= {name}[1];"
    ], [f"for (int {counter} = {bound}; {counter}--;)", f"    {sum_.text} += {name}[{counter}];"])
    return [pointer, f"{sum_.type} {sum_.text} = 1;", *loop]


def vector_load(g: Builder) -> Lines:
    source = whole_input(g)
    if not source or source.type in ("long", "ulong", "double"):
        return []
    at, width = fit(g.one_of(*own(g, "i", "x", "m")), 0, 1023), g.one_of(2, 3, 4)
    lane = "float" if source.type == "float" else "uint"
    name, vector = g.name("q"), f"{lane}{width}"
    factor = exactly(leaf(g, False), lane).at(UNARY)
    lines = [
        f"{vector} {name} = convert_{vector}(vload{width}({at.text}, {source.name})) * {factor};",
        g.one_of(f"{name}.yx = {name}.xy;", f"{name} = {name} > 3 ? {name} : ({vector})(2);",
                 f"{name}.x += {name}.y;", f"{name} -= convert_{vector}(-({name} == 0));")
    ]
    g.declare(any_of(name + ".x", lane), is_writable=True)
    g.declare(any_of(name + ".y", lane), is_writable=True)
    return lines


def irregular_loop(g: Builder) -> Lines:
    """It has the look of a counted loop."""
    name, bound, sum_ = g.name("j"), g.name("b"), g.name("v")
    if g.scope.trips > 16:
        return []
    with g.nested(8):
        counter = g.declare(Expr(name, "int", 0, 8), is_counter=False)
        add = f"{sum_} = {sum_} * 3 + {binary('+', counter, integer(g, 0)).at(13)};"
        test = condition(g).text
    head = f"for (int {name} = 0; {name} < {bound}; {name}++)"
    loop = g.one_of(
        braced(head, [add, f"if ({test})", f"    {name}++;"]),
        braced(head, [add, f"{bound}--;"]),
        braced(f"for (int {name} = 0;; {name}++)", [f"if ({name} >= {bound})", "    break;", add]),
        braced(f"for (int {name} = 0; {name} < {bound} && ({test}); {name}++)", [add]),
        braced(f"for (uchar {name}_ = 254, {name} = 0; {name}_ != 2; {name}_++, {name}++)", [add]),
        braced(f"for (int {name} = 0; {name}++ < {bound};)", [add]),
        braced(head, braced(f"switch ({name})", ["case 1: continue;", "case 2: break;",
                                                 "default: " + add])))
    g.declare(any_of(sum_, "ulong"))
    return [f"int {bound} = {g.between(0, 6)};", f"ulong {sum_} = 1;", *loop]


def unusual_variable(g: Builder) -> Lines:
    name, other, style = g.name("v"), g.name("t"), g.between(0, 5)
    value = value_for(g, "int")
    if style == 0:
        lines = [f"bool {name} = {value_for(g, g.one_of('int', 'float')).text};"]
        g.declare(Expr(f"+{name}", "int", 0, 1, UNARY))
        return lines
    result = held(name, "int")
    lines = {
        1: [f"volatile int {name} = {value.text};"],
        2: [f"typedef int {other};", f"{other} {name} = ({other})({value.text});"],
        3: [f"enum {{ {other} = {g.between(1, 5)} }};", f"int {name} = {value.at(13)} / {other};"],
        4: [f"int {name} = ({{ int {other} = {value.text}; {other} > 2 ? {other} : 2; }});"],
        5: [f"int {other} = {value.text}, {name} = {other}++ + 1;", f"{name} += {other};"]
    }[style]
    g.declare(result, is_writable=style != 1)
    return lines


def search(g: Builder) -> Lines:
    """The least of some cells, and where it is."""
    source = whole_input(g)
    if not source or g.scope.trips > 8:
        return []
    best, where, counter, value = (g.name(stem) for stem in ("v", "v", "j", "t"))
    start, bound = own(g, g.one_of("i", "x"), "m")
    first = source.cell(start)
    found = source.cell(binary("+", start, Expr(counter, "int", 0, 12))).text
    g.declare(replace(first, text=best))
    g.declare(Expr(where, "int", 0, 12))
    return [
        f"{source.type} {best} = {first.text};", f"int {where} = 0;",
        *braced(f"for (int {counter} = 1; {counter} < {g.one_of('5', bound.text)}; {counter}++)", [
            f"{source.type} {value} = {found};",
            *braced(f"if ({value} {g.one_of('<', '>', '<=', '>=')} {best})",
                    [f"{best} = {value};", f"{where} = {counter};"])
        ])
    ]


def pointer_to_cells(g: Builder) -> Lines:
    """A second way to reach cells that are also reached directly."""
    target = g.pick([each for each in g.scope.arrays if each.is_writable and each.name])
    if not target:
        return []
    name, pointee = g.name("p"), target.cell(number(g.between(0, target.length - 1)))
    space = "__global " * target.is_global
    cell = replace(pointee, text=g.one_of(f"{name}[0]", f"(*{name})"))
    helper = g.pick([each for each in g.helpers if each.output == space + target.type])
    if helper and g.chance(0.7) and g.scope.trips <= 64:
        arguments = [value_for(g, type_, 1).text for type_ in helper.parameters]
        return [f"{helper.name}({', '.join([*arguments, '&' + pointee.text])});"]
    g.scope.arrays.append(Array(lambda _: cell, 1, g.key(), True, target.is_global))
    return [f"{space}{target.type} *{name} = &{pointee.text};", update(g, cell, 1) + ";"]


def wrapping_id(g: Builder) -> Lines:
    """A value that grows with the id, as a seed does, and passes its type's limit in the launch."""
    type_, name = g.one_of("int", "int", "uint", "short", "uchar", "long"), g.name("v")
    start = limits(type_)[1] - g.between(0, 30)
    x, step = own(g, "x")[0], g.one_of("", "", " * 3")
    id_ = g.one_of("get_global_id(0)", f"({'ulong' if type_ == 'long' else 'uint'}){x.text}")
    value = g.declare(any_of(name, type_))
    use = g.one_of(cast(value, "long"), cast(value, "float"), binary("/", value, number(3)),
                   binary(">>", value, number(4)), binary("<", value, number(9)),
                   binary("%", value, number(5)), binary(">", value, own(g, "n")[0]))
    result = g.declare(replace(use, text=g.name("v"), precedence=PRIMARY))
    return [f"const {type_} {name} = {id_}{step} + {start}{'UL' if type_ == 'long' else 'u'};",
            f"const {result.type} {result.text} = {use.text};"]


IDIOMS: dict[Callable[[Builder], Lines], float] = {
    stencil: 0.7, pointer_walk: 0.5, vector_load: 0.4, irregular_loop: 0.4, unusual_variable: 0.7,
    search: 0.3, bordered_stencil: 0.2, pointer_to_cells: 0.7, wrapping_id: 0.3}
