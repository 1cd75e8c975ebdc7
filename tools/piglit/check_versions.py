"""Gives `goldframe check` each of piglit's vertex and fragment shaders that states a
version of ES, or core. Fails unless 99% of those that must not compile are refused,
and none that must compile is refused for its version. A miss is left out if piglit
skips or fails the test on the driver alone.

A shader with no main() gets one. A complaint about what the scene fails to supply,
such as a uniform's value, does not count as a refusal.
"""

from __future__ import annotations

import argparse
import os
import re
import shutil
import subprocess
import sysconfig
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

STATED = re.compile(r"^\s*#\s*version\s+(100\b|3[012]0\s+es|\d+\s+core)", re.MULTILINE)
ABOUT_THE_SCENE = re.compile(r"has no value|nothing supplies|writes n|no target|cannot")
NOT_VALID = "not valid GLSL"


@dataclass(frozen=True)
class Case:
    path: Path
    config: dict[str, str]

    @property
    def must_compile(self) -> bool:
        return self.config["expect_result"] == "pass"


def find_cases(piglit: Path) -> list[Case]:
    cases = []
    for path in sorted([*piglit.rglob("*.vert"), *piglit.rglob("*.frag")]):
        text = path.read_text(errors="replace")
        block = re.search(r"\[config\](.*?)\[end config\]", text, re.DOTALL)
        if block and STATED.search(text):
            cases.append(Case(path, dict(re.findall(r"(\w+): *(.*\S)", block[1]))))
    return cases


def write_scene(case: Case, scene: Path) -> None:
    text = case.path.read_text(errors="replace")
    shader = scene.with_suffix(case.path.suffix)
    shader.write_text(text if re.search(r"\bmain\s*\(", text) else text + "\nvoid main() {}\n")
    plain = "{ code: 'void main() { gl_FragColor = vec4(1); }' }"
    stages = (f"fragment: {shader.name}" if shader.suffix == ".frag" else
              f"vertex: {shader.name}, fragment: {plain}")
    scene.write_text(f"size: 8x8\npasses: [{{ {stages} }}]\n")


def check_all(program: Path, folder: Path) -> dict[str, list[str]]:
    """Returns the errors of each scene. They are printed before its verdict."""
    done = subprocess.run([program, "check", "."], cwd=folder, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, errors="replace", check=False)
    errors: dict[str, list[str]] = {}
    pending: list[str] = []
    for line in done.stdout.splitlines():
        if verdict := re.fullmatch(r"(?:ok|ERROR) +(\S+)", line):
            errors[Path(verdict[1]).stem], pending = pending, []
        elif error := re.match(r"(?:\S+ )?error: (.*)", line):
            pending.append(error[1])
    return errors


def driver_agrees(piglit: Path, case: Case) -> bool:
    """Piglit skips a test whose extensions the driver lacks, or has though it must not."""
    es = re.match(r"1\.00|3\.[012]0", case.config["glsl_version"])
    done = subprocess.run(
        [piglit / "bin" / ("glslparsertest_gles2" if es else "glslparsertest"), case.path, case.config["expect_result"],
         case.config["glsl_version"], *case.config.get("require_extensions", "").split()],
        env={**os.environ, "PIGLIT_PLATFORM": "surfaceless_egl", "LIBGL_ALWAYS_SOFTWARE": "1"},
        capture_output=True, text=True, errors="replace", check=False)
    return '"result": "pass"' in done.stdout


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--piglit", type=Path,
                        default=Path(f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}/piglit"))
    parser.add_argument("--program", type=Path, default=Path("build/goldframe"))
    parser.add_argument("--out", type=Path, default=Path("build/piglit-versions"))
    options = parser.parse_args()
    shutil.rmtree(options.out / "scenes", ignore_errors=True)
    (options.out / "scenes").mkdir(parents=True)
    cases = find_cases(options.piglit)
    for number, case in enumerate(cases):
        write_scene(case, options.out / f"scenes/{number}.yaml")
    errors = check_all(options.program.resolve(), options.out / "scenes")

    counts: Counter[tuple[bool, bool]] = Counter()
    for number, case in enumerate(cases):
        found = errors[str(number)]
        refused = any(error.startswith(NOT_VALID) or
                      not (case.must_compile or ABOUT_THE_SCENE.search(error)) for error in found)
        if refused == case.must_compile:
            if not driver_agrees(options.piglit, case):
                continue
            print(f"{'refused' if refused else 'taken'}: {case.path}, as {number}: {found[:1]}")
        counts[case.must_compile, refused] += 1
    invalid = counts[False, True] + counts[False, False]
    print(f"{counts[False, True]} of {invalid} that must not compile are refused")
    print(f"{counts[True, True]} of {counts[True, True] + counts[True, False]} that must compile "
          "are refused for their version")
    print(f"{len(cases) - counts.total()} more are skipped or failed by the driver alone")
    return 0 if invalid and 100 * counts[False, False] <= invalid and not counts[True, True] else 1


if __name__ == "__main__":
    raise SystemExit(main())
