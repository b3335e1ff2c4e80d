"""Past a limit there is a clear refusal within 1 GiB, and never a crash or a hang."""

import resource

from support import SANITIZED, CommandTest

DEEP = 100_000
HANG = 300  # seconds: far more than any case needs, even under the sanitizers


def limit_memory():
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


def in_kernel(code):
    return f"__kernel void k(__global int *a) {{\n{code}\n}}\n"


def doubling(seed, levels=40):
    return f"#define M0 {seed}\n" + "".join(f"#define M{i + 1} M{i} M{i}\n"
                                            for i in range(levels)) + f"M{levels}\n"


class Limits(CommandTest):
    def translate(self, text, status):
        self.write("k.cl", text)
        return self.clopt("k.cl", "-o", "out.cl", status=status, timeout=HANG,
                          preexec_fn=limit_memory)

    def assert_refused(self, cases):
        for name, text in cases.items():
            with self.subTest(name):
                errors = self.translate(text, 1).stderr
                self.assertRegex(errors, r"error: .*(the limit is|more than|too deeply)")
                self.assertLess(len(errors), 10_000)

    def test_expansion(self):
        paste = "#define C(a) a##a\n#define D(a) C(a)\n"
        self.assert_refused({
            "tokens":
            doubling(";"),
            "work without output":
            doubling(""),
            "one argument":
            "#define D(a) a a a a\n" + "D(" * 30 + ";" + ")" * 30,
            "pasting":
            paste + "D(" * 60 + "x" + ")" * 60,
            "stringizing":
            "#define S(a) #a #a\n#define D(a) S(a)\n" + "D(" * 60 + "x" + ")" * 60,
            "in a condition":
            doubling("+1").replace("\nM40\n", "\n#if M40\n#endif\n"),
        })

    def test_preprocessor_nesting(self):
        self.assert_refused({
            "arguments": "#define F(a) a\n" + "F(" * DEEP + ")" * DEEP,
            "conditionals": "#if 1\n" * DEEP,
            "condition": "#if " + "(" * DEEP + "\n#endif\n",
            "signs in a condition": "#if " + "!" * DEEP + "\n#endif\n",
            "parameters": "#define F(" + ",".join(f"p{i}" for i in range(DEEP)) + ")\n",
            "includes": '#include "k.cl"\n',
        })

    def test_headers_that_multiply(self):
        for i in range(40):
            self.write(f"h{i}.h", f'#include "h{i + 1}.h"\n' * 2)
        self.write("h40.h", "")
        self.assertIn("the limit is", self.translate('#include "h0.h"\n', 1).stderr)

    def test_syntax_nesting(self):
        self.assert_refused({
            "parentheses":
            in_kernel("a[0] = " + "(" * DEEP + "1" + ")" * DEEP + ";"),
            "blocks":
            in_kernel("{" * DEEP + "}" * DEEP),
            "sum":
            in_kernel("a[0] = 1" + " + a[1]" * DEEP + ";"),
            "signs":
            in_kernel("a[0] = " + "~" * DEEP + "1;"),
            "else if":
            in_kernel("if (a[0]) a[1] = 1; else " * DEEP + ";"),
            "pointers":
            in_kernel("int " + "*" * DEEP + "p;"),
            "initializers":
            in_kernel("int b[1] = " + "{" * DEEP + "1" + "}" * DEEP + ";"),
        })

    def test_file_size(self):
        with open(self.folder / "k.cl", "wb") as file:
            file.truncate(1 << 31)
        errors = self.clopt("k.cl", status=1, timeout=HANG, preexec_fn=limit_memory).stderr
        self.assertRegex(errors, "k.cl.*MiB")

    def test_large_but_ordinary(self):
        chain = "#define M0 1\n" + "".join(f"#define M{i + 1} M{i}\n" for i in range(DEEP))
        cases = {
            "chain of macros": chain + in_kernel(f"a[0] = M{DEEP};"),
            "skipped conditionals": "#if 0\n" * DEEP + "#endif\n" * DEEP,
            "table": "__constant int t[] = {" + "1, " * DEEP + "};\n",
            "comment": "/*" + "*\\\n" * DEEP + "*/\n",
            "nested loops": in_kernel("for (int i = 0; i < 8; i++)\n" * 20 + "a[0]++;"),
        }
        for name, text in cases.items():
            with self.subTest(name):
                self.translate(text, 0)
                self.assertLess(len(self.read("out.cl")), len(text) + 100_000)
