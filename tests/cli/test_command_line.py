"""Options, messages, exit statuses, pipelines and scripts."""

import json
import os
import pty
import re
import unittest

from support import CLOPT, ROOT, TESTDATA, CommandTest

KERNEL = """__kernel void clip(__global int* a, int top)
{
    int i = get_global_id(0), v = a[i];
    for (int k = 0; k < N; k++)
        v += k;
    if (v > top) v = top;
    a[i] = v;
}
"""


class KernelTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("k.cl", KERNEL)


class UsageTest(KernelTest):
    def test_bad_command_lines_say_what_is_wrong(self):
        for words, message in [
            ("", "no input file"),
            ("k.cl --expalin", "did you mean '--explain'"),
            ("k.cl --targte=cpu", "did you mean '--target'"),
            ("k.cl -out-dir x", "did you mean '--out-dir'"),
            ("k.cl --relaunch=replce", "did you mean '--relaunch=replace'"),
            ("k.cl -O3", "-O0, -O1 and -O2"),
            ("k.cl --target nvida", "did you mean 'nvidia'"),
            ("k.cl --assume nothing", "noalias, ulp"),
            ("k.cl -p unrol", "did you mean 'unroll'"),
            ("k.cl -p unroll:size=2", "factor"),
            ("k.cl -o", "-o needs a value"),
            ("k.cl -o --diff", "-o needs a value"),
            ("k.cl --keep N=1", "name of one macro"),
            ("k.cl --budget 3", "--budget cannot be used with this command"),
            ("tune k.json --budget soon", "positive number of seconds"),
            ("bench k.json --runs 0", "whole number"),
            ("verfy k.json", "did you mean 'verify'"),
            ("-q verify k.json", "must come before the options"),
            ("verify", "usage: clopt verify LAUNCH"),
            ("help", "did you mean '--help'"),
            ("k.cl --output=x", "did you mean '-o'"),
            ("k.cl --kernel clip", "-p O2@NAME"),
            ("k.cl --relaunch replace", "'replace' is a second input"),
            ("k.cl -i -o x", "only one of"),
            ("k.cl -i --diff", "--diff goes to"),
            ("k.cl -i -E", "-E cannot be combined"),
            ("- -i", "standard input has no name"),
            ("k.cl -MD", "a depfile needs"),
            ("k.cl --emit-launch x.json", "needs --launch"),
            ("k.cl --report k.cl", "both an input and the report"),
            ("k.cl --diff -o ./k.cl", "both an input and the output"),
            ("k.cl -o x --html x", "both the output and the HTML page"),
            ("k.cl --out-dir .", "both an input and the rewrite of k.cl"),
            ("k.cl ./k.cl --out-dir out", "both the rewrite of k.cl and the rewrite of ./k.cl"),
            ("k.cl --out-dir new --report ./new//k.cl", "both the rewrite of k.cl and the report"),
            ("k.cl --out-dir new/..", "both an input and the rewrite of k.cl"),
            ("k.d -o k -MD", "both an input and a depfile"),
            ("k.cl --out-dir out -MD --html out/k.cl.d", "both a depfile and the HTML page"),
            ("tune a.json b.2.json --emit-launch b.json", "both an input and the new launch file"),
            ("-i /dev/stdin", "-i cannot replace /dev/stdin"),
        ]:
            with self.subTest(words):
                result = self.clopt(*words.split(), status=2)
                self.assertIn(message, result.stderr)
                self.assertEqual(result.stdout, "")
        self.assertEqual(os.listdir(self.folder), ["k.cl"])
        self.assertEqual(self.read("k.cl"), KERNEL)

    def write_launch(self, kernel="clip"):
        self.write("k.json", {"source": "k.cl", "kernel": kernel, "options": "-DN=2", "global": [4],
                              "args": [{"name": "a", "count": 4}, {"name": "top", "value": 1}]})

    def test_no_output_replaces_a_file_that_is_read_indirectly(self):
        self.write_launch()
        self.write("k.h", "#define N 2\n")
        self.write("s.clopt", "fold\n")
        self.write("a.bin", bytes(16))
        self.write("data.json", self.read("k.json").replace('"count": 4', '"file": "a.bin"'))
        before = {name: self.read(name) for name in os.listdir(self.folder)}
        for words, message in [
            ("--launch k.json --diff -o k.cl", "an input and the output"),
            ("--launch k.json --out-dir .", "an input and the rewrite of k.cl"),
            ("--launch k.json -o k.json", "the launch file and the output"),
            ("lint --launch k.json --report k.cl", "an input and the report"),
            ("verify k.json --html k.cl", "the source and the HTML page"),
            ("--launch data.json -o a.bin", "a data file and the output"),
            ("verify data.json --report a.bin", "a data file and the report"),
            ("k.cl --script s.clopt -o s.clopt", "a script and the output"),
            ("k.cl -include k.h --emit-header k.h", "a header and the launch header"),
            ("k.cl -include k.h -o k.h", "a header and the output"),
        ]:
            with self.subTest(words):
                self.assertIn("would be both " + message,
                              self.clopt(*words.split(), status=2).stderr)
        self.assertEqual({name: self.read(name) for name in os.listdir(self.folder)}, before)

    def test_what_has_no_effect_is_pointed_out(self):
        self.assertIn("-O2 is ignored", self.clopt("-DN=2", "-O2", "-p", "fold", "k.cl").stderr)
        self.write_launch()
        self.assertNotIn("warning", self.clopt("--launch", "k.json").stderr)
        self.assertIn("give it as --launch k.json", self.clopt("k.json", status=1).stderr)
        emitting = "--launch", "k.json", "--emit-launch", "new.json"
        self.assertIn("new.json gives the original", self.clopt(*emitting).stderr)
        self.assertNotIn("warning", self.clopt(*emitting, "-o", "new.cl").stderr)
        self.write_launch("clap")
        self.assertIn("'clap', which k.cl does not define", self.clopt("--launch", "k.json").stderr)

    def test_values_may_be_joined_or_separate(self):
        expected = self.clopt("-D", "N=2", "-p", "unroll", "--target", "cpu", "k.cl").stdout
        self.assertNotIn("for (", expected)
        self.clopt("--options=-DN=2", "--options", "", "-punroll", "--target=cpu", "-o-x", "k.cl")
        self.assertEqual(self.read("-x"), expected)
        self.assertEqual(self.clopt("-DN=2", "-O0", "--", "-x").stdout, expected)

    def test_help_fits_a_screen(self):
        lines = self.clopt("--help").stdout.splitlines()
        self.assertLessEqual(len(lines), 24)
        self.assertIn("Examples:", lines)
        lines += self.clopt("--help-all").stdout.splitlines()
        self.assertLessEqual(max(map(len, lines)), 80)
        self.assertIn("--budget", self.clopt("tune", "--help").stdout)
        self.assertNotIn("--budget", self.clopt("verify", "-h").stdout)
        self.assertRegex(self.clopt("--version").stdout, r"^clopt \d+\.\d+\.\d+\n$")

    def test_the_manual_and_the_man_page_name_every_option(self):
        options = re.findall(r"^  (-[^\s,]+)", self.clopt("--help-all").stdout, re.M)
        self.assertGreater(len(options), 30)
        page = self.run_program("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rHY=0",
                                ROOT / "docs/clopt.1")
        self.assertEqual(page.stderr, "")
        for text in page.stdout, (ROOT / "docs/commands.md").read_text():
            words = re.findall(r"-[-=\w]+", text)
            self.assertEqual([option for option in options if option not in words], [])

    def test_lists(self):
        self.assertRegex(self.clopt("passes").stdout, r"(?m)^unroll .*\n  factor ")
        self.assertEqual(re.findall(r"(?m)^\w+", self.clopt("targets").stdout),
                         ["gpu", "nvidia", "amd", "intel", "mali", "cpu", "pocl5", "dsp"])

    def test_bash_completion(self):
        script = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                    _clopt "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
        for words, expected in [("ver", "verify"), ("k", "k.cl"), ("--expl", "--explain"),
                                ("tune --b", "--budget"), ("--target n", "nvidia"),
                                ("--relaunch = r", "replace"), ("-p fold,unr", "fold,unroll")]:
            result = self.run_program("bash", "-c", script, "bash",
                                      ROOT / "driver/cli/completion.bash", CLOPT, *words.split())
            self.assertEqual(result.stdout.strip(), expected)


class MessageTest(KernelTest):
    def test_an_error_has_its_place_line_and_caret(self):
        line = "{ out = in1 + in2; }"
        self.write("bad.cl",
                   f"kernel void f(global int* in1, global int* in2, global int* out)\n{line}")
        result = self.clopt("bad.cl", status=1)
        self.assertRegex(result.stderr, rf"^bad.cl:2:\d+: error: .*\n{re.escape(line)}\n +\^\n$")
        self.assertEqual(result.stdout, "")
        self.assertIn("cannot read none.cl", self.clopt("none.cl", status=1).stderr)

    def test_summary_counts_and_names_the_best_flag(self):
        self.assertEqual(self.clopt("-DN=2", "-p", "unroll,minmax", "k.cl").stderr,
                         "clopt: 2 applied, 0 declined\n")
        self.assertEqual(self.clopt("-DN=2", "-q", "k.cl").stderr, "")
        self.assertEqual(self.clopt("-DN=2", "-p", "wgsize:x=8", "k.cl").stderr,
                         "clopt: 0 applied, 1 declined; --relaunch would allow 1"
                         " (--explain says why)\n")

    def test_remarks_and_rules_reach_stderr_and_the_report(self):
        result = self.clopt("-DN=2", "-p", "unroll,widen:width=4", "--relaunch", "k.cl",
                            "--explain", "--report", "r.json")
        report = json.loads(self.read("r.json"))
        self.assertEqual(report["format"], 1)
        remark = next(remark for remark in report["remarks"] if remark["pass"] == "unroll")
        self.assertIn(f"k.cl:4:5: applied: {remark.pop('message')} [unroll]\n", result.stderr)
        self.assertEqual(remark, {"file": "k.cl", "line": 4, "column": 5, "function": "clip",
                                  "pass": "unroll", "status": "applied"})
        self.assertEqual(report["launch"],
                         [{"kernel": "clip", "variant": "clip_opt", "file": "k.cl",
                                             "global_divisor": [4, 1, 1],
                                             "local_divisor": [1, 1, 1], "any_local_size": True}])
        self.assertIn("clip_opt", self.clopt("-DN=2", "-pwiden", "--relaunch", "-q", "k.cl").stderr)

    def test_a_message_holds_no_control_character(self):
        self.write("colored.clopt", "\x1b[32munroll\n")
        result = self.clopt("--script", "colored.clopt", "-", status=1)
        self.assertIn("unknown pass '?[32munroll'", result.stderr)
        self.assertNotIn("\x1b", result.stderr)

    def test_the_report_is_json_whatever_the_file_is_called(self):
        self.write('caf\udce9 "é"\\\n.cl', KERNEL)
        self.clopt("-DN=2", 'caf\udce9 "é"\\\n.cl', "--report", "r.json")
        remarks = json.loads((self.folder / "r.json").read_bytes())["remarks"]
        self.assertEqual(remarks[0]["file"], 'caf "é"\\\n.cl')

    def test_exit_code(self):
        self.clopt("-DN=2", "k.cl", "--exit-code", "-O0")
        self.clopt("-DN=2", "k.cl", "--exit-code", "-o", "out.cl", status=3)
        self.assertNotIn("for (", self.read("out.cl"))

    def is_coloured_on_a_terminal(self, *options, **env):
        reader, terminal = pty.openpty()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, terminal)
        self.clopt("-DN=2", "k.cl", "--diff", *options, stdout=terminal,
                   env={"TERM": "xterm", "NO_COLOR": "", **env})
        return b"\033[" in os.read(reader, 4096)

    def test_colour(self):
        self.assertTrue(self.is_coloured_on_a_terminal())
        self.assertFalse(self.is_coloured_on_a_terminal(NO_COLOR="1"))
        self.assertFalse(self.is_coloured_on_a_terminal("--color", "never"))
        self.assertTrue(self.is_coloured_on_a_terminal("--color=always", NO_COLOR="1"))
        self.assertNotIn("\033", self.clopt("-DN=2", "k.cl", "--diff").stdout)


class PipelineTest(KernelTest):
    SCRIPT = ("# for clip\n-DN=2 --relaunch  # two options\n\n"
              "unroll, minmax,\n  widen:width=4@clip # x\n")
    OPTIONS = ["-DN=2", "--relaunch", "-p", "unroll,minmax,widen:width=4@clip"]

    def test_a_script_reads_the_same_however_it_was_saved(self):
        expected = self.clopt(*self.OPTIONS, "k.cl").stdout
        self.assertIn("clip_opt", expected)
        for saved in [self.SCRIPT, self.SCRIPT.rstrip(), "\ufeff" + self.SCRIPT,
                      self.SCRIPT.replace("\n", "\r\n"), self.SCRIPT.replace("\n", "\r"),
                      self.SCRIPT.replace(" ", "\t"), self.SCRIPT.replace(" ", "\xa0"),
                      self.SCRIPT.replace(" ", "\xa0").replace("for", "für").encode("latin-1")]:
            with self.subTest(saved):
                self.write("s.clopt", saved)
                self.assertEqual(self.clopt("--script", "s.clopt", "k.cl").stdout, expected)
        self.write("s.clopt", self.SCRIPT.encode("utf-16"))
        self.assertIn("UTF-16", self.clopt("--script", "s.clopt", "k.cl", status=1).stderr)

    def test_errors_point_into_the_script(self):
        for line, place, message in [("  fold,unrol", "2:8", "'unroll'"),
                                     ("--relaunch --target cpuu", "2:21", "'cpu'"),
                                     ("-o x.cl", "2:1", "cannot be used in a script"),
                                     ("--script s.clopt", "2:1", "cannot be used in a script"),
                                     ("--relaunch fold", "2:12", "expected an option"),
                                     ("fold\0", "2:5", "NUL")]:
            with self.subTest(line):
                self.write("s.clopt", f"# first\n{line}\n")
                errors = self.clopt("--script", "s.clopt", "k.cl", status=1).stderr
                self.assertRegex(errors, f"^s.clopt:{place}: error: .*{message}")

    def test_a_script_may_be_long(self):
        self.write("s.clopt", "mad\n" * 5000)
        printed = self.clopt("--script", "s.clopt", "--print-pipeline").stdout
        self.assertEqual(printed.count("mad"), 5000)

    def test_a_hash_inside_an_option_is_no_comment(self):
        self.write("s.clopt", "-DCAT(a,b)=a##b '-DTEXT=\" #\"' # a comment\n")
        output = self.clopt("--script", "s.clopt", "-E", "-", stdin="CAT(x,y) TEXT").stdout
        self.assertIn('xy " #"', output)

    def test_the_command_line_overrides_a_script(self):
        self.write("s.clopt", "-DN=2 -Werror\nunroll\n")
        self.assertEqual(self.clopt("-DN=3", "--script", "s.clopt", "k.cl").stdout,
                         self.clopt("-DN=3", "-Werror", "-p", "unroll", "k.cl").stdout)

    def test_a_script_gives_the_planner_its_sizes(self):
        source, options = TESTDATA / "shapes/product.cl", ["--target", "nvidia", "--relaunch"]
        small, large = "product:256x256:16x16", "product:8192x8192:16x16"
        wanted = {sizes: self.clopt(source, *options, "--sizes", sizes, "-O2").stdout
                  for sizes in (small, large)}
        self.assertNotEqual(wanted[small], wanted[large])
        for sizes, other in (small, large), (large, small):
            self.write("s.clopt", f"--sizes {sizes}\nO2\n")
            self.assertEqual(self.clopt(source, *options, "--script", "s.clopt").stdout,
                             wanted[sizes])
            self.assertEqual(
                self.clopt(source, *options, "--script", "s.clopt", "--sizes", other).stdout,
                wanted[other])

    def test_a_script_without_steps_runs_none_and_says_so(self):
        self.write("s.clopt", "-DN=2\n# unroll\n")
        result = self.clopt("--script", "s.clopt", "k.cl")
        self.assertEqual(result.stdout, KERNEL)
        self.assertIn("warning: s.clopt names no pass", result.stderr)
        self.assertNotIn("for (", self.clopt("--script", "s.clopt", "-O1", "k.cl").stdout)

    def test_steps_keep_their_order(self):
        self.write("s.clopt", "unroll\n-O2\n")
        result = self.clopt("-p", "mad", "--script", "s.clopt", "-O0", "-p", "pad",
                            "--print-pipeline")
        self.assertEqual(result.stdout, "mad,unroll,O2,pad\n")

    def test_a_printed_pipeline_reads_back(self):
        for choice in ["-O0"], ["-O1"], ["-O2"], ["-p", "unroll:factor=2@clip@4,O1"]:
            with self.subTest(choice):
                common = ["-DN=2", "--relaunch", "--target", "cpu", "k.cl"]
                printed = self.clopt(*choice, *common, "--print-pipeline").stdout
                self.write("s.clopt", printed)
                expected = self.clopt(*choice, *common).stdout
                self.assertEqual(self.clopt("--script", "s.clopt", *common).stdout, expected)
                self.assertEqual(self.clopt("-p", printed.strip(), *common).stdout, expected)

    def test_print_after_each_shows_one_diff_for_each_step(self):
        errors = self.clopt("-DN=2", "-p", "unroll,pad,minmax", "--print-after-each", "k.cl").stderr
        _, unroll, minmax = errors.split("=== after ")
        self.assertRegex(unroll, r"(?s)^unroll\n--- a/k.cl\n.*\n-    for ")
        self.assertNotIn("min(", unroll)
        self.assertRegex(minmax, r"\n\+.*min\(")

    def test_the_example_scripts_rewrite_the_sample(self):
        for name in "gpu", "cpu", "dsp":
            with self.subTest(name):
                result = self.clopt("--script", TESTDATA / f"scripts/{name}.clopt",
                                    TESTDATA / "sample.cl")
                self.assertIn("smooth_opt", result.stdout)


if __name__ == "__main__":
    unittest.main()
