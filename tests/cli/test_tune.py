"""clopt tune, on PoCL. Which candidate wins depends on timing, so no test depends on that."""

import json
import os
import pty
import signal
import subprocess
import unittest

from kernels import SCALE, DeviceTest, scale_launch
from support import CLOPT, ROOT

SUM = """\
__kernel void sum(__global const int* in, __global int* out, int terms)
{
    int i = get_global_id(0);
    int total = BIAS;
    for (int k = 0; k < terms; k++)
        total += in[i + k];
    out[i] = total;
}
"""


def sum_launch(size, terms, bias):
    return {"source": "both.cl", "kernel": "sum", "global": [size], "local": [64],
            "options": f"-DBIAS={bias}",
            "args": [{"name": "in", "count": size + terms}, {"name": "out", "count": size},
                     {"name": "terms", "value": terms}]}


class TuneTest(DeviceTest):
    def tune(self, *arguments, **options):
        result = self.on_device("tune", *arguments, "--json", **options)
        return json.loads(result.stdout)["kernels"], result.stderr

    def test_the_preset_is_measured_whatever_the_budget(self):
        self.write("both.cl", SCALE + SUM)
        self.write("a.json", sum_launch(1 << 16, 9, 1))
        [kernel], _ = self.tune("a.json", "--relaunch", "--budget", 0.001, "--jobs", 1)
        self.assertCountEqual([candidate["pipeline"] for candidate in kernel["candidates"]],
                              ["the original", "O2"])

    def test_a_merge_by_two_is_tried_where_four_do_not_divide(self):
        self.write("mirror.cl", """__kernel void mirror(__global int* v) {
    __local int held[6];
    held[get_local_id(0)] = v[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    v[get_global_id(0)] = held[5 - get_local_id(0)];
}
""")
        self.write("mirror.json", {"source": "mirror.cl", "kernel": "mirror", "global": [606],
                                   "local": [6], "args": [{"name": "v", "count": 606}]})
        [kernel], _ = self.tune("mirror.json", "--relaunch", "--target", "gpu", "--budget", 3000)
        self.assertIn("coarsen:x=2", [candidate["pipeline"] for candidate in kernel["candidates"]])

    def test_one_result_serves_several_launches(self):
        self.write("both.cl", SCALE + SUM)
        self.write("a.json", sum_launch(1 << 16, 9, 1))
        self.write("b.json", sum_launch(1 << 15, 7, 2))
        self.write("c.json", scale_launch(source="both.cl", options="-DBIAS=1"))
        kernels, errors = self.tune("a.json", "b.json", "c.json", "--relaunch", "--budget", 14,
                                    "-o", "fast.cl", "--emit-script", "fast.clopt", "--emit-launch",
                                    "fast.json", "--emit-header", "fast.h", "--html", "fast.html")
        self.assertNotIn("BUG", errors)
        self.assertEqual([kernel["kernel"] for kernel in kernels], ["sum", "scale"])
        for kernel in kernels:
            tried = [candidate["pipeline"] for candidate in kernel["candidates"]]
            self.assertIn("the original", tried)
            self.assertGreaterEqual(kernel["speedup"], 1)
            self.assertNotIn("terms=", " ".join(tried))
        self.assertIn("--keep BIAS", self.read("fast.clopt"))
        no_device = {"OCL_ICD_VENDORS": str(self.folder)}
        self.assertEqual(self.clopt("both.cl", "--script", "fast.clopt", env=no_device).stdout,
                         self.read("fast.cl"))
        for original, tuned in (("a", "fast"), ("b", "fast.2"), ("c", "fast.3")):
            self.on_device("verify", f"{original}.json", f"{tuned}.json")
        self.assertIn("sum_launch(", self.read("fast.h"))
        self.assertIn("sum: the original", self.read("fast.html"))

    def test_a_crash_a_hang_and_a_mismatch_each_cost_one_candidate(self):
        self.run_program("cc", "-shared", "-fPIC", ROOT / "tests" / "cli" / "faulty_driver.c",
                         "-o", "faulty.so")
        self.write_scale(16)
        # For a GPU the search starts with each width, in the types that the layer looks for.
        [kernel], errors = self.tune("scale.json", "--relaunch", "--budget", 36, "--jobs", 2,
                                     "--target", "gpu", "-o", "fast.cl",
                                     "--emit-launch", "fast.json",
                                     env={"OPENCL_LAYERS": str(self.folder / "faulty.so")})
        notes = {candidate["pipeline"]: candidate.get("rejected", "")
                 for candidate in kernel["candidates"]}
        self.assertIn("killed by signal 6", notes["widen:width=16"])
        self.assertIn("no answer within", notes["widen:width=8"])
        self.assertIn("wrong: on scale.json, 'out' differs first at index 0",
                      notes["widen:width=4"])
        self.assertEqual(notes["widen:width=2"], "")
        self.assertIn("BUG IN CLOPT", errors)
        self.assertIn("--relaunch -p widen:width=4", errors)
        self.on_device("verify", "scale.json", "fast.json")

    def test_ctrl_c_keeps_the_best_so_far(self):
        self.write_scale(1 << 16, local=[64])
        terminal, its_other_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        command = [CLOPT, "tune", "scale.json", "--relaunch", "--budget", "3000",
                   "--device", "PoCL", "-o", "fast.cl"]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE,
                              stderr=its_other_end, text=True) as tuner:
            os.close(its_other_end)
            self.addCleanup(tuner.kill)
            shown = b""
            while b"scale: 1 tried, best" not in shown:
                shown += os.read(terminal, 4096)
            tuner.send_signal(signal.SIGINT)
            table = tuner.communicate(timeout=120)[0]
        self.assertEqual(tuner.returncode, 0)
        self.assertRegex(table, r"scale on .*: \d tried\n(.*\n)*\* +[\d.]+x")
        self.assertIn("__kernel void scale(", self.read("fast.cl"))

    def test_a_slow_kernel_is_run_seldom_and_says_so(self):
        self.write("slow.cl", """__kernel void slow(__global uint* v, int n) {
            uint x = v[get_global_id(0)];
            for (int i = 0; i < n; i++)
                x = x * x + i;
            v[get_global_id(0)] = x;
        }""")
        self.write("slow.json", {"source": "slow.cl", "kernel": "slow", "global": [16],
                                 "local": [16], "args": [{"name": "v", "count": 16},
                                                         {"name": "n", "value": 1 << 26}]})
        result = self.on_device("tune", "slow.json", "--relaunch", "--budget", 1, "-o", "fast.cl")
        self.assertRegex(result.stdout, r": [123] tried")
        self.assertNotIn("fresh inputs", result.stdout)

    def test_what_cannot_be_tuned_is_refused(self):
        self.write_scale()
        self.write("idle.cl", SCALE.replace("out[i] =", "if (factor < 0) out[i] ="))
        self.write("idle.json", scale_launch(source="idle.cl"))
        self.write("loose.json", scale_launch(options="-cl-mad-enable"))
        for arguments, status, message in [
            (["idle.json"], 1, "no candidate could be verified"),
            (["scale.json", "idle.json"], 1, "this is not the source of scale.json"),
            (["scale.json", "loose.json"], 1, "loose.json builds with -cl-mad-enable"),
            (["scale.json", "--budget", 3000, "-o", "no/k.cl"], 1, "cannot write no/k.cl"),
            (["scale.json", "--budget", 3000, "--html", "."], 1, "cannot write .: Is a directory"),
            (["scale.json", "-o", "scale.cl"], 2, "both the source and the output"),
        ]:
            self.assertIn(message, self.on_device("tune", *arguments, status=status).stderr)


if __name__ == "__main__":
    unittest.main()
