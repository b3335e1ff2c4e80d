"""Reshaping kernels that use the generic pointers of OpenCL 2.0.

Neither PoCL nor Oclgrind runs those, so a kernel is compared with a twin that names its spaces.
"""

import unittest

from support import CommandTest

HELPER = """
float row_sum(SPACE const float *row, int n) {
    float sum = 0;
    for (int j = 0; j < n; j++)
        sum += *row++;
    return sum;
}

__kernel void k(__global const float *a, __global float *out, int n) {
    int y = get_global_id(0);
    out[y] = row_sum(a + y * n, n);
}
"""

UNCERTAIN = """
__kernel void k(__global const int *a, __global int *out, int n) {
    int y = get_global_id(0), ones[19] = {1, 1}, sum = 0;
    const int *row = a + y * n;
    USE
    for (int j = 0; j < n; j++)
        sum += row[j];
    out[y] = sum;
}
"""


class GenericPointerTest(CommandTest):
    def rewrite(self, source, pipeline):
        self.write("k.cl", source)
        return self.clopt("k.cl", "-cl-std=CL2.0", "-p", pipeline, "--relaunch", "--explain")

    def tiled_kernel(self, space):
        output = self.rewrite(HELPER.replace("SPACE", space), "tile").stdout
        return output[output.index("void k_opt"):]

    def test_a_helper_is_tiled_as_if_its_pointer_were_global(self):
        tiled = self.tiled_kernel("")
        self.assertIn("a_tile", tiled)
        self.assertEqual(tiled, self.tiled_kernel("__global"))

    def test_a_pointer_that_must_stay_generic_is_named_as_the_cause(self):
        for use in ("if (y == 2) row = ones;", "sum = row == ones;", "sum = &row[1] == ones;"):
            for pipeline in ("tile", "reduce"):
                with self.subTest(use=use, pipeline=pipeline):
                    result = self.rewrite(UNCERTAIN.replace("USE", use), pipeline)
                    self.assertIn("goes through a generic pointer", result.stderr)
                    self.assertNotIn("k_opt", result.stdout)


if __name__ == "__main__":
    unittest.main()
