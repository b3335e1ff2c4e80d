"""What holds for every pass: scopes, fences, relaunching, and giving up safely."""

import json
import unittest

from support import WORKLOADS, CommandTest

LOOP = "    for (int j = 0; j < 2; j++)\n        out[j] = j;\n"
SCALE = "__kernel void scale(__global float *v)\n{\n    v[get_global_id(0)] *= 2.0f;\n}\n"


def kernel(name, body):
    return f"__kernel void {name}(__global int *out)\n{{\n{body}}}\n"


class Rewriting(CommandTest):
    def rewrite(self, source, *options):
        self.write("k.cl", source)
        result = self.clopt("k.cl", "--report", "r.json", *options)
        self.report = json.loads(self.read("r.json"))
        self.stderr = result.stderr
        return result.stdout

    def remarks(self, status):
        return [remark for remark in self.report["remarks"] if remark["status"] == status]

    def assert_declined(self, source, reason, *options):
        self.assertEqual(self.rewrite(source, *options), source)
        self.assertEqual(self.remarks("applied"), [])
        self.assertIn(reason, " ".join(remark["message"] for remark in self.remarks("declined")))


class Scopes(Rewriting):
    SOURCE = kernel("first", LOOP + LOOP) + kernel("second", LOOP)

    def lines(self, pipeline):
        self.rewrite(self.SOURCE, "-p", pipeline)
        return [remark["line"] for remark in self.remarks("applied")]

    def test_function_and_line(self):
        self.assertEqual(self.lines("unroll"), [3, 5, 10])
        self.assertEqual(self.lines("unroll@second"), [10])
        self.assertEqual(self.lines("unroll@5"), [5])
        self.assertEqual(self.lines("O1@first@3"), [3])

    def test_a_scope_that_matches_nothing_is_warned_of(self):
        self.assertEqual(self.lines("unroll@secnod"), [])
        self.assertIn("matches no function of k.cl (did you mean 'second'?)", self.stderr)

    def test_a_line_without_a_candidate_is_warned_of(self):
        self.assertEqual(self.lines("unroll@4"), [])
        self.assertIn("met no candidate on that line of k.cl", self.stderr)
        self.assertEqual(self.lines("unroll@5"), [5])
        self.assertNotIn("warning", self.stderr)

    def test_bad_pipelines(self):
        self.write("k.cl", self.SOURCE)
        for pipeline, message in {
                "widen:width=3": "a power of two from 2 to 16", "unroll:factor": "expected '='",
                "coarsen:x=2,y=2": "keys are joined with ':'",
                "unroll:factor=2:factor=4": "given twice", "mad:x=1": "mad has no keys",
                "O1:x=1": "a preset takes no keys", "fold@0": "not a line number",
                "fold@a@b": "one function and one line", "fold unroll": "expected ','",
                "fold,,unroll": "expected a pass"}.items():
            with self.subTest(pipeline):
                self.assertIn(message, self.clopt("-p", pipeline, "k.cl", status=2).stderr)


class LeftAlone(Rewriting):
    def test_a_fence_holds_its_own_code_only(self):
        fenced = "    // clopt off\n" + LOOP + "    // clopt on\n"
        self.assertEqual(self.rewrite(kernel("k", fenced + LOOP)),
                         kernel("k", fenced + "    out[0] = 0;\n    out[1] = 1;\n"))

    def test_a_fence_stops_what_would_copy_it(self):
        body = "    // clopt off\n    out[get_global_id(0)] = 1;\n    // clopt on\n"
        self.assert_declined(kernel("k", body), "clopt off", "-p", "widen", "--relaunch")

    def test_a_pragma_in_the_function(self):
        self.assert_declined(kernel("k", "#pragma OPENCL FP_CONTRACT OFF\n" + LOOP), "FP_CONTRACT")

    def test_an_include_in_the_function(self):
        self.write("part.h", "out[2] = 0;\n")
        self.assert_declined(kernel("k", LOOP + '#include "part.h"\n'), "comes from a header")

    def test_a_kernel_that_is_called(self):
        source = SCALE + "void twice(__global float *v) { scale(v); }\n"
        self.assert_declined(source, "another function calls", "-p", "widen", "--relaunch")

    def test_a_built_in_that_the_author_has_hidden(self):
        body = "    int min = out[1];\n    out[0] = out[2] < min ? out[2] : min;\n"
        self.assertNotIn("min(", self.rewrite(kernel("k", body), "-p", "minmax"))

    def test_only_the_function_that_cannot_be_written_is_given_up(self):
        # The fallback would follow the definition, which would take over its variable.
        body = ("    int i = get_global_id(0), V = out[1];\n    if (i >= out[0])\n"
                "        return;\n"
                "    out[i] = V;\n#define V 2\n    out[i] += V;\n")
        output = self.rewrite(kernel("k", body) + SCALE, "-p", "widen:width=4",
                              "--relaunch=replace")
        self.assertIn(kernel("k", body), output)
        self.assertEqual([rule["kernel"] for rule in self.report["launch"]], ["scale"])
        self.assertIn("cannot be written here", self.remarks("declined")[0]["message"])


class Relaunching(Rewriting):
    def test_the_variant_follows_the_untouched_original(self):
        source = SCALE.replace(
            "2.0f;", "2.0f; // gain\n    for (int j = 0; j < 1; j++) v[get_global_id(0)] += j;")
        output = self.rewrite(source, "-p", "unroll,widen:width=4", "--relaunch")
        self.assertTrue(output.startswith(
            source + "\n// Made by clopt from scale (checksum "))
        self.assertIn("Launch scale_opt with the global size divided by (4, 1, 1)",
                      output.replace("\n// ", " "))
        self.assertEqual(output.count("// gain"), 2)
        self.assertIn("launch scale_opt", self.stderr)

    def test_the_variant_gets_a_free_name(self):
        self.rewrite(SCALE + "#if 0\nscale_opt\n#endif\n", "-p", "widen", "--relaunch")
        self.assertEqual(self.report["launch"][0]["variant"], "scale_opt2")

    def test_merges_combine_where_the_last_stands(self):
        self.rewrite(SCALE, "-p", "widen:width=4,fold,coarsen:x=2", "--relaunch=replace")
        self.assertEqual(self.report["launch"][0]["global_divisor"], [8, 1, 1])
        self.assertEqual(len(self.remarks("applied")), 1)


class ValuesFromTheHost(Rewriting):
    def test_height_cut_without_its_sizes(self):
        # Without the pitch, a cell of `stock` is not known to be the work-item's own.
        original = (WORKLOADS / "height_cut.cl").read_text().replace(
            "if (stock[at] > h)\n        stock[at] = h;",
            "float level = stock[at];\n    if (level > h) level = h;\n    stock[at] = level;")
        for source, name in ((original, "STOCK_SIZE"),
                             (original.replace(" ", "\u00a0"), "STOCK_SIZE"),
                             (original.replace("STOCK_SIZE", "stock_size"), "stock_size")):
            with self.subTest(name):
                output = self.rewrite(source, "-p", "fold,minmax").replace("\u00a0", " ")
                self.assertIn("level = level > h ? h : level;", output)
                self.assertIn(f"(y + pos_y) * {name};", output)
                self.assertEqual(self.stderr.count(f"warning: '{name}'"), 1)
                self.assertEqual(self.stderr.count("warning: 'TOOL_SIZE'"), 1)
                self.assertIn("-cl-fast-relaxed-math would allow", self.stderr)
                output = self.rewrite(source, "-p", "minmax", "-cl-fast-relaxed-math")
                self.assertIn("min(level, (float)h)", output)

    def test_warnings_can_be_silenced_or_made_errors(self):
        source = WORKLOADS / "height_cut.cl"
        self.assertNotIn("warning", self.clopt("-w", "-Werror", source).stderr)
        self.assertIn("error: 'TOOL_SIZE'", self.clopt("-Werror", source, status=1).stderr)


if __name__ == "__main__":
    unittest.main()
