"""What -O2 plans, and what it says about that. Nothing here is timed."""

import json
import re
import unittest

from support import ROOT, TESTDATA, WORKLOADS
from test_framework import SCALE, Rewriting

KERNELS = sorted(path for folder in ("workloads", "calibration", "shapes")
                 for path in (TESTDATA / folder).glob("*.cl"))
MODES = [(kind, ["--target", target, *relaunch])
         for kind, target in (("gpu", "nvidia"), ("cpu", "cpu"))
         for relaunch in ([], ["--relaunch"])]

ID = r"(?:const )?\bint (\w+) = get_global_id\((\d)\);"
SUBSCRIPT = r"\b(in|out|src|dst|a|b|c|now|next|signal|matrix|points)\[([^][]*)\](?!\[)"
RESPELLINGS = {
    "assigned later": (ID, r"int \1; \1 = get_global_id(\2);"),
    "moved": (ID, r"int \1 = 1; \1 += get_global_id(\2); \1 -= 1;"),
    "copied": (ID, r"const int id\2 = (int)get_global_id(\2); const int \1 = id\2;"),
    "rebuilt": (ID, r"int \1 = get_group_id(\2) * get_local_size(\2) + get_local_id(\2);"),
    "pointers": (SUBSCRIPT, r"(*(\1 + (\2)))"),
    "mad24": (r"\b(y|row) \* (width|n|columns) \+ (x|col|j)\]", r"mad24(\1, \2, \3)]"),
    "steps": (r"; (\w+)\+\+\)", r"; \1 += 1)"),
    "mirrored tests": (r"; (\w+) < (\w+);", r"; \2 > \1;"),
}
# With rebuilt ids, minmax cannot show that a cell is the work-item's own, so a branch is left.
# Lanes of a mad24 need a test that differs between work-items, which a preset keeps from barriers.
UNEQUAL = {("rebuilt", "height_cut", "cpu"), ("mad24", "gemm_tiled", "cpu"),
           ("mad24", "gemm_tiled", "gpu")}


class Plans(Rewriting):
    def plan(self, *arguments):
        """The steps that share out the work."""
        steps = self.clopt("-O2", "--print-pipeline", *arguments).stdout.strip().split(",")
        return [step for step in steps
                if re.match("swap|spread|tile|reduce|widen|coarsen|serialize", step)]

    def test_the_printed_pipeline_gives_the_same_text(self):
        for index, path in enumerate(KERNELS):
            for kind, options in MODES[index % 4], MODES[(index + 3) % 4]:
                given = ["--launch", path.with_suffix(f".{kind}.json"), *options]
                with self.subTest(path.stem, options=options):
                    steps = self.clopt("-O2", "--print-pipeline", *given).stdout.strip()
                    self.assertEqual(self.clopt("-p", steps, *given).stdout,
                                     self.clopt("-O2", *given).stdout)

    def test_respelled_workloads_get_the_same_plan(self):
        for name, (pattern, replacement) in RESPELLINGS.items():
            changed = 0
            for path in sorted(WORKLOADS.glob("*.cl")):
                source, count = re.subn(pattern, replacement, path.read_text())
                changed += count > 0
                self.write(path.name, source)
                for kind, options in MODES[1::2] if count else []:
                    if (name, path.stem, kind) in UNEQUAL:
                        continue
                    launch = path.with_suffix(f".{kind}.json")
                    respelled = self.write(launch.name, launch.read_text())
                    with self.subTest(name, kernel=path.stem, options=options):
                        self.assertEqual(self.plan("--launch", respelled, *options),
                                         self.plan("--launch", launch, *options))
            self.assertGreater(changed, 3, name)

    def test_strides_are_seen_through_assignments_casts_and_divisions(self):
        for body in [
            "int i = get_global_id(0); i += n; out[i] = 255 - in[i];",
            "in += get_global_id(1) * n; out += get_global_id(1) * n;"
            "out[get_global_id(0)] = 255 - in[get_global_id(0)];",
            "int cell = get_global_id(0), r = cell / n, q = cell % n, dot = 0;"
            "for (int k = 0; k < m; k++) dot += in[r * m + k] * in[k * n + q]; out[cell] = dot;",
            "global float *y = (global float *)(out + m);"
            "for (long i = get_local_size(0) * get_group_id(0) + get_local_id(0); i < n;"
            "     i += get_global_size(0)) y[i] = sqrt(fabs(y[i]));",
        ]:
            with self.subTest(body):
                self.write("k.cl", "kernel void k(global const uchar *in, global uchar *out,"
                                   f"int n, int m) {{ {body} }}")
                self.assertRegex(" ".join(self.plan("k.cl", "--relaunch", "--target", "cpu")),
                                 r"widen\S*:width=16")

    def test_a_declined_plan_leaves_nothing_behind(self):
        source = ("kernel void k(global float *v) {"
                  "  v[get_global_id(0)] *= 2.0f; printf(\"%d\", get_sub_group_id()); }")
        self.assertEqual(self.rewrite(source, "-O2", "--relaunch", "-cl-std=CL2.0"), source)
        self.assertEqual(self.plan("k.cl", "--relaunch", "-cl-std=CL2.0"), [])


class Sizes(Rewriting):
    def test_they_stand_for_a_launch_file(self):
        launch = WORKLOADS / "transpose.gpu.json"
        self.assertEqual(
            self.clopt(WORKLOADS / "transpose.cl", "--sizes", "transpose:8192x8192:32x32", "-p",
                       "wgsize", "--relaunch").stdout,
            self.clopt("--launch", launch, "-p", "wgsize", "--relaunch").stdout)

    def test_bad_ones_are_refused(self):
        for text in "k", ":8", "k:0", "k:8x", "k:8x8:4", "k:8x8:4x0", "k:1x2x3x4", "k:-8", "k:8:4:":
            with self.subTest(text):
                self.assertIn("--sizes takes", self.clopt("-", "--sizes", text, status=2).stderr)


class Registers(Rewriting):
    def limit(self, *options):
        """The stated limit of a drop-in's group, or None."""
        stated = re.search(r"a group may have at most (\d+)", self.clopt("-O2", *options).stderr)
        return stated and int(stated[1])

    def test_without_a_launch_file_any_group_will_do(self):
        for path in KERNELS:
            with self.subTest(path.stem):
                self.assertIsNone(self.limit(path, "--target", "nvidia"))
        pipeline = self.clopt("-O2", WORKLOADS / "gemm_naive.cl", "--print-pipeline").stdout
        self.assertNotRegex(pipeline, r"width=8.*y=8")

    def test_with_one_its_group_fits_and_the_limit_is_stated(self):
        launch = json.loads((WORKLOADS / "gemm_naive.gpu.json").read_text())
        launch["source"] = str(WORKLOADS / "gemm_naive.cl")
        self.assertGreaterEqual(self.limit("--launch", self.write("l.json", launch)), 256)
        launch["local"] = [32, 32]
        self.assertIsNone(self.limit("--launch", self.write("l.json", launch)))


class Verdicts(Rewriting):
    def verdicts(self, source, *options):
        self.rewrite(source, *options)
        return [remark for remark in self.report["remarks"] if remark["pass"] == "plan"]

    def test_each_kernel_that_is_left_alone_gets_one_reason(self):
        for body, options, reason in [
            ("v[get_global_id(0) * n] /= 2;", ["--relaunch"], "cells of 'v' that lie apart"),
            ("v[get_global_id(0)] *= 2;", [], "--relaunch would allow it"),
            ("v[0] = n;", ["--relaunch"], "it asks for no id"),
            ("v[get_global_id(0)] = 1; asm(\"\");", [], "does not analyse"),
        ]:
            with self.subTest(body):
                source = f"kernel void k(global float *v, int n) {{ {body} }}"
                [verdict] = self.verdicts(source, "-O2", *options)
                self.assertEqual(self.report["remarks"], [verdict])
                self.assertIn(reason, verdict["message"])
                [light] = self.verdicts(source, "-O1")
                self.assertEqual(light["status"], "declined")

    def test_a_planned_kernel_gets_its_estimate(self):
        shown = self.clopt("-O2", "--relaunch", "--explain", "--launch",
                           WORKLOADS / "brighten.gpu.json").stderr
        self.assertRegex(shown.splitlines()[0],
                         r"'brighten' gets \d+ lanes: estimated [\d.]+x \(\d+ us to \d+ us\)")

    def test_loops_without_a_count_are_listed_only_for_a_named_pass(self):
        source = "void f(int *p, int n) { for (int j = 0; j < n; j++) p[j] = j; }"
        self.rewrite(source, "-O1")
        self.assertEqual(self.report["remarks"], [])
        self.assert_declined(source, "trip count is not constant", "-p", "unroll")


class CostModel(Rewriting):
    def divisors(self, name, *options):
        launch = next((ROOT / "testdata").glob(f"*/{name}.gpu.json"))
        self.clopt("-O2", "--launch", launch, "--report", "r.json", *options)
        rules = json.loads(self.read("r.json"))["launch"]
        return rules[0]["global_divisor"][:2] if rules else None

    def test_each_kind_of_kernel_gets_its_merge(self):
        for name, divisors in {"vec_add": [4, 1], "brighten": [16, 1], "heat": [4, 1],
                               "gemm_tiled": [4, 8], "transpose": [4, 1], "reduce_max": [4, 1],
                               "spmv_ell": None, "particles": None,
                               "blend_float4": None}.items():
            with self.subTest(name):
                self.assertEqual(self.divisors(name, "--relaunch"), divisors)

    def test_a_gpu_gets_no_lanes_for_images(self):
        kernel = """
            float load(read_only image2d_t in, int2 at) { return read_imagef(in, at).x; }
            kernel void k(read_only image2d_t in, write_only image2d_t out,
                          global float *b, int w) {
                const int x = get_global_id(0), y = get_global_id(1);
                %s;
            }"""
        self.assertIn("divided by (1, 2, 1)",
                      self.rewrite(kernel % "b[y * w + x] = load(in, (int2)(x, y))", "-O2",
                                   "--relaunch"))
        writing = kernel % "write_imagef(out, (int2)(x, y), (float4)(b[y * w + x]))"
        self.assertEqual(self.rewrite(writing, "-O2", "--relaunch"), writing)

    def test_a_group_is_not_merged_if_each_item_has_its_own_bound(self):
        kernel = """__attribute__((reqd_work_group_size(256, 1, 1)))
            kernel void k(global float *b, global float *out, int n) {
                local float sums[256];
                const int x = get_global_id(0), item = get_local_id(0);
                float sum = 0;
                for (int i = 0; i < %s; i++)
                    sum += b[i * n + x];
                sums[item] = sum;
                barrier(CLK_LOCAL_MEM_FENCE);
                out[x] = sums[255 - item];
            }"""
        self.assertIn("k_opt", self.rewrite(kernel % "n", "-O2", "--relaunch"))
        self.assertNotIn("k_opt", self.rewrite(kernel % "n - x", "-O2", "--relaunch"))

    def test_the_target_matters(self):
        self.assertEqual(self.divisors("reduce_max", "--relaunch", "--target", "cpu"), [256, 1])
        self.assertEqual(self.divisors("gemm_tiled", "--relaunch", "--target", "cpu"), [16, 8])

    def test_the_same_launch_is_merged_only_for_reuse(self):
        self.assertEqual(self.rewrite(SCALE, "-O2"), SCALE)
        self.assertIsNone(self.divisors("gauss3x3"))
        self.assertIn("the launch stays", self.read("r.json"))


if __name__ == "__main__":
    unittest.main()
