"""The code is laid out as docs/architecture.md says, and the pass on that page works."""

import re
import unittest

from support import BUILD, ROOT, SANITIZED, CommandTest

LAYERS = ["frontend", "passes", "backend", "driver"]
HEIGHTS = {"framework": 0, "analysis": 1, "rewrite": 2, "transform": 3, "plan": 4, "lint": 5}


def includes(folder):
    """Yields each file below the folder with each of the project's headers that it includes."""
    for path in sorted((ROOT / folder).rglob("*.[chly]")):
        for header in re.findall(r'^\s*#\s*include "(.*/.*)"', path.read_text(), re.M):
            yield str(path.relative_to(ROOT)), header


class ArchitectureTest(CommandTest):
    def test_includes_point_one_way(self):
        for depth, layer in enumerate(LAYERS):
            found = list(includes(layer))
            self.assertTrue(found)
            self.assertEqual([(path, header) for path, header in found
                              if header.split("/")[0] not in LAYERS[:depth + 1]], [])

    def test_includes_point_one_way_within_passes(self):
        self.assertEqual({path.name for path in (ROOT / "passes").iterdir()}, set(HEIGHTS))
        for folder, height in HEIGHTS.items():
            below = {folder} | {other for other in HEIGHTS if HEIGHTS[other] < height}
            self.assertEqual([(path, header) for path, header in includes(f"passes/{folder}")
                              if header.startswith("passes/")
                              and header.split("/")[1] not in below], [])

    def test_no_pass_asks_whether_a_preset_runs_it(self):
        self.assertEqual([str(path) for folder in ("analysis", "rewrite", "transform")
                          for path in (ROOT / "passes" / folder).rglob("*.[ch]")
                          if re.search(r"(->|\.)preset\b", path.read_text())], [])

    @unittest.skipIf(SANITIZED, "other programs cannot link a sanitized library")
    def test_adding_a_pass(self):
        page = (ROOT / "docs/architecture.md").read_text()
        self.write("halve.c", re.search(r"```c\n(// halve.*?)```", page, re.S)[1])
        table = (ROOT / "passes/plan/table.c").read_text()
        self.write("table.c", table.replace("ROW(mad,", "ROW(halve, .promise = 1.1) ROW(mad,"))
        self.run_program("sh", "-c", 'cc "$@" $LDFLAGS', "cc", "-std=c11", "-Wall", "-Werror",
                         "-D_XOPEN_SOURCE=700", '-DCLOPT_VERSION=""', "-I", ROOT, "-o", "clopt",
                         "halve.c", "table.c", ROOT / "driver/cli/main.c",
                         BUILD / "libclopt_core.a", "-ljansson", "-lm", "-ldl", "-pthread")
        self.assertIn("halves by shifting", self.run_program("./clopt", "passes").stdout)
        result = self.run_program("./clopt", "-p", "halve", "--explain", "-",
                                  stdin="uint f(uint n, int i) { return n / 2 / 2 + i / 2; }\n")
        self.assertEqual(result.stdout, "uint f(uint n, int i) { return (n >> 1 >> 1) + i / 2; }\n")
        self.assertIn("declined: the dividend may be negative [halve]", result.stderr)


if __name__ == "__main__":
    unittest.main()
