"""The case runner itself, which must be able to fail."""

import sys
import unittest

from kernels import SCALE, DeviceTest
from support import CLOPT, ROOT

# Stands in for clopt, and spoils each rewrite that it is asked for.
SPOILER = """\
#!/bin/sh
"{clopt}" "$@" || exit
while [ $# -gt 0 ]; do
    [ "$1" = -o ] && sed -i '{edit}' "$2"
    shift
done
exit 0
"""


class RunnerTest(DeviceTest):
    def run_cases(self, *arguments, status):
        return self.run_program(sys.executable, ROOT / "tests" / "run_cases.py", *arguments,
                                status=status).stdout

    def spoiled(self, edit, *arguments):
        self.write("spoiler", SPOILER.format(clopt=CLOPT, edit=edit)).chmod(0o755)
        return self.run_cases("scale.json", "--clopt", "./spoiler", *arguments, status=1)

    def test_expectations_are_checked(self):
        self.write_scale(test={"passes": "unroll", "expect": "rewrite", "remarks": ["trips"]})
        self.write("scale.expected.cl", SCALE + "// more\n")
        report = self.run_cases("scale.json", status=1)
        for complaint in ("it was not rewritten", "no remark says 'trips'", "-// more"):
            self.assertIn(complaint, report)
        self.write_scale(test={"passes": "widen", "expect": "decline"})
        report = self.run_cases("scale.json", "--no-run", status=1)
        self.assertIn("it was not declined", report)
        self.assertIn("the case names no remark", report)
        self.write_scale(test={"passes": "widen", "expect": "ignore"})
        self.assertIn("it was not ignored", self.run_cases("scale.json", "--no-run", status=1))

    def test_wrong_results_races_and_stray_reads_are_caught(self):
        self.write_scale(test={"passes": "", "expect": "safe"})
        self.assertIn("'out' differs first", self.spoiled("s/+ 1;/+ 1 + 2 * (i >= 60);/"))
        self.assertIn("data race", self.spoiled("s/+ 1;/+ 1 + 0 * out[0];/", "--oclgrind"))
        self.assertIn("Invalid read", self.spoiled("s/+ 1;/+ 1 + 0 * in[i + 1];/", "--oclgrind"))

    def test_a_macro_folded_without_a_pin_is_caught(self):
        self.write_scale(options="-DONE=1",
                         test={"passes": "", "expect": "safe", "rebuild_options": "-DONE=2"})
        self.write("scale.cl", SCALE.replace("+ 1", "+ ONE"))
        self.assertIn("rebuilt: 'out' differs", self.spoiled("s/ONE/1/"))


if __name__ == "__main__":
    unittest.main()
