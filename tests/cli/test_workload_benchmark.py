"""The workload benchmark, on a kernel that is small enough for a test."""

import json
import sys
import unittest
import xml.etree.ElementTree as ElementTree

from kernels import SCALE, DeviceTest, scale_launch
from support import BUILD, ROOT


class BenchmarkTest(DeviceTest):
    def benchmark(self, *arguments):
        return self.run_program(sys.executable, ROOT / "tests" / "bench" / "workloads.py",
                                *arguments).stdout

    def test_it_tunes_stores_replays_and_reports(self):
        self.write("set/scale.cl", SCALE)
        self.write("set/scale.cpu.json", scale_launch(1 << 12))
        options = ["--folder", "set", "--device", "cpu", "--runs", 3, "--jobs", 1]
        self.benchmark(*options, "--tune", "--budget", 1)
        self.assertIn("--relaunch", self.read("set/tuned/cpu/scale.clopt"))

        self.write("set/tuned/cpu/scale.clopt", "--relaunch\nwiden:width=16@scale\n")
        table = self.benchmark(*options, "--json", "figures.json")
        [row] = json.loads(self.read("figures.json"))["rows"]
        self.assertEqual(list(row["speedups"]), ["-O2", "-O2 --relaunch", "tuned"])
        self.assertIn(f"| {row['speedups']['tuned']:.2f}x |  | `widen:width=16` |", table)

        self.assertEqual(self.benchmark("--load", "figures.json", "--chart", "chart.svg"), table)
        labels = [element.text for element in ElementTree.parse(self.folder / "chart.svg").iter()]
        self.assertIn(f"{row['speedups']['tuned']:.2f}", labels)

    def test_references_another_build_and_odd_sizes(self):
        self.write("set/scale.cl", SCALE)
        self.write("set/scale.cpu.json", scale_launch(1 << 12))
        self.write("set/reference/scale.cl", SCALE)
        self.write("set/reference/best.json", '{"scale": {"cpu": {}}}')
        options = ["--folder", "set", "--device", "cpu", "--runs", 3, "--jobs", 1]
        table = self.benchmark(*options, "--baseline", BUILD / "clopt", "--json", "figures.json")
        self.assertIn("| -O2 against the baseline | 1.00x |", table)
        self.assertIn("reference", json.loads(self.read("figures.json"))["rows"][0]["speedups"])

        self.write("set/odd.json", '{"scale": {"global": 1}}')
        self.benchmark(*options, "--odd", "--json", "figures.json")
        [row] = json.loads(self.read("figures.json"))["rows"]
        self.assertEqual(list(row["speedups"]), ["-O2", "-O2 --relaunch"])


if __name__ == "__main__":
    unittest.main()
