"""Runs piglit's GLSL tests through goldframe, and fails if one fails that passes
on the driver alone and is not in exemptions.txt.

OUT/scenes/NAME.yaml is each test as a scene, which `goldframe test` takes, and
OUT/failures.txt has the messages of those that failed. The environment reaches
both goldframe and piglit's shader_runner.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import shutil
import subprocess
import sys
import sysconfig
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Sequence

from scene_writer import scene_files
from shader_test import Inexpressible, parse

HERE = Path(__file__).resolve().parent
MANUAL = HERE.parents[1] / "docs/shaders.md"
BATCH = 500  # scenes in one run of goldframe, which is also the step of progress


def find_tests(piglit: Path, extensions: bool) -> dict[str, Path]:
    """Names them by their path below spec/, such as glsl-1.10/execution/fs-loop."""
    tests = {}
    for root in (piglit / "tests/spec", piglit / "generated_tests/spec"):
        for path in root.glob(f"{'*' if extensions else 'glsl-[1-4].*'}/**/*.shader_test"):
            tests[str(path.relative_to(root).with_suffix(""))] = path
    for path in (piglit / "tests/shaders").rglob("*.shader_test"):
        tests[str(path.relative_to(piglit / "tests").with_suffix(""))] = path
    return tests


@dataclass(frozen=True)
class Exemption:
    pattern: str
    message: str  # a part of the failure's message, so that another failure is not hidden
    rule: str


def read_exemptions() -> list[Exemption]:
    """Each rule must stand in the manual."""
    manual = " ".join(MANUAL.read_text().split())
    exemptions, rule = [], ""
    for line in (HERE / "exemptions.txt").read_text().splitlines():
        if line.startswith(">"):
            rule = " ".join(line[1:].split())
        elif line and not line.startswith("#"):
            if not rule or rule not in manual:
                sys.exit(f"exemptions.txt: the rule for {line} is not in {MANUAL.name}: '{rule}'")
            pattern, _, message = line.partition(" ")
            exemptions.append(Exemption(pattern, message.strip(), rule))
    return exemptions


def write_scenes(tests: dict[str, Path], folder: Path, most: int | None) -> list[str]:
    """Returns the names of those written. A sample is the first by a hash of the name."""
    names: list[str] = []
    left_out: Counter[str] = Counter()
    for name in sorted(tests, key=lambda name: hashlib.sha256(name.encode()).digest()):
        if len(names) == most:
            break
        try:
            files = scene_files(parse(tests[name].read_text(errors="replace")), name)
        except Inexpressible as reason:
            left_out[str(reason)] += 1
            continue
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        for file, text in files.items():
            (folder / file).write_text(text)
        names.append(name)
    print(f"{len(names)} tests as scenes, and {left_out.total()} that a scene cannot express:")
    for need, count in left_out.most_common():
        print(f"  {count:5} {need}")
    return sorted(names)


def describe(scene: Any) -> str:
    errors = [f"{Path(d.get('path', '')).suffix}:{d.get('line', '')}: {d['message']}"
              + (f"\n  | {d['excerpt']}" if "excerpt" in d else "")
              for d in scene["diagnostics"] if d["severity"] == "error"]
    checks = [f"{check.get('pass', '')}: {check['message']}"
              for check in scene["checks"] if check["outcome"] != "passed"]
    return "\n".join((errors + checks)[:3]) or "no probe was checked"


def run_batch(program: Path, out: Path, names: Sequence[str], options: Sequence[str]) -> dict[str, str]:
    """Returns the message of each test that failed."""
    done = subprocess.run(
        [program, "test", "--json", *options, *(f"scenes/{name}.yaml" for name in names)],
        cwd=out, capture_output=True, text=True, errors="replace", check=False)
    scenes = {scene["name"]: scene for scene in json.loads(done.stdout or "{}").get("scenes", [])}
    if scenes.keys() != set(names):
        sys.exit(f"goldframe did not test every scene:\n{done.stderr or done.stdout[:2000]}")
    return {name: describe(scene) for name, scene in scenes.items()
            if scene["outcome"] != "passed" or not scene["checks"]}


def driver_result(piglit: Path, test: Path) -> str:
    """Returns pass, fail, skip, crash or timeout, from the driver that goldframe tests on."""
    try:
        done = subprocess.run(
            [piglit / "bin/shader_runner", test, "-auto", "-fbo"],
            env={**os.environ, "PIGLIT_PLATFORM": "surfaceless_egl", "LIBGL_ALWAYS_SOFTWARE": "1"},
            capture_output=True, text=True, errors="replace", timeout=120, check=False)
    except subprocess.TimeoutExpired:
        return "timeout"
    _, found, verdict = done.stdout.rpartition("PIGLIT: ")
    return str(json.loads(verdict.splitlines()[0]).get("result", "crash")) if found else "crash"


def check_shader_runner(piglit: Path, out: Path) -> None:
    """A shader_runner that cannot draw would excuse every failure."""
    test = out / "green.shader_test"
    test.write_text("[require]\nGLSL >= 1.10\n[fragment shader]\n"
                    "void main() { gl_FragColor = vec4(0, 1, 0, 1); }\n"
                    "[test]\ndraw rect -1 -1 2 2\nprobe all rgb 0 1 0\n")
    if driver_result(piglit, test) != "pass":
        sys.exit(f"piglit's shader_runner does not pass {test}")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--piglit", type=Path,
                        default=Path(f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}/piglit"))
    parser.add_argument("--program", type=Path, default=Path("build/goldframe"))
    parser.add_argument("--out", type=Path, default=Path("build/piglit"))
    parser.add_argument("--only", nargs="+", default=["*"], metavar="PATTERN",
                        help="names such as 'glsl-1.30/*'")
    parser.add_argument("--sample", type=int, metavar="N", help="only a fixed sample of N tests")
    parser.add_argument("--failed", action="store_true",
                        help="only the unexplained failures of the last run")
    parser.add_argument("--extensions", action="store_true", help="also the tests of extensions")
    parser.add_argument("--count", action="store_true", help="write the scenes, and run nothing")
    parser.add_argument("--define", action="append", default=[],
                        help="a macro for every shader, such as GF_OPTIMISE=1")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    return parser.parse_args()


def report(failures: dict[str, str], on_driver: dict[str, str], exemptions: list[Exemption],
           out: Path) -> bool:
    """Tells whether every failure is explained."""
    causes = {name: f"{on_driver[name]} on the driver alone" if on_driver[name] != "pass" else
              next((f"rule: {each.rule}" for each in exemptions
                    if fnmatchcase(name, each.pattern) and each.message in failures[name]), "")
              for name in sorted(failures)}
    unexplained = [name for name, cause in causes.items() if not cause]
    (out / "unexplained.txt").write_text("".join(f"{name}\n" for name in unexplained))
    (out / "failures.txt").write_text("".join(
        f"{out}/scenes/{name}.yaml ({causes[name] or 'unexplained'})\n{failures[name]}\n\n"
        for name in sorted(causes, key=causes.__getitem__)))
    for cause, count in Counter(filter(None, causes.values())).most_common():
        print(f"  {count:5} {cause}")
    print(f"  {len(unexplained):5} unexplained; {out}/failures.txt has the messages")
    for name in unexplained[:40]:
        print(f"{name}: {failures[name].splitlines()[0]}")
    return not unexplained


def main() -> int:
    options = parse_options()
    out, exemptions = options.out, read_exemptions()
    tests = {name: path for name, path in
             find_tests(options.piglit, options.extensions or options.failed).items()
             if any(fnmatchcase(name, pattern) for pattern in options.only)}
    if options.failed:
        tests = {name: tests[name] for name in (out / "unexplained.txt").read_text().splitlines()
                 if name in tests}
    shutil.rmtree(out / "scenes", ignore_errors=True)
    # This folder makes OUT the project's root, so that scenes have the tests' names.
    (out / "reference_images").mkdir(parents=True, exist_ok=True)
    names = write_scenes(tests, out / "scenes", options.sample)
    if not names or options.count:
        return 0 if names else 2

    check_shader_runner(options.piglit, out)
    failures: dict[str, str] = {}
    for start in range(0, len(names), BATCH):
        batch = names[start:start + BATCH]
        failures |= run_batch(options.program.resolve(), out, batch,
                              [f"--jobs={options.jobs}", *(f"--define={it}" for it in options.define)])
        print(f"{start + len(batch)} run, {len(failures)} failed", file=sys.stderr, flush=True)
    with ThreadPoolExecutor(options.jobs) as pool:
        results = pool.map(lambda name: driver_result(options.piglit, tests[name]), failures)
        on_driver = dict(zip(failures, results))
    print(f"{len(names) - len(failures)} of {len(names)} pass through goldframe. Of the rest:")
    return 0 if report(failures, on_driver, exemptions, out) else 1


if __name__ == "__main__":
    raise SystemExit(main())
