"""The DSP preset on the workloads that it is made for: double-buffered, and right."""

import json
import sys
import unittest

from support import CLOPT, ROOT, WORKLOADS, CommandTest

# Small launches, whose groups no block divides and whose last group a guard cuts short.
# The global size, the group, the scalars, and the exact length of each buffer.
LAUNCHES = {
    "vec_add": ([150], [75], {}, {"in1": 150, "in2": 150, "out": 150}),
    "conv1d": ([150], [75], {"length": 9, "n": 140}, {"signal": 148, "taps": 9, "out": 140}),
    "gauss3x3": ([32, 10], [16, 5], {"pitch": 32, "width": 30, "height": 10},
                 {"src": 384, "dst": 300}),
}


class DspTest(CommandTest):
    def small_launch(self, name):
        size, group, values, counts = LAUNCHES[name]
        launch = json.loads((WORKLOADS / f"{name}.cpu.json").read_text(encoding="utf-8"))
        for argument in launch["args"]:
            key, table = ("value", values) if "value" in argument else ("count", counts)
            argument[key] = table[argument["name"]]
        launch.update({"source": str(WORKLOADS / f"{name}.cl"), "global": size, "local": group})
        launch["test"] = {"passes": "O2", "flags": ["--target", "dsp", "--relaunch"],
                          "expect": "rewrite", "remarks": ["one work-item runs", "double-buffered"]}
        return self.write(f"{name}.json", launch)

    def run_cases(self, *options):
        self.run_program(sys.executable, ROOT / "tests" / "run_cases.py", "--clopt", CLOPT,
                         *options, *map(self.small_launch, LAUNCHES))

    def test_on_pocl(self):
        self.run_cases()

    def test_under_oclgrind(self):
        self.run_cases("--oclgrind")


if __name__ == "__main__":
    unittest.main()
