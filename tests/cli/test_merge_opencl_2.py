"""Merging in the parts of OpenCL 2.0 that PoCL does not build.

Oclgrind runs a program's variables. Neither device runs generic pointers, so those are read.
"""

import sys
import unittest

from support import ROOT, CommandTest

PROGRAM_VARIABLES = """
__global int table[32];
__global int tickets;

int lookup(int at) { return table[at]; }

__kernel void k(__global const int *in, __global int *out) {
    const int i = get_global_id(0);
    table[i] = in[i];
    atomic_inc(&tickets);
    table[i] += lookup(i);
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[i] = table[i ^ 7] + lookup(i ^ 1);
}
"""

GENERIC_POINTERS = """
__kernel void k(__global int *out, int n) {
    const int i = get_global_id(0);
    int own = 0;
    int *anywhere = i % 2 ? (int *)&own : (int *)&out[i];
    for (int j = 0; j < n; j++)
        *anywhere += j;
    out[i] += own;
}
"""


class OpenCL2Test(CommandTest):
    def test_variables_of_the_program(self):
        self.write("k.cl", PROGRAM_VARIABLES)
        for pipeline in ("coarsen:x=2", "serialize:x=8"):  # vloadn takes a generic pointer
            with self.subTest(pipeline):
                self.write("k.json", {
                    "source": "k.cl", "kernel": "k", "options": "-cl-std=CL2.0",
                    "global": [32], "local": [8],
                    "args": [{"name": name, "type": "int", "count": 32} for name in ("in", "out")],
                    "test": {"passes": pipeline, "expect": "rewrite",
                             "flags": ["--relaunch=replace"]}})
                self.run_program(sys.executable, ROOT / "tests" / "run_cases.py", "--oclgrind",
                                 "k.json")

    def test_each_item_keeps_what_a_generic_pointer_may_reach(self):
        self.write("k.cl", GENERIC_POINTERS)
        for pipeline in ("coarsen:x=2", "widen:width=2", "serialize:x=8"):
            with self.subTest(pipeline):
                self.clopt("k.cl", "-cl-std=CL2.0", "-p", pipeline, "--relaunch=replace",
                           "-o", "merged.cl")
                merged = self.read("merged.cl")
                self.assertRegex(merged, r"\(int \*\)&own\[(item_x|lane)\]")
                self.assertRegex(merged, r"\*anywhere\[(item_x|lane)\] (\+= j|= \w+\[item_x\]);")


if __name__ == "__main__":
    unittest.main()
