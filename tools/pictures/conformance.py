"""Checks decoding and the metrics against public images with known values."""

import argparse
import csv
import hashlib
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image
from skimage.metrics import structural_similarity

# What was checked, and whether it was right.
Checks = Iterator[tuple[str, bool]]

FEWEST_DECODE_PATHS = 5
FLIP_COLUMNS = ("weighted_median", "weighted_q1", "weighted_q3", "min", "max")


def expectations(folder: Path) -> list[dict[str, str]]:
    with (folder / "expected.tsv").open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


def diff(program: Path, *arguments: str | Path) -> dict[str, float]:
    done = subprocess.run([program, "diff", "--json", *arguments], stdout=subprocess.PIPE)
    verdict: dict[str, float] = json.loads(done.stdout)
    return verdict


def check_decoding(decoder: Path, folder: Path) -> Checks:
    for case in expectations(folder):
        output = subprocess.check_output([decoder, folder / case["file"]])
        size = 8 * int(case["width"]) * int(case["height"])
        hashes = [
            hashlib.sha256(output[start : start + size]).hexdigest()
            for start in range(0, len(output), size)
        ]
        right = set(hashes) == {case["sha256_rgba16be"]}
        yield case["file"], right and len(hashes) >= FEWEST_DECODE_PATHS


def check_pixelmatch(program: Path, folder: Path) -> Checks:
    for case in expectations(folder):
        files = folder / case["a"], folder / case["b"]
        ours = diff(program, *files, "--metric=pixelmatch", "--threshold", case["threshold"])
        counts = ours["score"], diff(program, *files, "--metric=exact")["score"]
        wanted = int(case["pixelmatch_7.2.0"]), int(case["differing_pixels"])
        yield f"{case['a']}, {case['b']}: {counts}, not {wanted}", counts == wanted


def check_flip(program: Path, folder: Path) -> Checks:
    for case in expectations(folder):
        ours = diff(program, folder / case["reference"], folder / case["test"], "--metric=flip")
        ours["mean"] = ours["score"]
        for name in ("mean", *FLIP_COLUMNS):
            close = abs(ours[name] - float(case[name])) <= 1e-4
            yield f"{name}: {ours[name]}, not {case[name]}", close


def check_ssim(program: Path, data: Path) -> Checks:
    pairs = {(data / "flip/tree-ref.png", data / "flip/tree-test.png")} | {
        (data / "pixelmatch" / case["a"], data / "pixelmatch" / case["b"])
        for case in expectations(data / "pixelmatch")
    }
    for files in sorted(pairs):
        a, b = (np.asarray(Image.open(file).convert("RGBA")) for file in files)
        if min(a[..., 3].min(), b[..., 3].min()) < 255:
            continue  # scikit-image knows no alpha
        wanted = structural_similarity(
            a[..., :3],
            b[..., :3],
            channel_axis=2,
            data_range=255,
            gaussian_weights=True,
            use_sample_covariance=False,
        )
        ours = diff(program, *files, "--metric=ssim")["score"]
        yield f"{files[1].name}: {ours}, not {wanted}", abs(ours - wanted) <= 1e-5


def report(title: str, checks: Checks) -> bool:
    results = list(checks)
    wrong = [name for name, right in results if not right]
    print(f"{title}: {len(results) - len(wrong)} of {len(results)} right")
    for name in wrong:
        print(f"  wrong: {name}")
    return bool(results) and not wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "program", "decoder"):
        parser.add_argument(name, type=Path)
    given = parser.parse_args()
    results = [
        report("PngSuite, by every path", check_decoding(given.decoder, given.data / "pngsuite")),
        report("pixelmatch", check_pixelmatch(given.program, given.data / "pixelmatch")),
        report("FLIP", check_flip(given.program, given.data / "flip")),
        report("SSIM, against scikit-image", check_ssim(given.program, given.data)),
    ]
    raise SystemExit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
