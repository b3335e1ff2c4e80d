"""What --assume no-other-macros and --device settle."""

from support import TESTDATA
from test_pins import LOOP, PinTest, kernel


class UsersWord(PinTest):
    WORD = ("--assume", "no-other-macros")

    def test_preset_pins_what_is_undefined(self):
        text = kernel(f"#if {' || '.join(f'LONG_NAME_{n}' for n in range(12))} || N\ns++;\n#endif")
        output = self.optimize(text, *self.WORD, "-DK=1", pipeline=["-O1"])
        self.assert_builds_only(output, ["-DK=1"], ["-DN"])
        self.assertIn("passes no macros but those of: -DK=1\n", output)
        self.assertLessEqual(max(map(len, output[:output.index("pins end")].splitlines())), 100)
        self.assertEqual(self.optimize(output, *self.WORD, "-DK=1", pipeline=["-O1"]), output)

    def test_function_like_option(self):
        options = (TESTDATA / "macros/annotation.cl", "-p", "widen", "--relaunch", "--explain",
                   "-DCHECK(x)=((void)0)")
        self.assertIn("--assume no-other-macros would allow", self.clopt(*options).stderr)
        output = self.clopt(*options, *self.WORD).stdout
        self.assertIn("twice_opt", output)
        self.assertEqual(self.build(output, "-DCHECK(x)=((void)0)").returncode, 0)
        self.assertIn("edited_macro_CHECK", self.build(output).stderr)

    def test_default_in_a_forced_include(self):
        self.write("h.h", "#ifndef N\n#define N 1\n#endif\n")
        output = self.optimize(kernel("s *= N;"), *self.WORD, "-DN=2", "-include", "h.h")
        self.assert_builds_only(output, ["-include h.h -DN=2"], ["-include h.h"])

    def test_code_without_macros_gets_no_block(self):
        self.assertNotIn("pins", self.optimize(kernel(), *self.WORD, "-DN=2"))

    def test_options_stay_a_comment(self):
        output = self.optimize(kernel("s *= N;"), *self.WORD, "-DN=2", "-DA=a\\", "-DB=??/")
        self.assert_builds_only(output, ["-DN=2"], ["", "-DN=3"])

    def test_word_does_not_cover_the_compiler(self):
        for name in ("__x86_64__", "cl_khr_fp64"):
            self.assert_declined(kernel(f"#ifdef {name}\ns++;\n#endif"), "; --device SPEC would",
                                 *self.WORD, pipeline=["-O1"])

    def test_answers_that_the_host_has_got(self):
        text = kernel("#if __has_builtin(__builtin_expect) && !defined __N && __V > 2\n"
                      "s++;\n#endif")
        answers = ["__has_builtin=__has_builtin", "__has_builtin(__builtin_expect)=1", "__N",
                   "__V=3"]
        output = self.optimize(text, *(f"--device-macro={answer}" for answer in answers),
                               pipeline=["-O1"])
        self.assertNotIn(LOOP, output)
        self.assertIn("s++", output)
        self.assert_builds_only(output, ["-D__V=3"], ["-D__V=3 -D__N"])


class RealDevice(PinTest):
    def test_library_kernel(self):
        self.write("k.json", {
            "source": str(TESTDATA / "macros/configured.cl"), "kernel": "configured",
            "options": "-DTAPS=5 -DNORMALIZE -DPLAIN_STORES", "global": [16, 4],
            "args": [{"name": "src", "count": 64}, {"name": "dst", "count": 64, "fill": "zero"},
                     {"name": "cols", "value": 16}]})
        options = ("--launch", "k.json", "--explain", "--device", "cpu")
        self.assertIn("; --assume no-other-macros would allow", self.clopt(*options).stderr)
        result = self.clopt(*options, *UsersWord.WORD, "-o", "out.cl")
        self.assertIn("1 applied, 0 declined", result.stderr)
        self.assertIn("__has_builtin(__builtin_nontemporal_store) != 1", self.read("out.cl"))
        self.clopt("verify", "k.json", "out.cl", "--device", "cpu")

    def test_answer_opens_another_question(self):
        before = ("#ifdef __clang__\n#if __OPENCL_VERSION__ >= 120 && !defined cl_no_such\n"
                  "#define N 3\n#endif\n#endif\n#ifndef __SIZEOF_POINTER__\n#error\n#endif")
        self.assertEqual(
            self.pinned(kernel("s *= N;", before), "--device", "cpu", pipeline=["-O1"]),
            ["N", "__OPENCL_VERSION__", "__clang__", "cl_no_such"])

    def test_missing_device(self):
        self.write("k.cl", kernel())
        self.assertIn("no device matches",
                      self.clopt("k.cl", "--device", "abacus", status=4).stderr)
