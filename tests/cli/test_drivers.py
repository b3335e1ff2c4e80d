"""What clopt leaves undone for the sake of a driver, or because an analysis met its limit."""

import json
import unittest
from itertools import product

from support import TESTDATA
from test_framework import Rewriting

FLIP = ("__kernel void k(__global const float *in, __global float *out, int n) {\n"
        "    int x = get_global_id(0), y = get_global_id(1);\n"
        "    out[x * n + y] = in[y * n + x];\n}\n")
# With its hint, this is no loop to PoCL either.
TOTAL = ("int total(__global const int *in) {\n    int sum = 0;\n    #pragma unroll\n"
         "    for (int j = 0; j < 2; j++)\n        sum += in[j];\n    return sum;\n}\n")
EXCHANGE = ("__kernel void k(__global const int *in, __global int *out, int trips) {\n"
            "    __local int tile[256];\n"
            "    const int id = get_local_id(1) * get_local_size(0) + get_local_id(0);\n"
            "    const int i = get_global_id(1) * 16 + get_global_id(0);\n"
            "    tile[id] = %s;\n"
            "    for (int trip = 0; trip < trips; trip++) {\n"
            "        barrier(CLK_LOCAL_MEM_FENCE);\n"
            "        out[i] += tile[(id + trip) %% 16];\n    }\n}\n")
# Presets are warier still, and would hide a rule that fails.
NAMED = "-p", "unroll,minmax"


class FragileBarriers(Rewriting):
    REASON = "PoCL 5 and 6 miscompile at random"

    def test_no_barrier_is_added(self):
        options = "-p", "tile:items=64", "--target"
        self.assertIn("barrier(", self.rewrite(FLIP, *options, "cpu"))
        self.assert_declined(FLIP, self.REASON, *options, "pocl5")

    def test_a_helper_stays_only_if_a_caller_has_barriers(self):
        options = "-p", "unroll@total", "--target", "pocl5"
        self.assert_declined(TOTAL + EXCHANGE % "total(in)", self.REASON, *options)
        self.assertIn("in[1]", self.rewrite(TOTAL + EXCHANGE % "in[i]", *options))

    def test_no_preset_adds_barriers_for_a_cpu(self):
        for name in "flip", "product", "row_dot", "lone_sum", "tally":
            for options in (), ("--relaunch",):
                text = self.clopt("-O2", "--target", "cpu", *options, "--launch",
                                  TESTDATA / f"shapes/{name}.cpu.json").stdout
                self.assertNotIn("barrier(", text)

    def test_barriers_may_still_be_removed(self):
        text = self.clopt("-O2", "--relaunch=replace", "--target", "pocl5", "--launch",
                          TESTDATA / "workloads/gemm_tiled.cpu.json").stdout
        self.assertIn("serialize", text)
        self.assertNotIn("barrier(", text)


class BareBarriers(Rewriting):
    def count_spacers(self, head, first, second):
        """In a kernel that has `first` before a barrier and `second` after it, under `head`."""
        barrier = "barrier(CLK_LOCAL_MEM_FENCE);"
        return self.rewrite(
            "__kernel void k(__global int *out, __local int *s, int n) {\n"
            "    const int id = get_local_id(0);\n    out[id] = 2 * 3;\n"
            f"    {head} {{\n        if ({first}) s[id] += 1;\n        {barrier}\n"
            f"        if ({second}) s[id] += 2;\n        out[id] += 1;\n        {barrier}\n"
            "    }\n}\n", "-p", "fold").count("volatile int spacer")

    def test_a_test_that_llvm_has_made_before(self):
        for head, first, second in [("if (n > 0)", "id + 16 < 32", "id < 16"),
                                    ("if (n > 0)", "id > 15", "16 > id"),
                                    ("if (n > 0) return;", "id == 0", "id == 0 && n < 9"),
                                    ("for (int t = 0; t < n; t++)", "id < t", "id < 4")]:
            self.assertEqual(self.count_spacers(head, first, second), 1, first)

    def test_the_barrier_that_pocl_adds_may_be_bare(self):
        for head in "if (n > 0)", "if (n > 0) return;":
            self.assertEqual(self.count_spacers(head, "id", "id < 16"), 1, head)

    def test_other_barriers_get_no_spacer(self):
        for head, first, second in [("", "id < 16", "id < 16"),
                                    ("if (n > 0)", "id < 32", "id < 16"),
                                    ("if (n > 0)", "n < 9", "n < 9"),
                                    ("if (n > 0)", "s[id] < 9", "s[id] < 9")]:
            self.assertEqual(self.count_spacers(head, first, second), 0, first)


class UnrolledSize(Rewriting):
    def test_a_merged_tile_may_not_swamp_the_driver(self):
        launch = TESTDATA / "workloads/gemm_naive.gpu.json"
        for width, is_declined in (2, False), (16, True):
            remarks = self.clopt("-p", f"tile,widen:width={width}", "--relaunch", "--explain",
                                 "--launch", launch).stderr
            self.assertEqual("a driver may take minutes" in remarks, is_declined)

    def test_barriers_that_may_be_skipped_are_not_multiplied(self):
        source = EXCHANGE.replace("trips; trip++) {", "%d; trip++) if (trips > trip) {")
        options = "-p", "unroll", "--assume", "no-pocl"
        self.assertNotIn("for (", self.rewrite(source % ("in[i]", 4), *options))
        self.assert_declined(source % ("in[i]", 8), "a driver may take minutes", *options)


class Tails(Rewriting):
    """An author's test after a barrier that some groups skip works on PoCL 3.1 only by luck."""

    KERNEL = ("__kernel void k(__global const int *in, __global int *out, int n) {\n"
              "    __local int tile[16];\n    const int id = get_local_id(0);\n"
              "    tile[id] = %s;\n    if (n < 0)\n        return;\n"
              "    barrier(CLK_LOCAL_MEM_FENCE);\n"
              "    if (id >= n)\n        %s;\n    out[id + 16] = tile[15 - id];\n}\n")
    CLOSED = "    barrier(CLK_LOCAL_MEM_FENCE);\n}\n"

    def test_a_change_anywhere_closes_the_tail(self):
        for start, value in ("", "in[id] < n ? in[id] : n"), (TOTAL, "total(in)"):
            with self.subTest(value=value):
                text = self.rewrite(start + self.KERNEL % (value, "out[id] = 1"), *NAMED)
                self.assertTrue(text.endswith(self.CLOSED), text)
                self.assertEqual(self.rewrite(text, *NAMED), text)

    def test_an_unchanged_kernel_gets_no_barrier(self):
        source = self.KERNEL % ("in[id]", "out[id] = 1")
        self.assertEqual(self.rewrite(source, *NAMED), source)

    def test_a_tail_that_some_items_leave_holds_changes_back(self):
        self.assert_declined(TOTAL + self.KERNEL % ("total(in)", "return"),
                             "PoCL may get a rewrite wrong", "-p", "unroll")

    def test_no_barrier_is_added_for_another_driver(self):
        text = self.rewrite(self.KERNEL % ("id < n ? id : n", "out[id] = 1"), *NAMED,
                            "--assume", "no-pocl")
        self.assertIn("min(", text)
        self.assertEqual(text.count("barrier("), 1)

    def test_a_barrier_follows_a_helper_whose_loop_has_barriers(self):
        source = ("int sum(__local int *tile, int n) {\n    int id = get_local_id(0), total = 0;\n"
                  "    for (int i = 0; i < n; i++) {\n        tile[id] = i + id;\n"
                  "        barrier(CLK_LOCAL_MEM_FENCE);\n        total += tile[15 - id];\n"
                  "        barrier(CLK_LOCAL_MEM_FENCE);\n    }\n    return total;\n}\n"
                  "__kernel void k(__global int *out, int n) {\n    __local int tile[16];\n"
                  "    const int id = get_local_id(0), least = id < n ? id : n;\n"
                  "    const int total = sum(tile, n);\n"
                  "    %s out[id] = total + least;\n}\n")
        for guard, barriers in ("", 2), ("if (n > 3)", 2), ("if (n < 1 || id < 4)", 3):
            with self.subTest(guard=guard):
                text = self.rewrite(source % guard, "-p", "minmax")
                self.assertIn("min(", text)
                self.assertEqual(text.count("barrier("), barriers)

    def test_a_lone_return_joins_no_paths(self):
        source = ("int get(__local int *tile, int id) {\n    barrier(CLK_LOCAL_MEM_FENCE);\n"
                  "    return id < 8 ? tile[id + 8] : 0;\n}\n"
                  "int wrap(__local int *tile, int id) { return get(tile, id); }\n")
        source += TOTAL + EXCHANGE.replace("id(1)", "id(0)") % "total(in) + wrap(tile, id)"
        self.assertIn("in[1]", self.rewrite(source, "-p", "unroll@total"))

    def test_no_join_is_hidden(self):
        tail = "for (int j = 0; j < 2; j++) if (id + j < n) out[id + 8 * j] = n;"
        loop = "for (int i = 0; i < n; i++) out[id + 48] += i;"
        wait = "barrier(CLK_LOCAL_MEM_FENCE);"
        call = "f(out, id, n)"
        arms = "if (n == 3) {{ {0} }} else if (n == 4) {{ {0} }}".format
        shapes = [("", wait + tail, f"out[id] = n == 3 ? {call} : 0;"),
                  ("", wait + tail, f"if (n == 3 && {call}) out[id] = 1;"),
                  ("", "", f"out[id] = ({{ {arms(wait + tail)} 1; }});"),
                  ("__attribute__((overloadable))", wait + tail, arms(call + ";")),
                  ("", tail, arms(f"{wait} for (int i = 0, s = {call}; i < 1; i++) out[id] = s;")),
                  ("", tail, arms(f"for (int i = 0; i < n; i++, {call}) {wait}")),
                  ("", tail, arms(f"do {wait} while ({call});")),
                  ("", arms(loop + tail), f"{wait} {call};"),
                  ("", loop + tail, wait + arms(call + ";")),
                  ("", "", f"{wait} switch (n) {{ case 3: {loop} {tail} }}"),
                  ("", "", arms(f"{wait} switch (n) {{ case 3: {tail} return; }} {wait}"))]
        for attribute, helper, statement in shapes:
            source = (f"{attribute} int f(__global int *out, int id, int n) {{\n"
                      f"    {helper} return 0;\n}}\n"
                      "__kernel void k(__global int *out, int n) {\n"
                      f"    const int id = get_local_id(0);\n    {statement}\n}}\n")
            with self.subTest(helper=helper, statement=statement):
                self.assert_declined(source, "PoCL", "-p", "unroll")

    def test_a_helper_whose_loop_differs_between_items_hides_no_join(self):
        source = ("void f(__global int *out, int id, int n) {\n"
                  "    if (n > 0)\n        for (int i = 0; i < id; i++)\n"
                  "            out[id] += i;\n}\n__kernel void k(__global int *out, int n) {\n"
                  "    const int id = get_local_id(0);\n"
                  "    barrier(CLK_LOCAL_MEM_FENCE);\n    f(out, id < n ? id : n, n);\n}\n")
        self.assertIn("min(id, n)", self.rewrite(source, "-p", "minmax"))

    def test_a_barrier_in_a_switch_holds_changes_back(self):
        source = ("__kernel void k(__global int *out, int n) {\n"
                  "    const int id = get_local_id(0);\n    switch (n) {\n    case 3:\n"
                  "        barrier(CLK_LOCAL_MEM_FENCE);\n        for (int j = 0; j < 2; j++)\n"
                  "            if (id + j < n)\n                out[id + 8 * j] = n;\n    }\n}\n")
        self.assert_declined(source, "PoCL may", "-p", "unroll")

    def test_no_barrier_goes_where_a_jump_leads_past_the_last(self):
        source = ("__kernel void k(__global int *out, int n) {\n"
                  "    const int id = get_local_id(0);\n    out[id + 16] = id < n ? id : n;\n"
                  "    if (id < 4)\n        goto tail;\n"
                  "    if (n > 0) {\n        barrier(CLK_LOCAL_MEM_FENCE);\n"
                  "tail:\n        if (id & 1)\n            out[id] = 1;\n    }\n}\n")
        self.assert_declined(source, "PoCL may get a rewrite wrong", "-p", "minmax")

    def test_a_tail_in_a_helper_holds_changes_back(self):
        source = ("void last(__local int *tile, __global int *out, int id, int n) {\n"
                  "    if (n > 0) {\n        barrier(CLK_LOCAL_MEM_FENCE);\n"
                  "        if (id < n)\n            out[id] = tile[15 - id];\n    }\n}\n"
                  "__kernel void k(__global int *out, int n) {\n    __local int tile[16];\n"
                  "    const int id = get_local_id(0);\n    tile[id] = id < n ? id : n;\n"
                  "    last(tile, out, id, n);\n}\n")
        self.assert_declined(source, "PoCL may", "-p", "minmax")

    def test_a_tail_is_not_closed_where_a_group_may_be_a_column(self):
        source = self.KERNEL.replace("id(0)", "id(1)") % ("id < n ? id : n", "out[id] = 1")
        self.assert_declined(source, "PoCL may", *NAMED)


class Tangles(Rewriting):
    KERNEL = ("void pause(int n) { if (n > 5) barrier(CLK_LOCAL_MEM_FENCE); }\n"
              "__kernel void k(__global int *out, int n) {\n"
              "    const int id = get_local_id(%d);\n    out[id] = id < n ? id : n;\n"
              "    %s\n    out[id] += 1;\n}\n")
    WAIT = "barrier(CLK_LOCAL_MEM_FENCE);"
    LOOP = "for (int i = 0; i < n; i++)"
    REASON = "--assume no-pocl would allow it"

    def test_plain_ways_to_skip_a_barrier(self):
        wait = self.WAIT
        for statement in (f"if (n > 3) return; {wait}",
                          f"{self.LOOP} {{ {wait} if (i == 3) break; {wait} }}",
                          f"if (n > 3) {{ {wait} }} if (n > 5) {{ {wait} }}",
                          f"if (sizeof n == 4) {{ if (n > 3) {{ {wait} }} }}",
                          f"{wait} if (n > 3) {{ if (n > 5) return; }}"):
            with self.subTest(statement=statement):
                self.assertIn("min(", self.rewrite(self.KERNEL % (0, statement), *NAMED))

    def test_other_ways_need_the_word_that_pocl_is_not_used(self):
        wait = self.WAIT
        for dimension, statement in [(0, f"if (n > 3) {{ if (n > 5) return; }} {wait}"),
                                     (0, f"if (n > 3) {{ if (n > 5) {{ {wait} }} }}"),
                                     (0, f"if (n > 3) {{ {wait} }} else out[id] = 2;"),
                                     (0, f"{self.LOOP} {{ if (i == 3) continue; {wait} }}"),
                                     (0, f"{self.LOOP} {{ {wait} if (i == 3) return; }}"),
                                     (0, f"do {{ if (n > 3) break; {wait} }} while (0);"),
                                     (0, "pause(n);"),
                                     (1, f"if (n > 3) {{ {wait} }}")]:
            source = self.KERNEL % (dimension, statement)
            with self.subTest(statement=statement):
                self.assert_declined(source, self.REASON, *NAMED)
                self.assert_declined(source, self.REASON, *NAMED, "--target", "nvidia")
                self.assertIn("min(", self.rewrite(source, *NAMED, "--assume", "no-pocl"))

    def test_an_asynchronous_copy_beside_a_choice_of_barriers(self):
        copy = "event_t e = async_work_group_copy(tile, out, 8, 0); wait_group_events(1, &e);"
        source = self.KERNEL % (0, f"__local int tile[8]; {self.WAIT} {copy} %s")
        self.assertIn("min(", self.rewrite(source % self.WAIT, *NAMED))
        self.assert_declined(source % f"{self.LOOP} {{ {self.WAIT} }}", self.REASON, *NAMED)

    def test_the_barriers_may_still_be_removed(self):
        source = self.KERNEL % (0, f"if (n > 3) {{ {self.WAIT} }} else out[id] = 2;")
        text = self.rewrite(source, "-p", "minmax,serialize:x=8", "--relaunch=replace")
        self.assertIn("min(", text)


class PresetsAmongBarriers(Rewriting):
    """Among the author's barriers, a preset changes loops only to merge work-items."""

    def test_only_with_a_new_launch(self):
        launch = "--launch", TESTDATA / "workloads/gemm_tiled.gpu.json", "--target", "nvidia"
        source = (TESTDATA / "workloads/gemm_tiled.cl").read_text()
        self.assertEqual(self.clopt("-O1", *launch).stdout, source)
        self.assertEqual(self.clopt("-O1", "--relaunch", *launch).stdout, source)
        self.assertNotEqual(self.clopt("-O1", "--assume=no-pocl", *launch).stdout, source)
        self.assertIn("gemm_tiled_opt", self.clopt("-O2", "--relaunch", *launch).stdout)


class OutputForOtherDrivers(Rewriting):
    KERNEL = ("int least(int a, int b) { return %s; }\n"
              "__kernel void k(__global int *out, int n) {\n    const int id = get_local_id(0);\n"
              "    %s\n    out[id] = least(id, n);\n}\n")
    WAIT = "barrier(CLK_LOCAL_MEM_FENCE);"
    CHOICE = "a < b ? a : b"

    def build_on_pocl(self, text, status=0):
        self.write("built.cl", text)
        launch = self.write("built.json", json.dumps({
            "source": "built.cl", "kernel": "k", "global": [8], "local": [8],
            "args": [{"name": "out", "type": "int", "count": 8},
                     {"name": "n", "type": "int", "value": 3}]}))
        return self.clopt("verify", launch, launch, "--device", "PoCL", status=status)

    def test_pocl_refuses_changed_code_among_barriers(self):
        for source, options in [
                (self.KERNEL % (self.CHOICE, self.WAIT), ["-O1"]),
                (self.KERNEL % ("a", self.WAIT + " n = n < id ? id : n;"), ["-O1"]),
                (self.KERNEL % (self.CHOICE, self.WAIT),
                 ["-p", "minmax,serialize:x=8", "--relaunch"])]:
            with self.subTest(source=source, options=options):
                self.build_on_pocl(self.rewrite(source, *options))
                text = self.rewrite(source, *options, "--assume=no-pocl")
                self.assertIn("optimized without the rules for PoCL",
                              self.build_on_pocl(text, status=4).stderr)
                self.assertEqual(self.rewrite(text, *options, "--assume=no-pocl"), text)

    def test_it_builds_any_other(self):
        text = self.rewrite(self.KERNEL % (self.CHOICE, ""), "-O1", "--assume=no-pocl")
        self.assertIn("min(", text)
        self.build_on_pocl(text)


class LoopBarriers(Rewriting):
    KERNEL = ("void add(__global int *out, int n) { for (int i = 0; i < n; i++) out[i] += n; }\n"
              "__kernel void k(__global int *out, int n) {\n    const int id = get_local_id(0);\n"
              "    barrier(CLK_LOCAL_MEM_FENCE);\n    %s\n"
              "    for (int j = 0; j < 2; j++)\n        out[id + 8 * j] += n;\n    %s\n}\n")
    WAIT = "barrier(CLK_LOCAL_MEM_FENCE);"
    LOOP = "for (int i = 0; i < n; i++) out[id] += i;"

    def test_a_loop_beside_a_choice_stays(self):
        for choice in (self.LOOP, "if (n > 3) return;", "add(out + 64 * id, n);",
                       "if (n > 3) for (int i = 0; i < 99; i++) out[id] += i;"):
            for source in self.KERNEL % (choice, ""), self.KERNEL % ("", choice):
                with self.subTest(source=source):
                    self.assertIn("int j", self.rewrite(source, *NAMED))
                    self.assertNotIn("int j", self.rewrite(source, *NAMED, "--assume=no-pocl"))

    def test_others_need_not(self):
        for before, after in [(self.LOOP + self.WAIT, self.WAIT + self.LOOP),
                              ("if (n > 3) out[id] = 1;", "if (id > 3) out[id] = 2;"),
                              ("for (int i = 0; i < 99; i++) out[id] += i;", ""),
                              (f"if (0) {self.LOOP}", "")]:
            with self.subTest(before=before, after=after):
                self.assertNotIn("int j", self.rewrite(self.KERNEL % (before, after), *NAMED))

    def test_nor_need_those_of_a_kernel_without_barriers(self):
        source = self.KERNEL.replace(self.WAIT, "") % (self.LOOP, "")
        self.assertNotIn("int j", self.rewrite(source, *NAMED))

    def test_no_other_pass_takes_it_away(self):
        source = self.KERNEL % (self.LOOP + "int m = 4; m -= 4; if (m)", "")
        self.assert_declined(source, "PoCL may need the barrier", "-p", "fold")


class Updates(Rewriting):
    """PoCL may run a work-item twice up to a choice, in a group that is 1 wide."""

    KERNEL = ("__kernel void k(__global int *%s in, __global int *%s out, int n) {\n"
              "    __local int tile[8];\n    const int id = get_local_id(1);\n"
              "    int sum = id < n ? id : n;\n    for (int i = 0; i < n; i++) {\n"
              "        tile[id] = in[id + i];\n        barrier(CLK_LOCAL_MEM_FENCE);\n"
              "        sum += tile[7 - id];\n        barrier(CLK_LOCAL_MEM_FENCE);\n    }\n"
              "    %s;\n}\n")

    def test_a_kernel_with_an_update_there_stays(self):
        for update in ("out[id] += sum", "out[id] = in[id] + sum", "atomic_add(out, sum)",
                       "(n ? in : out)[id] = out[id] + sum", "out[id] = tile[id]++",
                       "int own[2] = {0}; own[sum & 1]++; out[id] = own[0]"):
            with self.subTest(update=update):
                self.assert_declined(self.KERNEL % ("", "", update), "may run twice", *NAMED)

    def test_one_without_may_change(self):
        for arguments in ("", "", "out[id] = sum"), ("restrict", "restrict", "out[id] = in[id]"):
            self.assertIn("min(", self.rewrite(self.KERNEL % arguments, *NAMED))

    def test_so_may_one_that_never_runs_in_such_a_group(self):
        source = self.KERNEL % ("", "", "out[id] += sum")
        fixed = source.replace("void", "__attribute__((reqd_work_group_size(2, 8, 1))) void")
        for arguments in [(source.replace("id(1)", "id(0)"), *NAMED), (fixed, *NAMED),
                          (source, *NAMED, "--assume=no-pocl"),
                          (source.replace("id(1)", "id(1) * 4 + get_local_id(0)"),
                           "-p", "minmax,coarsen:x=2", "--relaunch")]:
            self.assertIn("min(", self.rewrite(*arguments))


class SyncDependence(Rewriting):
    KERNEL = ("__kernel void k(__global int *out, int n) {\n    __local int own[8];\n"
              "    const int id = get_local_id(0);\n    own[id] = 0;\n    %s\n"
              "    barrier(CLK_GLOBAL_MEM_FENCE);\n    out[id] = own[id];\n}\n")
    SEARCH = "int j = 0; while (j * j < id) j++;"
    OPTIONS = "-p", "privatize", "--sizes", "k:8:8"

    def test_no_such_value_comes_to_cross_a_barrier(self):
        for statement in ("for (int j = 0; j < 4; j++) { if (j > id) break; own[id] = j; }",
                          "for (int j = 0; j * j < id; j++) own[id]++;",
                          "for (int j = 0; j < n; j++) if (out[id + j] > 0) own[id] = j;",
                          "switch (n) { case 3: if (id & 1) break; own[id] = 1; }",
                          "if (n > 3 || id > 2) own[id] = 1;",
                          "bool p = true; if (out[id - id] > 5) p = id > 2; if (p) own[id] = 1;",
                          "if (n > 3) own[id] = out[8]; else if (id > 2) own[id] = out[9];",
                          "own[id] = n > 3 ? out[8] : id > 2 ? out[9] : 0;",
                          "int c = 0; for (int j = 0; j < n; j++) c += out[id + j];"
                          "if (c < 9) own[id] = out[8];",
                          "int2 a = (int2)(n, id); if (n > 3 || id > 2) own[id] = a.x;",
                          "int a[2] = {0, id}; if (n > 3 || id > 2) a[0] += n; own[id] = a[0];",
                          "if (n > 3 || id > 2) own[id] = out[n + (id & 0)];",
                          "if (n > 3 || id > 2) own[id] = out[4 * id % 4 + 8];",
                          f"{self.SEARCH} own[id] = j; if (n > 5) own[id] = 7;",
                          f"{self.SEARCH} if (j > 1) own[id] = 5;",
                          f"{self.SEARCH} own[id] = j + id;"):
            with self.subTest(statement=statement):
                source = self.KERNEL % statement
                self.assert_declined(source, "PoCL may", *self.OPTIONS, "--target", "nvidia")
                self.assertIn("int own;", self.rewrite(source, *self.OPTIONS, "--assume=no-pocl"))

    def test_a_preset_makes_nothing_private_among_barriers(self):
        source = self.KERNEL % "own[id] = out[id + 8];"
        options = "-O2", "--sizes", "k:8:8"
        self.assertIn("own[8]", self.rewrite(source, *options))
        self.assertNotIn("own[8]", self.rewrite(source, *options, "--assume=no-pocl"))

    def test_no_vote_precedes_a_barrier_under_a_test(self):
        source = ("__kernel void k(__global int *out, int n) {\n"
                  "    const int i = get_global_id(0);\n    %s barrier(CLK_LOCAL_MEM_FENCE);\n"
                  "    if (i < n)\n        out[i] = 1;\n    barrier(CLK_LOCAL_MEM_FENCE);\n}\n")
        self.assert_declined(source % "if (n > 3)", "groups skip a barrier here", "-p", "cull")

    def test_other_values_may(self):
        for statement in ("for (int j = 0; j < 4; j++) if (out[id + j] > 0) own[id] = out[j];",
                          "for (int j = id; j < n; j += 8) own[id] += out[j];",
                          f"{self.SEARCH} out[id + 8] = j;",
                          "int j; for (j = 0; j < id; j++) own[id] += out[id + 8 * j];"):
            with self.subTest(statement=statement):
                self.assertIn("int own;", self.rewrite(self.KERNEL % statement, *self.OPTIONS))

    def test_tests_may_mix_by_way_of_a_jump_a_flag_or_a_helper(self):
        kernel = self.KERNEL.replace("= own[id]", "= sum").replace("own[id] = 0", "int sum = 0")
        loop = "for (int j = 0; j < 2; j++) { %s }"
        helper = "int f(int n, int id, int *p) { %s return 0; }\n"
        for inside, body in [("", "if (n) { if (out[id] < j) continue; } sum += out[8 + j];"),
                             ("", "int go = 1; if (n) go = out[id]; if (go) sum += out[8 + j];"),
                             ("", "int go = 1; if (n && out[id]) go = 0; sum += go ? out[8] : 0;"),
                             ("", "sum += (n > j || out[id]) && out[8] > 5;"),
                             ("if (n) return 3; if (id > 4) return 2;", "sum += f(n + j, id, 0);"),
                             ("if (n) *p = 3; else if (id > 4) *p = 2;", "f(n + j, id, &sum);")]:
            with self.subTest(inside=inside, body=body):
                self.assert_declined(helper % inside + kernel % (loop % body), "PoCL may", *NAMED)

    def test_the_authors_own_holds_changes_back(self):
        source = self.KERNEL.replace("= own[id]", "= j < n ? j : n")
        self.assert_declined(source % self.SEARCH, "PoCL may", *NAMED)


class Columns(Rewriting):
    """A host that only divides sizes must never be led into groups that are 1 wide."""

    SOURCE = EXCHANGE % "in[i]"

    def test_the_rule_is_not_listed(self):
        self.rewrite(self.SOURCE, "-p", "coarsen:x=2", "--relaunch")
        self.assertTrue(self.report["rules"][0]["no_columns"])
        self.assertEqual(self.report["launch"], [])

    def test_a_rule_that_only_divides_requires_the_group(self):
        for flag in "--relaunch=divide", "--relaunch=replace":
            self.rewrite(self.SOURCE, "-p", "coarsen:x=2", flag, "--sizes", "k:16x8:4x4")
            [rule] = self.report["launch"]
            self.assertEqual(rule["required_local"], [4, 4, 1])
            self.assertFalse(rule.get("any_local_size"))
            self.assert_declined(self.SOURCE, "can exclude those only", "-p", "coarsen:x=2", flag)


def summing(term, before="", helpers=""):
    """A kernel in whose loop `before` runs, and then `term` joins a sum."""
    return (f"{helpers}__kernel void k(__global const float *in, __global float *out) {{\n"
            "    float sum = in[0], w = in[1];\n    for (int j = 7; j < 10; j++) {\n"
            f"{before}        sum = {term};\n    }}\n    out[0] = sum;\n}}\n")


def chain(first, length):
    return f"float v0 = {first};\n" + "".join(f"float v{i + 1} = -v{i};\n" for i in range(length))


def nested(depth):
    return "float h0(float sum, float v) { return sum + v * 0.37f; }\n" + "".join(
        f"float h{i + 1}(float sum, float v) {{ return h{i}(sum, v); }}\n" for i in range(depth))


class FusedProducts(Rewriting):
    def assert_unrolls_only_for_loads(self, source):
        """`source` makes a kernel from a factor, which unrolling may turn into a constant."""
        self.assert_declined(source("j"), "may become a constant", "-p", "unroll")
        self.assertIn("in[9]", self.rewrite(source("in[j]"), "-p", "unroll"))

    def test_through_many_variables(self):
        self.assert_unrolls_only_for_loads(
            lambda factor: summing("sum + v100 * 0.37f", chain(factor, 100)))

    def test_through_many_helpers(self):
        self.assert_unrolls_only_for_loads(
            lambda factor: summing(f"h8(sum, {factor})", helpers=nested(8)))

    def test_in_a_helper_that_rounds_another_product_already(self):
        helper = ("float h(float sum, float u, float v) {\n"
                  "    sum = sum + u * 0.37f;\n    return sum + v * 0.37f;\n}\n")
        self.assert_unrolls_only_for_loads(
            lambda factor: summing(f"h(sum, 0.3f, {factor})", helpers=helper))

    def test_through_a_variable_that_held_a_load(self):
        self.assert_unrolls_only_for_loads(
            lambda factor: summing("sum + w * 0.37f", f"w = {factor};\n"))

    def test_through_one_part_of_a_variable(self):
        for before, part in [("float2 p = (float2)(w, %s);", "p.y"),
                             ("float p[2] = {w, %s};", "p[1]"),
                             ("float p[2]; p[0] = w; p[1] = %s;", "p[1]"),
                             ("float2 p = w; p.y = %s;", "p.s1")]:
            self.assert_unrolls_only_for_loads(
                lambda factor, b=before, p=part: summing(f"sum + {p} * 0.37f", b % factor))

    def test_through_a_helper_that_takes_no_floats(self):
        helper = "int h(int v, int u) { return v * 0.37f + u; }\n"
        self.assert_unrolls_only_for_loads(
            lambda factor: summing(f"h((int){factor}, (int)sum)", helpers=helper))

    def test_what_cannot_be_traced_is_declined(self):
        for source in (summing("sum + v300 * 0.37f", chain("j", 300)),
                       summing("h300(sum, j)", helpers=nested(300))):
            self.assert_declined(source, "may become a constant", "-p", "unroll")


class HiddenPoison(Rewriting):
    KERNEL = ("struct Pair { float real[2]; int whole; };\n"
              "void set(int *p, int v) { *p = v; }\n"
              "__attribute__((overloadable)) int first(int v) { return v; }\n"
              "__attribute__((overloadable)) int first(int2 v, int n) { return v.x; }\n"
              "__kernel void k(__global int *out, int n) {\n"
              "    for (int j = %d; j < 4; j++) {\n        %s\n    }\n}\n")

    def test_a_divisor_that_an_identity_makes_zero(self):
        for divisor in "j >> n", "j << n", "j / n", "j % n", "min((uint)n, (uint)j)":
            statement = f"out[j] /= {divisor};"
            with self.subTest(divisor=divisor):
                self.assert_declined(self.KERNEL % (0, statement), "the constant 0", "-p", "unroll")
                self.assertIn("out[3]", self.rewrite(self.KERNEL % (1, statement), "-p", "unroll"))

    def test_a_divisor_whose_bits_are_known(self):
        for divisor in "(n * (j + 1)) & 3", "(n & 7) >> j", "(uchar)(n << 3 * j)":
            with self.subTest(divisor=divisor):
                self.assert_declined(self.KERNEL % (1, f"out[j] /= {divisor};"), "the constant 0",
                                     "-p", "unroll")

    def test_a_divisor_that_is_set_through_a_pointer(self):
        self.assert_declined(self.KERNEL % (0, "int d; set(&d, j); out[j] /= d;"),
                             "the constant 0", "-p", "unroll")

    def test_an_assignment_hides_earlier_ones_unless_a_jump_passes_it(self):
        for statement, is_hidden in (
                ("x = out[8]; out[j] = x;", True),
                ("if (n) x = out[8]; out[j] = x;", False),
                ("if (n) goto use; x = out[8]; use: out[j] = x;", False),
                ("switch (n) { case 0: n++; x = out[8]; case 1: out[j] = x; }", False)):
            source = self.KERNEL % (0, f"float x; x = 1e9f * j; {statement}")
            with self.subTest(statement=statement):
                self.assertEqual("for (" not in self.rewrite(source, "-p", "unroll"), is_hidden)

    def test_every_way_of_an_argument_to_a_divisor_or_a_conversion(self):
        kernel = ("struct Pair { int low, high; };\nvoid set(int *p, int v) { *p = v; }\n"
                  "int pick(int a, int b) { return a ? b : a; }\n"
                  "__kernel void k(__global int *out, int m, int z) {\n    int q = out[64];\n"
                  "    for (int j = 0; j < m; j++)\n        q += out[j];\n    %s\n"
                  "    out[get_global_id(0) + 128] = q;\n}\n")
        for statement, is_seen in (
                ("float x; x = 1; q += (x = m * 1e9f, (int)x);", True),
                ("float x; x = 1; if ((x = m * 1e9f) > 2) q += (int)x;", True),
                ("float x, *p = &x; *p = m * 1e9f; q += (int)x;", True),
                ("int d = 0; if (z) d = m - 4; q /= d;", True),
                ("q /= z ? m - 4 : 1;", True),
                ("int d; set(&d, m - 4); q /= d;", True),
                ("struct Pair pair = {1, 1}; if (z) pair.low = m - 4; q /= pair.low;", True),
                ("int d[2] = {1, 1}; d[z] = m - 4; q /= d[0];", True),
                ("out[65] = m - 4; q /= out[65];", True),
                ("q /= pick(z, m - 4);", True),
                ("q += INT_MIN / (m - 5);", True),
                ("int d = 0; if (z) d = m - 3; q /= d;", False),
                ("int d[2] = {1, 1}; d[z] = m; q /= d[0];", False),
                ("out[65] = m - 4; q /= out[66];", False)):
            with self.subTest(statement=statement):
                source = kernel % statement
                self.assertEqual(self.rewrite(source, "-p", "specialize:m=4") == source, is_seen)

    def test_a_preset_reveals_nothing_to_an_operand_that_cannot_be_traced(self):
        kernel = ("struct Box { int d; };\nint share(int a, const int *d) { return a / *d; }\n"
                  "int cut(int a, int d) { return a %% d; }\n"
                  "__constant float2 HUGE = (float2)(3e9f), TABLE[] = {HUGE, (float2)(1)};\n"
                  "__kernel void k(__global const float *in, __global int *out, int n, float f) {\n"
                  "    const int g = get_global_id(0);\n    float sum = 0;\n    int q = g;\n"
                  "    for (int j = 1; j < 4; j++) {\n        sum += in[g + j];\n        %s\n"
                  "    }\n    out[g] = q;\n}\n")
        for statement, is_traced in (("q = sum * 0.5f;", True), ("q = floor(in[j] * f);", True),
                                     ("q /= j + 1;", True), ("q /= n * n + 1;", True),
                                     ("q = clamp(exp(sum), 0.f, 255.f) + 0.5f;", True),
                                     ("q = fmin(fmax(exp(sum), 0.f), 9.f) * j;", True),
                                     ("q = fmax(exp(sum), 0.f);", False),
                                     ("q = fmin(fmax(sum, 3e9f), 3e9f);", False),
                                     ("q = sum / (j - 1);", False),
                                     ("if (sum < f) q = sum;", True),
                                     ("if (f == j * 3e9f) q = f;", False),
                                     ("if (as_int(f) == j) q = f;", False),
                                     ("if (f >= 3e9f && f <= 3e9f) q = f;", False),
                                     ("float v = clamp(exp(sum), 0., 2147483647.); q = v;", False),
                                     ("q += abs(n * j - 5);", True), ("q /= 2 * n + j;", True),
                                     ("q += abs(j << 31);", False),
                                     ("q += abs_diff(j << 31, n);", False),
                                     ("q = cut(q, 2 * n + j);", True),
                                     ("q += isnan(exp(sum / f));", True),
                                     ("q += isnan(exp((j - 1) * INFINITY));", False),
                                     ("q += isnan(floor((float)(j - 1) / (j - 1)));", False),
                                     ("q += rint(j * 3e9f) > f;", False),
                                     ("float w[2] = {sum, 2}; q = w[j & 1];", True),
                                     ("float w[2] = {sum, 3e9f}; q = w[j & 1];", False),
                                     ("if (f == j) q /= ((__global int *)in)[0];", False),
                                     ("q = min(3e9f, fmax(f, 1.0f));", False),
                                     ("q += native_tan(j * 2e9f) > f;", False),
                                     ("q = acosh(f);", True), ("if (f < 1) q = acosh(f);", False),
                                     ("if (g >= n) q = max(g - 1, 0) % n;", False),
                                     ("if (f > 0) q = log(f);", True),
                                     ("float t = clamp(f, 1e-30f, 1e-25f);"
                                      "q = 1 / (t * t * 1e30f * 1e30f);", False),
                                     ("q = TABLE[j & 1].x;", False),
                                     ("q = convert_uint(j + 3e9f);", True),
                                     ("q = convert_uint_rte(j + 3e9f);", False),
                                     ("struct { uint u; } s = {.u = -9.0f / j}; q = s.u;", False),
                                     ("q += isnan(tgamma(j > 1 ? NAN : f));", False),
                                     ("if (g < n) q %= n;", True),
                                     ("if (g / n > j) q %= n;", True),
                                     ("if (j / n > 1) q %= n;", False),
                                     ("if (g == j && g >= n) q %= n;", False),
                                     ("out[9] = n; if (out[9] == j) q %= n;", False),
                                     ("q = cut(q, n);", False), ("q /= (int)in[j];", False),
                                     ("q /= 8 >> j;", True), ("if (g + j < n) q = sum;", True),
                                     ("if (g == j - 1) q /= g;", False),
                                     ("if (j != 2) q %= n;", True),
                                     ("if (n == j - 1) q %= n;", False),
                                     ("if (n == (j - 1) * g) q %= n;", False),
                                     ("int a = n; a += j; if (a == 1) q %= n;", False),
                                     ("if ((float)n < j) q %= n;", False),
                                     ("for (int i = n; i < j; i++) q %= n;", False),
                                     ("if (j == 3) q = (n & 0) + 3e9f;", False),
                                     ("if (j == 3) q = in[j] + nan(0u);", False),
                                     ("if (g < 1 || n == 0) q %= n;", False), ("q /= -1;", False),
                                     ("if (j == 3) q = 3e9f;", False),
                                     ("q = pow(in[j], 0.0f) * 3e9f;", False),
                                     ("q /= j * n;", False),
                                     ("n -= j; q /= n;", False), ("q /= (n + j) ^ (n + 5);", False),
                                     ("struct Box box = {j}, twin = box; q /= twin.d;", False),
                                     ("q = share(q, &n);", False),
                                     ("out[g] = j; q /= *(out + g);", False),
                                     ("q = sum + (j - 1) * INFINITY;", False),
                                     ("q = cut(q, (g + j) - (g + 4));", False),
                                     ("q /= (uchar)(out[j] * 256 + j);", False),
                                     ("q /= get_local_size(0) - j * 64;", False)):
            with self.subTest(statement=statement):
                self.assertEqual("for (" not in self.rewrite(kernel % statement, "-O1"), is_traced)
        for statement, is_traced in (("q = sum;", True), ("q = sum - f + 3e9f;", False),
                                     ("if (!(f < 3e9f || f > 3e9f)) q = f;", False)):
            text = self.rewrite(kernel % statement, "-O1", "-cl-fast-relaxed-math")
            self.assertEqual("for (" not in text, is_traced)

    def test_a_preset_adds_no_test_that_may_fix_a_divisor(self):
        kernel = ("__kernel void k(__global int *restrict image, __global int *restrict out,\n"
                  "                %s pitch, int bias) {\n    const size_t g = get_global_id(0);\n"
                  "    if (image[g * pitch] > 20)\n        image[g * pitch] = 20;\n"
                  "    out[g] %s;\n}\n")
        for kind, update, is_safe in (("uint", "*= pitch", True), ("int", "/= pitch", True),
                                      ("uint", "/= pitch", False),
                                      ("uint", "= (bias < 0 ? 0 : bias) + g / pitch", False),
                                      ("int", "/= convert_uchar_sat(1 - pitch)", False)):
            with self.subTest(kind=kind, update=update):
                text = self.rewrite(kernel % (kind, update), "-O2", "--target", "cpu")
                self.assertEqual("pitch >= 1" in text, is_safe)
        second = "/= pitch;\n    if (out[g * (pitch - 1)] > 20)\n        out[g * (pitch - 1)] = 20"
        source = (kernel % ("int", second)).replace("out[g] /=", "copy[g] /=").replace(
            "int bias", "__global int *restrict copy")
        for text, is_safe in (source, False), (source.replace("/=", "*="), True):
            self.assertEqual("pitch >= 2" in self.rewrite(text, "-O2", "--target", "cpu"), is_safe)
        for update, is_safe in ("*= pitch", True), ("/= pitch", False):
            source = (kernel % ("int", update)).replace("g * pitch", "g * step").replace(
                "    if (", "    const uint step = as_uint(pitch);\n    if (")
            self.assertEqual(">= 1" in self.rewrite(source, "-O2", "--target", "cpu"), is_safe)

    def test_a_union_or_a_pragma_may_reveal_an_input(self):
        kernel = ("%s\n__kernel void k(__global const struct Cell *in, __global int *out) {\n"
                  "    for (int j = 0; j < 3; j++)\n"
                  "        out[j] = in[j].real - in[1].real + 3e9f;\n}\n")
        plain = "struct Cell { float real; int whole; };"
        for head, is_safe in ((plain, True),
                              ("struct Cell { union { float real; int whole; }; };", False),
                              ("#pragma float_control(precise, off)\n" + plain, False)):
            self.assertEqual("for (" not in self.rewrite(kernel % head, "-O1"), is_safe)

    def test_a_preset_reveals_no_result_of_a_helper_to_such_an_operand(self):
        source = ("int total(int n) {\n    for (int j = 0; j < 3; j++)\n        n ^= j;\n"
                  "    return n;\n}\n"
                  "__kernel void k(__global int *out, int n) { out[0] %s= total(n); }\n")
        self.assert_declined(source % "/", "may become a constant", "-O1")
        self.assertNotIn("for (", self.rewrite(source % "+", "-O1"))

    def test_a_copy_from_before_a_loop_is_not_its_counter(self):
        source = ("__kernel void k(__global int *out) {\n    int j = out[9] >> 4, old = j;\n"
                  "    for (j = 1; j < 3; j++)\n        out[j] /= %s;\n}\n")
        self.assertIn("for (", self.rewrite(source % "old", "-O1"))
        self.assertNotIn("for (", self.rewrite(source % "j", "-O1"))

    def test_a_preset_does_not_fix_the_last_value_of_a_counter(self):
        self.write("k.json", json.dumps({
            "source": "k.cl", "kernel": "k", "global": [1 << 20], "local": [256],
            "args": [{"name": "out", "count": 1 << 21}, {"name": "m", "value": 4}]}))
        for divisor, is_safe in ("m", False), ("(g & 3) + 1", True), ("3 - j", False), ("g", False):
            self.write("k.cl", "__kernel void k(__global int *out, int m) {\n"
                               "    int g = get_global_id(0), q = 0;\n"
                               "    for (int j = 0; j < m; j++)\n"
                               f"        q = out[g + j] / ({divisor});\n"
                               "    out[g + (1 << 20) + 4] = q;\n}\n")
            self.assertEqual("m == 4" in self.clopt("-O2", "--launch", "k.json").stdout, is_safe)

    def test_conversions_that_no_cast_shows(self):
        for statement in ("out[j] = ldexp((float)n, %s * j);",
                          "out[j] = first(%s * j);",
                          "atomic_add(out + j, %s * j);",
                          "int cells[2] = {[1] = %s * j}; out[j] = cells[1];",
                          "struct Pair pair = {.whole = %s * j}; out[j] = pair.whole;",
                          "struct Pair pair = {1, 2, %s * j}; out[j] = pair.whole;"):
            with self.subTest(statement=statement):
                self.assert_declined(self.KERNEL % (0, statement % "1e9f"), "range", "-p", "unroll")
                text = self.rewrite(self.KERNEL % (0, statement % "2.0f"), "-p", "unroll")
                self.assertNotIn("for (", text)


class Stack(Rewriting):
    KERNEL = ("struct Wide { uint a[300]; };\n"
              "__kernel void k(__global uint *out, __global struct Wide *wide, int m) {\n"
              "    %s\n    #pragma unroll\n"
              "    for (int j = 0; j < m; j++)\n        cells[j] = out[j];\n"
              "    out[get_global_id(0)] = cells[out[64]];\n}\n")

    def test_no_copy_is_made_of_what_takes_much(self):
        for declaration in ("uint cells[300];", "size_t cells[150];",
                            "uint cells[8] __attribute__((aligned(1024)));",
                            "uint *cells = (uint[300]){0};",
                            "struct { uint a[300]; } own[1]; own[0].a[m] = 1; uint cells[4];",
                            "struct { uint a __attribute__((aligned(1024))); } own; uint cells[4];",
                            "struct { uint a; } __attribute__((aligned(1024))) own; uint cells[4];",
                            "uint cells[4]; cells[0] = (out[9] ? *wide : wide[1]).a[out[8]];",
                            "volatile uint own[300]; own[0] = 1; uint cells[4];"):
            source = self.KERNEL % declaration
            with self.subTest(declaration=declaration):
                self.assert_declined(source, "the driver's stack", "-p", "specialize:m=4")
                text = self.rewrite(source, "-p", "specialize:m=4", "--assume=no-pocl")
                self.assertNotEqual(text, source)


class Lockstep(Rewriting):
    def test_the_idiom_is_found_after_many_accesses(self):
        loads = "".join(f"    out[id] += s[id + {64 * i}];\n" for i in range(300))
        self.assert_declined(
            "__kernel void k(__global int *out, __local int *s) {\n"
            f"    const int id = get_local_id(0);\n{loads}"
            "    s[id] += s[id + 2];\n    s[id] += s[id + 1];\n"
            "    for (int j = 0; j < 2; j++)\n        out[id + 64 * j] += s[0];\n}\n",
            "running in step", "-O1")


class ReadOnlyCache(Rewriting):
    """`restrict` may have NVIDIA read through that cache what the kernel has written."""

    KERNEL = ("int get(__global const int *p, int i) { return p[i]; }\n"
              "int pick(__global const int *p, __global const int *q, int i) {\n"
              "    if (i & 1)\n        return p[i];\n    return q[i];\n}\n"
              "__kernel void k(__global const int *restrict in, __global int *restrict out,\n"
              "                __global int *restrict last, int n) {\n"
              "    const int i = get_global_id(0);\n"
              "    for (int j = 0; j < 2; j++)\n        out[i] += j + n;\n    %s\n}\n")
    CHAIN = "(((((%s * n) ^ i) + n) * i) ^ n)"
    MIXED = ["last[i] = n > 3 ? out[i] : in[i * 2];",
             "last[i] = n > 3 ? in[i] : n > 1 ? 5 : out[i];",
             "last[i] = n > 3 ? out[i] + n : n + in[i * 2];",
             "last[i] = n > 3 ? out[i] * 2 : in[i * 2] << 1;",
             f"last[i] = n > 3 ? {CHAIN % 'out[i]'} : {CHAIN % 'in[i * 2]'};",
             "int v = in[i * 2]; if (n > 3) v = out[i]; last[i] = v;",
             "int v = i; if (n > 3) v += out[i]; else v += in[i * 2]; last[i] = v;",
             "const int u = out[i], v = in[i * 2]; last[i] = n > 3 ? u : v;",
             "if (n > 3) last[i] = out[i]; else last[i] = in[i * 2];",
             "__global const int *p = n > 3 ? out : in; last[i] = p[i];",
             "last[i] = n > 3 ? get(out, i) : in[i];",
             "last[i] = pick(out, in, i);"]
    PIPELINES = ("-O1",), ("-p", "unroll,widen:width=4", "--relaunch=replace")
    GET = "int get(__global const int *restrict p, int i) { return p[i]; }\n"
    CALLER = ("__kernel void k(__global const int *in, __global int *out, int n) {\n"
              "    const int i = get_global_id(0);\n"
              "    for (int j = 0; j < 2; j++)\n        out[i + j * n] += j;\n"
              "    out[i] = n > 3 ? out[i + n] : get(in, i);\n}\n")
    KEPT = "has to keep its 'restrict'"

    def test_restrict_goes_where_loads_may_be_merged(self):
        for statement, options in product(self.MIXED, self.PIPELINES):
            with self.subTest(statement=statement, options=options):
                text = self.rewrite(self.KERNEL % statement, *options)
                # A pointer of unknown origin may be either, so `out` loses it too.
                out = "*out" if "*p = " in statement else "*restrict out"
                self.assertIn(f"(__global const int *in, __global int {out},", text)
                self.assertEqual(self.rewrite(text, *options), text)

    def test_restrict_stays_if_nothing_written_is_loaded(self):
        source = self.KERNEL.replace("+=", "=")
        statements = "last[i] = n > 3 ? in[i] : in[i * 2];", "atomic_add(last, in[i]);"
        for statement in statements:
            with self.subTest(statement=statement):
                text = self.rewrite(source % statement, "-O1")
                self.assertNotIn("for (", text)
                self.assertEqual(text.count("restrict"), 3)

    def test_the_only_buffer_that_is_read_back_keeps_it(self):
        text = self.rewrite(self.KERNEL % self.MIXED[0], "-O1")
        self.assertIn("*restrict out", text)
        self.assertIn("*restrict last", text)

    def test_all_lose_it_if_a_store_may_reach_an_input(self):
        source = (self.KERNEL % "last[i] = in[i];").replace("*restrict in", "*in")
        source = source.replace("*restrict out", "*out").replace("+=", "=")
        self.assertNotIn("*restrict", self.rewrite(source, "-O1"))

    def test_a_store_may_be_dead(self):
        statement = "if (n * 0) last[i] = 1; out[i] = n > 3 ? out[i + n] : last[i];"
        self.assertNotIn("*restrict last", self.rewrite(self.KERNEL % statement, "-p", "unroll"))

    def test_the_only_buffer_without_it_gains_it(self):
        source = (self.KERNEL % self.MIXED[0]).replace("*restrict out", "*out")
        self.assertIn("*restrict out", self.rewrite(source, "-O1"))
        source = source.replace("*restrict last", "*last")
        self.assertNotIn("*restrict", self.rewrite(source, "-O1"))

    def test_none_has_it_if_work_items_talk_through_memory(self):
        statement = "barrier(CLK_GLOBAL_MEM_FENCE); last[i] = in[i] + out[0];"
        source = (self.KERNEL % statement).replace("*restrict out", "*out")
        for each in source, self.KERNEL % statement:
            self.assertIn("(__global const int *in, __global int *out,", self.rewrite(each, *NAMED))

    def test_each_spelling_loses_it(self):
        start = "#define T int\ntypedef __global const int *restrict Input;\n"
        spellings = {"__global const T *__restrict__ const in": "(__global const T *const in,",
                     "__global const int in[restrict]": "(__global const int *in,",
                     "Input in": "(__global const int *in,"}
        for old, new in spellings.items():
            source = (self.KERNEL % self.MIXED[0]).replace("__global const int *restrict in", old)
            with self.subTest(spelling=old):
                self.assertIn(new, self.rewrite(start + source, "-p", "unroll"))

    def test_a_helper_loses_it(self):
        text = self.rewrite(self.GET + self.CALLER, "-p", "unroll")
        self.assertIn("int get(__global const int *p, int i)", text)
        self.assertEqual(self.rewrite(text, "-p", "unroll"), text)

    def test_so_does_an_overload(self):
        source = "__attribute__((overloadable)) " + self.GET + self.CALLER
        self.assertIn("int get(__global const int *p, int i)", self.rewrite(source, "-p", "unroll"))

    def test_a_pointer_to_other_memory_loses_it_too(self):
        source = self.CALLER.replace("int n)", "int n, __local int *restrict tile)")
        text = self.rewrite(source.replace("out[i] = n > 3 ? out[i + n] : get(in, i)",
                                           "tile[i] = in[i]"), "-p", "unroll")
        self.assertIn("__local int *tile)", text)

    def test_a_mended_helper_is_a_change_to_its_other_callers(self):
        other = ("__kernel void two(__global const int *restrict in, __global int *out, int n) {\n"
                 "    const int i = get_global_id(0);\n    out[i] = n;\n"
                 "    out[i] = n > 3 ? get(out, i) : in[i];\n}\n")
        source = self.GET + other
        self.assertNotIn("*restrict in", self.rewrite(source + self.CALLER, "-p", "unroll"))
        self.assert_declined(source, self.KEPT, "-p", "coarsen:x=2", "--relaunch")

    def test_a_helper_that_must_keep_it_holds_its_caller_back(self):
        self.assert_declined(f"// clopt off\n{self.GET}// clopt on\n{self.CALLER}", self.KEPT,
                             "-p", "unroll")

    def test_a_kernel_that_must_keep_it_holds_its_helper_back(self):
        kernel = self.KERNEL % "last[i] = n > total(in) ? out[i] : in[i];"
        self.assert_declined(f"{TOTAL}// clopt off\n{kernel}// clopt on\n", self.KEPT,
                             "-p", "unroll")
        text = self.rewrite(TOTAL + kernel, "-p", "unroll,coarsen:x=2", "--relaunch")
        self.assertIn("k_opt(__global const int *in, ", text)
        self.assertIn(TOTAL + kernel, text)

    def test_so_does_a_kernel_in_a_header(self):
        header = self.folder / "kernel.h"
        header.write_text(self.KERNEL % "last[i] = n > total(in) ? out[i] : in[i];")
        self.assert_declined(f'{TOTAL}#include "{header}"\n', self.KEPT, "-O1")

    def test_restrict_on_a_number_is_left_to_the_driver(self):
        source = (self.KERNEL % self.MIXED[0]).replace("int n)", "int restrict n)")
        self.assertIn("int restrict n)", self.rewrite(source, "-O1"))

    def test_a_change_to_a_helper_counts(self):
        source = TOTAL + self.KERNEL % "last[i] = n > total(in) ? out[i] : in[i];"
        self.assertNotIn("*restrict in", self.rewrite(source, "-p", "unroll@total"))
        self.assertEqual(self.rewrite(source, "-p", "pad"), source)


if __name__ == "__main__":
    unittest.main()
