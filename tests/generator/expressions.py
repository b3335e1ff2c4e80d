"""Random expressions. None has a side effect or an undefined result."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from builder import ASSIGNED, Array, Builder, held
from values import (BITS, PRIMARY, REALS, UNARY, Expr, any_of, binary, cast, conditional, either,
                    exactly, fit, is_signed, number, promoted, unary)

COMPARISONS = ("<", ">", "<=", ">=", "==", "!=")
MACROS = {"MIN": "(a, b) ((a) < (b) ? (a) : (b))", "MAX": "(a, b) ((a) > (b) ? (a) : (b))",
          "SQUARE": "(a) ((a) * (a))", "SAME": "(a) (a)"}


def scalar_type(g: Builder) -> str:
    return g.weighted({"float": 8, "int": 8, "uint": 4, "uchar": 2, "short": 1, "char": 1,
                       "ushort": 1, "long": 1, "ulong": 1, "double": 0.3})


def literal(g: Builder, is_real: bool) -> Expr:
    if is_real:
        text = g.one_of("0.0f", "1.0f", "2.0f", "0.5f", "0.1f", "3.25f", "-1.0f", "-0.0f", "255.0f",
                        "1e-3f", "-7.5f", "4.0f", "1.0f", "0.0f", "16777216.0f", "FLT_MAX")
        return Expr(text, "float", precedence=UNARY if text[0] == "-" else PRIMARY)
    if g.chance(0.8):
        return number(g.one_of(0, 1, 1, 2, 2, 3, 4, 5, 7, 8, 16, 31, 100, 255, 256, -1, -3, -128))
    text, type_, value = g.one_of(
        ("1u", "uint", 1), ("0u", "uint", 0), ("33u", "uint", 33), ("0xff", "int", 255),
        ("0x80000000", "uint", 1 << 31), ("0xffffffffu", "uint", (1 << 32) - 1), ("3L", "long", 3),
        ("4294967296", "long", 1 << 32), ("5UL", "ulong", 5), ("'a'", "int", 97),
        ("INT_MAX", "int", (1 << 31) - 1), ("sizeof(int)", "ulong", 4))
    return Expr(text, type_, value, value)


def index(g: Builder, length: int, depth: int = 1) -> Expr:
    """An integer below `length`; mostly a loop's counter, where one fits."""
    counter = g.pick([each for each in g.scope.variables
                      if each.is_counter and each.value.within(0, length - 1)])
    style, offset = g.between(0, 9), g.between(0, length - 1)
    if counter and style < 7:
        offset = min(offset, length - 1 - counter.value.high)
        if style == 0:
            return binary("-", number(length - 1), counter.value)
        return binary("+", counter.value, number(offset)) if style < 3 and offset else counter.value
    if style == 9 and depth > 0 and length > 1:
        return fit(integer(g, depth - 1), 0, length - 1)
    return number(offset)


def input_index(g: Builder, array: Array, depth: int) -> Expr:
    """An index into a whole buffer: near the work-item's own, strided, shared or gathered."""
    own, x, y, pitch = (g.named(name) or number(0) for name in ("i", "x", "y", "pitch"))
    near = index(g, 40, 0) if any(each.is_counter for each in g.scope.variables) else index(g, 4, 0)
    below, left = binary("*", binary("+", y, number(1)), pitch), binary("-", x, number(1))
    value = g.one_of(
        own, own, own, binary("+", own, near), near, binary("+", own, near),
        binary("+", binary("*", own, number(2)), near), binary("+", binary("*", near, pitch), x),
        binary("/", own, number(2)), binary("+", binary("*", y, pitch), near),
        binary("+", below, left), Expr(f"clamp((int){x.text} - 1, 0, 40)", "int", 0, 40),
        None if depth else own) or integer(g, depth - 1)
    return fit(value, 0, array.length - 1)


def cell(g: Builder, array: Array, depth: int = 1) -> Expr:
    return array.cell(
        input_index(g, array, depth) if array.is_whole else index(g, array.length, depth))


def leaf(g: Builder, is_real: bool, depth: int = 0) -> Expr:
    def suits(type_: str) -> bool:
        return type_ in (REALS if is_real else BITS)

    variable = g.pick([each for each in g.scope.variables if suits(each.value.type)])
    array = g.pick([each for each in g.scope.arrays if suits(each.type)])
    vector = g.pick([each for each in g.scope.variables if each.value.type == "float4"])
    style = g.between(0, 19)
    if style < 7 and array:
        return cell(g, array, depth)
    if style == 7 and vector and is_real:
        return Expr(f"{vector.value.text}.{g.one_of('x', 'y', 's2', 'w')}", "float")
    return variable.value if variable and style < 16 else literal(g, is_real)


def constant(g: Builder, is_real: bool, depth: int = 2) -> Expr:
    """An expression whose value is known at compile time."""
    outer = g.scope
    g.scope = replace(outer, variables=[each for each in outer.variables if each.is_constant],
                      arrays=[each for each in outer.arrays if each.key < 0])
    value = real(g, depth) if is_real else integer(g, depth)
    g.scope = outer
    return value


def value_for(g: Builder, type_: str, depth: int = 2, bound: int = ASSIGNED) -> Expr:
    """What may be assigned to a variable of the type."""
    if type_ == "float4":
        return vector4(g, depth)
    if type_ in REALS:
        return real(g, depth) if g.chance(0.9) else integer(g, depth)
    value = integer(g, depth)
    return fit(value, -bound, bound) if type_ in ("int", "long") else value


def condition(g: Builder, depth: int = 1) -> Expr:
    def make() -> Expr:
        style = g.between(0, 11)
        if style < 2 and depth > 0:
            return binary(g.one_of("&&", "||"), condition(g, depth - 1), condition(g, depth - 1))
        if style == 2:
            return unary("!", condition(g, depth - 1) if depth else integer(g, 0))
        if style == 3:
            return binary("&", integer(g, depth), number(g.one_of(1, 2, 3)))
        operand = real if style < 7 else integer
        return binary(g.one_of(*COMPARISONS), operand(g, depth), operand(g, max(depth - 1, 0)))

    return g.part(make, lambda: number(1))


def extremum(g: Builder, left: Expr, right: Expr) -> Expr:
    """The lesser or the greater of two values, or something that only looks like it."""
    style = g.between(0, 5)
    if style == 0:
        name = g.one_of("MIN", "MAX")
        g.macros.add(name)
        return either(f"{name}{g.tag}({left.text}, {right.text})", left, right, PRIMARY)
    test = binary(g.one_of(*COMPARISONS[:4]), left, right)
    if style == 1:
        high = literal(g, not left.is_integer)
        inner = conditional(binary(g.one_of(*COMPARISONS[:4]), left, high), high, left)
        return conditional(test, right, inner)
    return conditional(test, *g.one_of((left, right), (right, left)))


def helper_call(g: Builder, is_real: bool, depth: int) -> Expr:
    helper = g.pick([each for each in g.helpers
                     if not each.output and (each.result in REALS) == is_real])
    if not helper or g.scope.trips > 64:
        return leaf(g, is_real, depth)
    arguments = ", ".join(value_for(g, type_, depth).text for type_ in helper.parameters)
    return held(f"{helper.name}({arguments})", helper.result)


def integer_builtin(g: Builder, depth: int) -> Expr:
    first = integer(g, depth)
    type_ = first.type
    second = exactly(integer(g, depth), type_)
    name = g.one_of("min", "max", "min", "max", "clamp", "abs", "mad24", "mul24", "select",
                    "popcount", "rotate", "add_sat", "sub_sat", "mul_hi", "hadd", "abs_diff", "clz")
    if name in ("min", "max"):
        return replace(either(f"{name}({first.text}, {second.text})", first, second, PRIMARY),
                       type=type_)
    if name == "clamp":
        return Expr(f"clamp({exactly(first, 'int').text}, -5, 100)", "int", -5, 100)
    if name in ("mad24", "mul24"):
        left, right = (exactly(fit(each, -999, 999), "int") for each in (first, second))
        product = binary("*", left, right)
        addend = ", 7" if name == "mad24" else ""
        return Expr(f"{name}({left.text}, {right.text}{addend})", "int", product.low,
                    product.high + 7)
    if name == "select":
        test = exactly(condition(g, 0), type_)
        return any_of(f"select({first.text}, {second.text}, {test.text})", type_)
    if name in ("abs", "abs_diff"):
        # PoCL's own code for these overflows at the ends of the range.
        operands = (first,) if name == "abs" else (first, second)
        arguments = ", ".join(exactly(fit(each, -99, 99), type_).text for each in operands)
        return any_of(f"{name}({arguments})", "u" + type_ if is_signed(type_) else type_)
    arguments = first.text if name in ("popcount", "clz") else f"{first.text}, {second.text}"
    return any_of(f"{name}({arguments})", type_)


def guarded_division(g: Builder, depth: int) -> Expr:
    dividend, divisor = fit(integer(g, depth), -9999, 9999), fit(integer(g, depth), -3, 3)
    type_ = binary("|", dividend, divisor).type
    quotient = any_of(f"{dividend.at(13)} {g.one_of('/', '%')} {divisor.at(14)}", type_, 13)
    return conditional(binary("!=", divisor, number(0)), quotient, number(0))


def through_macro(g: Builder, operand: Expr) -> Expr:
    name = g.one_of("SQUARE", "SAME")
    g.macros.add(name)
    if name == "SQUARE" and operand.is_integer:
        operand = fit(operand, -999, 999)
    result = binary("*", operand, operand) if name == "SQUARE" else operand
    return replace(result, text=f"{name}{g.tag}({operand.text})", precedence=PRIMARY)


def compound(g: Builder, depth: int, is_real: bool, forms: dict[Callable[[], Expr], float]) -> Expr:
    """One of the given forms, or of those that integers and floats share."""
    operand = real if is_real else integer
    below = depth - 1
    forms |= {
        lambda: leaf(g, is_real, depth): 3,
        lambda: conditional(condition(g, below), operand(g, below), operand(g, below)): 1,
        lambda: extremum(g, operand(g, below), operand(g, 0)): 4 if g.focus == "minmax" else 0.6,
        lambda: helper_call(g, is_real, below): 5 if g.focus == "inline" else 0.8,
        lambda: constant(g, is_real, below): 3 if g.focus == "fold" else 0.4,
        lambda: through_macro(g, operand(g, below)): 0.4,
    }
    return g.weighted(forms)()


def integer(g: Builder, depth: int) -> Expr:
    def operation() -> Expr:
        op = g.one_of("+", "+", "+", "-", "-", "*", "*", "/", "%", "&", "|", "^", "<<", ">>")
        return binary(op, integer(g, depth - 1), integer(g, g.between(0, depth - 1)))

    def from_real() -> Expr:
        value = real(g, depth - 1)
        if g.chance(0.5):
            return cast(value, g.one_of("int", "uchar", "short", "uint"))
        return any_of(f"convert_uchar_sat({cast(value, 'int').text} * 3)", "uchar")

    def make() -> Expr:
        if depth <= 0:
            return leaf(g, False)
        return compound(g, depth, False, {
            operation: 9, from_real: 0.7,
            lambda: unary(g.one_of("-", "~", "!"), integer(g, depth - 1)): 0.7,
            lambda: cast(integer(g, depth - 1), g.one_of(*BITS)): 1,
            lambda: condition(g, depth - 1): 0.7,
            lambda: integer_builtin(g, depth - 1): 1.3,
            lambda: guarded_division(g, depth - 1): 0.2})

    return g.part(make, lambda: number(1))


def real_builtin(g: Builder, depth: int) -> Expr:
    value = exactly(real(g, depth), "float").text
    # A compiler may fold an inexact function differently, so those get only what is loaded.
    source = g.pick([each for each in g.scope.arrays if each.is_global and not each.is_writable
                     and each.type == "float"])
    if source and g.chance(0.2):
        return Expr(f"{g.one_of('exp', 'sin', 'log')}({cell(g, source, 0).text})", "float")
    # Which of two zeros fmin gives is not defined, so one side is never zero.
    return Expr(g.one_of(f"fabs({value})", f"floor({value})", f"rint({value})", f"sqrt({value})",
                         f"fmin({value}, 0.75f)", f"fmax(-2.0f, {value})", f"fmax({value}, 1)",
                         f"fma({value}, 2.0f, 0.25f)", f"(float)isnan({value})",
                         f"select({value}, 3.0f, {exactly(condition(g, 0), 'int').text})"), "float")


def real(g: Builder, depth: int) -> Expr:
    def operation() -> Expr:
        other = real(g, g.between(0, depth - 1)) if g.chance(0.85) else integer(g, depth - 1)
        operands = real(g, depth - 1), other
        return binary(g.one_of("+", "+", "-", "*", "*", "/"), *g.one_of(operands, operands[::-1]))

    def sum_of_product() -> Expr:
        operands = binary("*", real(g, depth - 1), real(g, 0)), real(g, depth - 1)
        return binary(g.one_of("+", "-"), *g.one_of(operands, operands[::-1]))

    def make() -> Expr:
        if depth <= 0:
            return leaf(g, True)
        return compound(g, depth, True, {
            operation: 8, sum_of_product: 6 if g.focus == "mad" else 1.5,
            lambda: unary("-", real(g, depth - 1)): 0.5,
            lambda: cast(integer(g, depth - 1), "float"): 1.5,
            lambda: binary("*", real(g, depth - 1), Expr("0.1", "double")): 0.2,
            lambda: real_builtin(g, depth - 1): 1.5})

    return g.part(make, lambda: Expr("1.5f", "float"))


def vector4(g: Builder, depth: int) -> Expr:
    def scalar() -> Expr:
        return exactly(real(g, 0), "float")

    def make() -> Expr:
        variable = g.pick([each for each in g.scope.variables if each.value.type == "float4"])
        array = g.pick([each for each in g.scope.arrays if each.type == "float4"])
        style = g.between(0, 9 if depth > 0 else 3)
        if style == 0 and variable:
            return variable.value
        if style < 3 and array:
            return cell(g, array, 0)
        if style < 4:
            lanes = ", ".join(scalar().text for _ in range(g.one_of(1, 4)))
            return Expr(f"(float4)({lanes})", "float4", precedence=UNARY)
        left = vector4(g, depth - 1).at(PRIMARY)
        if style == 4:
            return Expr(g.one_of(f"{left}.wzyx", f"fabs({left})", f"fmax({left}, 0.5f)"), "float4")
        if style == 5:
            right = vector4(g, 0).at(PRIMARY)
            return Expr(f"({left} {g.one_of('<', '>=')} {right} ? {left} : {right})", "float4")
        right = (vector4(g, depth - 1) if style < 8 else scalar()).at(UNARY)
        return Expr(f"{left} {g.one_of('+', '-', '*')} {right}", "float4", precedence=12)

    return g.part(make, lambda: Expr("(float4)(1.5f)", "float4", precedence=UNARY))


def update(g: Builder, place: Expr, depth: int = 2) -> str:
    """An expression that assigns to a variable or a cell, and keeps it in its range."""
    type_ = place.type
    style = g.between(0, 9)
    if style < 5:
        return f"{place.text} = {value_for(g, type_, depth).text}"
    if type_ not in BITS:
        return f"{place.text} {g.one_of('+', '+', '-', '*')}= {value_for(g, type_, depth).text}"
    if style == 5:
        return g.one_of("{}++", "{}--", "++{}").format(place.at(PRIMARY))
    if promoted(type_) in ("int", "long"):
        value = fit(integer(g, depth), -999, 999)
        if type_ in ("int", "long"):
            return f"{place.text} {g.one_of('+', '+', '-')}= {exactly(value, 'int').text}"
    else:
        value = integer(g, depth)
    return f"{place.text} {g.one_of('+', '+', '-', '*', '^', '|', '&', '>>')}= {value.text}"
