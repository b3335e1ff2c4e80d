"""clopt recognises its own output: variants, drop-ins and stated rules."""

import json
import unittest

from kernels import SCALE, DeviceTest, scale_launch
from support import TESTDATA, WORKLOADS

SHIFT = """\
int step(int x) { return x + 1; }

__kernel void shift(__global int* a) { a[get_global_id(0)] = step(a[get_global_id(0)]); }
"""

LATE_INDEX = """__kernel void k(__global int *a) {
    int pair[2] = {a[0], a[1]}, place = 1;
    a[2] = pair[place];
}
"""

ASKS_FOR_GROUP = """__kernel void k(__global int *out) {
    out[get_global_id(0)] = get_local_size(0);
}
"""


class SecondRun(DeviceTest):
    def rewrite(self, *options):
        """Rewrites k.cl in place, and returns its text and the rules."""
        self.result = self.clopt("k.cl", "-i", "--explain", "--report", "r.json", *options)
        return self.read("k.cl"), json.loads(self.read("r.json"))["rules"]

    def assert_settles(self, source, *options):
        self.write("k.cl", source)
        first = self.rewrite(*options)
        self.assertEqual(self.rewrite(*options), first, options)
        return first


class SameOptions(SecondRun):
    def test_presets_on_the_workloads(self):
        rules = 0
        for path in sorted(WORKLOADS.glob("*.gpu.json")):
            launch = json.loads(path.read_text())
            source = (path.parent / launch["source"]).read_bytes()
            for options in (["-O1"], ["-O2"], ["-O2", "--relaunch"],
                            ["-O2", "--target", "cpu", "--relaunch=replace"]):
                with self.subTest(path.name):
                    words = launch.get("options", "").split() + options
                    rules += len(self.assert_settles(source, *words)[1])
        self.assertGreater(rules, 10)

    def test_fold_leaves_nothing_to_fold(self):
        source = (TESTDATA / "cases/fold/branches.cl").read_text()
        self.assertIn("r += 7;", self.assert_settles(source, "-p", "fold", "-DMODE=2")[0])

    def test_passes_that_would_find_more_in_their_own_output(self):
        for name, *options in [("pack/row_loop", "pack:width=4", "--target", "cpu"),
                               ("pad/subscripts_that_carry", "pad"),
                               ("syntax/made_by_macros", "fold,unroll")]:
            source = (TESTDATA / f"cases/{name}.cl").read_text()
            self.assertNotEqual(self.assert_settles(source, "-p", *options)[0], source)

    def test_presets_that_unroll_what_they_could_then_fold(self):
        source = ("kernel void k(global float *a, global const float *b) {\n"
                  "    int x = get_global_id(0);\n    float s = 0;\n"
                  "    for (int i = 0; i < N; i++)\n        s += b[i * N + x];\n"
                  "    a[x] = s;\n}\n")
        self.assertIn("b[2 * N + x]", self.assert_settles(source, "-O1", "-DN=4")[0])

    def test_each_kind_of_rule(self):
        rows = (TESTDATA / "cases/swap/rows.cl").read_text()
        tiles = (TESTDATA.parent / "tests/cli/header_host.cl").read_text()
        for source, pipeline, flag in [(rows, "swap,coarsen:y=2", "--relaunch"),
                                       (SCALE, "batch:vary=factor,widen", "--relaunch"),
                                       (SCALE, "wgsize:x=8,widen", "--relaunch=replace"),
                                       (tiles, "pad", "--relaunch=replace")]:
            self.assertTrue(self.assert_settles(source, "-p", pipeline, flag)[1])

    def test_line_ends_and_a_byte_order_mark_do_not_hide_the_note(self):
        text, rules = self.assert_settles("\ufeff" + SCALE.replace("\n", "\r\n"),
                                          "-pwiden", "--relaunch=replace")
        self.assertEqual((text.count("Rewritten by clopt"), len(rules)), (1, 1))


class OtherPasses(SecondRun):
    def test_the_rule_includes_the_earlier_one(self):
        self.write_scale()
        self.write("k.cl", "// Scales.\n" + SCALE)
        self.rewrite("-p", "coarsen:x=2", "--relaunch=replace")
        self.write("k.json", scale_launch(source="k.cl"))
        text, [rule] = self.rewrite("-p", "widen:width=4", "--relaunch=replace",
                                    "--launch", "k.json", "--emit-launch", "new.json")
        self.assertEqual(rule["global_divisor"], [8, 1, 1])
        self.assertRegex(text, r"^// Scales.\n// Rewritten by clopt: coarsen, widen. ")
        self.assertEqual(text.count("Launch"), 1)
        self.assertEqual(json.loads(self.read("new.json"))["global"], [8])
        self.on_device("verify", "scale.json", "new.json")

    def test_a_launch_file_of_the_rewritten_source_follows_its_rule_already(self):
        self.write_scale()
        self.clopt("--launch", "scale.json", "scale.cl", "-p", "coarsen:x=2", "--relaunch=replace",
                   "-o", "two.cl", "--emit-launch", "two.json")
        self.clopt("--launch", "two.json", "two.cl", "-p", "widen:width=4", "--relaunch=replace",
                   "-o", "eight.cl", "--emit-launch", "eight.json")
        self.assertEqual(json.loads(self.read("eight.json"))["global"], [8])
        self.on_device("verify", "two.json", "-p", "widen:width=4", "--relaunch=replace")

    def test_serializing_a_merged_kernel_asks_for_the_original_group(self):
        self.write("k.cl", ASKS_FOR_GROUP)
        self.rewrite("-p", "widen:width=4", "--relaunch=replace")
        _, [rule] = self.rewrite("-p", "serialize:x=8", "--relaunch=replace")
        self.assertEqual(rule["required_local"], [32, 1, 1])
        self.assertEqual(rule["local_divisor"], [32, 1, 1])

    def test_a_group_size_that_is_written_into_the_code_stays_required(self):
        self.write("k.cl", ASKS_FOR_GROUP)
        self.rewrite("-p", "wgsize:x=32", "--relaunch=replace")
        self.rewrite("-p", "serialize", "--relaunch=replace")
        self.assertIn("a local size of (1, 1, 1) in place of (32, 1, 1)", self.result.stderr)

    def test_a_pass_that_a_later_one_gives_more_work_settles(self):
        self.assert_settles(LATE_INDEX, "-p", "scalarize,fold")

    def test_without_leave_to_replace_the_rule_stays(self):
        self.write("k.cl", SCALE)
        _, rules = self.rewrite("-p", "coarsen:x=2", "--relaunch=replace")
        text, later = self.rewrite("-p", "widen:width=4", "--relaunch")
        self.assertEqual(later, rules)
        self.assertIn("Rewritten by clopt: coarsen, widen.", text)


class Edits(SecondRun):
    def test_no_rule_leads_to_a_variant_whose_original_has_changed(self):
        options = "-p", "widen:width=4", "--relaunch"
        text, rules = self.assert_settles(SHIFT, *options)
        self.write("k.cl", text.replace("x + 1;", "(x + 1); /* the same */", 1))
        self.assertEqual(self.rewrite(*options)[1], rules)
        _, [rule] = self.assert_settles(text.replace("x + 1", "x + 2", 1), *options)
        self.assertEqual(rule["variant"], "shift_opt2")
        self.assertIn("'shift' may have changed since clopt made 'shift_opt'", self.result.stderr)

    def test_the_first_releases_rule_is_read(self):
        source = ("// Launch scale with the global size divided by (4, 1, 1) and any local size "
                  "that divides it; the\n// old sizes must divide evenly.\n" + SCALE)
        text, [rule] = self.assert_settles(source, "-O2", "--relaunch=replace")
        self.assertEqual((text, rule["global_divisor"]), (source, [4, 1, 1]))

    def test_an_authors_comment_is_no_note(self):
        self.write("k.cl", "// Launch scale with 64 work-items.\n" + SCALE)
        _, [rule] = self.rewrite("-p", "widen:width=4", "--relaunch=replace")
        self.assertEqual(rule["global_divisor"], [4, 1, 1])

    def test_an_edited_rule_is_warned_of(self):
        text, _ = self.assert_settles(SCALE, "-p", "widen:width=4", "--relaunch=replace")
        edited = text.replace("divided by", "split in")
        self.write("k.cl", edited)
        self.assertEqual(self.rewrite("-p", "coarsen", "--relaunch=replace"), (edited, []))
        self.assertIn("warning: the launch rule in the comment", self.result.stderr)


if __name__ == "__main__":
    unittest.main()
