"""Typed expressions that know their range, which is how the generator avoids signed overflow."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import product

BITS = {"char": 8, "uchar": 8, "short": 16, "ushort": 16, "int": 32, "uint": 32, "long": 64,
        "ulong": 64}
SIZES = {**{name: bits // 8 for name, bits in BITS.items()}, "float": 4, "double": 8, "float4": 16}
REALS = ("float", "double")
PRECEDENCE = {"*": 13, "/": 13, "%": 13, "+": 12, "-": 12, "<<": 11, ">>": 11, "<": 10, ">": 10,
              "<=": 10, ">=": 10, "==": 9, "!=": 9, "&": 8, "^": 7, "|": 6, "&&": 5, "||": 4}
PRIMARY, UNARY, CONDITIONAL = 15, 14, 3


@dataclass(frozen=True)
class Expr:
    text: str
    type: str
    low: int = 0  # the range means nothing for floats and vectors
    high: int = 0
    precedence: int = PRIMARY

    @property
    def is_integer(self) -> bool:
        return self.type in BITS

    def within(self, low: int, high: int) -> bool:
        return self.is_integer and low <= self.low and self.high <= high

    def at(self, precedence: int) -> str:
        """The text as an operand of an operator that binds this tightly."""
        return self.text if self.precedence >= precedence else f"({self.text})"


def is_signed(type_: str) -> bool:
    return type_ in BITS and not type_.startswith("u")


def limits(type_: str) -> tuple[int, int]:
    if type_ not in BITS:
        return 0, 0
    count = 1 << BITS[type_]
    return (-count // 2, count // 2 - 1) if is_signed(type_) else (0, count - 1)


def any_of(text: str, type_: str, precedence: int = PRIMARY) -> Expr:
    return Expr(text, type_, *limits(type_), precedence)


def ranged(text: str, type_: str, low: int, high: int, precedence: int = PRIMARY) -> Expr:
    """A value that wraps into its type if the range does not fit."""
    least, most = limits(type_)
    fits = least <= low and high <= most
    return Expr(text, type_, low, high, precedence) if fits else any_of(text, type_, precedence)


def number(value: int) -> Expr:
    return Expr(str(value), "int", value, value, UNARY if value < 0 else PRIMARY)


def promoted(type_: str) -> str:
    return "int" if BITS.get(type_, 32) < 32 else type_


def common(left: str, right: str) -> str:
    order = ("int", "uint", "long", "ulong", "float", "double")
    return max(promoted(left), promoted(right), key=order.index)


def converted(value: Expr, type_: str) -> Expr:
    """The value after a conversion that is not written out."""
    if type_ in BITS:
        return ranged(value.text, type_, value.low, value.high, value.precedence)
    return replace(value, type=type_)


def cast(value: Expr, type_: str) -> Expr:
    if type_ in BITS and not value.is_integer:
        # fmin and fmax drop a NaN, and a float out of the integer's range has no defined result.
        low = -100 if is_signed(type_) else 1
        suffix = "f" if value.type == "float" else ""
        bounded = f"fmin(fmax({value.text}, {low}.0{suffix}), 100.0{suffix})"
        return Expr(f"({type_}){bounded}", type_, low, 100, UNARY)
    result = converted(value, type_)
    return replace(result, text=f"({type_}){value.at(UNARY)}", precedence=UNARY)


def fit(value: Expr, low: int, high: int) -> Expr:
    """An integer in a range, which must hold 0 unless it starts at 1."""
    if not value.is_integer:
        value = cast(value, "int")
    if value.within(low, high):
        return value
    if low == 1:
        return binary("+", fit(value, 0, high - 1), number(1))
    if low <= -high or value.low >= 0:
        return binary("%", value, number(high + 1))
    if (high + 1) & high == 0:
        return binary("&", value, number(high))
    return binary("%", cast(value, "uint"), number(high + 1))


def result_range(op: str, left: Expr, right: Expr) -> tuple[int, int] | None:
    """The exact operation's range; None if it can be anything in the type."""
    corners = list(product((left.low, left.high), (right.low, right.high)))
    most = max(abs(left.low), abs(left.high))
    if op in ("+", "-", "*"):
        results = [a + b if op == "+" else a - b if op == "-" else a * b for a, b in corners]
        return min(results), max(results)
    if op == "/":
        return (0, left.high // right.low) if left.low >= 0 < right.low else (-most, most)
    if op == "%":
        most = min(most, max(abs(right.low), abs(right.high)) - 1)
        return -most if left.low < 0 else 0, most
    if op == "<<" and right.within(0, BITS[left.type] - 1):
        return min(a << b for a, b in corners), max(a << b for a, b in corners)
    if op == ">>":
        return min(left.low, 0), max(left.high, 0)
    if op == "&" and max(left.low, right.low) >= 0:
        return 0, min(side.high for side in (left, right) if side.low >= 0)
    if op in ("|", "^") and min(left.low, right.low) >= 0:
        return 0, (1 << max(left.high, right.high).bit_length()) - 1
    return None


def binary(op: str, left: Expr, right: Expr) -> Expr:
    """`left op right`, with the operands narrowed as far as a defined result needs."""
    precedence = PRECEDENCE[op]
    text = f"{left.at(precedence)} {op} {right.at(precedence + 1)}"
    if op in ("<", ">", "<=", ">=", "==", "!=", "&&", "||"):
        return Expr(text, "int", 0, 1, precedence)
    is_shift = op in ("<<", ">>")
    type_ = promoted(left.type) if is_shift else common(left.type, right.type)
    if type_ not in BITS:
        return Expr(text, type_, precedence=precedence)
    operands = converted(left, type_), right if is_shift else converted(right, type_)
    if op in ("/", "%") and operands[1].low <= 0 and operands[1].high >= -1:
        return binary(op, left, fit(right, 1, 16))
    span = result_range(op, *operands)
    least, most = limits(type_)
    overflows = (span is None and op == "<<") or (
        span is not None and op in ("+", "-", "*", "<<") and (span[0] < least or span[1] > most))
    if is_signed(type_) and (overflows or (op == "<<" and left.low < 0)):
        if op == "<<":
            return binary(op, cast(left, "u" + type_), right)
        return binary(op, fit(left, -9999, 9999), fit(right, -9999, 9999))
    return ranged(text, type_, *span, precedence) if span else any_of(text, type_, precedence)


def unary(op: str, operand: Expr) -> Expr:
    type_ = promoted(operand.type)
    if op == "-" and is_signed(type_) and operand.low == limits(type_)[0]:
        operand = fit(operand, -9999, 9999)
    text = op + operand.at(PRIMARY)
    if op == "!":
        return Expr(text, "int", 0, 1, UNARY)
    if not operand.is_integer:
        return Expr(text, type_, precedence=UNARY)
    shift = op == "~"
    return ranged(text, type_, -operand.high - shift, -operand.low - shift, UNARY)


def either(text: str, left: Expr, right: Expr, precedence: int) -> Expr:
    """Something whose value is one of the two, in their common type."""
    type_ = common(left.type, right.type)
    left, right = converted(left, type_), converted(right, type_)
    return Expr(text, type_, min(left.low, right.low), max(left.high, right.high), precedence)


def conditional(test: Expr, left: Expr, right: Expr) -> Expr:
    condition = test.at(CONDITIONAL + 1) if test.is_integer else binary("!=", test, number(0)).text
    return either(f"{condition} ? {left.text} : {right.at(CONDITIONAL)}", left, right, CONDITIONAL)


def exactly(value: Expr, type_: str) -> Expr:
    return value if value.type == type_ else cast(value, type_)
