"""Measures how well `drift` tells another driver's picture from a regression."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
from PIL import Image

from faults import FAINT_FAULTS, FAULTS, Fault, Frame, Pair
from renders import FRAMES, Renderer, Subject, list_subjects

DRIFT, REGRESSION, FAINT, DIVERGENT = "drift", "regression", "faint", "divergent"
GOALS = {DRIFT: 0.95, REGRESSION: 0.99}
CHECKERS = ("drift", "odiff", "pixelmatch")
SCENE_FAULTS = {"parameter": "changed parameter", "dropped": "dropped pass"}


@dataclass
class Case:
    subject: str
    held_out: bool
    group: str
    kind: str
    passed: dict[str, bool] = field(default_factory=dict)  # by checker
    rule: str = ""
    least_threshold: float = 0  # from which drift passes it, if that is above 1


def load(path: Path) -> Frame:
    return np.asarray(Image.open(path).convert("RGB"), dtype=np.float64)


def seeded(fault: Fault, frame: Frame, subject: Subject, kind: str) -> Pair:
    expected, actual = fault(frame, np.random.default_rng([subject.seed, *kind.encode()]))
    return expected.round().clip(0, 255), actual.round().clip(0, 255)


def candidates(subject: Subject, folder: Path) -> Iterator[tuple[str, str, Frame, Frame]]:
    """Yields the group, the kind and the two pictures of each pair."""
    first = folder / f"base/{FRAMES[0]:05}.png"
    if not first.exists():
        return
    for other in sorted(folder.glob("other/*.png")):
        kind = "our scenes" if subject.ours else "public shaders"
        yield DRIFT, kind, load(folder / "base" / other.name), load(other)
    frame = load(first)
    if np.ptp(frame, axis=(0, 1)).max() == 0:
        return  # a blank frame is no test of a fault
    yield REGRESSION, "late frame", frame, load(first.with_stem(f"{FRAMES[0] + 1:05}"))
    for changed in sorted(folder.glob("changed/*/*.png")):
        yield REGRESSION, SCENE_FAULTS[changed.parent.name.split("-")[0]], frame, load(changed)
    for group, faults in ((REGRESSION, FAULTS), (FAINT, FAINT_FAULTS)):
        for kind, fault in faults.items():
            yield group, kind, *seeded(fault, frame, subject, kind)
    other = folder / "other" / first.name
    if other.exists() and classify(DRIFT, frame, drifted := load(other)) == DRIFT:
        for kind, fault in FAULTS.items():
            expected, actual = seeded(fault, frame, subject, kind)
            if expected.shape == actual.shape and classify(REGRESSION, expected, actual):
                actual[..., :3] += drifted - frame
                yield REGRESSION, "any pixel fault, on top of drift", expected, actual.clip(0, 255)


def classify(group: str, expected: Frame, actual: Frame) -> str | None:
    """Applies the definitions in docs/comparing.md. None leaves the pair out."""
    if expected.shape != actual.shape:
        return group
    errors = np.abs(expected - actual).max(axis=2)
    if errors.max() < (3 if group == REGRESSION else 1):
        return None
    return DIVERGENT if group == DRIFT and (errors > 2).mean() >= 0.001 else group


def judge(cases: Sequence[Case], folder: Path, program: Path, odiff: Path) -> None:
    sides = folder / "expected", folder / "actual"
    for metric in ("drift", "pixelmatch"):
        done = subprocess.run([program, "diff", *sides, "--json", "--metric", metric], stdout=subprocess.PIPE)
        for case, verdict in zip(cases, json.loads(done.stdout)["files"], strict=True):
            case.passed[metric] = verdict["match"]
            if metric == "drift" and not verdict["match"]:
                case.rule = verdict["rule"]
                case.least_threshold = verdict["passing_threshold"] or float("inf")
    for index, case in enumerate(cases):
        files = (side / f"{index:03}.png" for side in sides)
        status = subprocess.run([odiff, *files, "--fail-on-layout"], capture_output=True).returncode
        if status not in (0, 21, 22):
            raise SystemExit(f"odiff ended with {status}")
        case.passed["odiff"] = status == 0


def try_subject(subject: Subject, renderer: Renderer, odiff: Path) -> list[Case]:
    cases: list[Case] = []
    with tempfile.TemporaryDirectory() as scratch:
        for wanted, kind, *pictures in candidates(subject, renderer.frames_of(subject)):
            if group := classify(wanted, *pictures):
                for side, pixels in zip(("expected", "actual"), pictures):
                    path = Path(scratch, side, f"{len(cases):03}.png")
                    path.parent.mkdir(exist_ok=True)
                    Image.fromarray(pixels.astype(np.uint8)).save(path, compress_level=0)
                cases.append(Case(subject.name, subject.held_out, group, kind))
        if cases:
            judge(cases, Path(scratch), renderer.program, odiff)
    return cases


def rightly(case: Case, passed: bool) -> bool:
    return passed == (case.group in (DRIFT, DIVERGENT))


def share(results: Sequence[bool]) -> str:
    return f"{sum(results)} ({sum(results) / max(len(results), 1):.1%})"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |")


def print_cases(title: str, cases: Sequence[Case]) -> None:
    print(f"\n### {title}: {len({case.subject for case in cases})} subjects\n")
    row("Pairs", "Count", *CHECKERS)
    row(*["---"] * (2 + len(CHECKERS)))
    for group, heading in (
        (DRIFT, "Drift passed"),
        (REGRESSION, "Regressions caught"),
        (FAINT, "Faint faults caught"),
        (DIVERGENT, "Plainly different between drivers, passed"),
    ):
        members = [case for case in cases if case.group == group]
        parts = {f"**{heading}**": members}
        for kind in sorted({case.kind for case in members}):
            parts[kind] = [case for case in members if case.kind == kind]
        for name, part in parts.items():
            cells = (share([rightly(case, case.passed[checker]) for case in part]) for checker in CHECKERS)
            row(name, len(part), *cells)


def print_thresholds(cases: Sequence[Case]) -> None:
    print("\n### Held out, by threshold\n")
    row("Threshold", "Drift passed", "Plainly different, passed", "Regressions caught", "Faint faults caught")
    row(*["---"] * 5)
    for threshold in (1, 2, 4, 8, 16):
        cells = (
            share([rightly(it, it.least_threshold <= threshold) for it in cases if it.group == group])
            for group in (DRIFT, DIVERGENT, REGRESSION, FAINT)
        )
        row(threshold, *cells)


def meets_goals(cases: Sequence[Case]) -> bool:
    met = True
    for group, goal in GOALS.items():
        results = [rightly(it, it.passed["drift"]) for it in cases if it.group == group]
        if not results or sum(results) < goal * len(results):
            print(f"{group}: {share(results)} is below the goal of {goal:.0%}", file=sys.stderr)
            met = False
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("collections", "other-mesa", "program", "odiff", "out"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    parser.add_argument("--shaders", type=int, default=1000, help="how many public shaders")
    parser.add_argument("--only", choices=("tuning", "held-out"), help="leave the rest unseen")
    given = parser.parse_args()
    renderer = Renderer(given.program, given.other_mesa, given.out / "frames")
    versions = renderer.versions()
    if versions[0] == versions[1]:
        raise SystemExit(f"both drivers are {versions[0]}")
    print("Drivers:", " and ".join(versions))

    cases: list[Case] = []
    for subject in list_subjects(given.collections, given.shaders):
        if given.only != ("tuning" if subject.held_out else "held-out"):
            cases += try_subject(subject, renderer, given.odiff)
    (given.out / "cases.json").write_text(json.dumps([asdict(it) for it in cases], indent=1))
    if given.only != "held-out":
        print_cases("Tuning", [case for case in cases if not case.held_out])
    if given.only != "tuning":
        held_out = [case for case in cases if case.held_out]
        print_cases("Held out", held_out)
        print_thresholds(held_out)
        raise SystemExit(0 if meets_goals(held_out) else 1)


if __name__ == "__main__":
    main()
