"""The manual is true: its commands run, its examples are test cases, its links lead somewhere."""

import re
import unittest

from support import BUILD, ROOT, SANITIZED, TESTDATA, CommandTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = r"```\w*\n(.*?)```"


class CommandsTest(CommandTest):
    def run_page(self, name):
        """Runs a page's `sh` blocks in one shell, in a stand-in for the checkout."""
        blocks = re.findall(r"^```sh\n(.*?)^```", (ROOT / name).read_text(), re.S | re.M)
        self.assertTrue(blocks)
        for entry in "dev", "docs", "testdata", "tests":
            (self.folder / entry).symlink_to(ROOT / entry)
        (self.folder / "build").symlink_to(BUILD)
        # This very test is part of `./dev test`, so there the tests are only listed.
        script = "".join(blocks).replace("./dev test", "./dev test --show-only")
        if SANITIZED:  # or the hosts could not load the layer
            script = 'cc() { command cc -fsanitize=address,undefined "$@"; }\n' + script
        return self.run_program("bash", "-euxo", "pipefail", "-c", script, timeout=1200,
                                env={"CLOPT_BUILD": str(BUILD), "TMPDIR": str(self.folder),
                                     "XDG_CACHE_HOME": str(self.folder / "cache")})

    def test_readme(self):
        self.assertIn("+++ b/", self.run_page("README.md").stdout)

    def test_the_readmes_first_command_applies_the_five_core_passes(self):
        readme = (ROOT / "README.md").read_text().replace("\\\n", "")
        arguments = re.search(r"^\./dev run ([^#\n]*)", readme, re.M)[1].split()
        result = self.clopt(*arguments, "--explain", cwd=ROOT)
        self.assertLessEqual({"fold", "unroll", "minmax", "widen", "pad"},
                             set(re.findall(r": applied: .* \[(\w+)\]", result.stderr)))
        self.assertTrue(result.stdout.startswith("--- a/"))

    @unittest.skipIf(SANITIZED, "other programs cannot link a sanitized library")
    def test_tutorial_goes_from_a_program_to_a_build(self):
        result = self.run_page("docs/tutorial.md")
        output = result.stdout
        checksums = re.findall(r"^checksum (\w+)", output, re.M)
        self.assertEqual(checksums, checksums[:1] * 4)
        self.assertRegex(output, r"(?m)^\+.*void blur_opt\(")
        self.assertRegex(result.stderr, r"clopt: checked .* 0 different, 0 inconclusive")
        [script] = self.folder.glob("tmp.*/examples/brighten.clopt")
        self.assertNotIn("guess", script.read_text())
        # Which pipeline wins depends on the machine; the host must follow whichever did.
        has_variant = "brighten_opt" in script.with_name("fast.cl").read_text()
        self.assertIn(f"brighten{'_opt' if has_variant else ''}: 4194304 pixels, 0 wrong", output)
        self.assertIn("brighten: 4099 pixels, 0 wrong", output)


class TextTest(CommandTest):
    def test_each_pass_has_a_page_whose_examples_are_its_cases(self):
        for name in re.findall(r"^\w+", self.clopt("passes").stdout, re.M):
            with self.subTest(name):
                page = (ROOT / f"docs/passes/{name}.md").read_text()
                examples = re.findall(rf"<!-- example: (\S+) -->.*?{BLOCK}.*?{BLOCK}", page, re.S)
                self.assertTrue(examples)
                for case, before, after in examples:
                    self.assertEqual(before, (TESTDATA / f"{case}.cl").read_text())
                    self.assertEqual(after, (TESTDATA / f"{case}.expected.cl").read_text())

    def test_links(self):
        for page in PAGES:
            prose = re.sub(rf"{BLOCK}|`[^`\n]*`", "", page.read_text(), flags=re.S)
            for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
                with self.subTest(page=page.name, target=target):
                    self.assertTrue((page.parent / target).exists())


if __name__ == "__main__":
    unittest.main()
