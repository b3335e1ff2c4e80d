"""clopt lint: each kind of advice beside a near miss that must stay quiet, and its options."""

import json
import re
import unittest

from support import ROOT, WORKLOADS, CommandTest

KERNEL = """\
__kernel void k(__global float *a, __global float *b, int n) {{
    int x = get_global_id(0), lid = get_local_id(0);
    {}
}}
"""
BARRIER = "barrier(CLK_LOCAL_MEM_FENCE);"
LONG_ARM = "{ a[x] = b[x] * b[x + 1] + b[x + 2] * b[x + 3] + b[x + 4] * b[x + 5] + b[x + 6]; }"

# The kind, a body that earns it, and one that does not.
PAIRS = [
    ("strided-access", "a[x * n] = 0;", "a[n * 4 + x * 4] = 0;"),
    ("narrow-access", "((__global char *)a)[x] = 0;", "((__global char *)a)[x] = b[x];"),
    ("bank-conflict", "__local int t[2048]; t[lid * 32] = 0;",
     "__local int t[2048]; t[lid * 33] = 0;"),
    ("unshared-local", "__local int t[64]; t[lid] = n; a[x] = t[lid];",
     f"__local int t[64]; t[lid] = n; {BARRIER} a[x] = t[63 - lid];"),
    ("private-spill", "float t[32] = {0}; t[n] = 1; a[x] = t[0];",
     "float t[32]; for (int i = 0; i < 32; i++) t[i] = i; a[x] = t[0];"),
    ("private-spill", "float t[200]; t[0] = 1; a[x] = t[0];",
     "float t[100]; t[0] = 1; a[x] = t[0];"),
    ("missing-restrict", "for (int i = 0; i < n; i++) a[x] += b[i];",
     "for (int i = 0; i < n; i++) a[x + i] += b[i];"),
    ("divergent-branch", "float v = a[x]; if (v > 1) v = 1;", "if (n > 1) n = 1;"),
    ("divergent-branch", f"if (x % 2) {LONG_ARM} else {LONG_ARM}",
     f"if (x / 64 % 2) {LONG_ARM} else {LONG_ARM}"),
    ("divergent-barrier", f"if (x >= n) return; {BARRIER}", f"if (n > 4) return; {BARRIER}"),
    ("float-truncation", "int h = a[x]; b[x] = h;", "int h = a[x]; b[h] = a[x] - h;"),
    ("double-literal", "a[x] = b[x] * 0.1;", "a[x] = 0.1;"),
    ("wide-vector", "float8 v = vload8(x, a); v *= v;", "float4 v = vload4(x, a); v *= v;"),
    ("mad-enable", "float s = 0; for (int i = 0; i < n; i++) s += a[i] * b[i];",
     "a[x] += b[x] * 2;"),
    ("denormals", "float s = 1; for (int i = 0; i < n; i++) s *= a[i];",
     "float s = 1; for (int i = 0; i < 3; i++) s *= a[i];"),
    ("constant-argument", "for (int i = 0; i < n; i++) a[x] += 1;",
     "if (x < n) for (int i = 0; i < n; i++) a[x] += 1;"),
    ("constant-argument", "float s = 0; for (int i = 0; i < n; i++) s += b[x + i]; a[x] = s;",
     "float s = 0; for (int i = 0; i < n; i++) s += b[i * 512 + x]; a[x] = s;"),
    ("missing-group-size", f"for (int s = get_local_size(0); s > 0; s /= 2) {BARRIER}",
     f"for (int s = 64; s > 0; s /= 2) {BARRIER}"),
]

WORKLOAD_PROBLEMS = {
    "brighten": "narrow-access",
    "conv1d": "constant-argument",
    "gauss3x3": "narrow-access",
    "gemm_naive": "missing-restrict",
    "height_cut": "float-truncation",
    "nearest": "constant-argument",
    "reduce_max": "missing-group-size",
    "row_scan": "bank-conflict",
    "transpose": "bank-conflict",
    "window_sort": "unshared-local",
}


class LintTest(CommandTest):
    def kinds(self, *arguments):
        return re.findall(r"\[([a-z-]+)\]$", self.clopt("lint", *arguments).stdout, re.MULTILINE)

    def kernel(self, body):
        return self.write("k.cl", KERNEL.format(body))

    def test_each_kind_and_its_near_miss(self):
        for kind, guilty, innocent in PAIRS:
            with self.subTest(guilty):
                self.assertIn(kind, self.kinds(self.kernel(guilty)))
                self.assertNotIn(kind, self.kinds(self.kernel(guilty), "--disable", kind))
                self.assertNotIn(kind, self.kinds(self.kernel(innocent)))

    def test_names_the_problem_of_each_workload(self):
        for name, kind in WORKLOAD_PROBLEMS.items():
            with self.subTest(name):
                self.assertIn(kind, self.kinds("--launch", WORKLOADS / f"{name}.gpu.json"))
        for name in ("vec_add", "heat"):
            self.assertEqual(self.kinds("--launch", WORKLOADS / f"{name}.gpu.json"), [])

    def test_each_pass_that_it_names_applies(self):
        named = set()
        for name in WORKLOAD_PROBLEMS:
            launch = WORKLOADS / f"{name}.gpu.json"
            for options in re.findall(r"or run (-p .*) \[",
                                      self.clopt("lint", "--launch", launch).stdout):
                last = re.search(r"(\w+)[^, ]*( --relaunch)?$", options)[1]
                result = self.clopt("--launch", launch, "--explain", *options.split())
                self.assertRegex(result.stderr, rf"applied: .*\[{last}\]")
                named.add(last)
        self.assertLessEqual({"widen", "pad", "privatize", "promote", "unroll", "wgsize"}, named)

    def test_names_no_pass_that_would_decline(self):
        body = "((__global char *)a)[x] = 0;"
        self.assertIn("or run -p widen", self.clopt("lint", self.kernel(body)).stdout)
        advice = self.clopt("lint", self.kernel(f"{body}\n#ifdef cl_khr_fp64\nn++;\n#endif")).stdout
        self.assertIn("[narrow-access]", advice)
        self.assertNotIn("-p ", advice)

    def test_small_launch(self):
        self.kernel("a[x] = 0;")
        for items, kinds in ((64, ["small-launch"]), (8192, ["small-launch"]), (1 << 20, [])):
            buffers = [{"name": name, "type": "float", "count": items} for name in "ab"]
            self.write("k.json", {"source": "k.cl", "kernel": "k", "global": [items],
                                  "args": [*buffers, {"name": "n", "type": "int", "value": 1}]})
            self.assertEqual(self.kinds("--launch", "k.json"), kinds)

    def test_flags_and_targets_settle_advice(self):
        for body, option in [("a[x] = b[x] * 0.1;", "-cl-single-precision-constant"),
                             ("a[x] = exp(-b[x]);", "-cl-denorms-are-zero"),
                             ("a[x] = exp(-b[x]);", "-cl-unsafe-math-optimizations"),
                             ("for (;;) a[x] += a[x] * 2;", "-cl-mad-enable"),
                             ("for (;;) a[x] += b[x];", "--assume=noalias"),
                             ("a[x * n] = 0;", "--target=cpu")]:
            with self.subTest(option):
                self.assertNotEqual(self.kinds(self.kernel(body)), [])
                self.assertEqual(self.kinds(self.kernel(body), option), [])

    def test_fenced_code_gets_none(self):
        self.assertEqual(self.kinds(self.kernel("// clopt off\na[x * n] = 0;\n// clopt on")), [])

    def test_report_and_exit_code(self):
        self.kernel("a[x * n] = 0;")
        result = self.clopt("lint", "k.cl", "--exit-code", "--report", "r.json", status=3)
        self.assertRegex(result.stdout, r"^k\.cl:3:5: advice: ")
        [remark] = json.loads(self.read("r.json"))["remarks"]
        self.assertEqual((remark["pass"], remark["status"], remark["function"], remark["line"]),
                         ("strided-access", "advice", "k", 3))
        self.clopt("lint", "k.cl", "--exit-code", "--disable", "denormals,strided-access")

    def test_a_bad_file_does_not_hide_the_others(self):
        result = self.clopt("lint", self.write("bad.cl", "int ("), self.kernel("a[x * n] = 0;"),
                            status=1)
        self.assertIn("[strided-access]", result.stdout)

    def test_an_unknown_kind_lists_those_of_the_manual(self):
        result = self.clopt("lint", self.kernel(""), "--disable", "bank", status=2)
        listed = re.search(r"the kinds are (.*)", result.stderr)[1].split(", ")
        manual = (ROOT / "docs" / "lint.md").read_text(encoding="utf-8")
        self.assertEqual(listed, re.findall(r"^\| `([a-z][a-z-]+)` \|", manual, re.MULTILINE))


if __name__ == "__main__":
    unittest.main()
