"""After an edit of a header, the output gives the original's results or does not build."""

import json

from test_pins import LOOP, PinTest, kernel

INCLUDE = '#include "h.h"'
HELPER = "float f(float x) { return x + 1.0f; }\n"
TABLE = "__constant int T[4] = {1, 2, 3, 4};\n"
PAIR = "typedef struct { float x; float y; } Pair;\n"
SUM = (INCLUDE + "\n__kernel void k(__global const float *a, __global float *o) {{\n"
       "    int i = get_global_id(0);\n    float s = 0;\n"
       "    for (int j = 0; j < 4; j++) s += {};\n    o[i] = s;\n}}\n")
LAUNCH = {"source": "k.cl", "kernel": "k", "global": [64], "local": [16],
          "args": [{"name": "a", "count": 256}, {"name": "o", "count": 64}]}
PRESET = ["-O1"]
WORD = ("--assume", "same-headers")
BUILDS_AND_AGREES, DIFFERS = 0, 3


class Results(PinTest):
    def status_after_edit(self, header, old, new, term, *options):
        """That of `verify`, which runs the original and the earlier output with the new header."""
        self.write("h.h", header)
        self.output = self.optimize(SUM.format(term), *options, pipeline=["-O2", "--target", "cpu"])
        self.write("out.cl", self.output)
        self.write("h.h", header.replace(old, new))
        self.write("k.json", LAUNCH)
        self.verdict = self.clopt("verify", "k.json", "out.cl", "--device", "cpu", status=None)
        return self.verdict.returncode

    def test_body_of_a_helper(self):
        edit = HELPER, "1.0f", "2.0f", "a[i + j] * f(j)"
        self.assertEqual(self.status_after_edit(*edit), BUILDS_AND_AGREES)
        self.assertEqual(self.status_after_edit(*edit, *WORD), DIFFERS)
        self.assertIn("// It relies on f in h.h. After an edit there, run clopt", self.output)

    def test_elements_of_a_table(self):
        edit = TABLE, "3, 4", "7, 9", "a[i + j] * T[j]"
        self.assertEqual(self.status_after_edit(*edit), BUILDS_AND_AGREES)
        self.assertRegex(self.output, r"(?s)float16.*T\[3\]")
        self.assertNotIn("relies on", self.output)
        self.assertEqual(self.status_after_edit(*edit, *WORD), DIFFERS)
        self.assertIn("// It relies on T in h.h.", self.output)

    def test_layout_of_a_struct(self):
        term = "((__global const Pair *)a)[i + j].y * sizeof(Pair)"
        self.assertEqual(self.status_after_edit(PAIR, "", "", term), BUILDS_AND_AGREES)
        self.assertNotIn("for (int j", self.output)
        self.assertNotEqual(self.status_after_edit(PAIR, "float x;", "float x, z;", term), 0)
        self.assertIn("edited Pair", self.verdict.stdout + self.verdict.stderr)


class Pinned(PinTest):
    def assert_edits_are_refused(self, header, code, *edits, before=INCLUDE):
        self.write("h.h", header)
        output = self.optimize(kernel(code, before), pipeline=PRESET)
        self.assertNotIn(LOOP, output, self.result.stderr)
        self.assertEqual(self.optimize(output, pipeline=PRESET), output)
        for standard in "-cl-std=CL1.2", "-cl-std=CL2.0":
            self.run_program("clang", "-x", "cl", "-fsyntax-only", "-Werror", standard, "-",
                             stdin=output)
        for old, new in edits:
            with self.subTest(old=old, new=new):
                self.assertIn(old, header)
                self.write("h.h", header.replace(old, new))
                self.assertEqual(self.build(kernel(code, before)).returncode, 0)
                self.assertRegex(self.build(output, "-fno-caret-diagnostics").stderr,
                                 "edited|wrong_value|NEED_ENUM")

    def test_struct(self):
        self.assert_edits_are_refused(
            "typedef struct { signed char c, d; short e; float v[2][3]; int n; } S;",
            "s += ((__global S *)a)->n;", ("c, d", "d, c"), ("int n", "uint n"),
            ("int n", "volatile int n"), ("[2][3]", "[3][2]"), ("n;", "n, more;"),
            ("} S", "} __attribute__((packed)) S"), ("struct", "union"))

    def test_tags_unions_and_nested_types(self):
        self.assert_edits_are_refused(
            "typedef struct outer Outer;\nunion bits { float f; uint u; };\n"
            "struct outer { union bits b; int n; };", "s += ((__global Outer *)a)->b.f;",
            ("float f", "int f"), ("int n", "float n"))

    def test_type_of_a_table(self):
        self.assert_edits_are_refused("static __constant int T[] = {1, 2};", "s += T[1];",
                                      ("2}", "2, 3}"), ("int", "float"))

    def test_table_whose_elements_are_included(self):
        self.assert_edits_are_refused("1, 2", "s += T[1];", ("2", "2, 3"),
                                      before=f"__constant int T[] = {{\n{INCLUDE}\n}};")

    def test_constant_that_is_one_no_more(self):
        self.assert_edits_are_refused("__constant int C = 1;", "s += C;", ("int", "volatile int"))

    def test_float_that_old_compilers_cannot_test_is_not_read(self):
        for header, is_read in ("__constant float", False), ("__constant const float", True):
            self.write("h.h", header + " C = 2;\n")
            output = self.optimize(kernel("if (C < 1) s = 7;", INCLUDE), pipeline=PRESET)
            self.assertEqual("s = 7" not in output, is_read, output)
            self.write("h.h", header + " C = 0;\n")
            self.assertIn("wrong_value_of_C", self.build(output).stderr)

    def test_typedef_of_an_enum(self):
        self.assert_edits_are_refused("typedef enum { A, B } E;", "E e = get_global_id(0); s += e;",
                                      ("enum { A, B }", "float"))

    def test_constant_of_a_helper_below_the_kernel(self):
        self.write("h.h", "__constant int C = 1;\n")
        text = kernel("s += g();", "int g(void);") + INCLUDE + "\nint g(void) { return C; }\n"
        output = self.optimize(text, pipeline=PRESET)
        self.assertEqual(self.build(output).returncode, 0, output)
        self.write("h.h", "__constant int C = 2;\n")
        self.assertIn("wrong_value_of_C", self.build(output).stderr)

    def test_header_that_redefines_an_option(self):
        self.write("h.h", "")
        output = self.optimize(kernel("s *= N;", INCLUDE), "-DN=2", pipeline=PRESET)
        self.assert_builds_only(output, ["", "-DN=2"], ["-DN=3"])
        self.assertEqual(self.optimize(output, "-DN=2", pipeline=PRESET), output)
        self.write("h.h", "#undef N\n#define N 3\n")
        self.assert_builds_only(output, [], ["", "-DN=2"])

    def test_sampler_is_not_read(self):
        self.write("h.h", "__constant sampler_t P = CLK_ADDRESS_CLAMP;\n")
        text = kernel("s += read_imagef(m, P, (int2)0).x;", INCLUDE)
        text = text.replace("*a", "*a, image2d_t m")
        self.assertEqual(self.pinned(text, pipeline=PRESET), [])
        self.assertNotIn("relies on", self.result.stdout)
        self.assertIn("relies on P in h.h", self.optimize(text))

    def test_search_for_a_header(self):
        text = kernel('#if __has_include("h.h")\ns++;\n#endif')
        self.assert_declined(text, 'depends on __has_include("h.h")', pipeline=PRESET)
        outputs = [self.optimize(text, flag, pipeline=PRESET)
                   for flag in ("--assume=same-headers", "--bundle")]
        for output in outputs:
            self.assertEqual(self.build(output).returncode, 0, output)
        self.write("h.h", "")
        for output in outputs:
            self.assertIn('optimized without __has_include("h.h")', self.build(output).stderr)

    def test_compiler_that_cannot_compare_texts(self):
        text, other = kernel("s = N(s);", "#define N(x) x + 1"), "-D__builtin_strcmp=compare"
        self.assertNotEqual(self.build(self.optimize(text), other).returncode, 0)
        output = self.optimize(text, *WORD)
        self.assertEqual(self.build(output, other, "-U__clang_major__").returncode, 0)


class Declined(PinTest):
    def test_what_no_pin_can_test(self):
        for header, code, what in (
                (HELPER, "s = f(s);", "function 'f'"),
                ("float f(float);", "s = f(s);", "function 'f'"),
                ("#define L 2\nint f(void) { return L; }\n#undef L", "s = f();", "function 'f'"),
                ("__constant float4 V = (float4)(1);", "s = V.x;", "constant 'V'"),
                ("extern __constant int C;\n__constant int C = 1;", "s = C;", "constant 'C'"),
                ("typedef struct { __global int *p; } S;", "S t;", "type 'S'"),
                ("typedef struct { char c; int n; } S;", "S t = {1, 2}; s = t.n;", "type 'S'"),
                ("typedef __constant struct { int n; } S;", "s = sizeof(S);", "type 'S'"),
                ("typedef struct { int w, h; } S;\n#define w 640", "S t; t.h = w;", "type 'S'"),
                ("typedef float V[4];", "V v;", "type 'V'")):
            with self.subTest(header=header):
                self.write("h.h", header + "\n")
                self.assert_declined(kernel(code, INCLUDE), f"the {what} in h.h", pipeline=PRESET)

    def test_header_that_gives_no_text_yet(self):
        self.write("h.h", "// Add your own here.\n")
        self.assert_declined(kernel(INCLUDE), "comes from a header", pipeline=PRESET)
        helper = f"float f(float x) {{\n{INCLUDE}\nreturn x; }}"
        self.assert_declined(kernel("s = f(s);", helper), "function 'f' in h.h", pipeline=PRESET)
        table = f"__constant int T[4] = {{1,\n{INCLUDE}\n}};"
        text = SUM.format("T[j]").replace(INCLUDE, table)
        self.assertIn("T[3]", self.optimize(text, pipeline=PRESET))

    def test_one_remark_names_the_remedies(self):
        self.write("h.h", HELPER)
        text = kernel(LOOP + "s = g(s);", INCLUDE + "\nfloat g(float x) { return f(x); }")
        for preset in "-O1", "-O2":
            self.optimize(text, pipeline=[preset])
            remark, summary = self.result.stderr.splitlines()
            self.assertRegex(remark, "'k' is left.*'f' in h.h.*--bundle.*-MD.*same-headers")
            self.assertIn("--assume same-headers would allow 1", summary)

    def test_table_whose_elements_would_have_been_folded(self):
        self.write("h.h", TABLE)
        self.optimize(SUM.format("a[j] * T[j] + T[3 - j]"), pipeline=PRESET)
        self.assertEqual(self.result.stderr.count("the elements of 'T' are not folded"), 1)
        self.assertIn("--assume same-headers would allow 1", self.result.stderr)
        for term, options in ("T[j]", WORD), ("T[(i + j) & 3]", ()):
            self.optimize(SUM.format(term), *options, pipeline=PRESET)
            self.assertNotIn("not folded", self.result.stderr)

    def test_function_that_does_not_reach_it(self):
        self.write("h.h", HELPER + TABLE + PAIR)
        self.assertEqual(self.pinned(kernel("float f = s; s = f;", INCLUDE), pipeline=PRESET), [])

    def test_remedies(self):
        self.write("h.h", HELPER + TABLE)
        text = kernel("s = f(s) * T[1];", INCLUDE)
        vouched = self.optimize(text, *WORD, pipeline=PRESET)
        self.assertIn("// It relies on f, T in h.h.", vouched)
        for options in ("-MD",), ("-MF", "deps"):
            self.clopt("k.cl", *options, "-o", "out.cl")
            self.assertEqual(self.read("out.cl"), vouched)
        self.assertEqual(self.optimize(vouched, *WORD, pipeline=PRESET), vouched)
        self.assertIn("// It relies on f, T in h.h.", self.optimize(text))
        bundle = self.optimize(text, "--bundle", pipeline=PRESET)
        self.assertNotIn(LOOP, bundle)
        self.assertNotIn("clopt pins", bundle)

    def test_printed_pipeline_gives_the_same_output(self):
        self.write("h.h", TABLE)
        text = SUM.format("a[i + j] * T[j]")
        output = self.optimize(text, "--target", "cpu", pipeline=["-O2"])
        steps = self.clopt("k.cl", "-O2", "--target", "cpu", "--print-pipeline").stdout.strip()
        self.assertEqual(self.optimize(text, "--target", "cpu", pipeline=["-p", steps]), output)

    def test_script_of_tune_gives_the_same_output(self):
        self.write("h.h", HELPER)
        self.write("k.cl", SUM.format("f(a[i + j])"))
        self.write("k.json", LAUNCH)
        result = self.clopt("tune", "k.json", "--device", "cpu", "--budget", "1", "--jobs", "1",
                            "--json", "-o", "out.cl", "--emit-script", "k.clopt")
        self.assertTrue(json.loads(result.stdout)["kernels"][0]["candidates"][1:])
        self.assertIn("--assume same-headers\n", self.read("k.clopt"))
        self.assertEqual(self.clopt("k.cl", "--script", "k.clopt").stdout, self.read("out.cl"))
