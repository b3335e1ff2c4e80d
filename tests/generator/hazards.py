"""Statements that are well defined, but break what a pass would like to assume."""

from __future__ import annotations

from collections.abc import Callable

from builder import Builder, Lines, braced
from case import LOCK, MAX_X
from expressions import integer
from idioms import own, total, whole_input
from values import SIZES, Expr, cast, exactly, fit, number


def added(sum_: Expr, value: str) -> str:
    return f"{sum_.text} += {value};"


def guarded_wrap(g: Builder) -> Lines:
    """An index that wraps between neighbours, and is used only where it is small."""
    source, name = whole_input(g), g.name("w")
    if not source:
        return []
    x, n = own(g, "x", "n")
    index = g.one_of("{} * 0x55555556u", "{} * 0x80000001u", "{} * 0x40000001u", "{} * 0x24924925u",
                     "{} - 2u", "{} * 0xffffffffu + 9u", "({} + 65533u) * 65536u")
    sum_ = total(g, source)
    return [f"{sum_.type} {sum_.text} = 0;",
            f"const uint {name} = {index.format(cast(x, 'uint').text)};",
            f"if ({name} < {exactly(n, 'uint').text})",
            "    " + added(sum_, f"{source.name}[{name}]")]


def huge_lag(g: Builder) -> Lines:
    """The sum would overflow where the test keeps it from being computed."""
    source = whole_input(g)
    if not source:
        return []
    x, n, k = (exactly(each, "int").text for each in own(g, "x", "n", "k"))
    sum_ = total(g, source)
    lag = f"{k} * {k} * 85899345"  # at most INT_MAX - 22
    return [f"{sum_.type} {sum_.text} = 0;", f"if ({x} < {n} - {lag})",
            "    " + added(sum_, f"{source.name}[{x} + {lag}]")]


def unsigned_step_back(g: Builder) -> Lines:
    """A negative distance that is held as a uint."""
    source, pointer, delta = whole_input(g), g.name("p"), g.name("d")
    if not source:
        return []
    x, k = own(g, "x", "k")
    sum_ = total(g, source)
    return [f"__global const {source.type} *{pointer} = {source.name} + 64;",
            f"const uint {delta} = {k.text};",
            f"{sum_.type} {sum_.text} = {pointer}[{exactly(x, 'uint').text} + 8 + {delta}];"]


def byte_pointer(g: Builder) -> Lines:
    """Steps and offsets in bytes, as image libraries pass them."""
    source = whole_input(g)
    if not source:
        return []
    x, y, m, pitch = (exactly(each, "int").text for each in own(g, "x", "y", "m", "pitch"))
    size, sum_ = SIZES[source.type], total(g, source)
    offset = f"mad24({y}, {pitch} * {size}, mad24({x}, {size}, {m} * {size}))"
    address = f"(__global const uchar *){source.name} + {offset}"
    return [f"{sum_.type} {sum_.text} = *(__global const {source.type} *)({address});"]


def far_bound(g: Builder) -> Lines:
    """A loop whose bound no address could reach, and which leaves early."""
    arrays = [each for each in g.scope.arrays if each.is_global and each.type in ("float", "uint")]
    target = next((each for each in arrays if each.is_writable), None)
    source = next((each for each in arrays if not each.is_writable), None)
    if not target or not source or source.type != target.type:
        return []
    name, far, last = g.name("t"), g.name("far"), min(source.length, 9) - 1
    cell = source.cell(Expr(name, "long", 0, last))
    # The address of the bound wraps around to the first cell, short of the one that is written.
    written = target.cell(number(min(target.length - 1, 1)))
    return [f"const long {far} = (1L << 62) + 1 + {own(g, 'k')[0].text} / 8;",
            *braced(f"for (long {name} = 0; {name} < {far}; {name}++)",
                    [added(written, cell.text),
                     f"if ({name} >= {last})", "    break;"])]


def lock(g: Builder) -> Lines:
    """A spin lock, whose atomics stand in helpers."""
    take, give, tries = f"take{g.tag}", f"give{g.tag}", g.name("t")
    attempt = g.one_of("atomic_cmpxchg(m, 0, 1) == 0", "!atomic_xchg(m, 1)", "!atomic_or(m, 1)")
    g.definitions.setdefault(take, [
        f"bool {take}(volatile __global uint *m) {{ return {attempt}; }}",
        f"void {give}(volatile __global uint *m) {{ atomic_xchg(m, 0); }}"])
    wait = g.one_of([f"while (!{take}(ints + {LOCK}))", "    ;"],
                    [f"for (int {tries} = 0; {tries} < INT_MAX; {tries}++)",
                     f"    if ({take}(ints + {LOCK}))", "        break;"])
    return [*wait, f"atomic_add(ints, {cast(integer(g, 1), 'uint').text});",
            f"{give}(ints + {LOCK});"]


def retry(g: Builder) -> Lines:
    """A compare-and-swap loop in a helper, which waits for nobody."""
    name = f"add{g.tag}"
    g.definitions[name] = braced(f"void {name}(volatile __global uint *p, uint amount)", [
        "uint seen = 0, expected;",
        *braced("do", ["expected = seen;",
                       "seen = atomic_cmpxchg(p, expected, expected + amount);"],
                "} while (seen != expected);")])
    at = fit(integer(g, 0), 0, LOCK - 1)
    return [f"{name}(&ints[{at.text}], {cast(integer(g, 1), 'uint').text});"]


def hazard(g: Builder) -> Lines:
    x = g.named("x")
    if g.result or not x or not x.within(0, MAX_X):
        return []
    weights: dict[Callable[[Builder], Lines], float] = {
        guarded_wrap: 3, huge_lag: 6 if g.focus == "interior" else 1.5, byte_pointer: 2,
        unsigned_step_back: 30 if g.focus == "stage" else 1.5,
        far_bound: 12 if g.focus == "promote" else 1.5}
    if g.scope.trips == 1:
        weights |= {lock: 1, retry: 0.7}
    return g.weighted(weights)(g)
