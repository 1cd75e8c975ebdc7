"""Prints, for each dialect, how many files of a public collection render, and
how many match an independent host.

OUT/DIALECT/results.json has the verdict on each file, and OUT/DIALECT/NAME/ its
frames, with the reference renderer's beside them where they differ.
"""

from __future__ import annotations

import argparse
import importlib
import json
import shutil
import subprocess
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Sequence

import numpy as np
from PIL import Image

from cases import FPS, HEIGHT, WIDTH, Case, Settings, pictures_match
from reference import HERE, Response, Picture, ReferenceRenderer


@dataclass
class Result:
    group: str
    refusal: str | None = None  # the host's
    no_response: str | None = None  # why the reference renderer gave no answer
    error: str | None = None  # goldframe's
    match: bool | None = None
    cause: str | None = None
    own_sine: bool = False

    def is_fine(self) -> bool:
        return bool(self.refusal) or not (self.no_response or self.error or self.match is False)


@dataclass
class Runner:
    program: Path
    timeout_seconds: int
    reference: ReferenceRenderer

    def render(self, case: Case, folder: Path) -> list[Picture] | str:
        """Returns the frames, or the error."""
        shutil.rmtree(folder, ignore_errors=True)
        done = subprocess.run(
            [self.program, "render", case.path, "-o", f"{folder}/", "--device", "software",
             "--size", f"{WIDTH}x{HEIGHT}", "--fps", str(FPS), "--placeholders", "--jobs", "1",
             "--frames", ",".join(map(str, case.frames)),
             "--timeout", str(self.timeout_seconds), *case.arguments],
            capture_output=True, text=True, errors="replace", check=False)
        if done.returncode != 0:
            return done.stderr.strip() or f"status {done.returncode}"
        return [np.asarray(Image.open(folder / f"{frame:05}.png").convert("RGB"))
                for frame in case.frames]

    def run(self, case: Case, folder: Path) -> Result:
        result, response = Result(case.group), Response(None, [])
        try:
            response = self.reference.render(case.request) if case.request else response
        except OSError as error:
            result.no_response = str(error)
        result.refusal, result.own_sine = response.refusal, response.own_sine
        if result.refusal:
            return result
        ours = self.render(case, folder)
        if isinstance(ours, str):
            result.error = ours
        elif not result.no_response and (case.criterion or response.pictures):
            result.match = (case.criterion or pictures_match)(ours, response.pictures)
        if result.match is False:
            for frame, picture in zip(case.frames, response.pictures):
                Image.fromarray(picture).save(folder / f"{frame:05}.reference.png")
            result.cause = self.find_cause(case, folder)
        return result

    def find_cause(self, case: Case, folder: Path) -> str | None:
        for index, (cause, experiment) in enumerate(case.experiments() if case.experiments else []):
            if self.run(experiment, folder / f"experiment{index}").match:
                return cause
        return None


def ratio(part: int, whole: int) -> str:
    return f"{part} of {whole} ({100 * part / max(whole, 1):.1f}%)"


def summarise(dialect: str, results: dict[str, Result]) -> None:
    taken = {name: result for name, result in results.items() if not result.refusal}
    failed = {name: result.error for name, result in taken.items() if result.error}
    unanswered = sum(bool(result.no_response) for result in taken.values())
    print(f"{dialect}: {len(results)} files, {len(results) - len(taken)} refused by their host"
          + (f", {unanswered} counted as accepted with no answer from it" if unanswered else ""))
    print(f"  render: {ratio(len(taken) - len(failed), len(taken))}")
    for name, error in failed.items():
        print(f"    {name}: {error.split('error: ', 1)[-1].splitlines()[0][:110]}")
    for group in sorted({r.group for r in taken.values() if r.match is not None}):
        compared = [r for r in taken.values() if r.group == group and r.match is not None]
        print(f"  match, {group}: {ratio(sum(bool(r.match) for r in compared), len(compared))}")
        if own := sum(r.own_sine for r in compared):
            print(f"    {own:4} were drawn by Chromium with its own sine")
        causes = Counter(r.cause or "no cause found" for r in compared if not r.match)
        for cause, count in causes.most_common():
            print(f"    {count:4} {cause}")


def run_dialect(runner: Runner, cases: Sequence[Case], out: Path,
                keep: str) -> dict[str, Result]:
    record = out / "results.json"
    earlier = json.loads(record.read_text()) if record.exists() else {}
    results: dict[str, Result] = {}
    for case in cases:
        old = Result(**earlier[case.name]) if case.name in earlier else None
        if old and (keep == "all" or (keep == "fine" and old.is_fine())):
            results[case.name] = old
            continue
        results[case.name] = runner.run(case, out / case.name)
        earlier[case.name] = asdict(results[case.name])
        record.with_suffix(".new").write_text(json.dumps(earlier))
        record.with_suffix(".new").replace(record)
    return results


def parse_options() -> argparse.Namespace:
    dialects = sorted(path.stem.removeprefix("dialect_") for path in HERE.glob("dialect_*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collections", type=Path, help="the folder of the checkouts")
    parser.add_argument("--program", type=Path, default=Path("build/goldframe"))
    parser.add_argument("--out", type=Path, default=Path("build/dialects"))
    parser.add_argument("--dialects", nargs="+", choices=dialects, default=dialects)
    parser.add_argument("--names", nargs="+", help="only these files")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--sample", type=int, default=1000, help="Shadertoy files to render")
    parser.add_argument("--compare", type=int, default=10000, help="at most, in each group")
    parser.add_argument("--timeout", type=int, default=120, help="seconds for one step")
    parser.add_argument("--keep", choices=["none", "fine", "all"], default="none",
                        help="which verdicts of an earlier run to take over")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    reference = ReferenceRenderer(options.out / "reference", options.timeout)
    runner = Runner(options.program.resolve(), options.timeout, reference)
    found = False
    try:
        for dialect in options.dialects:
            out = options.out / dialect
            out.mkdir(parents=True, exist_ok=True)
            settings = Settings(options.collections, out, options.seed, options.sample,
                                options.compare)
            cases = [case for case in importlib.import_module(f"dialect_{dialect}").cases(settings)
                     if not options.names or case.name in options.names]
            if cases:
                found = True
                summarise(dialect, run_dialect(runner, cases, out, options.keep))
            else:
                print(f"{dialect}: no collection in {options.collections}")
    finally:
        reference.close()
    return 0 if found else 2


if __name__ == "__main__":
    raise SystemExit(main())
