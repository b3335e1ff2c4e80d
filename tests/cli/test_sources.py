"""Kernels that are not in a file of their own: in headers, and in the raw strings of C++."""

import json

from support import CommandTest

KERNEL = """\
kernel void {}(global float *v) {{
    int i = get_global_id(0);
    for (int k = 0; k < 2; k++)
        v[i] *= 2.0f;
}}
"""
UNROLLED = "    v[i] *= 2.0f;\n    v[i] *= 2.0f;\n"


def unrolled(text):
    return text.replace("    for (int k = 0; k < 2; k++)\n        v[i] *= 2.0f;\n", UNROLLED)


class Headers(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("twice.h", f"#ifndef TWICE\n#define TWICE 1\n{KERNEL.format('twice')}#endif\n")
        self.write("k.cl", f'#include "twice.h"\n\n{KERNEL.format("own")}')

    def test_remark_names_the_option(self):
        self.assertRegex(self.clopt("k.cl", "--explain").stderr,
                         r"twice\.h:3:1: declined: .* in a header.*; --bundle would allow it")

    def test_bundle_is_rewritten_with_the_lines_of_each_file(self):
        result = self.clopt("k.cl", "--bundle", "--explain")
        self.assertEqual(result.stdout, unrolled(self.clopt("k.cl", "--bundle", "-O0").stdout))
        self.assertEqual(result.stdout.count(UNROLLED), 2)
        self.assertRegex(result.stderr, r"^twice\.h:5:5: applied.*\nk\.cl:5:5: applied")

    def test_kernel_of_a_header_keeps_its_launch(self):
        self.clopt("k.cl", "--bundle", "-p", "widen", "--relaunch=replace", "--report", "r.json")
        rules = json.loads(self.read("r.json"))["rules"]
        self.assertEqual({rule["kernel"]: rule["variant"] for rule in rules},
                         {"twice": "twice_opt", "own": "own"})

    def test_helper_that_nothing_calls_stays(self):
        helper = "int f(int s) { for (int j = 0; j < 2; j++) s *= 3; return s; }\n"
        self.write("twice.h", helper)
        self.assertIn(helper, self.clopt("k.cl", "--bundle").stdout)


class RawStrings(CommandTest):
    HOST = ("#include <string>\n// R\"(kernel void in_a_comment() {)\"\n"
            "const char *plain = \"R\\\"(\", quote = '\"'; int big = 1'000;\n"
            f"std::string first = R\"cl(\n{KERNEL.format('first')})cl\";\n"
            "auto help = R\"(Usage: no kernel)\";\n"
            f"auto second = u8R\"({KERNEL.format('second')})\";\n")

    def test_rewritten_in_place(self):
        self.write("host.cpp", self.HOST)
        result = self.clopt("host.cpp", "-i", "--explain")
        self.assertEqual(self.read("host.cpp"), unrolled(self.HOST))
        self.assertRegex(result.stderr, r"^host\.cpp:7:5: applied.*\nhost\.cpp:14:5: applied")

    def test_diff_has_the_lines_of_the_file(self):
        self.write("host.cpp", self.HOST.replace("\n", "\r\n"))
        self.run_program("git", "apply", "-", stdin=self.clopt("host.cpp", "--diff").stdout)
        self.assertEqual(self.read("host.cpp"), unrolled(self.HOST).replace("\n", "\r\n"))

    def test_adjacent_literals_are_one_program(self):
        text = ('R"(\nfloat twice(float x) { return 2 * x; }\n)" // too long for one\nR"(\n' +
                KERNEL.format("k").replace("*= 2.0f", "= twice(v[i])") + ')"\n')
        output = self.clopt("-", "-Werror", stdin=text).stdout
        self.assertIn(')" // too long for one\nR"(\n', output)
        self.assertEqual(output.count("= twice(v[i])"), 2)

    def test_common_code_in_another_raw_string(self):
        self.write("common.opencl", '// Shared.\nR"(\ntypedef float real;\n)"\n')
        text = f'R"(\n{KERNEL.format("k").replace("float", "real")})"\n'
        self.write("k.opencl", text)
        self.clopt("k.opencl", "-include", "common.opencl", "-o", "out", "-MD")
        pins, code = self.read("out").split("// clopt pins end\n\n")
        self.assertIn("CLOPT_NEED_TYPEDEF(real, float)", pins)
        self.assertEqual('R"(\n' + code, unrolled(text))
        self.assertIn("common.opencl", self.read("out.d"))

    def test_file_for_both_languages_is_opencl(self):
        only_host = "#ifndef __OPENCL_VERSION__\n{}\n#endif\n"
        text = only_host.format('R"(') + KERNEL.format("k") + only_host.format(')"')
        self.assertIn(UNROLLED, self.clopt("-", stdin=text).stdout)

    def test_template_stays_with_a_warning(self):
        template = 'auto t = R"(kernel void k(global %s *v) {})";\n'
        result = self.clopt("-", stdin=self.HOST + template)
        self.assertEqual(result.stdout, unrolled(self.HOST) + template)
        self.assertIn("<stdin>:18:34: warning: this string stays as it is", result.stderr)
        self.assertIn("<stdin>:1:34: error", self.clopt("-", stdin=template, status=1).stderr)

    def test_rewrite_must_not_end_the_string(self):
        text = 'R"(' + KERNEL.format("k").replace("2.0f", "N") + ')"'
        result = self.clopt("-", "-DN=2", '-DM=(1)"', "--assume", "no-other-macros", stdin=text,
                            status=1)
        self.assertIn("another delimiter", result.stderr)

    def test_lint_reads_them_too(self):
        self.assertRegex(self.clopt("lint", "-", stdin=self.HOST.replace("2.0f", "0.1")).stdout,
                         r"<stdin>:8:17: advice: .*\[double-literal\]")

    def test_other_files_are_named_for_what_they_are(self):
        for text, name in (("#include <vector>\nint main() {}\n", "host program in C or C++"),
                           ("std::string s;\n", "marks this as C++"),
                           ("int i = 0;\nfor (;;) i++;\n", "is a fragment"),
                           ("out[i] = 0;\n", "is a fragment"),
                           ('auto s = R"x(kernel void', 'has no closing )x"')):
            with self.subTest(text):
                self.assertIn(name, self.clopt("-", stdin=text, status=1).stderr)


class ManyFiles(CommandTest):
    def setUp(self):
        super().setUp()
        self.paths = ["src/a/k.cl", "src/b/deep/k.cl", "src/a/other.cl"]
        for path in self.paths:
            self.write(path, KERNEL.format("k"))
        self.write("bad.cl", "int (")

    def outputs(self):
        out = self.folder / "out"
        return sorted(str(path.relative_to(out)) for path in out.rglob("*.*"))

    def test_namesakes_keep_their_folders(self):
        self.clopt(*self.paths, "--out-dir", "out")
        self.assertEqual(self.outputs(), ["a/k.cl", "b/deep/k.cl", "other.cl"])

    def test_keep_going(self):
        options = ("bad.cl", self.paths[0], "--out-dir", "out", "--report", "r.json")
        self.assertIn("--keep-going", self.clopt(*options, status=1).stderr)
        self.assertEqual(self.outputs(), [])
        result = self.clopt(*options, "--keep-going", status=1)
        self.assertRegex(result.stderr, r"(?s)bad\.cl:1:6: error.*1 of 2 files failed")
        self.assertEqual(self.outputs(), ["k.cl"])
        self.assertEqual(len(json.loads(self.read("r.json"))["remarks"]), 1)

    def test_keep_going_writes_nothing_for_a_file_that_failed(self):
        self.write("old.cl", "old")
        self.clopt("bad.cl", "-o", "old.cl", "--keep-going", status=1)
        self.assertEqual(self.read("old.cl"), "old")

    def test_rules_name_their_file(self):
        self.clopt(*self.paths, "--out-dir", "out", "-p", "widen", "--relaunch", "--report",
                   "r.json", "--html", "r.html")
        report = json.loads(self.read("r.json"))
        for key in ("launch", "rules"):
            self.assertEqual([rule["file"] for rule in report[key]], self.paths)
        self.assertEqual(self.read("r.html").count("<div>k</div><div>k_opt</div>"), 3)
