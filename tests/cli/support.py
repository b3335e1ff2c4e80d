"""What the command-line tests share: the program, the test data and a scratch folder."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TESTDATA = ROOT / "testdata"
WORKLOADS = TESTDATA / "workloads"
CLOPT = Path(os.environ.get("CLOPT", ROOT / "build" / "clopt")).resolve()
BUILD = CLOPT.parent
os.environ.pop("MAKELEVEL", None)  # depfiles depend on it, and make may be running the tests
SANITIZED = "CLOPT_SANITIZED" in os.environ


class CommandTest(unittest.TestCase):
    """Each test has an empty folder, `self.folder`, in which its commands run."""

    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="clopt-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def write(self, name, content):
        """Writes text or bytes exactly as given, or else JSON, and returns the path."""
        if not isinstance(content, (str, bytes)):
            content = json.dumps(content, indent=1)
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encode(content))
        return path

    def read(self, name):
        return decode((self.folder / name).read_bytes())

    def run_program(self, *command, status=0, stdin="", env=None, timeout=600, **options):
        """Runs a command and checks its exit status, unless `status` is None.

        `env` adds to the environment. The result's `stdout` and `stderr` are text whose line ends
        are untouched, and in which bytes that are not UTF-8 survive as surrogates.
        """
        words = [str(word) for word in command]
        options = {"cwd": self.folder, "stdout": subprocess.PIPE, **options}
        result = subprocess.run(words, input=encode(stdin), stderr=subprocess.PIPE, timeout=timeout,
                                env={**os.environ, **(env or {})}, check=False, **options)
        result.stdout, result.stderr = decode(result.stdout or b""), decode(result.stderr)
        if status is not None:
            self.assertEqual(result.returncode, status,
                             f"{words}\n{result.stdout[-3000:]}\n{result.stderr[-3000:]}")
        return result

    def clopt(self, *arguments, **options):
        return self.run_program(CLOPT, *arguments, **options)

    def snapshot_checkout(self):
        """A git repository of what a build reads, as it is now, committed or not."""
        repository = self.folder / "repository"
        for folder in "frontend", "passes", "backend", "driver":
            shutil.copytree(ROOT / folder, repository / folder)
        for name in "CMakeLists.txt", "pyproject.toml", "README.md":
            shutil.copy(ROOT / name, repository)
        for command in "init -b main", "add .", "-c user.name=test -c user.email= commit -m test":
            self.run_program("git", *command.split(), cwd=repository,
                             env={"GIT_CONFIG_GLOBAL": os.devnull})
        return repository


def encode(content):
    return content if isinstance(content, bytes) else content.encode(errors="surrogateescape")


def decode(content):
    return content.decode(errors="surrogateescape")
