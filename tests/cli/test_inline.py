"""What `inline` writes for code that PoCL cannot build, or that a launch file cannot supply."""

import unittest

from support import CommandTest


class ArgumentTest(CommandTest):
    def inline(self, source, *options):
        self.write("k.cl", source)
        return self.clopt("-p", "inline", *options, "k.cl").stdout

    def expect_to_compile(self, text, *options):
        self.run_program("clang", "-x", "cl", "-target", "spir64", "-fsyntax-only", "-Werror",
                         *options, "-", stdin=text)

    def test_pointers_of_two_spaces_become_generic(self):
        text = self.inline("int same(int *a, int *b) { return a == b; }\n"
                           "__kernel void k(__global int *out, __local int *cell) {\n"
                           "    out[0] = same(out, cell);\n"
                           "}\n", "-cl-std=CL2.0")
        self.assertIn("out[0] = (int *)out == (int *)cell;", text)
        self.expect_to_compile(text, "-cl-std=CL2.0")

    def test_a_value_from_the_host_is_converted_by_a_declaration(self):
        text = self.inline("int halved(int v) { return v / 2; }\n"
                           "__kernel void k(__global float *out) {\n"
                           "    out[0] = halved(SUPPLIED);\n"
                           "}\n")
        self.assertIn("int halved_v = SUPPLIED;\n    out[0] = halved_v / 2;", text)
        self.expect_to_compile(text, "-DSUPPLIED=3.0f")


if __name__ == "__main__":
    unittest.main()
