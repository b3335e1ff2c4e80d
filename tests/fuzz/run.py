#!/usr/bin/env python3
"""Builds the libFuzzer targets under ASan and UBSan, and runs them one after another.

It needs clang and its runtime (Debian's libclang-rt-dev). Seeds come from testdata/. What the
fuzzer learns, and any input that makes a finding, stays in the build folder.
"""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SEEDS = {"source": "*.cl", "pipeline": "*.clopt", "launch": "*.json"}
LONGEST_INPUT = 2048
SCRIPT = """# seed
--relaunch --target cpu
-DN=4 -I 'a b'
O1,unroll:factor=4@k@7
specialize:n=-1.5,widen:width=4
"""
STRINGS = """// A host.
const char *a = R"cl(kernel void a(global int *v) {
    for (int i = 0; i < 2; i++) v[i] = i;
)cl" /* seam */ R"cl(}
)cl", *b = u8R"(__kernel void b(__global int *v) { if (*v > N) *v = N; })", c = '"';
"""
KERNEL = {"name": "k", "options": "-DN=4", "device": "a device", "seconds": 0.5}
CAPTURE = {"format": 1, "wall_seconds": 2, "clopt_seconds": 0.1, "kernel_seconds": 1,
           "transfer_seconds": 0.2,
           "kernels": [{**KERNEL, "source": "k.cl", "saved": [{"file": "k.json", "seconds": 0.5}]},
                       {**KERNEL, "saved": [], "reason": "none"}]}
RULE = {"kernel": "k", "variant": "k_opt", "global_divisor": [4, 1, 1], "source": [1, 0, 2],
        "required_local": [8, 8, 1], "any_local_size": True, "group_limit": 256, "batched": ["n"],
        "local_growth": [{"name": "tile", "index": 1, "period": 128, "padding": 4}]}
# The plan's sources are a file that is always there.
PLAN = {"format": 1, "sources": [{**KERNEL, "original": "words", "rewritten": "words",
                                  "kernels": [{"name": "k", "passes": "widen", "rule": RULE}]}]}
OWN_SEEDS = {"strings": STRINGS, "pipeline": SCRIPT, "capture": json.dumps(CAPTURE),
             "plan": json.dumps(PLAN)}
WORDS = {
    "strings": ["R", "u8R", ")cl", "cl(", "/*", "*/", "//", "kernel ", "#if ", "#endif"],
    "capture": ["null", "true", "1e308", "[]", "{}"],
    "plan": ["null", "local_divisor", "global_remainder", "global_multiplier", "2147483648"],
    "source": [
        "#define ", "#undef ", "#if ", "#ifdef ", "#ifndef ", "#elif ", "#else", "#endif", "#line ",
        "#include ", "#pragma ", "_Pragma(", "unroll", "once", "push_macro(", "pop_macro(",
        "defined", "__has_include(", "__VA_ARGS__", "##", "...", "__LINE__", "__COUNTER__",
        "// clopt off", "SCALE", "WIDE", "typedef ", "struct ", "union ", "enum ", "typeof(",
        "sizeof", "({", "})", "__attribute__((", "asm(", "switch", "case ", "goto ", "float4",
        "half", "pipe ", "_Static_assert(", "#include_next ", "#import ", "<stdint.h>",
        "__label__ ", "__real__ ", "_BitInt(", "cleanup(", "ext_vector_type(", "f(a) int a; {"
    ],
    "pipeline":
    ["--assume ", "--keep ", "--target ", "--relaunch=replace", "-cl-std=", "-include "],
    "launch":
    ["values", "alias", "offset", "tolerance", "local_bytes", "edge", "index", "nan", "image2d_t"],
}


def build(folder: Path, targets: list[str], jobs: int) -> None:
    subprocess.run([
        "cmake", "-S", ROOT, "-B", folder, "-DCMAKE_C_COMPILER=clang", "-DCMAKE_BUILD_TYPE=Debug",
        "-DCLOPT_SANITIZE=ON", "-DCLOPT_FUZZ=ON", "-DCMAKE_C_FLAGS=-O1 -fsanitize=fuzzer-no-link"
    ], check=True, stdout=subprocess.DEVNULL)
    subprocess.run(
        ["cmake", "--build", folder, "-j",
         str(jobs), "--target", *(f"fuzz_{t}" for t in targets)], check=True,
        stdout=subprocess.DEVNULL)


def prepare(folder: Path, target: str) -> None:
    inputs = folder / "inputs"
    inputs.mkdir(parents=True, exist_ok=True)
    for seed in (ROOT / "testdata").rglob(SEEDS[target]) if target in SEEDS else []:
        shutil.copy(seed, inputs / "-".join(seed.parts[-2:]))
    if target in OWN_SEEDS:
        (inputs / "seed").write_text(OWN_SEEDS[target])
    (folder / "words").write_text("".join(f'"{word}"\n' for word in WORDS[target]))


def fuzz(build_folder: Path, target: str, seconds: int) -> bool:
    folder = build_folder / "runs" / target
    prepare(folder, target)
    command = [
        build_folder / "tests" / "fuzz" / f"fuzz_{target}", "inputs", "-dict=words",
        f"-max_total_time={seconds}", f"-max_len={LONGEST_INPUT}", "-timeout=60",
        "-rss_limit_mb=3072"
    ]
    log = folder / "log"
    with log.open("w") as output:
        status = subprocess.run(command, cwd=folder, stderr=output, check=False).returncode
    verdict = f"a finding; see {log}" if status else log.read_text(
        errors="replace").splitlines()[-1]
    print(f"{target}: {verdict}", flush=True)
    return status == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", action="append", choices=list(WORDS), help="default: all")
    parser.add_argument("--seconds", type=int, default=600, help="for each target")
    parser.add_argument("--build", type=Path, default=ROOT / "build" / "fuzz")
    parser.add_argument("--jobs", type=int, default=1, help="for building")
    arguments = parser.parse_args()
    targets, folder = arguments.target or list(WORDS), arguments.build.resolve()
    build(folder, targets, arguments.jobs)
    results = [fuzz(folder, target, arguments.seconds) for target in targets]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
