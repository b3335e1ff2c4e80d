"""Launch files and scripts that a release has read must mean the same in every later one.

The files under testdata/released stand for those that users have stored. Never edit them: if one
fails here, mend clopt. New keys and syntax go into new files.
"""

import json
import shutil
import unittest

from kernels import DeviceTest
from support import TESTDATA


class FirstFormatTest(DeviceTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(TESTDATA / "released" / "format-1", self.folder, dirs_exist_ok=True)

    def test_kernels_get_what_their_launch_files_say(self):
        for launch, verdict in ("buffers.json", "results, within 1e-06"), ("images.json",
                                                                           "results"):
            with self.subTest(launch):
                result = self.on_device("verify", launch, "all_hold.cl")
                self.assertIn(f"all_hold.cl gives the same {verdict}\n", result.stdout)
                self.assertNotIn("warning", result.stderr)

    def test_every_name_of_a_type_format_or_mode_is_read(self):
        written = self.clopt("--launch", "words.json", "-O0", "-DWIDE=int", "-o", "same.cl",
                             "--emit-launch", "-").stdout
        self.assertEqual(json.loads(written)["args"], json.loads(self.read("words.json"))["args"])

    def test_steps(self):
        printed = self.clopt("--script", "steps.clopt", "--print-pipeline").stdout
        self.assertEqual(printed.strip().split(","), """
            O0 O1 O2@blur O2@7 fold minmax interior unroll:factor=4:limit=100@blur@7
            widen:width=4@blur@7 pad:banks=16 coarsen:x=2:y=3:z=4:stride=0 pack:width=8
            specialize:n=4:scale=-0.5 inline:limit=50 promote privatize scalarize:limit=8 mad
            wgsize:x=8:y=4:z=2 serialize:x=8:y=4:z=2 stage:block=64:buffers=1 batch:vary=n+scale
            fold@blur mad""".split())

    def test_options(self):
        words = ["--target=cpu", "--relaunch=replace", "--assume=noalias", "--assume=ulp",
                 "-DJOINED=13", "-DSEPARATE=14", "-DWIDE=unsigned long", '-DTEXT="a # b"',
                 "-DJOIN(a,b)=a", "-DCAT(a,b)=a##b", "-UABSENT", "-Iheaders", "-include",
                 "headers/forced.h", "-cl-std=CL1.2", "-cl-mad-enable", "-w", "-Werror",
                 "--keep=KEPT", "-DKEPT=2", "--pretty", "--bundle",
                 "-pmad,promote,unroll,widen:width=4"]
        for mode in "--explain", "-E":
            with self.subTest(mode):
                scripted = self.clopt("--script", "options.clopt", "options.cl", mode)
                typed = self.clopt(*words, "options.cl", mode)
                self.assertEqual((scripted.stdout, scripted.stderr), (typed.stdout, typed.stderr))


if __name__ == "__main__":
    unittest.main()
