"""Measures how well `drift` tells another driver's picture from a regression."""

import argparse
import hashlib
import json
import os
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from causes import find_cause
from faults import FAINT_FAULTS, FAULTS, Fault, Frame, Pair, is_blank, is_plainly_different, load
from renders import FRAMES, Renderer, Subject, list_subjects

DRIFT, REGRESSION, FAINT, DIVERGENT, REPEAT = "drift", "regression", "faint", "divergent", "repeat"
SAME_DRIVER = "drift, same driver"
CHECKERS = (SAME_DRIVER, "drift", "odiff", "pixelmatch")
GOALS = {("drift", DRIFT): 0.95, ("drift", REGRESSION): 0.99, (SAME_DRIVER, REGRESSION): 1, (SAME_DRIVER, REPEAT): 1}
SCENE_FAULTS = {"parameter": "changed parameter", "dropped": "dropped pass"}
ON_TOP_OF_DRIFT = "any pixel fault, on top of drift"


@dataclass
class Case:
    subject: str
    held_out: bool
    group: str
    kind: str
    passed: dict[str, bool] = field(default_factory=dict)  # by checker
    rule: str = ""
    least_threshold: float = 0  # from which drift passes it, if that is above 1
    cause: str = ""  # of a plain difference between drivers

    @property
    def one_driver(self) -> bool:
        return self.group not in (DRIFT, DIVERGENT) and self.kind != ON_TOP_OF_DRIFT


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
    for again in folder.glob("again/*.png"):
        yield REPEAT, "drawn twice", frame, load(again)
    if is_blank(frame):
        return  # it is no test of a fault
    yield REGRESSION, "late frame", frame, load(first.with_stem(f"{FRAMES[0] + 1:05}"))
    for changed in sorted(folder.glob("changed/*/*.png")):
        yield REGRESSION, SCENE_FAULTS[changed.parent.name.split("-")[0]], frame, load(changed)
    other = folder / "other" / first.name
    drift = load(other) - frame if other.exists() and classify(DRIFT, frame, load(other)) == DRIFT else None
    for kind, fault in FAULTS.items():
        expected, actual = seeded(fault, frame, subject, kind)
        yield REGRESSION, kind, expected, actual
        if drift is not None and expected.shape == actual.shape and classify(REGRESSION, expected, actual):
            actual[..., :3] += drift
            yield REGRESSION, ON_TOP_OF_DRIFT, expected, actual.clip(0, 255)
    for kind, fault in FAINT_FAULTS.items():
        yield FAINT, kind, *seeded(fault, frame, subject, kind)


def classify(group: str, expected: Frame, actual: Frame) -> str | None:
    """Applies the definitions in docs/comparing.md. None leaves the pair out."""
    if group == REPEAT or expected.shape != actual.shape:
        return group
    if np.abs(expected - actual).max() < (3 if group == REGRESSION else 1):
        return None
    return DIVERGENT if group == DRIFT and is_plainly_different(expected, actual) else group


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def provenance_of(frame: Path) -> bytes:
    """The chunks by which goldframe knows that two pictures come from one driver."""
    found = Image.open(frame).info
    keywords = ("goldframe-renderer", "goldframe-platform")
    return b"".join(chunk(b"tEXt", f"{keyword}\0{found[keyword]}".encode()) for keyword in keywords)


def run_checkers(cases: Sequence[Case], folder: Path, program: Path, odiff: Path) -> None:
    """`folder` has each expected picture without provenance, and in noted/ with it."""
    for checker, expected in (("drift", "expected"), ("pixelmatch", "expected"), (SAME_DRIVER, "noted")):
        metric = checker.partition(",")[0]
        command: list[str | Path] = [program, "diff", folder / expected, folder / "actual"]
        command += ["--json", "--metric", metric, "--jobs=1"]
        verdicts = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)["files"]
        for case, verdict in zip(cases, verdicts, strict=True):
            if verdict["status"] == "error":
                raise SystemExit(f"{case.subject}: a pair of the kind '{case.kind}' could not be compared")
            if checker != SAME_DRIVER or case.one_driver:
                case.passed[checker] = verdict["match"]
            if checker == "drift" and not verdict["match"]:
                case.rule = verdict["rule"]
                case.least_threshold = verdict["passing_threshold"] or float("inf")
    for index, case in enumerate(cases):
        files = (folder / side / f"{index:03}.png" for side in ("expected", "actual"))
        status = subprocess.run([odiff, *files, "--fail-on-layout"], capture_output=True).returncode
        if status not in (0, 21, 22):
            raise SystemExit(f"odiff ended with {status}")
        case.passed["odiff"] = status == 0


def encode(pixels: Frame, notes: bytes = b"") -> bytes:
    """A PNG with no filter and no compression, which is several times quicker than Pillow's."""
    height, width, channels = pixels.shape
    rows = np.zeros((height, 1 + width * channels), np.uint8)
    rows[:, 1:] = pixels.reshape(height, -1)
    header = struct.pack(">IIBBBBB", width, height, 8, 2 if channels == 3 else 6, 0, 0, 0)
    data = chunk(b"IDAT", zlib.compress(rows.tobytes(), 0))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + notes + data + chunk(b"IEND", b"")


def name_causes(cases: Sequence[Case], subject: Subject, renderer: Renderer) -> None:
    """The cause that is found in a subject's first such frame stands for its others."""
    folder = renderer.frames_of(subject)
    for other in sorted(folder.glob("other/*.png")):
        base = load(folder / "base" / other.name)
        if is_plainly_different(base, load(other)):
            cause = find_cause(renderer, subject, int(other.stem), base)
            for case in cases:
                case.cause = cause
            return


def try_subject(subject: Subject, renderer: Renderer, odiff: Path) -> list[Case]:
    cases: list[Case] = []
    frames = renderer.frames_of(subject)
    if not (frames / "base").exists():
        return cases
    notes = provenance_of(frames / f"base/{FRAMES[0]:05}.png")
    with tempfile.TemporaryDirectory() as scratch:
        for wanted, kind, expected, actual in candidates(subject, frames):
            if group := classify(wanted, expected, actual):
                files = {"expected": encode(expected), "noted": encode(expected, notes), "actual": encode(actual, notes)}
                for side, content in files.items():
                    path = Path(scratch, side, f"{len(cases):03}.png")
                    path.parent.mkdir(exist_ok=True)
                    path.write_bytes(content)
                cases.append(Case(subject.name, subject.held_out, group, kind))
        if cases:
            run_checkers(cases, Path(scratch), renderer.program, odiff)
    name_causes([case for case in cases if case.group == DIVERGENT], subject, renderer)
    return cases


def rightly(case: Case, passed: bool) -> bool:
    return passed == (case.group in (DRIFT, DIVERGENT, REPEAT))


def results_of(cases: Sequence[Case], checker: str) -> list[bool]:
    return [rightly(case, case.passed[checker]) for case in cases if checker in case.passed]


def share(results: Sequence[bool]) -> str:
    return f"{sum(results)} ({sum(results) / len(results):.1%})" if results else "-"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |")


def print_cases(title: str, cases: Sequence[Case]) -> None:
    print(f"\n### {title}: {len({case.subject for case in cases})} subjects\n")
    row("Pairs", "Count", *CHECKERS)
    row(*["---"] * (2 + len(CHECKERS)))
    for group, heading in (
        (REPEAT, "Unchanged frames passed"),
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
            cells = (share(results_of(part, checker)) for checker in CHECKERS)
            row(name, len(part), *cells)
    print_causes(cases)


def print_causes(cases: Sequence[Case]) -> None:
    print()
    row("Cause of a plain difference", "Frames", "Subjects")
    row(*["---"] * 3)
    for cause in sorted({case.cause for case in cases if case.cause}):
        names = [Path(case.subject).name for case in cases if case.cause == cause]
        row(cause, len(names), ", ".join(sorted(set(names))))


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
    for (checker, group), goal in GOALS.items():
        results = results_of([case for case in cases if case.group == group], checker)
        if not results or sum(results) < goal * len(results):
            print(f"{checker}, {group}: {share(results)} is below the goal of {goal:.0%}", file=sys.stderr)
            met = False
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("collections", "other-mesa", "program", "odiff", "out"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    parser.add_argument("--shaders", type=int, default=1000, help="how many public shaders")
    parser.add_argument("--only", choices=("tuning", "held-out"), help="leave the rest unseen")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)), help="subjects at a time")
    parser.add_argument("--build", help="a name to keep frames under, while only the metrics change")
    given = parser.parse_args()
    build = given.build or hashlib.sha256(given.program.read_bytes()).hexdigest()
    renderer = Renderer(given.program, given.other_mesa, given.out / "frames", build)
    versions = renderer.versions()
    if versions[0] == versions[1]:
        raise SystemExit(f"both drivers are {versions[0]}")
    print("Drivers:", " and ".join(versions))

    subjects = list_subjects(given.collections, given.shaders)
    subjects = [it for it in subjects if given.only != ("tuning" if it.held_out else "held-out")]
    with ProcessPoolExecutor(given.jobs) as pool:
        found = pool.map(partial(try_subject, renderer=renderer, odiff=given.odiff), subjects)
        cases = [case for some in found for case in some]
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
