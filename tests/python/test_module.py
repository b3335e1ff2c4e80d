"""The Python module, on PoCL. It tests whichever `clopt` the interpreter finds."""

import html
import os
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path
from unittest import mock

import numpy as np
import pyopencl as cl

import clopt
import clopt.pyopencl

SCALE = """\
__kernel void scale(__global const int *in, __global int *out, int factor)
{
    int i = get_global_id(0), sum = 0;
    for (int k = 0; k < TAPS; k++)
        sum += in[i] * factor;
    out[i] = sum;
}
"""
WIDEN = "-p unroll,widen:width=4"


class OptimizeTest(unittest.TestCase):
    def test_text_remarks_diff_and_options(self):
        result = clopt.optimize(SCALE, "-O1 -DTAPS=2", name="scale.cl")
        self.assertNotIn("for (", result.text)
        self.assertEqual(result.build_options, "-DTAPS=2")
        [remark] = [remark for remark in result.remarks if remark.pass_name == "unroll"]
        self.assertEqual(remark.function, "scale")
        self.assertRegex(str(remark), r"^scale.cl:4:5: applied: .* \[unroll\]$")
        self.assertRegex(result.diff, r"(?s)^--- a/scale.cl\n.*\n-    for \(int k")
        self.assertEqual(clopt.optimize(SCALE, "-O0").diff, "")

    def test_errors_are_located(self):
        with self.assertRaisesRegex(clopt.Error, "^<source>:1:20: error: "):
            clopt.optimize("void f(void) { 1 + ; }")
        with self.assertRaisesRegex(clopt.Error, "did you mean 'unroll'"):
            clopt.optimize(SCALE, "-p unrol")

    def test_any_text_comes_back_as_it_was(self):
        for source in "// größe \U0001f600\r\n", b"// gr\xf6\xdfe\n\0", "":
            text = clopt.optimize(source).text
            self.assertEqual(text if isinstance(source, str) else os.fsencode(text), source)

    def test_each_item_of_a_list_is_one_option(self):
        result = clopt.optimize("T f(void) { return 'a' == C; }", ["-DT=unsigned int", "-DC='a'"])
        self.assertEqual(clopt.optimize("T x(void);", result.build_options).log, "")

    def test_launches_follow_the_rule(self):
        result = clopt.optimize(SCALE, f"-DTAPS=2 {WIDEN} --relaunch=divide")
        self.assertEqual(result.launch("scale", [64], [32]), ("scale_opt", (16,), (16,)))
        self.assertEqual(result.launch("scale", [62]), ("scale", (62,), None))
        replaced = clopt.optimize(SCALE, f"-DTAPS=2 {WIDEN} --relaunch=replace")
        self.assertIsNone(replaced.launch("scale", [62]))

    def test_a_notebook_gets_the_page_in_a_frame(self):
        result = clopt.optimize(SCALE + '// "><script>\n', "-DTAPS=2")
        frame = result._repr_html_()
        self.assertEqual(html.unescape(frame.split('"')[1]), result.page)
        self.assertIn("<h1>clopt report</h1>", result.page)
        self.assertNotIn("<script>", result.page)

    def test_other_threads_run_meanwhile(self):
        # The library waits for its script, which only this thread can write.
        with tempfile.TemporaryDirectory() as folder:
            script, results = Path(folder, "script"), []
            os.mkfifo(script)
            rewriter = threading.Thread(target=lambda: results.append(
                clopt.optimize(SCALE, ["-DTAPS=2", "--script", str(script)])))
            rewriter.start()
            script.write_text("unroll\n")
            rewriter.join()
        self.assertNotIn("for (", results[0].text)

    def test_the_command(self):
        done = subprocess.run([sys.executable, "-m", "clopt", "-DTAPS=2", "-"], input=SCALE,
                              capture_output=True, text=True, check=True)
        self.assertEqual(done.stdout, clopt.optimize(SCALE, "-DTAPS=2").text)


class DeviceTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        [platform] = [found for found in cl.get_platforms() if "Portable" in found.name]
        cls.context = cl.Context(platform.get_devices()[:1])
        cls.queue = cl.CommandQueue(cls.context)
        cls.values = np.arange(64, dtype=np.int32)

    def setUp(self):
        self.source, self.target = (
            cl.Buffer(self.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=values)
            for values in (self.values, 0 * self.values))

    def program(self, source=SCALE, options="-DTAPS=2", clopt_options=WIDEN):
        program = clopt.pyopencl.Program(self.context, source)
        return program.build(options, clopt_options=clopt_options)

    def assert_written(self, expected):
        found = np.empty_like(self.values)
        cl.enqueue_copy(self.queue, found, self.target)
        self.assertEqual(list(found), [*expected, *[0] * (64 - len(expected))])


class ProgramTest(DeviceTest):
    def test_a_naive_product_gives_the_same_bits(self):
        done = subprocess.run([sys.executable, Path(__file__).with_name("matmul.py")],
                              stdout=subprocess.PIPE, text=True, check=True)
        self.assertEqual(done.stdout, "product_opt same\n")

    def test_a_call_launches_the_variant(self):
        scale = self.program().scale
        scale.set_scalar_arg_dtypes([None, None, np.int32])
        scale(self.queue, (2,), (32,), self.source, self.target, 3, g_times_l=True).wait()
        self.assertEqual(scale.launched[:2], ("scale_opt", (16,)))
        self.assert_written(6 * self.values)

    def test_sizes_that_do_not_fit_run_the_original(self):
        scale = self.program(clopt_options=f"{WIDEN} --relaunch=replace").scale
        scale(self.queue, (3,), None, self.source, self.target, np.int32(3))
        self.assertEqual(scale.launched.kernel, "scale")
        self.assert_written([0, 6, 12])

    def test_a_kernel_is_pyopencls_own_and_keeps_its_arguments(self):
        program = self.program()
        [scale] = program.all_kernels()
        scale(self.queue, (64,), None, self.source, self.target, np.int32(3))
        scale.set_arg(2, np.int32(5))
        cl.enqueue_nd_range_kernel(self.queue, scale, (64,), None)
        self.assert_written(10 * self.values)
        self.assertFalse(hasattr(program, "other"))

    def test_local_memory_grows_with_its_padding(self):
        source = """
            __kernel void turn(__global const int *in, __global int *out, __local int *tile) {
                int i = get_local_id(0);
                tile[i * 32] = in[i];
                barrier(CLK_LOCAL_MEM_FENCE);
                out[i] = tile[(63 - i) * 32];
            }"""
        turn = self.program(source, "", "--target gpu -p pad").turn
        with mock.patch.object(turn, "_stand_in", return_value=mock.Mock(
                wraps=turn._stand_in("turn_opt"))) as stand_in:
            turn(self.queue, (64,), (64,), self.source, self.target, cl.LocalMemory(8192))
        self.assertGreater(stand_in.return_value.call_args.args[-1].size, 8192)
        self.assert_written(self.values[::-1])
        turn(self.queue, (64,), (64,), self.source, self.target,
             cl.LocalMemory(self.queue.device.local_mem_size))
        self.assertEqual(turn.launched.kernel, "turn")

    def test_a_kernel_outlives_the_next_build(self):
        program = self.program()
        scale = program.scale
        program.build("-DTAPS=3", clopt_options=WIDEN)
        for kernel, taps in (scale, 2), (program.scale, 3):
            kernel(self.queue, (64,), None, self.source, self.target, np.int32(1))
            self.assert_written(taps * self.values)

    def test_huge_ids_go_to_the_unchanged_source(self):
        source = "__kernel void mark(__global int *out) { out[get_global_id(0) % 64] = 7; }"
        mark = self.program(source).mark
        with mock.patch.object(mark, "_stand_in", wraps=mark._stand_in) as stand_in:
            mark(self.queue, (64,), None, self.target, global_offset=(2**31,))
        stand_in.assert_called_once_with(None)
        self.assert_written([7] * 64)

    def test_but_never_to_a_second_copy_of_the_programs_variables(self):
        scale = self.program(options="-DTAPS=2 -cl-std=CL2.0", clopt_options="-p unroll").scale
        with self.assertRaisesRegex(clopt.Error, r"'scale' has ids of 2\^31 or more"):
            scale(self.queue, (64,), None, self.source, self.target, np.int32(1),
                  global_offset=(2**31 - 8,))
        self.assert_written([])

    def test_headers_that_drivers_may_find_in_either_place(self):
        source = "#include <taps.h>\n" + SCALE
        self.addCleanup(os.chdir, os.getcwd())
        with tempfile.TemporaryDirectory() as here, tempfile.TemporaryDirectory() as there:
            os.chdir(here)
            Path(here, "taps.h").write_text("#pragma once\n#define TAPS 2\n")
            Path(there, "taps.h").write_text("#define TAPS 3\n")
            self.assertIsNotNone(self.program(source, f"-I{here}").result)
            with self.assertWarnsRegex(RuntimeWarning, "different headers of the same name"):
                self.program(source, f"-I{there}")

    def test_options_from_the_environment_count(self):
        with mock.patch.dict(os.environ, PYOPENCL_BUILD_OPTIONS="-DTAPS=3"):
            program = self.program(options=None)
        self.assertNotIn("for (", program.result.text.split("scale_opt(")[1])
        program.scale(self.queue, (64,), None, self.source, self.target, np.int32(1))
        self.assert_written(3 * self.values)

    def test_the_devices_macros_count(self):
        source = SCALE.replace("k < TAPS; k++)", "k < TAPS; k++)\n#if __OPENCL_VERSION__ < 120\n"
                                                 "        sum = k;\n#else")
        program = self.program(source.replace("factor;\n", "factor;\n#endif\n"))
        scale = program.scale
        scale(self.queue, (64,), None, self.source, self.target, np.int32(1))
        self.assertEqual(scale.launched.kernel, "scale_opt")
        self.assert_written(2 * self.values)

    def test_what_clopt_cannot_take_is_built_as_it_is(self):
        with self.assertWarnsRegex(RuntimeWarning, "leaves the source as it is: .*'nonesuch'"):
            program = self.program(clopt_options="-p nonesuch")
        program.scale(self.queue, (64,), None, self.source, self.target, np.int32(1))
        self.assert_written(2 * self.values)

    def test_a_bad_source_is_the_drivers_to_report(self):
        with self.assertRaisesRegex(cl.RuntimeError, "BUILD_PROGRAM_FAILURE"):
            self.program(SCALE.replace("= sum;", "= ;"))


class TuneTest(DeviceTest):
    def test_the_winner_comes_with_its_script_and_can_be_run(self):
        out = np.zeros(64, np.int32)
        tuning = clopt.tune(SCALE, (64,), None, self.values, out, 3, options="-DTAPS=2",
                            device="PoCL", budget=1, clopt_options="--relaunch --jobs 1")
        self.assertFalse(out.any())
        self.assertAlmostEqual(tuning.speedup, tuning.original_ms / tuning.median_ms, 3)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "script").write_text(tuning.script)
            self.assertEqual(clopt.optimize(SCALE, ["--script", f"{folder}/script"]).text,
                             tuning.text)
        program = self.program(clopt_options=tuning.options)
        program.scale(self.queue, (64,), None, self.source, self.target, np.int32(3))
        self.assert_written(6 * self.values)

    def test_every_kind_of_argument_reaches_the_kernel(self):
        # It writes NaN only if all is as given, and the tuner stops at that.
        source = """
            typedef struct { int tag; float weight; } Pair;
            __kernel void k(__global float *a, __global float *again, __global int *none,
                            __global Pair *pairs, Pair pair, __local int *spare, int2 two,
                            float x) {
                if (a == again && !none && a[1] == 3 && pairs[1].tag == 7 && pair.weight == 2 &&
                    two.y == 5 && isinf(x))
                    a[0] = NAN;
            }"""
        columns = np.asfortranarray([[1, 2], [3, 4]], np.float32)
        pairs = np.array([(6, 2), (7, 1)], [("tag", "i4"), ("weight", "f4")])
        with self.assertRaisesRegex(clopt.Error, "wrote NaN to 'a'"):
            clopt.tune(source, [1], None, columns, columns, None, pairs, pairs[0],
                       cl.LocalMemory(4), (4, 5), np.float32("inf"), device="PoCL",
                       clopt_options="--jobs 1")

    def test_arguments_that_do_not_fit_the_kernel(self):
        with self.assertRaisesRegex(clopt.Error, "'scale' takes 3 arguments, not 1"):
            clopt.tune(SCALE, (64,), None, self.values)
        with self.assertRaisesRegex(clopt.Error, "'in': the file holds double, not int"):
            clopt.tune(SCALE, (64,), None, np.zeros(64), self.values, 3, options="-DTAPS=2")
        with self.assertRaisesRegex(TypeError, "give NumPy arrays"):
            clopt.tune(SCALE, (64,), None, self.source, self.target, 3)


if __name__ == "__main__":
    unittest.main()
