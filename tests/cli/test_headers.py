"""Finding headers, and --bundle and depfiles, which are about them."""

import os
import re

from support import CommandTest


class HeaderTest(CommandTest):
    def tokens(self, *arguments):
        return self.clopt("-E", *arguments).stdout.split()


class Search(HeaderTest):
    def test_quotes_look_beside_the_file_first(self):
        self.write("src/k.cl", '#include "h.h"\n#include <h.h>\n')
        self.write("src/h.h", "beside\n")
        self.write("include/h.h", '#include "sub/deep.h"\n')
        self.write("include/sub/deep.h", "deep\n")
        self.assertEqual(self.tokens("-I", "include", "src/k.cl"), ["beside", "deep"])

    def test_once_by_any_path(self):
        self.write("sub/h.h", "#pragma once\nh\n")
        self.write("k.cl", '#include "sub/h.h"\n#include "sub/../sub/h.h"\n')
        self.assertEqual(self.tokens("k.cl"), ["h"])

    def test_next_goes_on_where_the_last_search_ended(self):
        for name in "a", "b", "c":
            self.write(f"{name}/h.h",
                       f'{name}\n#if __has_include_next("h.h")\n#include_next "h.h"\n#endif\n')
        self.write("k.cl", "#include <h.h>\n")
        self.assertEqual(self.tokens("-Ia", "-Ic", "-Ib", "k.cl"), ["a", "c", "b"])

    def test_import_reads_once(self):
        self.write("h.h", "h\n")
        self.write("k.cl", '#import "h.h"\n#import "h.h"\n#include "h.h"\n')
        self.assertEqual(self.tokens("k.cl"), ["h"])

    def test_a_header_of_the_user_comes_before_the_compilers(self):
        self.write("k.cl", "#include <limits.h>\nk\n")
        self.assertEqual(self.tokens("k.cl"), ["k"])
        self.write("own/limits.h", "own\n")
        self.assertEqual(self.tokens("-Iown", "k.cl"), ["own", "k"])

    def test_lifted_guard(self):
        self.write("h.h", "#ifndef G\n#define G\nh\n#endif\n")
        self.write("k.cl", '#include "h.h"\n#include "h.h"\n#undef G\n#include "h.h"\n')
        self.assertEqual(self.tokens("k.cl"), ["h", "h"])

    def test_computed_forced_and_queried(self):
        self.write("dir/h.h", "computed\n")
        self.write("first.h", "forced\n")
        self.write(
            "k.cl", '#define S(x) #x\n#define P(x) S(x)\n#include P(DIR/h.h)\n'
            '#if __has_include("first.h") && !__has_include(<none.h>)\nqueried\n#endif\n')
        self.assertEqual(self.tokens("-DDIR=dir", "-include", "first.h", "k.cl"),
                         ["forced", "computed", "queried"])

    def test_missing_header_names_the_folders(self):
        self.write("src/k.cl", '#include "h.h"\n')
        (self.folder / "src" / "h.h").mkdir()
        errors = self.clopt("-Ia", "-Ib c", "src/k.cl", status=1).stderr
        self.assertIn(
            "src/k.cl:1:10: error: cannot find the header 'h.h' in 'src', 'a', 'b c', '.'", errors)
        self.assertIn("-I", errors)

    def test_a_pipe_is_no_header(self):
        os.mkfifo(self.folder / "h.h")
        self.write("k.cl", '#include "h.h"\n')
        self.assertIn("cannot find", self.clopt("k.cl", status=1, timeout=60).stderr)


class Bundle(HeaderTest):
    def bundle(self, headers, text, *options, rebuilds=("", )):
        """Checks that without the headers it gives the tokens that the original gives with them."""
        for name, content in headers.items():
            self.write(f"include/{name}", content)
        self.write("k.cl", text)
        bundle = self.clopt("-O0", "--bundle", "-Iinclude", *options, "k.cl").stdout
        self.write("bundle.cl", bundle)
        for rebuild in rebuilds:
            self.assertEqual(self.tokens(*rebuild.split(), "bundle.cl"),
                             self.tokens("-Iinclude", *options, *rebuild.split(), "k.cl"), bundle)
        return bundle

    def test_next_and_import(self):
        self.write("later/a.h", "int later(void);\n")
        self.bundle({"a.h": "#include_next <a.h>\n", "b.h": "int b(void);\n"},
                    '#include "a.h"\n#import "b.h"\n#import "b.h"\n', "-Ilater")

    def test_guarded_header_is_written_once(self):
        headers = {
            "a.h": '#ifndef A\n#define A\n#include "b.h"\nint a(void); // kept\n#endif',
            "b.h": '\ufeff#pragma once\n#include "a.h"\nint b(void);\n'
        }
        bundle = self.bundle(headers, '#include "a.h"\n#include "b.h"\n#include "a.h"\n')
        self.assertEqual(
            [bundle.count(text) for text in ("// kept", "int b", "#include", "\ufeff")],
            [1, 1, 0, 0])

    def test_every_branch_keeps_working(self):
        headers = {"a.h": "#pragma once\nint a(void);\n", "b.h": "int b(void); // ends in \\"}
        text = ('#ifdef X\n#include "a.h"\n#else\n#include "b.h"\n#endif\n'
                '#include "a.h"\n#include "b.h"\n')
        self.bundle(headers, text, rebuilds=["", "-DX"])

    def test_forced_and_queried(self):
        text = ('#if __has_include("a.h")\n#include "a.h"\n#elif 0\n#include "none.h"\n#endif\n'
                't f(void);\n')
        self.bundle({"a.h": "t a(void);\n", "t.h": "typedef int t;\n"}, text, "-include", "t.h")

    def test_lines_keep_their_numbers(self):
        headers = {"a.h": "\n\n__constant int a = __LINE__;\n"}
        self.bundle(headers, '#ifdef X\n#include "a.h"\n#endif\n__constant int k = __LINE__;\n',
                    rebuilds=["", "-DX"])

    def test_own_line_directives_and_skipped_uses(self):
        text = ('#line 50 "other.cl"\n#include "a.h"\n'
                "#ifdef X\n__constant char k[__LINE__] = __FILE__;\n#endif\n")
        self.bundle({"a.h": "\n\n"}, text, rebuilds=["-DX"])

    def test_two_bundles_in_one_program(self):
        headers = {name: f"#pragma once\nint {name[0]}(void);\n" for name in ("a.h", "b.h", "c.h")}
        both = [self.bundle(headers, f'#include "{name}"\n#include "c.h"\n')
                for name in ("a.h", "b.h")]
        self.write("both.cl", "".join(both))
        self.assertEqual(re.findall(r"\b[abc]\b", " ".join(self.tokens("both.cl"))), list("acb"))

    def test_computed_include_is_fixed_with_a_warning(self):
        self.write("a.h", "int a(void);\n")
        self.write("k.cl", "#include H\n")
        result = self.clopt("--bundle", '-DH="a.h"', "k.cl")
        self.assertIn("int a(void);", result.stdout)
        self.assertIn("warning: the bundle holds", result.stderr)

    def test_endless_recursion_is_refused(self):
        self.write("a.h", '#ifdef X\n#include "a.h"\n#endif\n')
        self.write("k.cl", '#include "a.h"\n')
        self.assertIn("includes itself", self.clopt("--bundle", "k.cl", status=1).stderr)


class Depfile(HeaderTest):
    def test_names_are_escaped(self):
        self.write("a $b#.h", "\n")
        self.write("k.cl", '#include "a $b#.h"\n#include "a $b#.h"\n')
        self.clopt("k.cl", "-o", "out put.cl", "-MD", "-MF", "k.d")
        self.assertEqual(self.read("k.d"), "out\\ put.cl: \\\n  k.cl \\\n  a\\ $$b\\#.h\n")
