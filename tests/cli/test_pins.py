"""Built with other macros, the output behaves as the original would or does not compile."""

import re

from support import CommandTest

LOOP = "for (int j = 0; j < 3; j++) s += a[j];"


def kernel(code="", before="", name="k"):
    """Has a loop to unroll, whatever else is in it."""
    return (f"{before}\n__kernel void {name}(__global float *a) {{\n    float s = 0;\n    {LOOP}\n"
            f"{code}\n    a[0] = s;\n}}\n")


def pinned_names(output):
    blocks = "".join(re.findall(r"(?s)// clopt pins:.*?// clopt pins end", output))
    return sorted(set(re.findall(r"(?<!define )(?:CLOPT_NEED\w*|defined)\((\w+)", blocks)))


class PinTest(CommandTest):
    def optimize(self, text, *options, pipeline=("-p", "unroll")):
        self.write("k.cl", text)
        self.result = self.clopt("k.cl", "--explain", *pipeline, *options)
        return self.result.stdout

    def pinned(self, text, *options, **pipeline):
        output = self.optimize(text, *options, **pipeline)
        self.assertLess(output.count(LOOP), text.count(LOOP), self.result.stderr)
        return pinned_names(output)

    def assert_declined(self, text, reason, *options, **pipeline):
        self.assertEqual(self.optimize(text, *options, **pipeline), text)
        self.assertIn(reason, self.result.stderr)

    def build(self, output, *options):
        return self.run_program("clang", "-x", "cl", "-fsyntax-only", "-w", *options, "-",
                                stdin=output, status=None)

    def assert_builds_only(self, output, accepted, refused):
        for options in accepted:
            result = self.build(output, *options.split())
            self.assertEqual(result.returncode, 0, f"{options}\n{result.stderr}\n{output}")
        for options in refused:
            result = self.build(output, *options.split())
            self.assertNotEqual(result.returncode, 0, f"{options}\n{output}")
            self.assertRegex(result.stderr, r"(?:\b|_|-D)N(?:\b|_)")


class Exactness(PinTest):
    def test_integer(self):
        output = self.optimize(kernel("s *= N;"), "-DN=16")
        self.assert_builds_only(
            output, ["-DN=16", "", "-DM=16 -DN=M"],
            ["-DN=8", "-DN=16u", "-DN=8+8", "-DN=16*1", "-DN=16.0f", "-DN=(16)", "-DN=160"])

    def test_expression_that_a_condition_would_take_for_true(self):
        self.assert_builds_only(self.optimize(kernel("s *= N;"), "-DN=1"), ["-DN=1"],
                                ["-DN=s>=s", "-DN=s+1+s", "-DN=1||1||s"])

    def test_float(self):
        output = self.optimize(kernel("s *= N;"), "-DN=2.0f")
        self.assert_builds_only(
            output, ["-DN=2.0f", "", "-U__clang__"],
            ["-DN=2.5f", "-DN=2.00", "-DN=2", "-DN=0x02", "-DN=1+1u", "-DN=.5*4"])
        self.assertIn("wrong_value_of_N",
                      self.build(output, "-fno-caret-diagnostics", "-DN=2.5f").stderr)
        self.assertNotEqual(self.build(output, "-U__clang__", "-DN=2.5f").returncode, 0)

    def test_sign_of_zero(self):
        self.assert_builds_only(self.optimize(kernel("s *= N;"), "-DN=0.0f"), ["-DN=0.0f"],
                                ["-DN=-0.0f", "-DN=-0.f"])
        self.assert_builds_only(self.optimize(kernel("s *= N;"), "-DN=(-0.f)"), ["-DN=(-0.f)"],
                                ["-DN=(0.0f)", "-DN=(+0.f)"])

    def test_integer_type_of_several_words(self):
        output = self.optimize(kernel("s = (N)s;"), "-DN=unsigned short")
        self.assert_builds_only(output, ["", "-DN=ushort"], ["-DN=short", "-DN=uint", "-DN=float"])

    def test_pins_give_no_warning(self):
        text = kernel("s = (T)(A * B * C * D * E);", "#define E (1u << 31)")
        output = self.optimize(text, "-DA=2", "-DB=0.0f", "-DC=FLT_MAX", "-DT=unsigned int")
        for standard in ("CL1.1", "CL3.0"):
            self.run_program("clang", "-x", "cl", "-fsyntax-only", "-Wall", "-Wextra", "-Werror",
                             f"-cl-std={standard}", "-DD=0", "-", stdin=output)

    def test_grouping(self):
        output = self.optimize(kernel("s *= N * 2;"), "-DN=(16)")
        self.assert_builds_only(output, ["-DN=(16)"], ["-DN=15+1", "-DN=016u"])
        self.assert_builds_only(self.optimize(kernel("s *= N;"), "-DN=-1"), ["-DN=-1"],
                                ["-DN=-2", "-DN=-1u"])

    def test_identifier(self):
        self.assert_builds_only(self.optimize(kernel("s = (N)s;"), "-DN=int"), ["-DN=int"],
                                ["-DN=uint"])

    def test_identifier_that_the_compiler_makes_a_macro_of(self):
        output = self.optimize(kernel("s = N(s);"), "-DN=sin")
        self.assert_builds_only(output, ["-DN=sin", "-DN=sin -Dsin=native_sin"], ["-DN=cos"])
        self.assert_builds_only(self.optimize(kernel("s = N;"), "-DN=FLT_MAX"), [""],
                                ["-DN=FLT_MIN"])

    def test_empty_value(self):
        self.assert_builds_only(self.optimize(kernel("N int t;"), "-DN="), ["-DN=", ""],
                                ["-DN=volatile"])

    def test_tested_name_gets_no_default(self):
        text = kernel("s *= N;", "#ifndef N\n#define N 2\n#endif")
        self.assert_builds_only(self.optimize(text, "-DN=4"), ["-DN=4"], ["", "-DN=2"])
        self.assert_builds_only(self.optimize(text, "-DN=0.5f"), ["-DN=0.5f"], [""])
        self.assert_builds_only(self.optimize(text), [""], ["-DN=4"])

    def test_no_default_where_the_original_builds_without(self):
        named = "#define C(a, b) a##b\n#define J(a, b) C(a, b)"
        for text, option in ((kernel(), "-Dfloat=double"), (kernel("uint u;"), "-Duint=ulong"),
                             (kernel("s = sqrt(s);"), "-Dsqrt=native_sqrt"),
                             (kernel("volatile int v;"), "-Dvolatile=const"),
(kernel("s *= N;", "#if 0\n#ifdef N\n#endif\n#endif"), "-DN=2"), (kernel("s = true;"), "-Dtrue=2"),
                             (kernel(name="N"), "-DN=blur"),
                             (kernel("", named, name="J(blur_, N)"), "-DN=4")):
            with self.subTest(option=option):
                output = self.optimize(text, option)
                self.assertNotIn("optimized_for", self.build(output, option).stderr)
                self.assertIn(f"optimized_for_{option[2:].replace('=', '_')}",
                              self.build(output).stderr)

    def test_default_in_a_kernel_that_a_macro_makes(self):
        text = f"#define MAKE(name, T) __kernel void name(__global T *a) {{ T s; {LOOP} }}\n"
        self.assert_builds_only(self.optimize(text + "MAKE(k, N)", "-DN=int"), [""], ["-DN=uint"])

    def test_no_default_for_what_a_flag_defines(self):
        output = self.optimize(kernel("s *= __FAST_RELAXED_MATH__;"), "-cl-fast-relaxed-math")
        self.assertIn("optimized_for___FAST_RELAXED_MATH__", self.build(output).stderr)

    def test_character(self):
        output = self.optimize(kernel("#ifdef N\ns *= N;\n#endif"), "-DN='\"'")
        self.assert_builds_only(output, ["-DN='\"'"], ["-DN='a'"])
        self.assertIn("wrong_value_of_N", self.build(output, "-DN='a'").stderr)

    def test_name_that_is_only_tested(self):
        output = self.optimize(kernel("#ifdef N\ns++;\n#endif"), "-DN")
        self.assert_builds_only(output, ["-DN", "-DN=7"], [""])

    def test_two_files_in_one_program(self):
        for value in ("3", "0.5f"):
            outputs = [self.optimize(kernel("s *= N;", name=name), f"-DN={value}") for name in "pq"]
            self.assert_builds_only("".join(outputs), [f"-DN={value}"], ["-DN=5"])

    def test_values_without_an_exact_pin(self):
        for definition in ("-DN=8+8", "-DN=(half)1", "-DN=s+1", "-DN=N", "-DN=1.0h"):
            self.assert_declined(kernel("s *= N;"), "no test can pin", definition)
        for definition in ("-DN(x)=x", "-DN(x)=(1+2)"):
            self.assert_declined(kernel("s *= N(1);"), "no test can pin", definition)


class Reach(PinTest):
    def test_only_what_the_function_reaches(self):
        before = "#if B\n#define UNUSED 1\n#endif\nfloat unused(void) { return C; }"
        self.assertEqual(self.pinned(kernel("s *= A;", before), "-DA=1", "-DB=1", "-DC=1"), ["A"])

    def test_nested_macros_typedefs_and_helpers(self):
        before = ("#define INNER A\n#define OUTER (INNER + 1)\ntypedef B real;\nenum { E = C };\n"
                  "struct pair { int v[D]; };\n__constant int table[] = {F};\n"
                  "real deep(real x) { struct pair p; return x * E * table[0]; }\n"
                  "float helper(float x) { return deep(x) * OUTER; }")
        options = ["-DA=1", "-DB=float", "-DC=1", "-DD=1", "-DF=1"]
        self.assertEqual(self.pinned(kernel("s = helper(s);", before), *options),
                         [*"ABCDF", "INNER", "OUTER"])

    def test_headers_but_not_their_guards(self):
        self.write("h.h", "#ifndef GUARD\n#define GUARD\n#if A\ntypedef int t;\n#endif\n#endif\n")
        self.assertEqual(self.pinned(kernel("t x;", '#include "h.h"\n#include "h.h"'), "-DA"),
                         ["A", "t"])

    def test_default_that_looks_like_a_guard(self):
        self.write("h.h", "#ifndef A\n#define A 1\n#endif\n")
        self.assertEqual(self.pinned(kernel("s *= A;", '#include "h.h"')), ["A"])

    def test_defaults_in_the_form_of_a_guard(self):
        self.write("h.h", "#ifndef N\n#define N 1\n#define M 4\n#endif\n")
        for other in ("int f(void) { return N; }", "#if N > 1\n#error\n#endif",
                      "#ifdef B\n#undef N\n#endif"):
            with self.subTest(other=other):
                self.assertIn("N", self.pinned(kernel("s *= M;", f'#include "h.h"\n{other}')))
        self.assertEqual(self.pinned(kernel("s *= M;", '#include "h.h"'), "-UN"), ["M", "N"])
        self.write("h.h", "#ifndef N\n#define N\n#endif\n")
        self.assert_builds_only(self.optimize(kernel("N int t;", '#include "h.h"')), [""],
                                ["-DN=volatile"])

    def test_skipped_caller_of_a_kernel(self):
        outer = "#ifdef A\n__kernel void outer(__global float *a) {{ {}; }}\n#endif\n"
        macros = "#define INNER(p) k(p)\n#define CALL INNER(a)"
        for call, pins in (("k(a)", ["A"]), ("CALL", ["A"]), ("a[0] = 0", [])):
            with self.subTest(call=call):
                self.assertEqual(self.pinned(kernel("", macros) + outer.format(call)), pins)

    def test_overload_that_a_skipped_macro_defines(self):
        body = "__attribute__((overloadable)) T f(T x) { return x; }"
        for skipped in ("MAKE(float);", "#define MORE(T) MAKE(T)\nMORE(float);", "ALL"):
            before = (f"#define MAKE(T) {body}\n#define ALL MAKE(float)\nMAKE(char)\n"
                      f"#ifdef A\n{skipped}\n#endif\ntypedef int t;")
            with self.subTest(skipped=skipped):
                self.assertEqual(self.pinned(kernel("s = sizeof f(s);", before)), ["A", "MAKE"])
                self.assertEqual(self.pinned(kernel("", before)), [])

    def test_overload_that_a_skipped_option_defines(self):
        text = kernel("s = f(s);", "__attribute__((overloadable)) char f(char x);")
        self.assertEqual(self.pinned(text + "#ifdef A\nMAKE(float);\n#endif\n", "-DMAKE(T)="),
                         ["A"])

    def test_skipped_branches(self):
        cases = [
            ("#ifdef A\ns++;\n#endif", ""),
            ("s *= M;", "#define M 1\n#ifdef A\n#undef M\n#define M 2\n#endif"),
            ("", "#ifdef A\n#define s t\n#endif"), ("", '#ifdef A\n#include "other.h"\n#endif'),
            ("", "#ifdef A\n#pragma OPENCL FP_CONTRACT OFF\n#endif"),
            ("", "#ifdef A\n__attribute__((reqd_work_group_size(1, 1, 1)))\n#endif"),
            ("s = f(s);", "#define MAKE(T) T f(T x);\n__attribute__((overloadable)) MAKE(char)\n"
             "#ifdef A\nMAKE(float);\n#endif\ntypedef int t;"),
            ("s = sin(s);", "#ifdef A\nfloat sin(float x) { return x; }\n#endif\ntypedef int t;"),
            ("int xY; s = J(x, Y);",
             "#ifdef A\n#define Y Z\n#endif\n#define C(a, b) a##b\n#define J(a, b) C(a, b)"),
            ("", "#ifdef A\n#if B\n#define s t\n#endif\n#endif")
        ]
        for code, before in cases:
            with self.subTest(code=code, before=before):
                self.assertEqual(set(self.pinned(kernel(code, before))) - {*"MCJ", "MAKE"}, {"A"})

    def test_pragma_operator_of_another_branch(self):
        structs = "struct first { char c; };\nstruct pair { char c; int i; };"
        for before in ('#ifdef A\n_Pragma("pack(1)");\n#endif\n',
                       '#ifdef A\n#define PACK _Pragma("pack(1)")\n'
                       '#else\n#define PACK\n#endif\nPACK\n'):
            self.assertEqual(self.pinned(kernel("s = sizeof(struct pair);", before + structs)),
                             ["A"])

    def test_built_in_that_a_pass_brings_in(self):
        text = kernel("int i = s; a[1] = i < 3 ? i : 3;", "#ifdef A\n#define min(a, b) 0\n#endif")
        self.assertEqual(self.pinned(text), [])
        self.assertEqual(self.pinned(text, pipeline=["-p", "unroll,minmax"]), ["A"])

    def test_type_that_a_pass_brings_in(self):
        text = ("#ifdef N\n#define float4 int4\n#endif\n"
                "__kernel void k(__global float *a) { a[get_global_id(0)] *= 2; }\n")
        self.assert_builds_only(self.optimize(text, pipeline=["-p", "widen:width=4"]), [""],
                                ["-DN"])

    def test_names_in_functions_that_a_pass_adds(self):
        code = "__kernel void k(__global int *a, int i) { if (i) return; a[get_global_id(0)] = i; }"
        for name in ("size_t", "barrier"):
            output = self.optimize(f"#ifdef N\n#define {name} other\n#endif\n{code}", "--relaunch",
                                   pipeline=["-p", "batch:vary=i"])
            self.assertIn("optimized without N", output)

    def test_every_kernel_of_one_macro(self):
        before = "#define TWO(v) float f(void) { return 1; } float g(void) { return v; }\nTWO(A)"
        self.assertEqual(self.pinned(kernel("s = g();", before), "-DA=1"), ["A", "TWO"])

    def test_what_creates_no_dependency(self):
        extension = "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif"
        texts = [
            kernel("", extension),
            kernel("#if A\n#error\n#endif"),
            kernel("s = sin(s);", "void f(float x) {\n#ifdef A\nsin(x);\n#endif\n}"),
            kernel("__attribute__((unused)) int u;",
                   "#ifdef A\n__attribute__((pure)) int f(void);\n#endif"),
            kernel("s *= M_PI_F;", "#ifndef M_PI_F\n#define M_PI_F 3.14f\n#endif"),
            kernel("", "#ifndef __OPENCL_VERSION__\n#include <math.h>\n#endif"),
            kernel("", "#ifdef A\nvoid other(float *a) { a[0] = 1; }\n#endif"),
            kernel("", "#ifdef cl_khr_fp64") + "#endif\n"
        ]
        for text in texts:
            with self.subTest(text=text):
                self.assertEqual(self.pinned(text, pipeline=["-O1"]), [])

    def test_kernel_with_a_twin_in_another_branch(self):
        text = kernel("", "#ifndef A") + "#else\n__kernel void k(__global float *a) {}\n#endif\n"
        self.assertEqual(self.pinned(text), ["A"])
        nested = text.replace("#ifndef A", "#ifndef A\n#ifndef B").replace("#else", "#endif\n#else")
        self.assertEqual(self.pinned(nested), ["A"])
        text = kernel("", "#ifndef A") + '#else\n#include "twin.cl"\n#endif\n'
        self.assertEqual(self.pinned(text), ["A"])

    def test_conditionals_outside_the_one_around_a_kernel(self):
        text = kernel("s *= M;", "#define M 1\n#ifdef A\n#undef M\n#endif\n#ifndef B") + "#endif\n"
        self.assertEqual(self.pinned(text), ["A", "M"])
        inner = "#ifndef A\n#if 1\n#define M 1\n#endif\n#endif"
        self.assertEqual(self.pinned(kernel("s *= M;", inner)), ["A", "M"])
        text = kernel("s *= M;",
                      "#ifndef A\n#define M 1\n#ifndef B") + "#endif\n#else\nint f(void);\n#endif\n"
        self.assertEqual(self.pinned(text), ["A", "M"])


class Obstacles(PinTest):
    def test_preset_pins_only_what_is_settled(self):
        text = kernel("#ifdef A\ns++;\n#endif")
        self.assert_declined(text, "-UA", pipeline=["-O1"])
        self.assertIn("; --assume no-other-macros would allow 1", self.result.stderr)
        self.assertEqual(self.pinned(text, "-UA", pipeline=["-O1"]), ["A"])

    def test_hint_names_every_flag_that_is_needed(self):
        text = kernel("#if defined(A) || B || defined(cl_khr_fp16)\ns *= N;\n#endif")
        self.assert_declined(text, "; --assume no-other-macros --device SPEC would allow it",
                             pipeline=["-O1"])
        self.assert_declined(text, "--keep", "-DN=1+1", "--keep", "N", pipeline=["-O1"])
        self.assertNotIn("would allow", self.result.stderr)

    def test_device_macro(self):
        text = kernel("#ifdef cl_khr_fp64\ns++;\n#endif")
        self.assert_declined(text, "differs between devices")
        self.assertEqual(self.pinned(text, "-Dcl_khr_fp64"), ["cl_khr_fp64"])

    def test_version_of_the_device(self):
        self.assert_declined(kernel("#if __OPENCL_VERSION__ >= 120\ns++;\n#endif"),
                             "differs between devices")

    def test_obstacle_reaches_every_caller(self):
        helper = "float f(void) { return N; }"
        self.assert_declined(kernel("s = f();", helper) + kernel("s = f();", name="second"),
                             "no test can pin", "-DN=1+1")

    def test_standard(self):
        text = kernel("#if __OPENCL_C_VERSION__ >= 120\ns++;\n#endif")
        self.assert_declined(text, "-cl-std", pipeline=["-O1"])
        output = self.optimize(text, "-cl-std=CL1.2", pipeline=["-O1"])
        self.assertEqual(self.build(output, "-cl-std=CL1.2").returncode, 0)
        self.assertIn("__OPENCL_C_VERSION___120", self.build(output, "-cl-std=CL1.1").stderr)

    def test_keep(self):
        text = kernel("for (int i = 0; i < N; i++) s *= 2;")
        self.assert_builds_only(self.optimize(text, "-DN=2", "--keep", "N"),
                                ["-DN=2", "-DN=(3+4)", "-DN=0.5f"], ["-DN=s", "-DN=3+4"])
        self.assertIn("i < N", self.result.stdout)
        self.assert_declined(kernel("#if N\ns++;\n#endif"), "--keep", "-DN=2", "--keep", "N")
        pasted = kernel("J(float, N) v;", "#define C(a, b) a##b\n#define J(a, b) C(a, b)")
        self.assert_declined(pasted, "--keep", "-DN=2", "--keep", "N")

    def test_kept_name_that_is_redefined(self):
        helper = "#define N 2\nfloat f(float x) { return x * N; }\n"
        for change in ("#undef N\n#define N 3", "#ifdef A\n#undef N\n#define N 3\n#endif"):
            self.assert_declined(kernel("s = f(s) + N;", helper + change), "redefines", "--keep",
                                 "N")
        self.assert_declined(kernel("s = f(s);", helper + "#undef N\n#define N 3"), "redefines",
                             "--keep", "N", pipeline=["-p", "inline"])
        self.assert_declined(kernel("s = f(s);", helper + "#define N 3"), "redefines", "--keep",
                             "N")
        text = kernel("s = f(s);", "float f(float x);") + "#undef N\n" + helper
        self.assert_declined(text, "redefines", "-DN=3", "--keep", "N", pipeline=["-p", "inline"])
        text = kernel("s = f(s);", "#undef N\n" + helper) + "#undef N\n"
        self.assertEqual(self.pinned(text, "--keep", "N"), ["N"])

    def test_computed_include(self):
        self.write("h.h", "\n")
        text = kernel("", "#include HEADER")
        self.assert_declined(text, "--bundle", '-DHEADER="h.h"')
        self.assertEqual(
            self.pinned(self.optimize(text, '-DHEADER="h.h"', pipeline=["-O0", "--bundle"])), [])

    def test_positions(self):
        self.assert_declined(kernel("s += __LINE__;"), "__LINE__")
        self.assert_declined(kernel("s += __COUNTER__;"), "__COUNTER__")

    def test_forced_include_that_sets_a_default(self):
        self.write("h.h", "#ifndef N\n#define N 2\n#endif\n")
        self.assert_declined(kernel("s *= N;"), "-include", "-include", "h.h")


class ComputedInclude(PinTest):
    STRING = ("-DX(x)=#x", "-DS(x)=X(x)")

    def setUp(self):
        super().setUp()
        for value, name in enumerate(("h.h", "one.h", "two.h", "one/c.h", "two/c.h")):
            self.write(name, f"#define M {value}\n")

    def test_folder_of_the_program_is_no_configuration(self):
        text = kernel("s *= M;", "#include S(N/h.h)")
        self.assertEqual(self.pinned(text, *self.STRING, "-DN=.", pipeline=["-O1"]), ["M"])
        self.assert_builds_only(self.result.stdout, [f"{' '.join(self.STRING)} -DN={self.folder}"],
                                [])

    def test_folder_that_chooses_a_header(self):
        text = kernel("s *= M;", "#define X(x) #x\n#define S(x) X(x)\n#include S(N/c.h)")
        self.assert_declined(text, "--bundle", "-DN=./one")
        for options in ([], ["-Ione"]):
            output = self.optimize(text, "-DN=one", *options, pipeline=["-O1"])
            self.assert_builds_only(output, ["-DN=one"], ["-DN=two"])

    def test_folder_that_the_device_chooses(self):
        self.write("120/c.h", "\n")
        self.assert_declined(kernel("", "#include S(__OPENCL_VERSION__/c.h)"),
                             "differs between devices", *self.STRING, "-I120")

    def test_bundle_pins_what_chose_its_headers(self):
        bundle = {"pipeline": ["-O0", "--bundle"]}
        tested = '#ifdef N\n#define H "one.h"\n#else\n#define H "two.h"\n#endif\n#include H'
        self.assert_builds_only(self.optimize(kernel("s *= M;", tested), **bundle), [""], ["-DN"])
        output = self.optimize(kernel("s *= M;", "#include S(N.h)"), *self.STRING, "-DN=one",
                               **bundle)
        self.assert_builds_only(output, ["", "-DN=one"], ["-DN=two"])
        output = self.optimize(kernel("s *= M;", "#include S(N/c.h)"), *self.STRING, "-DN=one",
                               "-Ione", **bundle)
        self.assert_builds_only(output, ["-DN=/opt/kernels"], [])

    def test_bundle_adds_to_the_block_of_a_rewrite(self):
        text = kernel("s *= K;", "#define X(x) #x\n#define S(x) X(x)\n#include S(N.h)")
        output = self.optimize(text, "-DN=one", "-DK=2", "--bundle")
        self.assertEqual([output.count(part) for part in ("pins end", "NEED(N,", "NEED(K,")],
                         [1, 1, 1])


class LineNumbers(PinTest):
    PROBE = "__constant int line_{} = __LINE__;"

    def numbers(self, text, option):
        tokens = self.run_program("clang", "-x", "cl", "-E", "-DN=2", option, "-", stdin=text)
        return re.findall(r"line_\w+ = \d+", tokens.stdout)

    def assert_numbers_stay(self, text, *options, **pipeline):
        output = self.optimize(text, "-DN=2", *options, **pipeline)
        self.assertRegex(self.result.stderr, r"[1-9] applied")
        for option in ("-UA", "-DA"):
            self.assertEqual(self.numbers(output, option), self.numbers(text, option), output)
        return output

    def test_above_between_and_below_changes(self):
        self.write("h.h", "#pragma once\n" + self.PROBE.format("h"))
        text = (kernel("s *= N;", self.PROBE.format(1)) + '#include "h.h"\n' +
                self.PROBE.format(2) + "\n#line 100\n" + kernel(name="p").rstrip() +
                self.PROBE.format(3) + kernel("", "\n#ifndef A", name="q") + "#endif\n" +
                self.PROBE.format(4) + "\n")
        self.assert_numbers_stay(text, "--bundle")
        self.assert_numbers_stay(text.replace("\n", "\r\n"))
        once = self.assert_numbers_stay(text, pipeline=["-p", "unroll@k"])
        self.assertEqual(self.assert_numbers_stay(once).count("#line"), 6)

    def test_use_that_is_skipped_today(self):
        self.assert_numbers_stay(kernel() + f"#ifdef A\n{self.PROBE.format(1)}\n#endif\n")

    def test_below_a_copy_of_a_kernel(self):
        text = ("__kernel void k(__global int *a) { a[get_global_id(0)] = 1; } // about k\n" +
                self.PROBE.format(1))
        self.assertIn("k_opt", self.assert_numbers_stay(text, "-p", "coarsen:x=2", "--relaunch"))


class Block(PinTest):
    def test_stands_below_the_opening_comment(self):
        output = self.optimize(kernel("s *= N;", "/* Licence\n\n*/\n\n// About k."), "-DN=2")
        self.assertRegex(output,
                         r"(?s)^/\* Licence\n\n\*/\n\n// clopt pins.*end\n\n// About k.\n__kernel")

    def test_stands_clear_of_a_spliced_comment(self):
        output = self.optimize(kernel("s *= N;", "// One \\\n\n// Two \\\n/*\n\n// */"), "-DN=2")
        self.assertTrue(output.startswith("// clopt pins"), output)
        self.assert_builds_only(output, [""], ["-DN=3"])

    def test_preset_trusts_the_pins_that_are_there(self):
        code = "#ifdef A\ns++;\n#endif"
        once = self.optimize(kernel(code))
        self.assertEqual(self.pinned(once + kernel(code, name="more"), pipeline=["-O1"]), ["A"])

    def test_second_run_after_other_options(self):
        for options in (["--pretty"], ["--bundle"], ["-p", "coarsen:x=2", "--relaunch"]):
            once = self.optimize(kernel("s *= N;"), "-DN=2", *options)
            self.assertEqual(self.pinned(once + kernel("s *= M;", name="more"), "-DM=3"),
                             ["M", "N"])
            self.assertEqual(self.result.stdout.count("clopt pins end"), 1)

    def test_second_run_changes_nothing(self):
        text = kernel("s *= N * F;\n#ifdef A\ns++;\n#endif")
        for line_end in ("\n", "\r\n"):
            once = self.optimize(text.replace("\n", line_end), "-DN=2", "-DF=0.5f")
            self.assertEqual(self.optimize(once, "-DN=2", "-DF=0.5f"), once)
            self.assertEqual(
                self.optimize(once, pipeline=["-O1"]).count("optimized"), once.count("optimized"))

    def test_second_run_adds_to_the_block(self):
        once = self.optimize(kernel("s *= N;"), "-DN=2")
        self.assertEqual(self.pinned(once + kernel("s *= N * M;", name="more"), "-DM=3"),
                         ["M", "N"])
        self.assertEqual(self.result.stdout.count("clopt pins end"), 1)
        self.assert_builds_only(self.result.stdout, [""], ["-DN=3"])

    def test_second_run_with_another_value_fails(self):
        self.write("once.cl", self.optimize(kernel("s *= N;"), "-DN=2"))
        self.assertIn("optimized for -DN=2", self.clopt("once.cl", "-DN=3", status=1).stderr)
