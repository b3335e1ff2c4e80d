"""What the parser and the type checker take, and what they say about the rest."""

import unittest

from support import TESTDATA, CommandTest

LANGUAGE = TESTDATA / "language"

# `@` marks where the caret must point.
IN_A_KERNEL = {
    "p = p @+ p;": "invalid operands to '+': '__global float *' and '__global float *'",
    "p[0] @%= 2;": "invalid operands to '%=': 'float' and 'int'",
    "n = 1 @n = 2;": "expected ';' before 'n'",
    "n = (1 + @);": "expected an expression before ')'",
    "if (n @{ }": "expected ')' before '{'",
    "@else n = 1;": "expected a statement or '}' before 'else'",
    "int @3;": "expected a name before '3'",
    "n = 1 @` 2;": "stray '`' in the program",
    "n = 1 @\u2212 2;": "'\u2212' is no ASCII character",
    "n = @1.2.3;": "'1.2.3' is not a valid number",
    "n = @09;": "'09' is not a valid number",
    "@real x = 1;": "unknown type name 'real'; if the host defines it, pass -Dreal=...",
    "@real *x = p;": "unknown type name 'real'",
    "const @real x = 1;": "unknown type name 'real'",
    "p[0] = (@real)n;": "unknown type name 'real'",
    "p = (@real *)p;": "unknown type name 'real'",
    "p = (__global @real *)p;": "unknown type name 'real'",
    "@GLOBAL_AS float *q = p;": "unknown type name 'GLOBAL_AS'",
    "int4 i = @v;": "'float4' does not convert to 'int4' without convert_int4",
    "float *q = @p;": "'__global float *' does not convert to 'float *'",
    "int *q = @(__local int *)0;": "generic only under -cl-std=CL2.0",
    "volatile @generic float *q = p;": "pass -cl-std=CL2.0",
    "v = @(float4)(1, 2, 3);": "'float4' takes 4 values, not 3",
    "n = @v.s4;": "'float4' has no member 's4'",
    "@v.xx = 1;": "names a lane twice",
    "p = &@v.x;": "this has no address",
    "n = @-p;": "invalid operand to '-'",
    "n = @v ? 1 : 2;": "invalid operands to '?:'",
    "if (@v) n = 1;": "a condition must be a scalar, not 'float4'",
    "const int c = 1; @c++;": "it is 'const int'",
    "struct { const int c; } s = {1}; @s = s;": "it has a const member",
    "@n + 1 = 2;": "this cannot be assigned to",
    "n = @n[1];": "cannot be indexed",
    "n = p[@1.0f];": "an index must be an integer",
    "n = @n->x;": "'->' needs a pointer",
    "n = @n(1);": "cannot be called",
    "n = @min(1);": "'min' takes 2 arguments, not 1",
    "v = @clz(v);": "no one form of 'clz'",
    "n = @as_int(v);": "'as_int' does not take 'float4'",
    "@k(p);": "this function takes 3 arguments, not 1",
    "int @n;": "'n' is declared twice",
    "int a[@-1];": "is negative",
    "int a[@1.5f];": "the length of an array has type 'float'",
    "void @x;": "incomplete type",
    "@unsigned float x;": "do not go together",
    "int @float x;": "follows another type",
    "struct s { int a @: 3; };": "no bit-fields",
    "struct s { int a; }; @struct s { int b; };": "defined twice",
    "struct s { int a; }; @union s u;": "another kind of tag",
    "{ __local int @x; }": "outermost block",
    "@break;": "not inside a loop or a switch",
    "switch (n) { default: @continue; }": "not inside a loop",
    "@case 1: ;": "not inside a switch",
    "switch (n) { case 2: @case 1 + 1: ; }": "already has a 'case 2'",
    "switch (@v.x) { }": "expected an integer",
    "@goto out;": "no label 'out'",
    "a: @a: ;": "defined twice",
    "@return 1;": "'k' returns 'void', not 'int'",
    '@_Static_assert(0, "why");': 'fails: "why"',
}

FILES = {
    '@"void f(void) {}\\n"': "a string for a host program",
    "@real f(void);": "unknown type name 'real'",
    "void f(@real x);": "unknown type name 'real'",
    "void f(__global @real *x);": "unknown type name 'real'",
    "void f(@real, real);": "unknown type name 'real'",
    "@HINT(N) __kernel void k(void) {}": "unknown type name 'HINT'",
    "enum e : @real { A };": "expected an integer type",
    "void f(void) { @__label__ a }": "expected names and ';'",
    "struct s { @real x; };": "unknown type name 'real'",
    "void f(void) {} @void f(void) {}": "'f' is defined twice",
    "void f(void) {@": "before the end of the file",
    "@__global__ void k(float *p) { p[threadIdx.x] = 0; }": "CUDA",
    "template <class T> @__device__ T f(T x);": "CUDA",
    "@template <typename T> T f(T x);": "marks this as C++",
    "@namespace a { }": "marks this as C++",
}


def kernel(body):
    return f"__kernel void k(__global float *p, float4 v, int n) {{ {body} }}"


class Language(CommandTest):
    def expect_error(self, marked, message):
        with self.subTest(marked):
            source = marked.replace("@", "")
            errors = self.clopt(self.write("k.cl", source).name, status=1).stderr
            self.assertIn(f"k.cl:1:{marked.index('@') + 1}: error: ", errors)
            self.assertIn(message, errors)
            self.assertIn(source[marked.index("@"):][:10], errors)

    def test_errors_point_at_their_cause(self):
        for body, message in IN_A_KERNEL.items():
            self.expect_error(kernel(body), message)
        for source, message in FILES.items():
            self.expect_error(source, message)

    def test_clang_takes_the_samples_and_their_rewrites(self):
        samples = {"extensions.cl": "CL1.2", "rarities.cl": "CL1.2", "version_2_0.cl": "CL2.0"}
        for name, standard in samples.items():
            path, option = LANGUAGE / name, f"-cl-std={standard}"
            self.assertEqual(self.clopt("-O0", option, path).stdout, path.read_text())
            for options in ["-O0"], ["-O0", "--pretty"], ["-O1"], ["-O2", "--relaunch"]:
                with self.subTest(name=name, options=options):
                    result = self.clopt(*options, option, "--explain", path)
                    self.assertNotIn("warning", result.stderr)
                    self.assertNotIn("cannot be written", result.stderr)
                    self.run_program("clang", "-x", "cl", "-target", "spir64", "-fsyntax-only",
                                     "-ffreestanding", option, "-", stdin=result.stdout)

    def test_old_style_functions_are_copied_through(self):
        for old in ("int min(a, b) int a; unsigned b; { return a - b; }",
                    "static int min(a, b) { return a - b; }", "min(int a, int b) { return a - b; }",
                    "min(a, b) int a, b; { return a - b; }", "min();"):
            with self.subTest(old):
                source = old + "\n" + kernel("p[0] = min(3, 2);\n#pragma unroll\n"
                                             "for (int i = 1; i < 3; i++) p[i] = 0;")
                result = self.clopt("-p", "unroll,fold", "-", stdin=source)
                self.assertIn("'min' is declared in the style of K&R C", result.stderr)
                self.assertTrue(result.stdout.startswith(old))
                self.assertIn("min(3, 2)", result.stdout)
                self.assertIn("p[2] = 0", result.stdout)

    def test_a_pragma_may_make_functions_overloadable(self):
        source = ("#pragma clang attribute push(__attribute__((overloadable)), apply_to=function)\n"
                  "int f(int x) { return 1; } int f(float x) { return 2; }\n"
                  "#pragma clang attribute pop\n" + kernel("p[0] = f(1);"))
        self.assertEqual(self.clopt("-p", "inline,fold", "-", stdin=source).stdout, source)

    def test_an_undeclared_name_is_warned_about_once(self):
        source = ("__attribute__((reqd_work_group_size(W, 1, 1)))" +
                  kernel("float a[W]; a[0] = mystery(W) + amd_bitalign(1, 2, 3);"))
        errors = self.clopt("-O0", "-", stdin=source).stderr
        self.assertEqual(errors.count("warning:"), 2, errors)
        self.assertIn("'W' is not declared", errors)
        self.assertIn("'mystery' is not declared", errors)

    def test_a_misspelt_built_in_gets_a_suggestion(self):
        errors = self.clopt("-O0", "-", stdin=kernel("n = get_globl_id(0);")).stderr
        self.assertIn("did you mean 'get_global_id'", errors)

    def test_narrow_collective_keeps_its_truncation(self):
        result = self.clopt(LANGUAGE / "narrow_collective.cl", "-cl-std=CL2.0", "-p", "inline")
        self.assertIn("o[i] = (uchar)work_group_reduce_add(", result.stdout)

    def test_a_vendor_may_allow_uneven_groups(self):
        result = self.clopt(LANGUAGE / "uneven_groups.cl", "-cl-arm-non-uniform-work-group-size",
                            "-p", "wgsize", "--explain")
        self.assertIn("get_local_size(0)", result.stdout)
        self.assertIn("the last group may be smaller", result.stderr)

    def test_integer_dot_products(self):
        self.clopt(LANGUAGE / "integer_dot.cl", "-cl-std=CL3.1", "-Werror")
        for call, result in (("dot(u, u)", "uint"), ("dot(u, c)", "int"),
                             ("dot_acc_sat(u, u, 1)", "uint"),
                             ("dot_4x8packed_su_int(1, 2)", "int")):
            source = f"void f(uchar4 u, char4 c) {{ {call}.x; }}"
            self.assertIn(f"'{result}'", self.clopt("-", stdin=source, status=1).stderr)

    def test_a_bare_word_pragma_stops_no_pass(self):
        source = "int f(int s) {{\n#pragma {}\nint t[2];\nfor (int j = 0; j < 2; j++) s++;\n}}"
        for pragma, applied in (("keep_in_registers", 1), ("OPENCL FP_CONTRACT OFF", 0)):
            result = self.clopt("-", "-p", "unroll", stdin=source.format(pragma))
            self.assertIn(f"{applied} applied", result.stderr)
            self.assertIn(f"#pragma {pragma}\nint t[2];", result.stdout)

    def test_tall_trees_work(self):
        for body in ("p[0] = " + " + ".join(f"p[{i}]" for i in range(4000)) + ";",
                     " else ".join(f"if (n == {i}) p[{i}] = 1 + 1;" for i in range(4000)),
                     "n = " + "(" * 4000 + "1 + 1" + ")" * 4000 + ";"):
            for options in ["-O1"], ["-O0", "--pretty"]:
                self.clopt(*options, "-", stdin=kernel(body))

    def test_taller_trees_are_refused(self):
        count = 200_000
        typedefs = "typedef int t0;" + "".join(f"typedef t{i} t{i + 1}[1];" for i in range(100))
        for body in ("n = " + "n + " * count + "n;", "n = " + "(" * count + "n" + ")" * count + ";",
                     "{" * count + "}" * count, "n = " + "!" * count + "n;",
                     "int " + "(" * 9000 + "x" + ")" * 9000 + ";", "int x" + "[1]" * count + ";",
                     "int x = " + "{" * 9000 + "}" * 9000 + ";", "v = v" + ".xyzw" * count + ";",
                     "struct { " * 3000 + "int x; " + "} x; " * 3000, typedefs):
            with self.subTest(body[:30]):
                errors = self.clopt("-", stdin=kernel(body), status=1).stderr
                self.assertIn("nested too deeply", errors)


if __name__ == "__main__":
    unittest.main()
