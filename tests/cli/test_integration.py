"""clopt in other people's builds: CMake, FetchContent, make, the library and the packages."""

import json
import re
import shutil
import time
import unittest

from kernels import SCALE, scale_launch
from support import BUILD, CLOPT, ROOT, SANITIZED, TESTDATA, CommandTest

REBUILT = "Optimizing OpenCL source"


@unittest.skipIf(SANITIZED, "other programs cannot link a sanitized library")
class HostTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.host = self.folder / "my host"
        shutil.copytree(ROOT / "docs/examples", self.host)

    def install(self):
        """Installs, and then moves the installation, which must not mind."""
        self.run_program("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        return (self.folder / "first").rename(self.folder / "prefix")

    def build(self, *options):
        if options:
            self.run_program("cmake", "-S", self.host, "-B", "out", *options)
        return self.run_program("cmake", "--build", "out", "-j", "2", timeout=1200).stdout

    def edit(self, name, old, new):
        time.sleep(0.05)  # file times move in ticks
        path = self.host / name
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def run_example(self, name, pixels):
        return self.run_program(self.folder / "out" / name, pixels, cwd=self.host).stdout

    def check_example_project(self, *options):
        self.assertIn(REBUILT, self.build(*options))
        self.assertEqual(self.run_example("prebuilt", 4096),
                         "brighten_opt: 4096 pixels, 0 wrong, brightest 255\n")
        self.assertEqual(self.run_example("prebuilt", 4099),
                         "brighten: 4099 pixels, 0 wrong, brightest 255\n")
        self.assertRegex(self.run_example("runtime", 4096),
                         r"(?s)widen applied.*\nbrighten_opt: 4096 pixels, 0 wrong")
        self.assertNotIn(REBUILT, self.build())

        self.edit("levels.h", "WHITE 255", "WHITE 200")
        self.assertIn(REBUILT, self.build())
        self.assertIn("0 wrong, brightest 200", self.run_example("prebuilt", 4096))

        self.edit("brighten.clopt", "width=4", "width=2")
        self.assertIn(REBUILT, self.build())
        self.assertIn("brighten_opt: 4098 pixels, 0 wrong", self.run_example("prebuilt", 4098))

    def test_installed_package_under_make(self):
        self.check_example_project("-G", "Unix Makefiles", f"-DCMAKE_PREFIX_PATH={self.install()}")

    def test_fetch_content_under_ninja(self):
        repository = self.snapshot_checkout()
        self.check_example_project("-G", "Ninja", f"-DCLOPT_GIT_URL={repository.as_uri()}")

    def test_passes_defines_and_options(self):
        project = "cmake_minimum_required(VERSION 3.21)\nproject(k NONE)\n"
        project += "find_package(clopt REQUIRED)\n"
        project += "add_custom_target(k ALL)\nclopt_add_kernels(k SOURCES a.cl b.cl %s)\n"
        self.write("my host/CMakeLists.txt",
                   project % "PASSES fold unroll DEFINES N=2 OPTIONS -I include")
        self.write("my host/include/step.h", "#define STEP 3\n")
        for name in "a", "b":
            self.write(f"my host/{name}.cl", "#include <step.h>\nkernel void f(global int* p)\n"
                                             "{ for (int i = 0; i < N; i++) p[i] = STEP; }\n")
        self.build("-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.install()}")
        self.assertIn("p[1] = STEP;", self.read("out/k_kernels/b.cl"))
        self.assertNotIn(REBUILT, self.build())
        self.edit("include/step.h", "3", "4")
        self.assertEqual(self.build().count(REBUILT), 2)

        self.write("my host/CMakeLists.txt", project % "PASSES fold SCRIPT s.clopt")
        self.assertIn("not both", self.run_program("cmake", "out", status=1).stderr)

    def test_the_manuals_makefile_rule(self):
        manual = (ROOT / "docs/integration.md").read_text()
        self.write("my host/Makefile", re.search(r"```make\n(.*?)```", manual, re.S)[1])
        make = ["make", "-C", self.host, f"CLOPT={CLOPT}"]
        self.run_program(*make)
        self.assertIn("brighten_opt", self.read("my host/out/brighten.cl"))
        self.run_program(*make, "--question")
        self.edit("levels.h", "WHITE 255", "WHITE 200")
        self.run_program(*make, "--question", status=1)

    def test_shared_library_through_pkg_config(self):
        [library] = self.install().glob("**/libclopt.so")
        flags = self.run_program("pkg-config", "--cflags", "--libs", "clopt",
                                 env={"PKG_CONFIG_PATH": str(library.parent / "pkgconfig")}).stdout
        (self.folder / "out").mkdir()
        self.run_program("cc", self.host / "runtime.c", self.host / "run.c", "-o", "out/runtime",
                         *flags.split(), "-lOpenCL", f"-Wl,-rpath,{library.parent}")
        self.assertIn("brighten: 4099 pixels, 0 wrong", self.run_example("runtime", 4099))

    def test_a_build_names_all_the_packages_that_it_lacks(self):
        result = self.run_program("cmake", "-S", ROOT, "-B", "out", "-DCLOPT_TESTS=OFF",
                                  "-DCMAKE_DISABLE_FIND_PACKAGE_FLEX=ON",
                                  "-DCMAKE_IGNORE_PATH=/usr/include", status=1)
        self.assertIn("apt-get install flex libjansson-dev uthash-dev libisl-dev", result.stderr)

    def symbols(self, *arguments):
        listing = self.run_program("nm", "--format=just-symbols", *arguments).stdout
        return {name.split("@")[0] for name in listing.split()}

    def test_libraries_export_the_api_and_cannot_print_or_exit(self):
        header = (ROOT / "driver/library/clopt.h").read_text()
        api = set(re.findall(r"[ *](clopt_\w+)\(\w", header))
        self.assertEqual(self.symbols("--defined-only", "-D", BUILD / "libclopt.so"), api)
        self.assertEqual(self.symbols("--defined-only", "-g", BUILD / "libclopt.a"), api)
        forbidden = {"printf", "fprintf", "puts", "fputs", "fwrite", "write", "perror", "exit",
                     "_exit", "abort", "__assert_fail"}
        self.assertEqual(self.symbols("--undefined-only", BUILD / "libclopt.a") & forbidden, set())

    def test_packages_work_with_and_without_an_opencl_loader(self):
        self.run_program("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        [deb], [tarball] = self.folder.glob("*.deb"), self.folder.glob("*.tar.gz")
        needs = self.run_program("dpkg-deb", "--field", deb, "Depends").stdout
        self.assertIn("jansson", needs)
        self.assertNotRegex(needs, "(?i)opencl|pocl")
        self.run_program("dpkg-deb", "--extract", deb, "unpacked")
        listing = self.run_program("tar", "tf", tarball).stdout
        for name in "bin/clopt", "include/clopt.h", "share/man/man1/clopt.1", \
                    "share/bash-completion/completions/clopt":
            self.assertTrue((self.folder / "unpacked/usr" / name).exists(), name)
            self.assertIn(name, listing)

        # The dynamic linker stops at these empty files, and so never finds the real loader.
        for name in "libOpenCL.so.1", "libOpenCL.so":
            self.write(f"hidden/{name}", "")
        program, env = self.folder / "unpacked/usr/bin/clopt", {"LD_LIBRARY_PATH": "hidden"}
        self.assertIn("min(", self.run_program(program, TESTDATA / "sample.cl", env=env).stdout)
        result = self.run_program(program, "verify", self.host / "brighten.json", env=env, status=4)
        self.assertIn("ocl-icd-libopencl1", result.stderr)

        # With the loader, the command finds the layer where the package put it.
        self.write("scale.cl", SCALE)
        host = program, "verify", self.write("scale.json", scale_launch()), "--device", "PoCL"
        self.run_program(program, "run", "--json", "run.json", "--", *host)
        self.assertEqual(json.loads(self.read("run.json"))["launches"], 3)


if __name__ == "__main__":
    unittest.main()
