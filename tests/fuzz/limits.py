#!/usr/bin/env python3
"""Measures clopt on inputs past its limits, and on large ones within them.

Each must be refused or taken, as its table says, within 5 s of CPU time and 1 GiB. The suite checks
the same inputs for their outcome and their memory, but not for time.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MOST_SECONDS, MOST_MEBIBYTES = 5, 1024
DEEP = 100_000
PASTE = "#define C(a) a##a\n#define D(a) C(a)\n"

# The text of k.cl, or that of several files by their names.
Input = Callable[[], str | dict[str, str]]


def in_kernel(code: str) -> str:
    return f"__kernel void k(__global int *a) {{\n{code}\n}}\n"


def numbered(pattern: str, numbers: Iterable[int] = range(DEEP)) -> str:
    """The pattern for each number, which stands for `@`; the next one stands for `#@`."""
    return "".join(pattern.replace("#@", str(i + 1)).replace("@", str(i)) for i in numbers)


def doubling(seed: str, use: str = "M40") -> str:
    return f"#define M0 {seed}\n" + numbered("#define M#@ M@ M@\n", range(40)) + use + "\n"


def multiplying_headers() -> dict[str, str]:
    headers = {f"h{i}.h": f'#include "h{i + 1}.h"\n' * 2 for i in range(40)}
    return {**headers, "h40.h": "", "k.cl": '#include "h0.h"\n'}


def doubling_structs() -> str:
    types = numbered("typedef struct { s@ a, b; } s#@;\n", range(60))
    helper = "void copy(s60 to, s60 from) { to = from; }\n"
    return "typedef struct {} s0;\n" + types + helper + in_kernel("s60 x, y; x = y; copy(x, y);")


def nesting_structs() -> str:
    types = numbered("typedef struct { s@ a; } s#@;\n")
    return "typedef int s0;\n" + types + in_kernel(f"s{DEEP} x, y; x = y;")


REFUSED: dict[str, Input] = {
    "tokens": lambda: doubling(";"),
    "work without output": lambda: doubling(""),
    "work in a condition": lambda: doubling("+1", "#if M40\n#endif"),
    "one argument": lambda: "#define D(a) a a a a\n" + "D(" * 30 + ";" + ")" * 30,
    "pasting": lambda: PASTE + "D(" * 60 + "x" + ")" * 60,
    "stringizing": lambda: "#define S(a) #a #a\n#define D(a) S(a)\n" + "D(" * 60 + "x" + ")" * 60,
    "nested arguments": lambda: "#define F(a) a\n" + "F(" * DEEP + ")" * DEEP,
    "nested conditionals": lambda: "#if 1\n" * DEEP,
    "nested condition": lambda: "#if " + "(" * DEEP + "\n#endif\n",
    "signs in a condition": lambda: "#if " + "!" * DEEP + "\n#endif\n",
    "parameters": lambda: "#define F(" + numbered("p@,") + "last)\n",
    "nested includes": lambda: '#include "k.cl"\n',
    "headers that multiply": multiplying_headers,
    "parentheses": lambda: in_kernel("a[0] = " + "(" * DEEP + "1" + ")" * DEEP + ";"),
    "blocks": lambda: in_kernel("{" * DEEP + "}" * DEEP),
    "sum": lambda: in_kernel("a[0] = 1" + " + a[1]" * DEEP + ";"),
    "signs": lambda: in_kernel("a[0] = " + "~" * DEEP + "1;"),
    "else if": lambda: in_kernel("if (a[0]) a[1] = 1; else " * DEEP + ";"),
    "pointers": lambda: in_kernel("int " + "*" * DEEP + "p;"),
    "initializers": lambda: in_kernel("int b[1] = " + "{" * DEEP + "1" + "}" * DEEP + ";"),
    "size of a file": lambda: " " * (33 << 20),
    "memory": lambda: "#define S a++;a++;a++;a++;a++;a++;a++;a++;\n" + in_kernel("S " * 160_000),
}

TAKEN: dict[str, Input] = {
    "chain of macros":
    lambda: "#define M0 1\n" + numbered("#define M#@ M@\n") + in_kernel(f"a[0] = M{DEEP};"),
    "skipped conditionals": lambda: "#if 0\n" * DEEP + "#endif\n" * DEEP,
    "table": lambda: "__constant int t[] = {" + "1, " * DEEP + "};\n",
    "comment": lambda: "/*" + "*\\\n" * DEEP + "*/\n",
    "nested loops": lambda: in_kernel("for (int i = 0; i < 8; i++)\n" * 20 + "a[0]++;"),
    "members":
    lambda: in_kernel("struct {" + numbered("int m@;") + "} v;" + numbered("v.m@;")),
    "structs that double": doubling_structs,
    "structs that nest": nesting_structs,
    "prototypes": lambda: "int f(int);\n" * DEEP + in_kernel("a[0] = f(1);"),
    "pragmas between functions": lambda: numbered("#pragma x\nvoid f@(void) {}\n", range(20_000)),
    "undeclared names": lambda: in_kernel(numbered("a[0] += N@;\n", range(20_000))),
}


def write(folder: Path, make: Input) -> None:
    made = make()
    for name, text in ({"k.cl": made} if isinstance(made, str) else made).items():
        (folder / name).write_text(text)


def stop_a_hang() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (2 * MOST_SECONDS, 2 * MOST_SECONDS))


def measure(clopt: Path, make: Input) -> tuple[int, float, int]:
    """Returns the exit status, the seconds of CPU time and the peak memory in MiB."""
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), make)
        with subprocess.Popen([clopt, "k.cl", "-o", "out.cl"], cwd=folder,
                              stderr=subprocess.DEVNULL, preexec_fn=stop_a_hang) as process:
            _, status, usage = os.wait4(process.pid, 0)
    return os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only the inputs whose names hold one of these")
    parser.add_argument("--clopt", type=Path, default=os.environ.get("CLOPT", ROOT / "build/clopt"))
    arguments = parser.parse_args()
    all_hold = True
    for inputs, expected in (REFUSED, 1), (TAKEN, 0):
        for name, make in inputs.items():
            if not any(part in name for part in arguments.names or [""]):
                continue
            status, seconds, mebibytes = measure(arguments.clopt.resolve(), make)
            holds = status == expected and seconds <= MOST_SECONDS and mebibytes <= MOST_MEBIBYTES
            outcome = {0: "taken", 1: "refused"}.get(status, f"status {status}")
            print(f"{name:26} {outcome:10} {seconds:5.2f} s {mebibytes:5} MiB",
                  "" if holds else "FAIL", flush=True)
            all_hold &= holds
    sys.exit(0 if all_hold else 1)


if __name__ == "__main__":
    main()
