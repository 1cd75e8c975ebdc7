"""Preludes that take away one known difference between two correct drivers.
Both hosts get the same prelude; if they then agree, that was the cause."""

from __future__ import annotations

TYPES = ["float", "vec2", "vec3", "vec4"]


def replace(name: str, parameters: str, body: str) -> str:
    """Puts a function for each float type T in the place of a built-in."""
    overloads = [f"T probe_{name}({parameters}) {{ {body} }}\n".replace("T", t) for t in TYPES]
    return "".join(overloads) + f"#define {name} probe_{name}\n"


# Coarse enough that the last bits of the argument seldom show in the result.
SINE = (replace("sin", "T x", "x = fract(x * 0.15915494 + 0.25); x = 1. - 4. * abs(x - 0.5);"
                "T q = x * x; return x * (1.5707910 + q * (-0.6458928 + q * (0.0794343"
                " - q * 0.0043331)));")
        + replace("cos", "T x", "return sin(x + 1.5707963);"))

PROBES = [("the precision of sin and cos", SINE)]
