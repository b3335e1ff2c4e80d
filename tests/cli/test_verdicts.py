"""verify passes only what it has shown. The kernels in testdata/verify once gave false comfort."""

import json
import re
import shutil
import unittest

from kernels import DeviceTest
from support import CLOPT, SANITIZED, TESTDATA


class VerdictTest(DeviceTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(TESTDATA / "verify", self.folder, dirs_exist_ok=True)

    def verdicts(self, *arguments, status, command="verify"):
        result = self.on_device(command, *arguments, "--json", status=status)
        return json.loads(result.stdout)["results"]

    def reason(self, *arguments, **options):
        [verdict] = self.verdicts(*arguments, status=5, **options)
        self.assertIsNone(verdict["same"])
        self.assertNotIn("speedup", verdict)
        return verdict["reason"]

    def difference(self, *arguments):
        [verdict] = self.verdicts(*arguments, status=3)
        self.assertIs(verdict["same"], False)
        return "\n".join(verdict["differences"])

    def write_kernel(self, name, parameters, body, arguments, prelude="", **keys):
        """Writes NAME.cl and NAME.json, for 16 work-items that know their id as `i`."""
        self.write(f"{name}.cl", f"{prelude}\nkernel void k({parameters})\n"
                                 f"{{ int i = get_global_id(0); {body} }}\n")
        self.write(f"{name}.json", {"source": f"{name}.cl", "kernel": "k", "global": [16],
                                    "args": arguments, **keys})

    def write_rival(self, name, old, new):
        self.assertIn(old, self.read(f"{name}.cl"))
        return self.write("rival.cl", self.read(f"{name}.cl").replace(old, new)).name

    def change_launch(self, name, **keys):
        self.write(name, {**json.loads(self.read(name)), **keys})


class InconclusiveTest(VerdictTest):
    def test_results_that_are_all_nan(self):
        self.assertIn("wrote NaN to 'out'", self.reason("all_nan.json", "all_nan_wrong.cl"))
        self.reason("all_nan.json", "all_nan_wrong.cl", command="bench")

    def test_nan_in_a_structs_floats_beside_good_results(self):
        self.write_kernel("k", "global Body *bodies, global float *fine",
                          "bodies[i].id = i; bodies[i].speed = sqrt(fine[i] - 2); fine[i] = i;",
                          [{"name": "bodies", "count": 16}, {"name": "fine", "count": 16}],
                          prelude="typedef struct { int id; float speed; } Body;")
        self.assertIn("wrote NaN to 'bodies'", self.reason("k.json", "k.cl"))

    def test_results_that_all_overflow(self):
        self.write_kernel("k", "global float *v", "v[i] *= 1e30f;",
                          [{"name": "v", "count": 16, "fill": [1e30]}])
        self.assertIn("only infinities", self.reason("k.json", "k.cl"))

    def test_some_nan_among_numbers_is_no_obstacle(self):
        arguments = json.loads(self.read("twice.json"))["args"]
        self.change_launch("twice.json", args=[{**arguments[0], "fill": "edge"}, arguments[1]])
        self.verdicts("twice.json", "twice.cl", status=0)

    def test_an_original_that_writes_nothing(self):
        self.assertIn("wrote nothing",
                      self.reason("writes_nothing.json", "writes_nothing_wrong.cl"))
        self.assertIn("'out' differs", self.difference("writes_nothing.json", "twice.cl"))

    def test_a_rewrite_that_never_ran(self):
        widen = "-p", "widen:width=4", "--relaunch=divide"
        self.assertIn("1023, is no multiple of 4", self.reason("odd_size.json", *widen))
        self.clopt("--launch", "odd_size.json", *widen, "-o", "w.cl", "--emit-launch", "w.json")
        for rival in "w.cl", "w.json":
            self.assertIn("'k_opt' did not", self.reason("odd_size.json", rival))

    def test_a_tolerance_that_covers_all_that_changed(self):
        self.write_kernel("k", "global float *v", "v[i] *= 1.00001f;",
                          [{"name": "v", "count": 16}], tolerance=1e-3)
        self.assertIn("by less than the tolerance", self.reason("k.json", "k.cl"))
        self.change_launch("twice.json", tolerance=1)
        self.assertIn("even 0 agrees", self.reason("twice.json", "twice.cl"))

    def test_an_original_that_differs_from_itself_hides_only_that_buffer(self):
        self.write_kernel("k", "global long *clock, global int *out",
                          "clock[i] = __builtin_readcyclecounter(); out[i] = i;",
                          [{"name": "clock", "count": 16}, {"name": "out", "count": 16}])
        self.assertIn("differs from itself between two runs", self.reason("k.json", "k.cl"))
        self.assertRegex(self.difference("k.json", self.write_rival("k", "= i;", "= -i;")),
                         r"^'out' differs[^\n]*$")

    def test_an_original_that_never_ends(self):
        for command in "verify", "bench", "tune":
            with self.subTest(command):
                result = self.on_device(command, "hang.json", "--timeout", 0.5, status=5)
                self.assertIn("waiting for the original to end, for at most 0.5 s", result.stderr)
                self.assertIn("the original did not end within 0.5 s",
                              result.stdout + result.stderr)

    def test_a_rival_that_never_ends_leaves_earlier_verdicts(self):
        self.write("ends.json", self.read("hang.json").replace('"value":0', '"value":1'))
        self.verdicts("ends.json", "ends.json", status=0)  # so that no build counts as waiting
        first, second = self.verdicts("ends.json", "ends.json", "hang.json", "--timeout", 2,
                                      status=5)
        self.assertEqual((first["same"], second["same"]), (True, None))
        self.assertIn("hang.json did not end", second["reason"])


class DifferenceTest(VerdictTest):
    def test_the_tolerance_follows_small_values(self):
        self.assertIn("1024 of 1024 values differ",
                      self.difference("small_values.json", "small_values_wrong.cl"))
        self.verdicts("small_values.json",
                      self.write_rival("small_values", "1e-6f", "1.000001e-6f"), status=0)

    def test_large_neighbours_do_not_hide_small_values(self):
        self.write_kernel("k", "global float2 *out",
                          "out[i] = (float2)(i ? 1e-9f * i : 1e9f, 5);",
                          [{"name": "out", "count": 64}], tolerance=1e-5)
        self.assertIn("index 1, lane 0",
                      self.difference("k.json", self.write_rival("k", "1e-9f", "2e-9f")))

    def test_the_parameter_says_what_is_padding(self):
        self.assertIn("got 99", self.difference("three_lanes.json", "three_lanes_wrong.cl"))
        self.write_kernel("k", "global float3 *v, global Pair *pairs",
                          "v[i] = i; pairs[i].tag = 1; pairs[i].weight = i;",
                          [{"name": "v", "type": "float", "count": 64},
                           {"name": "pairs", "count": 16}],
                          prelude="typedef struct { char tag; float weight; } Pair;")
        padding = "((global float *)v)[4 * i + 3] = 7; ((global char *)pairs)[8 * i + 1] = 7;"
        self.verdicts("k.json", self.write_rival("k", "= 1;", f"= 1; {padding}"), status=0)
        self.assertIn("index 1, byte 4: expected 1, got 2",
                      self.difference("k.json", self.write_rival("k", "t = i", "t = 2 * i")))

    def test_stray_stores(self):
        self.assertEqual(self.difference("twice.json", "writes_before.cl"),
                         "'out' is written before its start, at index -1")
        self.assertIn("past its end, first at index 1024", self.difference(
            "twice.json", self.write_rival("twice", "2.0f;", "2.0f; out[1024] = in[1024];")))
        self.change_launch("twice.json", source="writes_before.cl")
        self.assertIn("in the original, 'out' is written before its start",
                      self.on_device("verify", "twice.json", "-O0", status=1).stderr)


class ArgumentTest(VerdictTest):
    def test_names_bind_whatever_their_case(self):
        result = self.on_device("verify", "other_case.json", "other_case.cl")
        self.assertIn("width=7 height=3", result.stderr)
        self.write("typos.json", self.read("other_case.json").replace("Height", "heigth")
                   .replace("Width", "widht"))
        self.assertIn("(did you mean 'height'?), so it stands for 'width', by its place",
                      self.on_device("verify", "typos.json", "other_case.cl").stderr)

    def test_too_much_local_memory_is_named(self):
        self.write("too_much_local.cl", self.read("too_much_local.cl").replace("200000", "1 << 26"))
        self.assertIn("the original needs 268435456 bytes of local memory, but ",
                      self.on_device("verify", "too_much_local.json", "-O0", status=4).stderr)

    def test_a_null_buffer(self):
        self.assertIn("expected 1, got 2", self.difference(
            "null_buffer.json", self.write_rival("null_buffer", ": 1", ": 2")))

    def test_every_type_of_image(self):
        images = {"image1d_t": ("3", {}), "image1d_buffer_t": ("2", {}),
                  "image1d_array_t": ("(int2)(3, 2)", {"array_size": 3}),
                  "image2d_array_t": ("(int4)(1, 1, 2, 0)", {"height": 2, "array_size": 3})}
        parameters = "".join(f"read_only {kind} from_{kind}, " for kind in images)
        pixels = ", ".join(f"read_imagef(from_{kind}, {at}).x" for kind, (at, _) in images.items())
        self.write_kernel(
            "k", parameters + "write_only image2d_array_t out",
            f"write_imagef(out, (int4)(i, 0, 1, 0), (float4)({pixels}) - (float4)(12, 8, 44, 84));",
            [*({"name": f"from_{kind}", "width": 4, "fill": "index", **sides}
               for kind, (_, sides) in images.items()),
             {"name": "out", "width": 16, "height": 1, "array_size": 2}])
        zeros = self.write("zeros.cl", re.sub(r"read_imagef.*84", "0", self.read("k.cl"))).name
        ones = self.write("ones.cl", self.read(zeros).replace("(float4)(0)", "(float4)(1)")).name
        same, other = self.verdicts("k.json", zeros, ones, status=3)
        self.assertTrue(same["same"])
        self.assertIn("pixel (0, 0, 1), channel 0: expected 0, got 1", other["differences"][0])
        starter = json.loads(self.clopt("launch", "k.cl").stdout)
        self.assertEqual(list(starter["args"][2]),
                         ["name", "width", "array_size", "order", "format"])


class DeviceChoiceTest(VerdictTest):
    def test_a_target_that_does_not_fit_the_device(self):
        # --device chooses the target, unless that is given.
        for options, warns in (["--target=nvidia"], True), (["--target=cpu"], False), ([], False):
            result = self.on_device("verify", "twice.json", *options)
            self.assertEqual("warning: the rewrite is for --target" in result.stderr, warns)

    @unittest.skipIf(SANITIZED, "AddressSanitizer must be the first library that is loaded")
    def test_under_oclgrind(self):
        result = self.run_program("oclgrind", CLOPT, "verify", "twice.json", "writes_before.cl",
                                  "twice.cl", status=3)
        self.assertRegex(result.stdout, "k on Oclgrind.*\nwrites_before.cl gives different.*\n"
                                        "  a store lies outside.*\ntwice.cl gives the same")
        self.assertIn("Invalid write of size 4", result.stderr)


if __name__ == "__main__":
    unittest.main()
