"""Where results go, what a failed run leaves behind, and diffs that other tools apply."""

import json
import os
import resource
import unittest

from support import CLOPT, WORKLOADS, CommandTest

BEFORE = "__kernel void f(__global int* a)\n{\n    a[0] = 1 ? 6 : 7;\n}\n"
AFTER = BEFORE.replace("1 ? 6 : 7", "6")


class OutputTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("k.cl", BEFORE)
        self.write("bad.cl", "void f(void) { 1 + ; }")
        self.write("old.cl", "old")

    def assert_nothing_changed(self):
        self.assertEqual(sorted(os.listdir(self.folder)), ["bad.cl", "k.cl", "old.cl"])
        self.assertEqual((self.read("k.cl"), self.read("old.cl")), (BEFORE, "old"))

    def test_standard_input(self):
        self.assertEqual(self.clopt("-", stdin=BEFORE).stdout, AFTER)
        self.assertEqual(self.clopt("-", "-o", "-").stdout, "")
        self.assertIn("<stdin>:1:1: error", self.clopt("-", stdin="}", status=1).stderr)

    def test_out_dir_is_created(self):
        self.write("sub/é l.cl", BEFORE)
        self.clopt("k.cl", "sub/é l.cl", "--out-dir", "a/b/", "-MD")
        self.assertEqual((self.read("a/b/k.cl"), self.read("a/b/é l.cl")), (AFTER, AFTER))
        self.assertRegex(self.read("a/b/k.cl.d"), r"^a/b/k.cl:[\s\\]+k.cl")

    def test_make_reads_a_depfile_with_odd_paths(self):
        self.write("k/k.h", "")  # which "[k]/k.h" matches as a pattern
        self.write("Makefile", "new.cl:\n\ttrue\ninclude new.cl.d\n")
        for folder in "a b", "#$:%", "a|b", "é's", "a=b", "=", "[k]", "~":
            with self.subTest(folder):
                header = self.write(f"{folder}/k.h", "")
                self.clopt("k.cl", "-include", f"{folder}/k.h", "-o", "new.cl", "-MD")
                self.run_program("make", "--question")
                os.utime(header, (0, (self.folder / "new.cl").stat().st_mtime + 1))
                self.run_program("make", "--question", status=1)
        self.assertIn("a depfile cannot name 'a;b.cl'",
                      self.clopt("k.cl", "-o", "a;b.cl", "-MD", status=1).stderr)

    def test_make_reads_a_depfile_whose_source_or_target_is_odd(self):
        for folder in "a=b", "a+=b", "a%b":
            with self.subTest(folder):
                source = self.write(f"{folder}/k.cl", self.read("k.cl"))
                self.write("Makefile", "%.out:\n\ttrue\nall: $(OUT)\ninclude all.d\n")
                self.clopt(f"{folder}/k.cl", "-o", f"{folder}/k.out", "-MF", "all.d")
                make = "make", "--question", f"OUT={folder}/k.out"
                self.run_program(*make)
                os.utime(source, (0, source.with_suffix(".out").stat().st_mtime + 1))
                self.run_program(*make, status=1)

    def test_make_rebuilds_an_absolute_target_that_is_odd(self):
        self.write("Makefile", f"$(subst %,\\%,$(OUT)):\n\t'{CLOPT}' k.cl -include '$(@D)/k.h' "
                   "-o '$@' -MF all.d -MP\ngoal: $(OUT)\n-include all.d\n")
        for folder in "a=b", "a%b":
            with self.subTest(folder):
                header = self.write(f"{folder}/k.h", "")
                output = header.with_suffix(".cl")
                make = "make", f"OUT={output}", "goal"
                self.assertNotIn("warning", self.run_program(*make).stderr)
                self.run_program(*make, "--question")
                os.utime(header, (0, output.stat().st_mtime + 1))
                self.run_program(*make, "--question", status=1)
                (self.folder / "all.d").unlink()

    def test_cmake_reads_a_depfile_whose_target_is_odd(self):
        header = self.write("a=b/k.h", "")
        self.write("a=b/k.cl", '#include "k.h"\n')
        self.write("a=b/CMakeLists.txt", f"""cmake_minimum_required(VERSION 3.21)
            project(k NONE)
            add_custom_command(OUTPUT new.cl DEPFILE new.cl.d COMMENT Rewriting COMMAND "{CLOPT}"
                               ${{CMAKE_SOURCE_DIR}}/k.cl -o ${{CMAKE_BINARY_DIR}}/new.cl -MD)
            add_custom_target(k ALL DEPENDS new.cl)""")
        for generator in "Ninja", "Unix Makefiles":
            with self.subTest(generator):
                out = self.folder / "a=b" / generator.split()[0]
                os.utime(header, (1000, 1000))
                self.run_program("cmake", "-S", "a=b", "-B", out, "-G", generator)
                self.run_program("cmake", "--build", out)
                self.assertNotIn("Rewriting", self.run_program("cmake", "--build", out).stdout)
                os.utime(header, (0, (out / "new.cl").stat().st_mtime + 1))
                self.assertIn("Rewriting", self.run_program("cmake", "--build", out).stdout)

    def test_phony_rules_let_make_outlive_a_header(self):
        self.write("Makefile", "new.cl:\n\ttrue\ninclude new.cl.d\n")
        for options, status in ([], 2), (["-MP"], 0):
            header = self.write("a=b/k.h", "")
            self.clopt("k.cl", "-include", "a=b/k.h", "-o", "new.cl", "-MD", *options)
            header.unlink()
            self.run_program("make", status=status)

    def test_in_place_keeps_modes_and_links(self):
        (self.folder / "k.cl").chmod(0o640)
        (self.folder / "sub").mkdir()
        (self.folder / "sub/link.cl").symlink_to("../k.cl")
        self.clopt("-i", "sub/link.cl")
        self.assertTrue((self.folder / "sub/link.cl").is_symlink())
        self.assertEqual(self.read("k.cl"), AFTER)
        status = (self.folder / "k.cl").stat()
        self.assertEqual(status.st_mode & 0o777, 0o640)
        self.clopt("-i", "k.cl")
        self.assertEqual((self.folder / "k.cl").stat().st_ino, status.st_ino, "nothing to write")

    def test_a_new_file_follows_the_umask(self):
        self.clopt("k.cl", "-o", "new.cl", umask=0o027)
        self.assertEqual((self.folder / "new.cl").stat().st_mode & 0o777, 0o640)

    def test_bad_input_changes_no_file(self):
        self.clopt("bad.cl", "-o", "old.cl", "--report", "r.json", status=1)
        self.clopt("k.cl", "bad.cl", "-i", status=1)
        self.clopt("k.cl", "bad.cl", "--out-dir", "out", status=1)
        self.assertEqual(self.clopt("k.cl", "bad.cl", "--diff", status=1).stdout, "")
        self.assert_nothing_changed()

    def test_printing_the_pipeline_writes_nothing(self):
        self.clopt("k.cl", "--print-pipeline", "-o", "new.cl", "--report", "old.cl")
        self.assert_nothing_changed()

    def test_one_unwritable_output_stops_the_others(self):
        result = self.clopt("k.cl", "-o", "old.cl", "--exit-code", "--report", "no/r.json",
                            status=1)
        self.assertEqual(result.stderr,
                         "clopt: error: cannot write no/r.json: No such file or directory\n")
        self.assertIn("Is a directory", self.clopt("k.cl", "-i", "--report", ".", status=1).stderr)
        self.assert_nothing_changed()

    def test_a_full_disk_is_an_error(self):
        result = self.clopt("k.cl", "-o", "old.cl", status=1,
                            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9)))
        self.assertIn("cannot write old.cl", result.stderr)
        with open("/dev/full", "wb") as full:
            for arguments in ["k.cl", "--report", "old.cl"], ["passes"]:
                self.assertIn("No space left", self.clopt(*arguments, stdout=full, status=1).stderr)
        self.assert_nothing_changed()

    def test_a_closed_pipe_is_an_error(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.assertIn("Broken pipe", self.clopt("k.cl", stdout=writer, status=1).stderr)

    def test_a_named_pipe_is_written_not_replaced(self):
        os.mkfifo(self.folder / "pipe")
        reader = os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        self.clopt("k.cl", "-o", "pipe")
        self.assertEqual(os.read(reader, 4096).decode(), AFTER)

    def test_the_emitted_launch_runs_the_output(self):
        (self.folder / "out").mkdir()
        self.clopt("--launch", WORKLOADS / "vec_add.cpu.json", "-p", "widen:width=4", "--relaunch",
                   "-o", "out/fast.cl", "--emit-launch", "out/fast.json", "--emit-header", "fast.h")
        old = json.loads((WORKLOADS / "vec_add.cpu.json").read_text())
        new = json.loads(self.read("out/fast.json"))
        self.assertEqual((new["source"], new["kernel"], new["global"]),
                         ("fast.cl", "vec_add_opt", [old["global"][0] // 4]))
        self.assertIn("vec_add_launch", self.read("fast.h"))


class DiffTest(CommandTest):
    def check_applies(self, name, source, argument=None):
        path = self.write(name, source)
        expected = self.clopt(path).stdout
        diff = self.clopt("--diff", "--", argument or name).stdout
        self.assertRegex(diff, r"\n@@ .* @@ f\n")
        for tool in ["git", "apply"], ["patch", "-p1"]:
            self.write(name, source)
            self.run_program(*tool, stdin=diff,
                             env={"GIT_CEILING_DIRECTORIES": str(self.folder.parent)})
            self.assertEqual(self.read(name), expected, tool)

    def test_any_path(self):
        for name in "a b.cl", "sub dir/é.cl", 'q"\\.cl', "tab\t.cl", "line\n.cl", "-k.cl", "end ":
            with self.subTest(name):
                self.check_applies(name, BEFORE)
        self.check_applies("k.cl", BEFORE, "./sub dir/../k.cl")
        self.check_applies("k.cl", BEFORE, self.folder / "k.cl")

    def test_any_line_ends(self):
        for source in [BEFORE.replace("\n", "\r\n"), BEFORE.replace("\n", "\r\n", 2),
                       BEFORE.rstrip(),
                       BEFORE.replace("\n", " "), BEFORE.replace("\n", "\r"), "\ufeff" + BEFORE,
                       b"// caf\xe9\n" + BEFORE.encode()]:
            with self.subTest(source):
                self.check_applies("k.cl", source)

    def test_a_file_that_is_named_twice_changes_once(self):
        self.write("k.cl", BEFORE)
        (self.folder / "link.cl").symlink_to("k.cl")
        self.assertEqual(self.clopt("k.cl", "link.cl", "./k.cl", "--diff").stdout,
                         self.clopt("k.cl", "--diff").stdout)

    def test_several_files_and_hunks(self):
        source = BEFORE + "\n" * 9 + BEFORE.replace("f(", "g(")
        for name in "a.cl", "b.cl":
            self.write(name, source)
        self.clopt("a.cl", "b.cl", "--diff", "-o", "all.diff")
        headings = [line for line in self.read("all.diff").splitlines() if line.startswith("@@")]
        self.assertEqual(headings, ["@@ -1,6 +1,6 @@ f", "@@ -13,5 +13,5 @@ g"] * 2)
        self.run_program("patch", "-p1", "-i", "all.diff")
        self.assertEqual(self.read("b.cl"), source.replace("1 ? 6 : 7", "6"))
        self.assertEqual(self.clopt("a.cl", "--diff").stdout, "")


if __name__ == "__main__":
    unittest.main()
