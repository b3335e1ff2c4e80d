"""What -O2 chooses for a CPU, whose driver vectorizes some kernels. Nothing here is timed."""

import re
import unittest

from support import TESTDATA
from test_framework import Rewriting

PLAN_STEP = re.compile(r"(swap|spread|tile|reduce|widen|coarsen|serialize)\b")
LINE = "int i = get_global_id(0);"
PLANE = "int x = get_global_id(0), y = get_global_id(1);"


class CpuPlans(Rewriting):
    def plan(self, element, body, sizes, *options, helpers=""):
        """The steps that share out the work, joined by spaces."""
        self.write("k.cl", f"{helpers} kernel void k(global const {element} *a,"
                           f"global const {element} *b, global {element} *out, int n) {{ {body} }}")
        steps = self.clopt("k.cl", "-O2", "--target", "cpu", "--sizes", f"k:{sizes}",
                           "--print-pipeline", *options).stdout.strip().split(",")
        return " ".join(step for step in steps if PLAN_STEP.match(step))

    def test_a_loop_that_the_driver_vectorizes_is_not_gathered(self):
        product = (PLANE + "%s sum = 0; for (int j = 0; j < 256; j++) %s; out[y * 256 + x] = sum;")
        add = "sum += a[y * 256 + j] * b[x * 256 + j]"
        sizes = "256x256:16x16"
        self.assertEqual(self.plan("int", product % ("int", add), sizes), "")
        self.assertIn("widen", self.plan("float", product % ("float", add), sizes))
        self.assertEqual(
            self.plan("float", product % ("float", add), sizes, "-cl-fast-relaxed-math"), "")
        scramble = "sum = sum * 31 + a[y * 256 + j] * b[x * 256 + j]"
        self.assertIn("widen", self.plan("uint", product % ("uint", scramble), sizes))

    def test_a_pointer_keeps_its_row_in_a_helper(self):
        helper = "int at(global const int *row, int j) { return row[j]; }"
        body = (LINE + "int sum = 0; for (int j = 0; j < 1024; j++) sum ^= at(a + i * 1024, j);"
                "out[i] = sum * sum + (sum >> 3);")
        self.assertEqual(self.plan("int", body, "4096:64", "--relaunch", helpers=helper), "")

    def test_sums_of_floats_along_own_rows_overlap_as_copies(self):
        body = (LINE + "%s sum = 0; for (int j = 0; j < 1024; j++) sum += a[i * 1024 + j] * b[j];"
                "out[i] = sum;")
        self.assertRegex(self.plan("float", body % "float", "4096:64"), r"^coarsen\S*:x=")
        self.assertEqual(self.plan("int", body % "int", "4096:64"), "")
        # Too few groups would be left for the cores.
        self.assertEqual(self.plan("float", body % "float", "4096:1024"), "")

    def test_a_loop_that_stores_along_its_row_takes_fewer_copies(self):
        body = (LINE + "float sum = 0; for (int j = 0; j < 1024; j++) {"
                "sum = sum * 0.5f + a[i * 1024 + j]; %s } out[i * 1024] = sum;")
        self.assertIn(":x=8", self.plan("float", body % "", "4096:64"))
        self.assertIn(":x=4", self.plan("float", body % "out[i * 1024 + j] = sum;", "4096:64"))

    def test_a_light_drop_in_needs_whole_groups_to_spare(self):
        body = PLANE + "if (x < n) out[y * 2048 + x] = a[y * 2048 + x] > 99 ? 255 : 0;"
        self.assertIn("widen", self.plan("uchar", body, "2048x1024:16x16"))
        self.assertEqual(self.plan("uchar", body, "2048x1024:2048x1"), "")
        self.assertIn("widen", self.plan("uchar", body, "2048x1024:2048x1", "--relaunch"))

    def test_a_vectorized_guard_is_slow_only_beyond_the_cache(self):
        body = LINE + "if (i < n) out[i] = a[i] + b[i];"
        self.assertIn("widen", self.plan("float", body, "8388608:256"))
        self.assertEqual(self.plan("float", body, "262144:256"), "")

    def test_groups_of_several_rows_walk_them_side_by_side(self):
        body = PLANE + "if (x < n) out[y * 4096 + x] = a[y * 4096 + x] + b[y * 4096 + x];"
        self.assertRegex(self.plan("float", body, "4096x4096:32x8"), r"coarsen\S*:y=4")
        self.assertRegex(self.plan("float", body, "4096x4096:256x1"), r"^widen\S*$")
        self.assertEqual(self.plan("float", body.replace("if (x < n)", ""), "4096x4096:32x8"), "")

    def test_lanes_share_a_divergent_loop_unless_it_loads(self):
        body = (LINE + "float v = a[i]; int trips = 0;"
                "while (v < 4 && trips < n) { v = v * v * 0.5f + %s; trips++; } out[i] = trips;")
        self.assertIn("widen", self.plan("float", body % "0.6f", "1048576:256"))
        self.assertEqual(self.plan("float", body % "b[(int)v]", "1048576:256"), "")

    def test_a_store_that_the_data_decide_keeps_lanes_away(self):
        body = LINE + "if (i >= n) return; if (a[i] > 0) out[i] = a[i];"
        sizes = "8388608:256"
        self.assertEqual(self.plan("float", body, sizes, "--relaunch"), "")
        self.assertIn("widen", self.plan("float", body + "else out[i] = 0;", sizes, "--relaunch"))

    def test_a_transposition_is_tiled_only_if_its_lines_collide(self):
        body = PLANE + "out[x * %d + y] = a[y * 2000 + x];"
        self.assertIn("tile", self.plan("float", body % 2048, "2000x2000:16x16", "--relaunch"))
        self.assertEqual(self.plan("float", body % 2000, "2000x2000:16x16", "--relaunch"), "")

    def test_atomics_on_few_cells_are_gathered(self):
        body = LINE + "if (i < n) atomic_add(&out[a[i] % 64], b[i]);"
        self.assertIn("reduce", self.plan("uint", body, "4194304:256"))

    def test_lanes_do_not_hasten_integer_divisions(self):
        body = LINE + "out[i] = a[i] / b[i] + a[i] % n;"
        self.assertEqual(self.plan("int", body, "262144:256", "--relaunch"), "")

    def test_vectors_get_lanes_only_to_share_a_loop(self):
        body = LINE + "float4 sum = a[i]; %s out[i] = sum;"
        loop = "for (int j = 0; j < n; j++) sum += b[j] * sum.w;"
        self.assertIn("widen", self.plan("float4", body % loop, "4096:64"))
        self.assertEqual(self.plan("float4", body % "sum += b[i] * sum.w;", "1048576:64"), "")

    def test_a_stencil_in_local_memory_becomes_loops(self):
        body = (PLANE + "local float tile[16][16]; int u = get_local_id(0), v = get_local_id(1);"
                "tile[v][u] = a[y * 1024 + x]; barrier(CLK_LOCAL_MEM_FENCE);"
                "if (u > 0 && u < 15 && v > 0 && v < 15) out[y * 1024 + x] ="
                "  tile[v][u - 1] + tile[v][u + 1] + tile[v - 1][u] + tile[v + 1][u];")
        self.assertRegex(self.plan("float", body, "1024x1024:16x16", "--relaunch"), "^serialize")

    def test_a_small_tile_is_merged_whole_and_not_into_one_column(self):
        path = TESTDATA / "calibration" / "gemm_flat_tiles.cpu.json"
        steps = self.clopt("--launch", path, "-O2", "--relaunch", "--target", "cpu", "--explain")
        self.assertIn("gets 16 lanes by 16 rows", steps.stderr)

    def test_a_launch_that_ends_as_it_starts_is_left_alone(self):
        body = LINE + "out[i] = a[i / n] + b[i];"
        self.assertIn("widen", self.plan("float", body, "1048576:64", "--relaunch"))
        self.assertEqual(self.plan("float", body, "256:64", "--relaunch"), "")

    def test_a_narrow_running_maximum_stays_as_it_was_written(self):
        source = ("kernel void k(global const %s *a, global int *out, int n) { %s peak = 0;"
                  "  for (int j = 0; j < n; j++) if (a[j] > peak) peak = a[j]; *out = peak; }")
        options = "-O2", "--target", "cpu"
        self.assertNotIn("max(", self.rewrite(source % ("uchar", "uchar"), *options))
        self.assertIn("max(", self.rewrite(source % ("int", "int"), *options))


if __name__ == "__main__":
    unittest.main()
