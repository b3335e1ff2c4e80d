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

    def test_macros_that_hold_code(self):
        for definition, use, old, new in (
                ("N(x, y) ((y) * 32 + (x))", "s *= a[N(1, 2)];", "(y) * 32", "(x) * 32"),
                ("N(x) ((x) % 8)", "s *= N(9);", "% 8", "% 9"),  # equal for small arguments
                ("N(x, y) x - y", "s = N(s, 1);", "N(x, y)", "N(y, x)"),
                ("N(x) x + 1", "float x = s; s = N(s);", "N(x)", "N(z)"),
                ("N s += sin(s), s *= FLT_MAX", "N;", "sin", "cos"),
                ("N 2 + 2", "s *= N;", "2 + 2", "1 + 3"),
                ("N(x) x##.0f", "s *= N(2);", ".0f", ".5f"),
                ("N(x, unused) sizeof #x", "s *= N(s, 0);", "#x", " x"),
                ("N(f, ...) f(__VA_ARGS__)", "s = N(fmin, s, 1.f);", " f(", " -f("),
                ("N(...) ADD(__VA_ARGS__)", "s = N(s, 1, 2);", " ADD(_", " -ADD(_"),
                ("N(...) ADD(__VA_ARGS__)", "\n#define L s, 1, 2\ns = N(L);", " ADD(_", " -ADD(_"),
                ("N(...) as_int(__VA_ARGS__)", "s = N(s);", " as_int", " as_uint"),
                ("N(x, ...) as_int(x, ##__VA_ARGS__)", "s = N(s);", " as_int", " as_uint"),
                ("N(x, ...) (x, ##__VA_ARGS__)", "s = N(s) + N(s, 1);", ", ##__VA_ARGS__", ""),
                ("N(rest...) (rest)", "s = N(s);", " (rest)", "-(rest)"),
                ("N() NONE s++ NONE", "N();", "s++", "s--"),
                ("N NONE s++ NONE", "N;", "s++", "s--"),
                ('N _Pragma("unroll") while (s < 9) s++', "N;", "9", "8"),
                ("N { \\\n" + "s = s*2 /* twice */\\\n+ 1; \\\n" * 20 + "}", "N", "*2", "*3")):
            with self.subTest(definition=definition):
                before = f"#define NONE\n#define ADD(x, y, z) x + y + z\n#define {definition}"
                output = self.optimize(kernel(use, before))
                self.assert_edit_is_refused(output, "edited_macro_N", old, new)
                self.assertEqual(self.optimize(output), output)

    def test_code_that_a_compiler_has_macros_for(self):
        output = self.optimize(kernel("s = N(s);", "#define N(x) sin(x)"))
        self.assert_builds_only(output, ["-Dsin=cos", "-Dsin(x)=(x)", "-U__clang_major__"], [])

    def test_code_in_a_header(self):
        self.write("h.h", "#define N(x) ((x) + 1)\n")
        output = self.optimize(kernel("s *= N(1);", '#include "h.h"'), pipeline=["-O1"])
        self.run_program("clang", "-x", "cl", "-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-",
                         stdin=output)
        self.write("h.h", "#define N(x) ((x) + 2)\n")
        self.assertIn("edited_macro_N", self.build(output).stderr)
        self.assertIn("another definition of N", self.clopt("-", stdin=output, status=1).stderr)

    def test_value_that_draws_a_warning_only_in_its_pin(self):
        code = "#if N > 4\ns++;\n#endif"
        for before, options in (("#define N (1 << 2 + 1)", []), ("", ["-DN=(1<<2+1)"]),
                                ("#ifndef N\n#define N 1\n#endif", ["-DN=(1<<2+1)"])):
            with self.subTest(before=before):
                output = self.optimize(kernel(code, before), "-Werror", *options)
                self.run_program("clang", "-x", "cl", "-fsyntax-only", "-Werror", *options, "-",
                                 stdin=output)
                self.assertEqual(self.optimize(output, "-Werror", *options), output)

    def test_warnings_are_turned_off_again_after_a_pop(self):
        source = (TESTDATA / "cases/unroll/warnings_as_errors.cl").read_text()
        for warning in ("unused", "everything"):
            text = (f'#pragma clang diagnostic push\n#pragma clang diagnostic ignored "-W{warning}"'
                    f'\n{kernel("s++;", name="first")}\n#pragma clang diagnostic pop\n{source}')
            output = self.optimize(text, "-Werror", pipeline=["-O1"])
            self.run_program("clang", "-x", "cl", "-fsyntax-only", "-Werror", "-", stdin=output)

    def test_variant_stays_in_its_conditional_under_werror(self):
        text = "#ifndef A\nkernel void k(global int *a) { a[get_global_id(0)]++; }\n#endif\n"
        output = self.optimize(text, "-Werror", "--relaunch", pipeline=["-p", "coarsen:x=2"])
        self.assertLess(output.index("void k_opt"), output.index("#endif"))

    def test_code_that_is_redefined(self):
        text = (kernel("N;", "#define N s++", name="first") +
                kernel("N;", "#undef N\n#define N s--"))
        output = self.optimize(text)
        self.run_program("clang", "-x", "cl", "-fsyntax-only", "-Werror", "-", stdin=output)
        self.assert_edit_is_refused(output, "edited_macro_N", "N s++", "N s--")
        self.assert_edit_is_refused(output, "edited_macro_N", "N s--", "N s++")

    def test_code_from_an_option(self):
        output = self.optimize(kernel("s = N(s);"), "-DN(x)=x+1", "--assume", "no-other-macros")
        self.assert_builds_only(output, ["-DN(x)=x+1"], ["-DN(x)=x+2"])

    def test_code_that_no_test_can_compare(self):
        for definition, use in (("sin(x) sin(x + 1)", "s = sin(s);"), ("N(o) s o##= 2", "N(+);"),
                                ("N s = (", "N 1);"), ("N a<:1:>", "s = N;"),
                                ("N(x) _Pragma(x)", 'N("unroll") while (s < 9) s++;')):
            with self.subTest(definition=definition):
                self.assert_declined(kernel(use, f"#define {definition}"), "no test can compare")

    def test_macro_that_no_test_can_see(self):
        self.assert_declined(kernel("#define N 2\ns *= N;\n#undef N"), "gone before a test")
        self.write("h.h", "float f(float x) { return x * N; }\n")
        self.assert_declined(kernel("s = f(s);", '#define N 2\n#include "h.h"\n#undef N'),
                             "gone before a test")

    def test_settings_that_a_header_declares(self):
        header = ("typedef float real;\ntypedef signed char small;\ntypedef __global real *row;\n"
                  "enum { FIRST = -2, SECOND };\n__constant uint TAPS = 3;\n"
                  "__constant real GAIN = 0.f;\n__constant float ODD = 1.f / 3, UNUSED = 1;\n")
        self.write("h.h", header)
        code = "row r = a; small t = SECOND; s = r[t + TAPS] * GAIN + ODD;"
        output = self.optimize(kernel(code, '#include "h.h"'))
        self.assertEqual(self.optimize(output), output)
        self.assertEqual(self.build(output, "-U__clang__").returncode, 0, output)
        self.write("h.h", header.replace("UNUSED = 1", "UNUSED = 2"))
        self.assertEqual(self.build(output).returncode, 0, output)
        for old, new, name in (("float real", "int real", "type_real"),
                               ("signed char", "uchar", "type_small"),
                               ("-2", "-1", "of_SECOND"), ("TAPS = 3", "TAPS = 4", "of_TAPS"),
                               ("uint", "int", "of_TAPS"), ("0.f", "-0.f", "of_GAIN")):
            with self.subTest(new=new):
                self.write("h.h", header.replace(old, new))
                self.assertIn(name, self.build(output, "-fno-caret-diagnostics").stderr)

    def test_enumerator_whose_type_the_compiler_picks(self):
        self.write("h.h", "enum { A = 1 };\nenum { B = 1, HIGH = 0x80000000 };\n")
        self.assertEqual(self.pinned(kernel("s = A + B;", '#include "h.h"')), ["A"])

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

    def test_define_within_code_that_is_copied(self):
        text = ("__kernel void k(__global int *a) {\nfor (int j = 0; j < 2; j++) {\n#define N 2\n"
                "a[get_global_id(0)] += j * N;\n}\n}\n")
        for pipeline in ["-p", "unroll"], ["-p", "unroll,widen:width=4", "--relaunch"]:
            with self.subTest(pipeline=pipeline):
                output = self.optimize(text, pipeline=pipeline)
                self.assertIn("0 declined", self.result.stderr)
                self.assert_edit_is_refused(output, "_N_", "N 2\n", "N 3\n")
                self.assertEqual(self.optimize(output, pipeline=pipeline), output)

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
