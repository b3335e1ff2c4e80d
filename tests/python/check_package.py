"""Builds the wheel from a git URL, and tries it in a new virtual environment outside the checkout.

`./dev package` runs this. It is no part of the suite, since it builds clopt again and needs PyPI.
"""

import json
import os
import shutil
import sys
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "cli"))

from support import ROOT, TESTDATA, CommandTest  # noqa: E402

WHEELS = Path(os.environ.get("CLOPT_WHEEL_FOLDER", ROOT / "build" / "wheel")).resolve()


class PackageTest(CommandTest):
    def test_the_wheel_of_a_git_url_works_by_itself(self):
        self.run_program(sys.executable, "-m", "venv", "venv")
        tools = self.folder / "venv" / "bin"
        shutil.rmtree(WHEELS, ignore_errors=True)
        self.run_program(tools / "pip", "wheel", "--no-deps", "--wheel-dir", WHEELS,
                         f"git+{self.snapshot_checkout().as_uri()}", timeout=3000)
        [wheel] = WHEELS.glob("clopt-*-py3-none-*.whl")
        self.run_program(tools / "pip", "install", f"{wheel}[pyopencl]")

        native = list(self.folder.glob("venv/lib/*/site-packages/clopt/native/*"))
        self.assertEqual(len(native), 3)
        self.assertNotRegex(self.run_program("ldd", *native).stdout, "jansson|isl\\.|gmp|OpenCL")
        self.assertIn("min(", self.run_program(tools / "clopt", TESTDATA / "sample.cl").stdout)

        result = self.run_program(tools / "clopt", "run", "--json", "run.json", "--",
                                  tools / "python", HERE / "matmul.py")
        self.assertEqual(result.stdout, "product_opt same\n")
        self.assertEqual(json.loads(self.read("run.json"))["launches"], 2)
        self.run_program(tools / "python", HERE / "test_module.py")


if __name__ == "__main__":
    unittest.main()
