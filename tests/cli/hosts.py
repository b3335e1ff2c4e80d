"""What the tests of `capture`, `tune DIR` and `run` share: a program that knows nothing of them."""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from support import ROOT, SANITIZED, CommandTest

HEADER = "#ifndef BIAS\n#define BIAS 1\n#endif\n"
# Rewrites every kernel of the host, whatever -O2 would make of such small ones.
PASSES = "-punroll,pad:banks=32,coarsen:x=4"


class HostTest(CommandTest):
    """`self.host` is layer_host.c, built, and its kernels are in the test's folder."""

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="clopt-host-")
        cls.addClassCleanup(scratch.cleanup)
        cls.host = Path(scratch.name) / "host"
        cls.build_host(ROOT / "tests/cli/layer_host.c", cls.host)

    @staticmethod
    def build_host(source, program):
        """A sanitized layer can be loaded only into a program that is sanitized too."""
        subprocess.run(["cc", source, "-o", program, "-lOpenCL", "-pthread",
                        *(["-fsanitize=address,undefined"] if SANITIZED else [])], check=True)

    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "tests/cli/layer_host.cl", self.folder)
        self.write("layer_host.h", HEADER)

    def loader_without_layers(self):
        """The environment in which such a loader comes first, as CUDA's does."""
        system = re.search(r"libOpenCL\S* => (\S+)", self.run_program("ldd", self.host).stdout)[1]
        loader = Path(system).read_bytes().replace(b"OPENCL_LAYERS", b"OPENCL_UNUSED")
        for name in "libOpenCL.so", "libOpenCL.so.1":
            self.write(f"loader/{name}", loader)
        return {"LD_LIBRARY_PATH": str(self.folder / "loader")}

    def under(self, command, *options, program, env=None, **settings):
        """Runs a program under `capture` or `run`. The result's `record` is what --json wrote."""
        env = {"XDG_CACHE_HOME": str(self.folder / "cache"), **(env or {})}
        result = self.clopt(command, *options, "--json", "record.json", "--", *program, env=env,
                            **settings)
        result.record = json.loads(self.read("record.json"))
        return result

    def play(self, scenes, command, *options, env=None):
        """The same for scenes of the host, whose output must be what it is without clopt."""
        program = [self.host, *scenes.split()]
        expected = self.run_program(*program, env=env).stdout
        self.assertEqual(expected.count("== "), len(scenes.split()))
        result = self.under(command, *options, program=program, env=env)
        self.assertEqual(result.stdout, expected)
        return result


def originals(record):
    """How often each reason made the original run."""
    counts = {}
    for kernel in record["kernels"]:
        for entry in kernel["original"]:
            counts[entry["reason"]] = counts.get(entry["reason"], 0) + entry["launches"]
    return counts
