"""Finds by experiment why a frame is plainly different on another driver."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from faults import Frame, is_blank, is_plainly_different, load
from renders import Renderer, Subject

# Each set of macros takes one suspect out of a shader.
SUSPECTS = {
    "a float hash: `fract` of a value over 64": ["fract(x)=(fract(x)*step(abs(x),0.*(x)+64.))"],
    "`sin` or `cos` of a value over 64": [f"{name}(x)={name}(clamp(x,-64.,64.))" for name in ("sin", "cos")],
}
# Moves the results of common functions by a float's last two bits.
NUDGE = [f"{name}(x)=({name}(x)*1.0000002)" for name in ("sin", "cos", "sqrt", "length", "normalize")]
NUDGE += ["dot(x,y)=(dot(x,y)*1.0000002)", "mix(x,y,t)=(mix(x,y,t)*1.0000002)"]


def draw(renderer: Renderer, subject: Subject, number: int, macros: Sequence[str], other: bool) -> Frame | None:
    """Returns None if the macros break the shader, or leave nothing to see."""
    with tempfile.TemporaryDirectory() as scratch:
        options = [word for macro in macros for word in ("-D", macro)]
        if not renderer.render(subject.path, Path(scratch), [number], options, other):
            return None
        frame = load(Path(scratch, f"{number:05}.png"))
    return None if is_blank(frame) else frame


def find_cause(renderer: Renderer, subject: Subject, number: int, base: Frame) -> str:
    for cause, macros in SUSPECTS.items():
        first = draw(renderer, subject, number, macros, other=False)
        if first is None or np.array_equal(first, base):
            continue
        second = draw(renderer, subject, number, macros, other=True)
        if second is not None and not is_plainly_different(first, second):
            return cause
    nudged = draw(renderer, subject, number, NUDGE, other=False)
    if nudged is None or not is_plainly_different(base, nudged):
        return "not found"
    text = subject.path.read_text(errors="replace")
    if '"buffer"' in text or "PERSISTENT" in text:
        return "rounding, amplified in a shader with buffers"
    return "rounding, amplified within one pass"
