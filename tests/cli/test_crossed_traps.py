"""Every trap under every other pass, preset, width and factor.

Oclgrind, which builds quickly, runs all of them and checks for races and stray accesses too. PoCL
runs a fixed sample along with each folder of cases; `tests/run_cases.py --cross --merges --traps`
runs all of them there.
"""

import sys
import unittest

from support import ROOT, SANITIZED, CommandTest


class CrossTest(CommandTest):
    def test_under_oclgrind(self):
        self.run_program(sys.executable, ROOT / "tests" / "run_cases.py", "--cross", "--merges",
                         "--oclgrind", "--sample", 50 if SANITIZED else 100, "--traps",
                         timeout=1400)


if __name__ == "__main__":
    unittest.main()
