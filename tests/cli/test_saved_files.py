"""Kernels as people save them give the same rewrite as a clean file."""

import re

from support import CommandTest

CLEAN = """\
// A sum of taps.
#define TAP(j) \\
    in[id + (j)]
__kernel void k(__global const int *in, __global int *out) {
    int id = get_global_id(0), sum = 0;
    for (int j = 0; j < N; j++) {
        sum += TAP(j);
    }
    out[id] = sum;
}
"""


class SavedFiles(CommandTest):
    def rewrite(self, content, name="k.cl"):
        self.write(name, content)
        self.assertEqual(self.clopt("-O0", "-DN=2", name).stdout, self.read(name))
        return self.clopt("-DN=2", name).stdout

    def setUp(self):
        super().setUp()
        self.expected = self.rewrite(CLEAN)
        self.assertNotIn("for (", self.expected)

    def assert_carries_over(self, change):
        self.assertEqual(self.rewrite(change(CLEAN)), change(self.expected))

    def test_line_ends(self):
        for line_end in ("\r\n", "\r"):
            with self.subTest(line_end=line_end):
                self.assert_carries_over(lambda text, end=line_end: text.replace("\n", end))

    def test_mixed_line_ends(self):
        output = self.rewrite(CLEAN.replace("= sum;\n", "= sum;\r\n"))
        self.assertIn("= sum;\r\n", output)
        self.assertEqual(output.replace("\r", ""), self.expected)

    def test_byte_order_mark(self):
        self.assert_carries_over(lambda text: "\ufeff" + text)

    def test_latin_1_comment(self):
        self.assert_carries_over(lambda text: text.replace("A sum", "Gr\udcf6\udcdfe"))

    def test_no_final_line_end(self):
        self.assert_carries_over(str.rstrip)

    def test_terminator_of_a_dumped_string(self):
        self.assert_carries_over(lambda text: text + "\0")

    def test_tabs(self):
        self.assert_carries_over(lambda text: re.sub(r"(?<!\\\n)    ", "\t", text))

    def test_no_break_spaces(self):
        for space in ("\u00a0", "\udca0"):
            with self.subTest(space=ascii(space)):
                output = self.rewrite(CLEAN.replace(" ", space))
                self.assertEqual(output.replace(space, " "), self.expected)
                self.assertNotIn(space, re.sub(r"(?s)//[^\n]*|/\*.*?\*/", "", output))

    def test_no_break_spaces_get_a_warning_and_stay_at_O0(self):
        text = 'void\u00a0f(void)\u2009{ printf("\u00a0"); }\n'
        result = self.clopt("-O0", "-", stdin=text)
        self.assertEqual(result.stdout, text)
        self.assertRegex(result.stderr, r"<stdin>:1:5: warning: .*no-break space.* 2 places")
        self.assertEqual(self.clopt("-", stdin=text).stdout, 'void f(void) { printf("\u00a0"); }\n')

    def test_path_with_spaces_and_accents(self):
        self.assertEqual(self.rewrite(CLEAN, "mes données/noyau 1.cl"), self.expected)

    def test_empty_file(self):
        self.assertEqual(self.rewrite(""), "")

    def test_utf_16_is_refused_by_name(self):
        for encoding in ("utf-16", "utf-16-le", "utf-16-be"):
            self.write("k.cl", CLEAN.encode(encoding))
            self.assertIn("UTF-16", self.clopt("k.cl", status=1).stderr)

    def test_typographic_character_is_located(self):
        self.write("k.cl", CLEAN.replace("sum += ", "sum \u2212= "))
        self.assertIn("k.cl:7:13: error", self.clopt("-DN=2", "k.cl", status=1).stderr)
