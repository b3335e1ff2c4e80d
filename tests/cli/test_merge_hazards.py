"""The hazards of merging and of `interior`, under Oclgrind.

A load that the original skipped, or a vector that is not aligned, mostly gives the right result on
a CPU. Oclgrind reports it.
"""

import sys
import unittest

from support import ROOT, CommandTest


class HazardTest(CommandTest):
    def test_under_oclgrind(self):
        self.run_program(sys.executable, ROOT / "tests" / "run_cases.py", "--oclgrind",
                         "/hazards_of_", timeout=600)


if __name__ == "__main__":
    unittest.main()
