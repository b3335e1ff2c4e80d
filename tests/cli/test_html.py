"""The page of --html, as headless Chromium lays it out."""

import html
import json
import re
import shutil
import unittest

from support import ROOT, TESTDATA, CommandTest

# Added to a copy of the page; it leaves what it sees in the title.
PROBE = """<script>
const all = selector => [...document.querySelectorAll(selector)];
const texts = selector => all(selector).map(element => element.textContent);
const [removed, added] = ['.removed', '.added'].map(
    selector => document.querySelector('.row:has(.removed):has(.added) ' + selector)
        ?.getBoundingClientRect());
document.title = JSON.stringify({
    before: texts('.same > :first-child code, .removed code'),
    after: texts('.same > :last-child code, .added code'),
    remarks: all('.listing aside').map(remark => {
        let line = remark;
        while (line.tagName == 'ASIDE') line = line.previousElementSibling;
        return [+line.querySelector('i').textContent, remark.textContent];
    }),
    heading: texts('h2').at(-1), rules: texts('.rule'), captions: texts('figcaption'),
    keywords: texts('.keyword'), folds: texts('summary'), chosen: texts('.chosen code'),
    bars: all('.bar b').map(bar => bar.getBoundingClientRect().width),
    active: all('script, img, link, [src], [href]').length - 1,
    side_by_side: removed?.top == added?.top,
    overflows: document.documentElement.scrollWidth > innerWidth,
    background: getComputedStyle(document.body).backgroundColor});
</script>"""


class HtmlTest(CommandTest):
    def look_at(self, name, width=1400, dark=False):
        page = (self.folder / name).read_text(encoding="utf-8")
        probed = self.write("probed.html", page.replace("</body>", PROBE + "</body>"))
        result = self.run_program(
            shutil.which("chromium") or "chromium-browser", "--headless", "--no-sandbox",
            "--disable-gpu", "--disable-background-networking", "--disable-component-update",
            f"--user-data-dir={self.folder / 'profile'}", f"--window-size={width},900",
            f"--blink-settings=preferredColorScheme={int(not dark)}", "--dump-dom", probed.as_uri())
        return json.loads(html.unescape(re.search("<title>(.*?)</title>", result.stdout, re.S)[1]))

    def test_both_texts_with_remarks_rule_and_banks(self):
        source = (TESTDATA / "sample.cl").read_text()
        source += "\n" * 40 + "// </code><script>alert(1)</script> &amp; <img src=x> "
        source += "w" * 300 + "\n"
        name = "<img src=x>'.cl"
        self.write(name, source.encode() + b"// caf\xe9\r\n")
        output = self.clopt(name, "-p", "fold,unroll,minmax,widen@smooth,pad", "--relaunch=replace",
                            "--html", "page.html", "--report", "r.json").stdout

        seen = self.look_at("page.html")
        self.assertEqual(seen["before"], source.splitlines() + ["// caf"])
        self.assertEqual(seen["after"], output.replace("\udce9", "").splitlines())
        self.assertEqual((seen["heading"], seen["active"]), (name, 0))
        self.assertEqual(len(seen["folds"]), 1)
        self.assertIn("__kernel", seen["keywords"])
        self.assertRegex(seen["rules"][0], "^smooth .*global")
        self.assertEqual(seen["captions"], ["Before: 32 lanes over 32 banks, at most 32 in one",
                                            "After: 32 lanes over 32 banks, at most 1 in one"])
        remarks = json.loads(self.read("r.json"))["remarks"]
        self.assertEqual(len(seen["remarks"]), len(remarks))
        for (line, text), remark in zip(seen["remarks"], remarks):
            self.assertEqual(line, remark["line"])
            self.assertIn(remark["message"], text)
        self.assertEqual((seen["side_by_side"], seen["overflows"], seen["background"]),
                         (True, False, "rgb(255, 255, 255)"))

        seen = self.look_at("page.html", width=500, dark=True)
        self.assertEqual((seen["side_by_side"], seen["overflows"], seen["background"]),
                         (False, False, "rgb(13, 17, 23)"))

    def test_tune_draws_its_candidates_to_scale(self):
        self.clopt("tune", ROOT / "docs/examples/brighten.json", "--device", "cpu", "--relaunch",
                   "--budget", "5", "--html", "page.html", "--report", "r.json")
        candidates = json.loads(self.read("r.json"))["candidates"]
        speedups = [candidate["speedup"] for candidate in candidates if candidate["speedup"]]
        seen = self.look_at("page.html")
        self.assertEqual(len(seen["bars"]), len(speedups))
        for bar, speedup in zip(seen["bars"], speedups):
            self.assertAlmostEqual(bar / max(seen["bars"]), speedup / max(speedups), delta=0.01)
        self.assertEqual(seen["chosen"], [c["pipeline"] for c in candidates if c["chosen"]])


if __name__ == "__main__":
    unittest.main()
