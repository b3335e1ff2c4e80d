"""After an edit of a #define, the output behaves as the original would or does not compile."""

from support import TESTDATA
from test_pins import PinTest, kernel


class OwnMacros(PinTest):
    def assert_edit_is_refused(self, output, name, old, new):
        self.assertEqual(self.build(output).returncode, 0, output)
        self.assertIn(old, output)
        result = self.build(output.replace(old, new, 1), "-fno-caret-diagnostics")
        self.assertNotEqual(result.returncode, 0, output)
        self.assertIn(name, result.stderr)

    def sample(self, name, *options):
        return self.clopt(TESTDATA / "macros" / name, *options).stdout

    def test_unrolled_for_a_define(self):
        self.assert_edit_is_refused(self.sample("own_define.cl"), "RADIUS", "RADIUS 1", "RADIUS 2")

    def test_branch_that_is_skipped_today(self):
        self.assert_edit_is_refused(self.sample("inactive_branch.cl"), "DEBUG", "DEBUG 0",
                                    "DEBUG 1")

    def test_each_kind_of_value(self):
        for old, new in (("0.5f", "0.25f"), ("(1 << 3)", "(1 << 2)"), ("2 * 3 + 1", "2 * 3"),
                         ("-1", "1"), ("FLT_MAX", "FLT_MIN"), ("((float)1 / 3)", "(1 / 3)")):
            with self.subTest(value=old):
                output = self.optimize(kernel("s *= N;", f"#define N {old}"))
                self.assert_edit_is_refused(output, "_N", f"N {old}", f"N {new}")

    def test_choice_of_a_function_like_macro(self):
        before = "#define ADD(x) (x + 1)\n#define SUB(x) (x - 1)\n#define N ADD"
        output = self.optimize(kernel("s = N(s);", before))
        self.assert_edit_is_refused(output, "_N_", "N ADD", "N SUB")

    def test_formula(self):
        before = "#define W 32\n#define AT(x, y) ((y) * W + (x))\n#define BY(x) (1 / ((x) - 7))"
        before += "\n#define BIT(x) (1 << (x) * 10)"
        output = self.optimize(kernel("s *= a[AT(1, 2)] + BY(8) + BIT(1);", before))
        self.assert_edit_is_refused(output, "with AT as it was", "(y) * W + (x)", "(x) * W + (y)")
        self.assertEqual(self.optimize(output), output)

    def test_header(self):
        self.write("h.h", "#define R 1\n#define N (2 * R + 1)\n")
        output = self.optimize(kernel("s *= N;", '#include "h.h"'))
        self.assertEqual(self.build(output).returncode, 0)
        self.write("h.h", "#define R 2\n#define N (2 * R + 1)\n")
        self.assertIn("optimized_for_R", self.build(output).stderr)

    def test_define_that_is_added_or_removed(self):
        text = kernel("#ifdef N\ns++;\n#endif", "// #define N")
        self.assert_edit_is_refused(self.optimize(text), "without N", "// #define", "#define")
        self.assert_edit_is_refused(self.optimize(text.replace("// ", "")), "with N", "#define N",
                                    "")

    def test_wherever_it_is_defined(self):
        helper = "#define N 2\nfloat f(float x) { return x * N; }\n#undef N"
        again = kernel("s *= N;", "#define N 5", name="first") + kernel("s *= N;",
                                                                        "#undef N\n#define N 2")
        for text in (kernel("#define N 2\ns *= N;"), kernel("s = f(s);", helper), again):
            with self.subTest(text=text):
                self.assert_edit_is_refused(self.optimize(text), "_N_", "N 2\n", "N 3\n")

    def test_pin_is_skipped_with_its_kernel(self):
        text = (kernel("s *= M;", "#define M 1", name="first") +
                kernel("s *= K;", "#ifndef N\n#define K 2") + "#endif\n")
        self.assert_builds_only(self.optimize(text), ["", "-DN"], [])

    def test_pin_stands_outside_a_branch_with_a_twin(self):
        text = kernel("", "#ifndef N") + "#else\n__kernel void k(__global float *a) {}\n#endif\n"
        self.assert_builds_only(self.optimize(text), [""], ["-DN"])

    def test_pin_stands_outside_a_conditional_head(self):
        head = "#define M 2\n#if A\n__kernel\n#else\nkernel\n#endif"
        text = kernel("s *= N * M;\n#ifdef N\n#endif", head).replace("\n__kernel void", "\nvoid")
        output = self.optimize(text, "-DN=2", "-DA=0")
        self.assert_builds_only(output, ["-DN=2 -DA=0"], ["-DN=3 -DA=1"])
        edited = output.replace("M 2", "M 3")
        self.assertIn("optimized_for_M", self.build(edited, "-DN=2", "-DA=1").stderr)

    def test_second_run(self):
        once = self.sample("own_define.cl")
        self.assertEqual(self.clopt("-", stdin=once).stdout, once)
        edited = self.clopt("-", stdin=once.replace("RADIUS 1", "RADIUS 2"), status=1)
        self.assertIn("optimized for RADIUS=1", edited.stderr)

    def test_undeclared_name_must_be_one_constant(self):
        output = self.sample("undeclared_index.cl", "-p", "widen:width=4", "--relaunch")
        self.assert_builds_only(output.replace("IDX", "N"), ["-DN=3", "-DN=(1+2)"],
                                ["-DN=i", "-DN=get_global_id(0)", "-DN=1+2", "-DN=2*1"])
        self.assertEqual(self.build("__constant int IDX = 1;\n" + output).returncode, 0)

    def test_undeclared_function_may_be_a_macro(self):
        text = kernel("N(s);")
        self.assert_declined(text, "may be a macro", pipeline=["-O1"])
        self.assert_builds_only("void N(float);\n" + self.optimize(text), [""], ["-DN(x)=x++"])
