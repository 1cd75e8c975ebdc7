"""Preludes that take away one known difference between two correct drivers.
Both hosts get the same prelude; if they then agree, that was the cause."""

from __future__ import annotations

from dataclasses import replace as changed
from pathlib import Path

import numpy as np
from PIL import Image

from cases import Case, pictures_match

TYPES = ["float", "vec2", "vec3", "vec4"]


def replace(name: str, parameters: str, body: str) -> str:
    """Puts a function for each float type T in the place of a built-in."""
    overloads = [f"T experiment_{name}({parameters}) {{ {body} }}\n".replace("T", t) for t in TYPES]
    return "".join(overloads) + f"#define {name} experiment_{name}\n"


# Coarse enough that the last bits of the argument seldom show in the result.
SINE = (replace("sin", "T x", "x = fract(x * 0.15915494 + 0.25); x = 1. - 4. * abs(x - 0.5);"
                "T q = x * x; return x * (1.5707910 + q * (-0.6458928 + q * (0.0794343"
                " - q * 0.0043331)));")
        + replace("cos", "T x", "return sin(x + 1.5707963);"))

HASH = replace("fract", "T x", "return mix(fract(x), T(0.37), step(50., abs(x)));")
# These are macros, so that they also work in a constant's initialiser.
POWER = "#define pow(x, y) pow(max(abs(x), 1e-20), y)\n"

# Outside these domains GLSL leaves the result undefined.
DOMAINS = """
#define sqrt(x) sqrt(abs(x))
#define log(x) log(max(abs(x), 1e-20))
#define exp(x) exp(clamp(x, -80., 80.))
#define acos(x) acos(clamp(x, -1., 1.))
#define asin(x) asin(clamp(x, -1., 1.))
#define tanh(x) tanh(clamp(x, -9., 9.))
#define atanh(x) atanh(clamp(x, -.999, .999))
#define normalize(x) normalize((x) + 1e-15)
"""

EXPERIMENTS = [
    ("pow of a negative number", POWER),
    ("another function outside its domain", POWER + DOMAINS),
    ("the last bits of a sine", SINE),
    ("noise from the last bits of a large number", HASH + POWER + DOMAINS),
]

# Makes the results of functions whose last bits GLSL leaves to the driver one
# part in a million larger.
NUDGED_FUNCTIONS = "".join(
    f"#define {call} ({call} * 1.000001)\n"
    for call in ["exp(x)", "log(x)", "pow(x, y)", "acos(x)", "asin(x)", "sqrt(x)", "sin(x)",
                 "normalize(x)", "distance(x, y)", "dot(x, y)", "mix(x, y, a)"])


def nudge(*names: str) -> str:
    """A prelude that does the same to these inputs."""
    return "".join(f"#define {name} ({name} * 1.000001)\n" for name in names)


def rounding_experiment(nudged: Case, first_run: Path) -> tuple[str, Case]:
    """Blames rounding if goldframe's picture of the nudged shader fails to match
    its own first one: no two drivers can then be expected to agree."""
    first = [np.asarray(Image.open(first_run / f"{frame:05}.png").convert("RGB"))
             for frame in nudged.frames]
    return "the picture depends on rounding", changed(
        nudged, request=None, criterion=lambda ours, _: not pictures_match(ours, first))
