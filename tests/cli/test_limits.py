"""Past a limit there is a clear refusal within 1 GiB, and never a crash or a hang."""

import resource
import sys

from support import ROOT, SANITIZED, CommandTest

sys.path.insert(0, str(ROOT / "tests" / "fuzz"))

import limits  # noqa: E402

HANG = 300  # seconds: far more than any case needs, even under the sanitizers


def limit_memory():
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


class Limits(CommandTest):
    def translate(self, status):
        return self.clopt("k.cl", "-o", "out.cl", status=status, timeout=HANG,
                          preexec_fn=limit_memory)

    def test_past_a_limit(self):
        for name, make in limits.REFUSED.items():
            with self.subTest(name):
                limits.write(self.folder, make)
                errors = self.translate(1).stderr
                self.assertRegex(errors, r"error: .*(the limit is|more than|too deeply|MiB)")
                self.assertLess(len(errors), 10_000)

    def test_a_huge_file_is_not_read(self):
        with open(self.folder / "k.cl", "wb") as file:
            file.truncate(1 << 31)
        self.assertRegex(self.translate(1).stderr, "k.cl.*MiB")

    def test_deep_nests_are_declined_with_a_reason(self):
        for level, end, reason in (("if (v > 1) { v /= 2; ", "}", "nests more than 64 levels"),
                                   ("if (v == 1) v = 2; else ", "", "nests more than 64 deep")):
            for depth, is_merged in (64, True), (65, False):
                with self.subTest(level=level, depth=depth):
                    result = self.clopt("-", "-p", "coarsen:x=2", "--relaunch", "--explain", stdin=(
                        "kernel void k(global int *p) { int v = p[get_global_id(0)]; "
                        f"{level * depth} v++; {end * depth} p[get_global_id(0)] = v; }}"))
                    self.assertEqual("k_opt" in result.stdout, is_merged)
                    self.assertEqual(reason in result.stderr, not is_merged)

    def test_proofs_do_not_use_up_the_memory(self):
        cells = [(f"in[{j}]", f"out[id * (n + 219) + m + {j}]") for j in range(40)]
        stores = "".join(f"if ({new} > {cell}) {cell} = {new};\n" for new, cell in cells)
        result = self.clopt("-", "-p", "minmax", "--target", "cpu", stdin=(
            "kernel void k(global int *out, global const int *in, int n, int m) {\n"
            f"int id = get_global_id(0);\n{stores}}}"))
        self.assertIn("max(", result.stdout)
        self.assertNotIn("memory", result.stderr)

    def test_large_but_within_the_limits(self):
        for name, make in limits.TAKEN.items():
            with self.subTest(name):
                limits.write(self.folder, make)
                self.translate(0)
                self.assertLess(len(self.read("out.cl")), len(self.read("k.cl")) + 100_000)
