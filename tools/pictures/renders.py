"""Renders scenes and public shaders on two versions of Mesa, and keeps the frames."""

import hashlib
import json
import os
import random
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import yaml  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[2]
FRAMES = (15, 40, 65)
TUNING_SHADERS = 600
SHADER_CPU_SECONDS = 2  # a public shader that takes longer is left out
# Where each collection keeps its shaders, and its share of the sample.
COLLECTIONS = (
    ("shadertoy-api-shaders/shaders", "*.json", 0.65),
    ("glslsandbox-player/src", "**/*.frag", 0.2),
    ("ISF-Files/ISF", "*.fs", 0.1),
    ("gl-transitions/transitions", "*.glsl", 0.05),
)
DECIMAL = re.compile(r"(?<![\w.\"])\d*\.\d*[1-9]\d*(?![\w.\"])")


@dataclass(frozen=True)
class Subject:
    name: str
    path: Path
    held_out: bool = False  # with all of its pairs

    @property
    def ours(self) -> bool:
        return self.path.suffix == ".yaml"

    @property
    def seed(self) -> int:
        return int.from_bytes(hashlib.sha256(self.name.encode()).digest()[:8], "big")


def list_subjects(collections: Path, count: int) -> list[Subject]:
    """Every other scene is held out, and the shaders after TUNING_SHADERS."""
    scenes = sorted((ROOT / "scenes").rglob("[!_]*.yaml"))
    subjects = [Subject(str(path.relative_to(ROOT)), path) for path in scenes]
    subjects = [replace(it, held_out=it.seed % 2 == 1) for it in subjects]
    for folder, pattern, share in COLLECTIONS:
        found = [
            Subject(str(path.relative_to(collections)), path)
            for path in (collections / folder).glob(pattern)
        ]
        if not found:
            raise SystemExit(f"no {pattern} in {collections / folder}")
        sample = sorted(found, key=lambda it: it.seed)[: round(count * share)]
        tuning = round(TUNING_SHADERS * share)
        subjects += [replace(it, held_out=rank >= tuning) for rank, it in enumerate(sample)]
    return subjects


def scene_changes(subject: Subject) -> Iterator[tuple[str, list[str]]]:
    """Raises some parameters by a tenth, and drops the last pass."""
    scene = yaml.safe_load(subject.path.read_text())
    numbers = [
        (name, value)
        for name, value in scene.get("params", {}).items()
        if type(value) in (int, float) and value != 0
    ]
    random.Random(subject.seed).shuffle(numbers)
    for name, value in numbers[:4]:
        raised = value + max(1, value // 10) if type(value) is int else value * 1.1
        yield f"parameter-{name}", ["--set", f"{name}={raised}"]
    for before in scene.get("passes", [])[-2:-1]:
        yield "dropped", ["--pass", str(before.get("name", before.get("effect")))]


def shader_changes(subject: Subject, folder: Path) -> Iterator[tuple[str, Path]]:
    """Raises one constant by a tenth, and empties a Shadertoy's first buffer."""
    text = subject.path.read_text(errors="replace")
    edits = {}
    if constants := list(DECIMAL.finditer(text)):
        at = random.Random(subject.seed).choice(constants)
        edits["parameter"] = f"{text[:at.start()]}{float(at[0]) * 1.1:.9f}{text[at.end():]}"
    if subject.path.suffix == ".json" and '"buffer"' in text:
        export = json.loads(text)
        passes = export.get("Shader", export)["renderpass"]
        for buffer in [it for it in passes if it["type"] == "buffer"][:1]:
            buffer["code"] = "void mainImage(out vec4 c, vec2 p) { c = vec4(0); }"
            edits["dropped"] = json.dumps(export)
    for name, edited in edits.items():
        path = folder / f"{name}{subject.path.suffix}"
        path.write_text(edited)
        if subject.path.with_suffix(".vs").exists():
            shutil.copy(subject.path.with_suffix(".vs"), path.with_suffix(".vs"))
        yield name, path


@dataclass(frozen=True)
class Renderer:
    program: Path
    other_mesa: Path  # an installation prefix
    cache: Path
    build: str  # frames that another build drew are not reused

    def environment(self, other: bool) -> dict[str, str]:
        # Two versions crash each other if they share a cache.
        settings = {**os.environ, "MESA_SHADER_CACHE_DISABLE": "true"}
        if other:
            vendor = self.other_mesa / "share/glvnd/egl_vendor.d/50_mesa.json"
            settings["LD_LIBRARY_PATH"] = str(self.other_mesa / "lib")
            settings["__EGL_VENDOR_LIBRARY_FILENAMES"] = str(vendor)
        return settings

    def versions(self) -> list[str]:
        lists = (
            subprocess.check_output([self.program, "devices"], env=self.environment(other), text=True)
            for other in (False, True)
        )
        return [re.findall(r"Mesa [\d.]+", text)[0] for text in lists]

    def render(
        self,
        path: Path,
        out: Path,
        frames: Sequence[int] = FRAMES[:1],
        options: Sequence[str] = (),
        other: bool = False,
    ) -> bool:
        command: list[str | Path] = [self.program, "render", path, "-o", out, *options]
        command += ["--frames", ",".join(map(str, frames)), "--size=320x180"]
        command += ["--device=software", "--placeholders", "--jobs=1"]
        if path.suffix != ".yaml":
            command = ["prlimit", f"--cpu={SHADER_CPU_SECONDS}", "--core=0", *command]
        done = subprocess.run(command, env=self.environment(other), capture_output=True)
        if done.returncode != 0:
            shutil.rmtree(out, ignore_errors=True)
        return done.returncode == 0

    def frames_of(self, subject: Subject) -> Path:
        """Returns a folder with base/, again/, other/ and changed/NAME/, less what failed."""
        folder = self.cache / re.sub(r"[^\w.]", "-", subject.name)
        done = folder / "done"
        if done.exists() and done.read_text() == self.build:
            return folder
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        if self.render(subject.path, folder / "base", (FRAMES[0] + 1, *FRAMES)):
            self.render(subject.path, folder / "other", FRAMES, other=True)
            self.render(subject.path, folder / "again")
            if subject.ours:
                for name, options in scene_changes(subject):
                    self.render(subject.path, folder / "changed" / name, options=options)
            else:
                for name, path in shader_changes(subject, folder):
                    self.render(path, folder / "changed" / name)
        done.write_text(self.build)
        return folder
