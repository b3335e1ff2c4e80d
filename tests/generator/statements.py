"""Random statements, in the shapes that the passes look for and in shapes that only resemble them.

A work-item writes only to its own variables and its own cells, so none of them can race.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from builder import ASSIGNED, Array, Builder, Lines, braced, held, indented
from case import LOCK
from expressions import (COMPARISONS, cell, condition, constant, integer, leaf, scalar_type, update,
                         value_for)
from hazards import hazard
from idioms import IDIOMS, bordered_stencil
from values import REALS, Expr, binary, cast, converted, exactly, fit, number

MAX_TRIPS = 200  # of all the loops around a statement


def place(g: Builder, scalar: bool = False) -> Expr | None:
    """Something to assign to."""
    def suits(value: Expr) -> bool:
        return not scalar or value.type != "float4"

    variable = g.pick(
        [each for each in g.scope.variables if each.is_writable and suits(each.value)])
    array = g.pick([each for each in g.scope.arrays
                    if each.is_writable and suits(each.cell(number(0)))])
    if array and (g.chance(0.4) or not variable):
        return cell(g, array)
    return variable.value if variable else None


def declaration(g: Builder) -> Lines:
    type_ = "float4" if g.chance(0.05) else scalar_type(g)
    name = g.name("v")
    shadowed = g.pick([each for each in g.scope.variables
                       if each.may_be_shadowed and each.value.text not in g.scope.own_names])
    if g.chance(0.15) and shadowed:
        name = shadowed.value.text
        g.scope.variables.remove(shadowed)
    style = g.between(0, 9)
    if style < (5 if g.focus == "fold" else 1) and type_ != "float4":
        value = constant(g, type_ in REALS)
        g.declare(replace(converted(value, type_), text=name, precedence=15), is_constant=True,
                  may_be_shadowed=True)
        return [f"{g.one_of('const ', '')}{type_} {name} = {value.text};"]
    value = value_for(g, type_)
    if style < 3:
        g.declare(replace(converted(value, type_), text=name, precedence=15), may_be_shadowed=True)
        return [f"const {type_} {name} = {value.text};"]
    g.declare(held(name, type_), is_writable=True, may_be_shadowed=True)
    if style == 3:
        return [f"{type_} {name};", f"{name} = {value.text};"]
    return [f"{type_} {name} = {value.text};{g.one_of('', '', '', ' // a note')}"]


def assignment(g: Builder) -> Lines:
    target = place(g)
    return [update(g, target, g.between(1, 3)) + ";"] if target else []


def hidden_assignment(g: Builder) -> Lines:
    """A change that an analysis could miss."""
    target = g.pick([each for each in g.scope.variables if each.is_writable
                     and each.value.type != "float4" and not each.value.text.startswith("q")])
    if not target:
        return []
    value, name = target.value, g.name("p")
    helper = g.pick([each for each in g.helpers if each.output == value.type])
    style = g.between(0, 5)
    if helper and style < 3 and g.scope.trips <= 64:
        arguments = [value_for(g, type_, 1).text for type_ in helper.parameters]
        return [f"{helper.name}({', '.join([*arguments, '&' + value.text])});"]
    if style < 2:
        return [f"{value.type} *{name} = &{value.text};",
                update(g, replace(value, text="*" + name, precedence=14), 1) + ";"]
    if style < 4:
        return [f"{condition(g).at(6)} {g.one_of('&&', '||')} (({update(g, value, 1)}), 1);"]
    return [f"if (({update(g, value, 1)}) > 1)", *indented(assignment(g) or [";"])]


def block(g: Builder, count: int) -> Lines:
    return [line for _ in range(count) for line in g.part(lambda: statement(g), list)]


def body(g: Builder, head: str, tail: Lines | None = None) -> Lines:
    """`head` and the statements under it. The caller opens their scope."""
    lines = block(g, g.between(1, 3)) + (tail or [])
    is_simple = len(lines) == 1 and lines[0].split()[1:2] in (["="], ["+="])
    return [head, *indented(lines)] if is_simple and g.chance(0.5) else braced(head, lines)


def branch(g: Builder) -> Lines:
    test = constant(g, False, 1) if g.chance(0.5 if g.focus == "fold" else 0.1) else condition(g)
    with g.nested():
        lines = body(g, f"if ({test.text})")
    if g.chance(0.4):
        with g.nested():
            lines += body(g, g.one_of("else", "else", f"else if ({condition(g).text})"))
    return lines


def switch(g: Builder) -> Lines:
    value = fit(constant(g, False, 1) if g.chance(0.4) else integer(g, 1), 0, 3)
    lines = []
    for label in g.one_of(("case 0:", "case 1:", "default:"), ("case 2:", "default:", "case 0:"),
                          ("case 1:", "case 3:")):
        with g.nested():
            lines += braced(label, block(g, 1) + g.one_of(["break;"], ["break;"], []))
    return braced(f"switch ({value.text})", lines)


def jump(g: Builder) -> Lines:
    if not g.scope.jumps:
        return []
    keyword = g.one_of(*g.scope.jumps)
    if keyword == "return" and g.result:
        keyword += " " + value_for(g, g.result, 1).text
    return [f"if ({condition(g).text})", f"    {keyword};"]


def skip_ahead(g: Builder) -> Lines:
    label, test = g.name("done"), condition(g)
    with g.nested():
        return [f"if ({test.text})", f"    goto {label};", *braced("", block(g, 2)), f"{label}:;"]


def preprocessed(g: Builder) -> Lines:
    test = g.one_of(f"#if SIZE{g.tag} > 3", f"#ifdef SIZE{g.tag}", f"#if COUNT{g.tag} & 1")
    return [test, *assignment(g), "#else", *assignment(g), "#endif"]


def loop_bound(g: Builder, most: int) -> Expr:
    """At most `most`: a literal, a macro, an argument, an outer counter, or the item's own."""
    counter = g.pick([each for each in g.scope.variables if each.is_counter])
    options = [counter and counter.value, g.named("m"), g.named("m"), g.named("SIZE" + g.tag),
               g.named("COUNT" + g.tag), fit(integer(g, 0), 0, 3), None, None, None]
    bound, fallback = g.one_of(*options), number(g.between(0, min(most, 9)))
    return bound if bound and bound.within(0, most) else fallback


def loop_clauses(g: Builder, name: str, type_: str, bound: Expr) -> tuple[str, str, str, int, int]:
    """The start, test and step of a loop, and the counter's range inside it."""
    limit, top = exactly(bound, "int").at(12), max(bound.high - 1, 0)
    forms = [("0", f"{name} < {limit}", g.one_of(f"{name}++", f"++{name}", f"{name} += 1"), 0, top)
             ] * 6
    # A counter could step over a bound that the body changes.
    unequal = "!=" if re.fullmatch(r"\w+", bound.text) else "<"
    forms += [("1", f"{name} <= {limit}", f"{name}++", 1, top + 1),
              ("0", f"{name} {unequal} {limit}", f"{name}++", 0, top),
              ("0", f"{limit} > {name}", f"{name} = {name} + 2", 0, top),
              ("1", f"{name} < {limit}", f"{name} += 3", 1, top + 1),
              (limit, f"{name} > 0", f"{name}--", 1, top + 1),
              (limit, f"{name} > 0", g.one_of(f"{name} >>= 1", f"{name} /= 2"), 1, top + 1),
              ("1", f"{name} < {limit}", g.one_of(f"{name} *= 2", f"{name} <<= 1"), 1, top + 1)]
    if type_ in ("int", "long", "char"):
        forms += [(f"{limit} - 1", f"{name} >= 0", f"--{name}", 0, top),
                  ("-1", f"{name} <= {limit} - 2", f"{name}++", -1, top)]
    return g.one_of(*forms)


def loop(g: Builder) -> Lines:
    name, type_ = g.name("j"), g.weighted({"int": 12, "uint": 2, "uchar": 1, "char": 1, "long": 1})
    bound = loop_bound(g, MAX_TRIPS // g.scope.trips)
    start, test, step, low, high = loop_clauses(g, name, type_, bound)
    form = g.one_of("for", "for", "for", "for", "outside", "while", "do")
    hint = g.weighted({"": 16, "#pragma unroll": 1, "#pragma unroll 2": 1})
    jumps = tuple(each for each in g.scope.jumps if each == "return") + ("break",)
    jumps += ("continue",) if form in ("for", "outside") else ()
    if form == "do":
        test, start, step, low, high = f"{name} < {bound.at(12)}", "0", f"{name}++", 0, bound.high
    with g.nested(bound.high, jumps):
        g.declare(Expr(name, type_, low, high), is_counter=True)
        if form in ("for", "outside"):
            head = f"{type_} {name}" if form == "for" else name
            lines = body(g, f"for ({head} = {start}; {test}; {step})")
        else:
            lines = body(g, "do" if form == "do" else f"while ({test})", [step + ";"])
    lines = [hint] * bool(hint) + lines + [f"while ({test});"] * (form == "do")
    if form == "for":
        return lines
    g.declare(converted(Expr(name, "int", -1, 2 * bound.high + 4), type_))
    return [f"{type_} {name};" if form == "outside" else f"{type_} {name} = {start};", *lines]


def extremum_branch(g: Builder) -> Lines:
    target, other = place(g, scalar=True), place(g, scalar=True)
    if not target or not other:
        return []
    value = value_for(g, target.type, g.between(0, 1))
    test = binary(g.one_of(*COMPARISONS[:4]), *g.one_of((value, target), (target, value))).text
    style, name = g.between(0, 5), g.name("t")
    if style == 0 and other.type == target.type:
        return braced(f"if ({target.text} > {other.text})",
                      [f"{target.type} {name} = {target.text};", f"{target.text} = {other.text};",
                       f"{other.text} = {name};"])
    if style == 1:
        return braced(f"if ({test})", [f"{target.text} = {value.text};",
                                       f"{other.text} = {value_for(g, other.type, 0).text};"])
    if style == 2:
        second = value_for(g, target.type, 0)
        return [f"if ({binary(g.one_of(*COMPARISONS[:4]), value, second).text})",
                f"    {target.text} = {value.text};", "else", f"    {target.text} = {second.text};"]
    lines = [f"if ({test})", f"    {target.text} = {value.text};"]
    if style == 3:
        high = g.one_of(1, 100, -2)
        lines += [
            f"{g.one_of('else ', '')}if ({target.text} > {high})", f"    {target.text} = {high};"
        ]
    return lines


def private_array(g: Builder) -> Lines:
    name, counter, type_, length = g.name("w"), g.name("j"), scalar_type(g), g.between(2, 6)
    style = g.between(0, 2)
    if style == 0:
        with g.nested(length):
            g.declare(Expr(counter, "int", 0, length - 1), is_counter=True)
            lines = [f"{type_} {name}[{length}];",
                     f"for (int {counter} = 0; {counter} < {length}; {counter}++)",
                     f"    {name}[{counter}] = {value_for(g, type_, 1).text};"]
    else:
        values = [value_for(g, type_, 1).text for _ in range(length if style == 1 else 1)]
        lines = [f"{type_} {name}[{length}] = {{{', '.join(values)}}};"]
    array = Array(lambda at: held(f"{name}[{at.text}]", type_), length, g.key(), is_writable=True,
                  name=name)
    g.scope.arrays.append(array)
    return lines + drained(g, array)


def drained(g: Builder, array: Array) -> Lines:
    """Changes one cell and reads another into a new variable, so that the array matters."""
    change, value = update(g, cell(g, array), 1), cell(g, array)
    name = g.declare(replace(value, text=g.name("v"))).text
    return [change + ";", f"const {value.type} {name} = {value.text};"]


def record(g: Builder) -> Lines:
    name, first, second = g.name("s"), scalar_type(g), scalar_type(g)
    values = f"{value_for(g, first, 1).text}, {value_for(g, second, 1).text}"
    g.declare(held(name + ".a", first), is_writable=True)
    g.declare(held(name + ".b", second), is_writable=True)
    return [f"struct {{ {first} a; {second} b; }} {name} = {{{values}}};"]


def elementwise(g: Builder, target: Array) -> Callable[[Expr, int], str]:
    """One assignment, to be written for many indices."""
    type_ = target.type
    sources = [each for each in g.scope.arrays
               if each.length >= target.length and each.type != "float4"
               and (type_ in REALS or each.cell(number(0)).is_integer)]
    first, second = g.pick(sources) or target, g.pick(sources) or target
    own, shared = g.named("i") or number(0), leaf(g, type_ in REALS)
    ops = [g.one_of("+", "-", "*") for _ in range(2)]
    style, shift = g.between(0, 4), g.one_of(0, 0, 0, 1)

    def write(at: Expr, ahead: int) -> str:
        def read(array: Array) -> Expr:
            return array.cell(binary("+", own, at) if array.is_whole else at)

        value = binary(ops[0], read(first), read(second) if style < 3 else shared)
        value = binary(ops[1], value, shared) if style == 0 else value
        if type_ in ("int", "long"):
            value = fit(value, -ASSIGNED, ASSIGNED)
        written = target.cell(binary("+", at, number(1)) if shift and ahead else at)
        return f"{written.text} {'+=' if style == 4 and type_ in REALS else '='} {value.text};"

    return write


def packable(g: Builder) -> Lines:
    target = g.pick([each for each in g.scope.arrays if each.is_writable and each.length >= 4
                     and each.is_global and each.type != "float4"])
    if not target or g.scope.trips * target.length > 2 * MAX_TRIPS:
        return []
    write, name = elementwise(g, target), g.name("j")
    if g.chance(0.5):
        count = g.one_of(2, 3, 4, 4, 4, min(8, target.length))
        start = g.between(0, target.length - count)
        return [write(number(start + k), target.length - start - count) for k in range(count)]
    bound = g.one_of(number(target.length), number(target.length - 1), g.named("m") or number(3))
    bound = bound if bound.high <= target.length else number(target.length)
    return [f"for (int {name} = 0; {name} < {bound.text}; {name}++)",
            "    " + write(Expr(name, "int", 0, bound.high - 1), target.length - bound.high)]


def accumulation(g: Builder) -> Lines:
    target = g.pick([each for each in g.scope.arrays if each.is_writable and each.is_global])
    if not target or g.scope.trips > 8:
        return []
    total, name, bound = cell(g, target, 0), g.name("j"), loop_bound(g, 16)
    with g.nested(bound.high, ("break", "continue")):
        g.declare(Expr(name, "int", 0, max(bound.high - 1, 0)), is_counter=True)
        value = value_for(g, total.type, 2, 999)
        lines = [f"{total.text} += {value.text};", *block(g, g.one_of(0, 0, 1))]
    return braced(f"for (int {name} = 0; {name} < {bound.at(12)}; {name}++)", lines)


def atomic(g: Builder) -> Lines:
    if g.result or not g.named("i"):
        return []
    at, amount = fit(integer(g, 0), 0, LOCK - 1), cast(integer(g, 1), "uint")
    return [
        g.one_of(f"atomic_add(&ints[{at.text}], {amount.text});",
                 f"atomic_inc(ints + {at.at(13)});")
    ]


def statement(g: Builder) -> Lines:
    weights = {
        declaration: 5, assignment: 7, extremum_branch: 0.8, hidden_assignment: 0.7, jump: 0.8,
        private_array: 0.5, record: 0.2, packable: 0.4, atomic: 0.15, preprocessed: 0.15,
        hazard: 1.2
    }
    if g.scope.depth < 3:
        weights |= {branch: 2.5, loop: 2.5, accumulation: 0.5, switch: 0.4, skip_ahead: 0.1}
    if g.focus != "stage":  # which takes only plain walks through a buffer
        weights |= IDIOMS
    aimed = AIMED.get(g.focus)
    if aimed in weights and g.scope.depth < 2:
        weights[aimed] += 5
    return g.weighted(weights)(g)


# The statement that a pass is likeliest to take.
AIMED: dict[str, Callable[[Builder], Lines]] = {
    "fold": declaration, "unroll": loop, "specialize": loop, "minmax": extremum_branch,
    "scalarize": private_array, "pack": packable, "promote": accumulation,
    "inline": hidden_assignment, "interior": bordered_stencil}
