"""A fixed slice of the random kernels, and proof that a wrong rewrite would be caught."""

import re
import sys
import unittest

from support import CLOPT, ROOT, CommandTest


class Generator(CommandTest):
    def spoiler(self, old, new):
        """A program that runs clopt, and then replaces some text in its output."""
        path = self.write("spoiler", f"""#!{sys.executable}
import pathlib, subprocess, sys
status = subprocess.call([{str(CLOPT)!r}, *sys.argv[1:]])
output = pathlib.Path(sys.argv[sys.argv.index("-o") + 1])
if status == 0:
    output.write_text(output.read_text().replace({old!r}, {new!r}))
sys.exit(status)
""")
        path.chmod(0o755)
        return path

    def generate(self, *arguments, status=0):
        return self.run_program(sys.executable, ROOT / "tests" / "generator" / "run.py", *arguments,
                                status=status, timeout=1400).stdout

    def test_every_pass_is_reached_and_right(self):
        summary = self.generate("--device", "native", "--count", 400, "--least", 2)
        equal, with_barriers = map(int, re.search(r"(\d+) equal.*\n(\d+) of", summary).groups())
        self.assertGreaterEqual(3 * with_barriers, equal)

    def test_no_multiply_add_is_formed_or_split(self):
        self.assertRegex(self.generate("--device", "fused", "--first", 501, "--count", 200),
                         r"\b1\d\d equal")

    def test_a_split_multiply_add_is_found(self):
        spoiler = self.spoiler("__constant ", "\n#pragma OPENCL FP_CONTRACT OFF\n__constant ")
        self.assertIn("wrong result", self.generate("--device", "fused", "--clopt", spoiler,
                                                    "--count", 60, status=1))

    def test_on_pocl_with_and_without_its_optimizer(self):
        self.assertRegex(self.generate("--first", 401, "--count", 24, "--batch", 12),
                         r"\b[12]\d equal")

    def test_the_driver_is_not_blamed_for_a_wrong_rewrite(self):
        spoiler = self.spoiler("+ i] =", "+ i] = 1 +")
        summary = self.generate("--clopt", spoiler, "--focus", "fold", "--count", 2, status=1)
        self.assertIn("wrong result", summary)
        self.assertNotIn("the driver miscompiles", summary)

    def test_a_missing_driver_is_no_excuse(self):
        no_driver = {"OCL_ICD_VENDORS": str(self.folder), "OCL_ICD_FILENAMES": ""}
        result = self.run_program(sys.executable, ROOT / "tests" / "generator" / "run.py",
                                  "--count", 8, status=1, env=no_driver)
        self.assertIn("DeviceError", result.stderr)

    def test_no_batch_starts_after_the_time_limit(self):
        self.assertRegex(self.generate("--seconds", -1), "^0 kernels")

    def test_kernels_and_rewrites_are_free_of_races(self):
        self.assertRegex(self.generate("--device", "oclgrind", "--first", 441, "--count", 28),
                         r"\b[12]\d equal")

    def test_a_wrong_result_is_found_and_reduced(self):
        spoiler = self.spoiler("ints[8 + i] =", "ints[8 + i] = 1 +")
        options = "--device", "native", "--clopt", spoiler
        seed = re.search(r"seed (\d+): wrong result: ints",
                         self.generate(*options, "--count", 24, status=1))[1]
        whole, reduced = (self.generate(*options, "--first", seed, "--count", 1, flag, status=1)
                          for flag in ("--show", "--reduce"))
        self.assertIn("wrong result: ints", reduced)
        self.assertLess(len(reduced), len(whole))


if __name__ == "__main__":
    unittest.main()
