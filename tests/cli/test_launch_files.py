"""Reading, starting and emitting launch files, and launching through an emitted header."""

import json
import unittest

from kernels import SCALE, DeviceTest, scale_launch
from support import ROOT

HOST_KERNELS = ROOT / "tests" / "cli" / "header_host.cl"


class ReadingTest(DeviceTest):
    def complaint(self, launch):
        self.write("scale.cl", SCALE)
        self.write("bad.json", launch)
        return self.clopt("verify", "bad.json", status=1).stderr

    def test_a_bad_argument_is_named(self):
        self.write("short.bin", b"123456")
        self.write("junk.npy", b"not an array")
        for index, argument, message in [
            (0, {"name": "in", "cont": 4}, "'in': unknown key 'cont' (did you mean 'count'?)"),
            (0, {"name": "in", "count": 0}, "'in': 'count' must be a whole number from 1"),
            (0, {"name": "in", "count": 4, "type": "integer"}, "'in': unknown type 'integer'"),
            (0, {"name": "in", "count": 4, "type": "float"},
             "'in': the kernel takes int, not float"),
            (0, {"name": "in", "count": 4, "fill": "ones"}, "'in': 'fill' must be"),
            (0, {"name": "in", "count": 4, "min": 500}, "'in': 'min' (500) and 'max' (100)"),
            (0, {"name": "in", "value": 4},
             "'in': the kernel takes a buffer, but this is a scalar"),
            (0, {"name": "in", "alias": "factor"}, "'in': 'alias' must name a buffer"),
            (0, {"name": "in", "file": "none.bin"}, "'in': cannot use 'none.bin'"),
            (0, {"name": "in", "file": "short.bin", "count": 2}, "'in': the file holds 6 bytes"),
            (0, {"name": "in", "file": "short.bin"}, "6 bytes, but each int takes 4"),
            (0, {"name": "in", "file": "junk.npy"}, "it has no .npy header"),
            (0, {"name": "out", "count": 4}, "'out': it is given twice"),
            (2, {"name": "factor", "value": 2**31}, "'factor': 2147483648 is no value of type int"),
            (2, {"name": "factor", "value": 1.5}, "'factor': 1.5 is no value of type int"),
            (2, {"name": "factor", "value": 1, "type": "long"}, "takes int, not long"),
            (2, {"name": "factor"}, "'factor': give 'value' for a scalar"),
        ]:
            with self.subTest(argument=argument):
                launch = scale_launch()
                launch["args"][index] = argument
                self.assertRegex(self.complaint(launch), r"^bad.json:\d+:\d+: error: argument ")
                self.assertIn(message, self.complaint(launch))

    def test_a_bad_launch_is_explained(self):
        arguments = scale_launch()["args"]
        for changes, message in [
            ({"args": arguments[:2]}, "argument 'factor' is missing"),
            ({"args": [*arguments, {"name": "extra", "value": 1}]}, "'extra': 'scale' has no such"),
            ({"kernel": "scael"}, "there is no kernel 'scael' (did you mean 'scale'?)"),
            ({"source": "none.cl"}, "cannot read 'none.cl'"),
            ({"local": [8, 8]}, "'local' must have as many sizes as 'global'"),
            ({"global": 64}, "'global' must be a list"),
            ({"options": "-lm"}, "'-lm' is not an OpenCL build option"),
            ({"tolerance": -1}, "'tolerance' must be"),
        ]:
            with self.subTest(changes=changes):
                self.assertIn(message, self.complaint(scale_launch(**changes)))

    def test_errors_point_at_the_value(self):
        text = '{"source": "scale.cl", "kernel": "scale",\n "global": [64, -1], "args": []}'
        self.assertIn("bad.json:2:17: error: 'global' must be a whole number", self.complaint(text))
        self.assertIn("bad.json:2:17: error: bad JSON", self.complaint(text.replace("-1", ":")))
        self.assertIn("UTF-16", self.complaint(text.encode("utf-16")))

    def test_what_json_forbids_is_named(self):
        for text, place, message in [
            ('// mine\n{"global": [1]}', "1:1", "it cannot hold comments"),
            ('{"global": [1] /* all */}', "1:16", "it cannot hold comments"),
            ('{"global": [1],\n # all\n}', "2:2", "it cannot hold comments"),
            ('{"global": [1]} // end', "1:17", "it cannot hold comments"),
            ('{"global": [1, ]}', "1:14", "it allows no trailing comma"),
            ('{"global": [1],\r\n}', "1:15", "it allows no trailing comma"),
            ("{'global': [1]}", "1:2", "strings and keys need plain double quotes"),
            ('{"max": NaN}', "1:11", 'it has no such number; write "nan"'),
            ('{"min": -Infinity}', "1:9", "it has no such number"),
            ("```json\n{}\n```", "1:1", "remove the Markdown fence"),
            ("", "1:1", "the file is empty"),
        ]:
            with self.subTest(text):
                self.assertIn(f"bad.json:{place}: error: bad JSON: {message}", self.complaint(text))

    def test_an_extension_may_be_in_capitals(self):
        self.write_scale()
        self.write("L.JSON", self.read("scale.json"))
        self.assertIn("is a launch file", self.clopt("L.JSON", status=1).stderr)
        self.assertIn("L.JSON gives the same", self.on_device("verify", "L.JSON", "L.JSON").stdout)

    def test_a_scalar_that_varies_is_no_hint(self):
        self.write("k.cl", "kernel void k(global int *v, int n)"
                           "{ for (int j = 0; j < n; j++) v[get_global_id(0) * 4 + j] += j; }")
        for varies in False, True:
            self.write("k.json", {"source": "k.cl", "kernel": "k", "global": [64], "args": [
                {"name": "v", "count": 256}, {"name": "n", "value": 4, "varies": varies}]})
            self.assertEqual("n == 4" in self.clopt("--launch", "k.json", "-O2").stdout, not varies)

    def test_files_as_people_save_them(self):
        self.write_scale()
        clean = self.clopt("--launch", "scale.json", "-o", "a.cl", "--emit-launch", "-").stdout
        text = self.read("scale.json").replace("\n", "\r\n").replace(" ", "\u00a0")
        for encoding in "utf-8-sig", "latin-1":
            self.write("scale.json", text.encode(encoding))
            saved = self.clopt("--launch", "scale.json", "-o", "a.cl", "--emit-launch", "-").stdout
            self.assertEqual(saved, clean, encoding)

    def test_format_1_may_hold_latin_1_among_utf_8(self):
        self.write("Größe é.cl", SCALE)
        text = json.dumps({**scale_launch(), "source": "Größe é.cl"}, ensure_ascii=False)
        for stored in text.encode("latin-1"), text.encode().replace("é".encode(), b"\xe9"):
            self.write("scale.json", stored)
            written = self.clopt("--launch", "scale.json", "-O0", "-o", "a.cl", "--emit-launch",
                                 "-")
            self.assertEqual(self.read("a.cl"), SCALE)
            self.assertEqual(json.loads(written.stdout)["args"], scale_launch()["args"])

    def test_path_that_json_cannot_hold_is_refused(self):
        self.write_scale()
        result = self.clopt("--launch", "scale.json", "-o", "caf\udce9.cl", "--emit-launch", "-",
                            status=1)
        self.assertIn("which is not UTF-8", result.stderr)

    def test_quotes_in_the_folders_name_are_not_those_of_options(self):
        self.write("it's/a/a.h", "")
        self.write("it's/scale.cl", '#include "a.h"\n' + SCALE)
        self.write("it's/scale.json", scale_launch(options="-Ia -Ib"))
        self.assertIn("scale(", self.clopt("--launch", "it's/scale.json").stdout)


class WritingTest(DeviceTest):
    def test_a_starter_refuses_to_run_until_it_is_filled_in(self):
        self.write("src/scale.cl", HOST_KERNELS.read_text().replace("+ 1;", "+ BIAS;"))
        self.assertIn("--kernel: scale, tile",
                      self.clopt("launch", "src/scale.cl", status=1).stderr)
        self.clopt("launch", "src/scale.cl", "--kernel", "scale", "-o", "start.json")
        text = self.read("start.json")
        for placeholder, value in [("=?", "=1"), ('"?"\n  ]', "64]"),
                                   ('"count": "?"', '"count": 64'), ('"?"', "3")]:
            self.assertIn("placeholder", self.clopt("verify", "start.json", status=1).stderr)
            text = text.replace(placeholder, value)
            self.write("start.json", text)
        self.assertIn("same results", self.on_device("verify", "start.json", "-O0").stdout)

    def test_an_emitted_launch_works_from_its_own_folder(self):
        launch = scale_launch(local=[32], options="-Iheaders")
        launch["args"][0] = {"name": "in", "file": "in.bin"}
        self.write("in/in.bin", bytes(range(256)))
        self.write("in/scale.cl", SCALE)
        self.write("in/scale.json", launch)
        self.clopt("--launch", "in/scale.json", "-p", "widen:width=4", "--relaunch", "-DEXTRA",
                   "--out-dir", "out", "--emit-launch", "out/fast.json")
        emitted = json.loads(self.read("out/fast.json"))
        self.assertEqual({key: emitted[key]
                          for key in ("source", "kernel", "global", "local", "options")},
                         {"source": "scale.cl", "kernel": "scale_opt", "global": [16],
                          "local": [16], "options": "-I../in/headers -DEXTRA"})
        self.assertEqual(emitted["args"][0]["file"], "../in/in.bin")
        self.on_device("verify", "in/scale.json", "out/fast.json")

    def test_numbers_survive_being_written_and_read(self):
        self.write("k.cl", "kernel void k(global double *out, ulong large, double4 fine)"
                           "{ out[0] = as_double(large >> 2); vstore4(1 / fine, 0, out + 1); }")
        fine = [0.1, 0.1 + 0.2, 10**20, "-0"]
        launch = {"source": "k.cl", "kernel": "k", "global": [1], "weight": 0.25, "args": [
            {"name": "out", "count": 5}, {"name": "large", "value": 2**64 - 5},
            {"name": "fine", "value": fine}]}
        self.write("k.json", json.dumps(launch).replace('"-0"', "-0"))
        self.clopt("--launch", "k.json", "-O0", "-o", "a.cl", "--emit-launch", "new.json")
        self.assertEqual(json.loads(self.read("new.json"))["weight"], 0.25)
        self.on_device("verify", "k.json", "new.json")

    def test_options_survive_being_written_and_read(self):
        options = ["-DLETTER='a'", '-DTEXT="a \\"b\\""', "-DTYPE=unsigned int", "-DF(a, b)=a#b"]
        self.write_scale()
        self.write("use.cl", "LETTER TEXT TYPE F(1, 2)\n")
        self.clopt("--launch", "scale.json", *options, "-o", "a.cl", "--emit-launch", "new.json")
        self.assertEqual(self.clopt("--launch", "new.json", "-E", "use.cl").stdout,
                         self.clopt(*options, "-E", "use.cl").stdout)
        starter = json.loads(self.clopt("launch", "scale.cl", *options).stdout)
        self.assertEqual(starter["options"], json.loads(self.read("new.json"))["options"])

    def test_a_host_launches_through_the_header(self):
        self.clopt(HOST_KERNELS, "-p", "widen:width=4@scale,pad@tile", "--relaunch",
                   "-o", "fast.cl", "--emit-header", "launch.h")
        host = ROOT / "tests" / "cli" / "header_host.c"
        strict = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-I.", host]
        self.run_program("c++", "-fsyntax-only", "-x", "c++", *strict)
        self.run_program("cc", "-std=c99", *strict, "-o", "host", "-lOpenCL")
        self.assertEqual(self.run_program("./host", "fast.cl").stdout.splitlines(),
                         ["scale_opt 16 in groups of 16: right",
                          "scale_opt 24 in groups of 24: right",
                          "scale 66 in groups of 0: right", "tile_opt 64 in groups of 32: right"])


if __name__ == "__main__":
    unittest.main()
