"""Results that several tests read. Each is made once."""

import functools

from page_case import AWKWARD, Project

DEEP = "water/a_rather_long_folder_name/and_another_that_is_as_long/"
SPECK = "gl_FragCoord.xy == vec2(5.5, 4.5) ? vec4({}) : vec4(.2, .4, .6, .012)"


@functools.cache
def sixty_failures() -> Project:
    """An include brightens s00 to s59 by 4 levels at frames 0 and 5, and s40 also turns white."""
    project = Project()
    project.write("scenes/lib/tone.glsl", "const float tone = 100. / 255.;")
    project.write(
        "scenes/lib/flat.frag",
        '#include "tone.glsl"\nuniform float lift;\nvoid main() { gl_FragColor = vec4(vec3(tone + lift), 1); }',
    )
    scene = "size: 32x16\ntest: {frames: [0, 5]}\npasses: [{fragment: lib/flat.frag, uniforms: {lift: %d}}]"
    for index in range(60):
        project.write(f"scenes/s{index:02d}.yaml", scene % 0)
    project.scene("good", "1")
    project.scene("other", "0, 0, 0, 1")
    project.run(0, "goldframe test --update")
    project.write("scenes/lib/tone.glsl", "const float tone = 104. / 255.;")
    project.write("scenes/s40.yaml", scene % 1)
    project.scene("other", ".2, 0, 0, 1")
    project.run(1, "goldframe test")
    return project


@functools.cache
def mixed() -> Project:
    """One scene for each way to fail."""
    project = Project()
    thirty = f"frames: {list(range(30))}"
    project.scene("a_good", "1")
    project.scene("shift", "1, 0, 0, 1", "frames: [0, 5]")
    project.scene("half_new", "0, 0, 0, 1")
    project.scene("late", "0, 0, 0, 1", thirty, "size: 8x8\nfps: 30")
    project.scene("probed", "0, 0, 0, 1")
    project.scene("faint", "vec3(100. / 255.), 1")
    project.scene("grown", "0, 1, 0, 1")
    project.scene("water/deep é", "0, 0, 0, 1")
    project.scene(AWKWARD, SPECK.format(".2, .4, .6, .012"), more="size: 8x8\nalpha: true")
    project.run(0, "goldframe test --update")
    project.scene("shift", "0, 0, 1, 1", "frames: [0, 5]")
    project.scene("half_new", ".4, 0, 0, 1", "frames: [0, 5]")
    project.scene("late", "u_time > .65 ? .2 : 0., 0, 0, 1", thirty, "size: 8x8\nfps: 30")
    project.scene("probed", ".6, 0, 0, 1", "frames: [0], probes: [{pixel: [0, 0], color: [0, 0, 0]}]")
    project.scene("faint", "vec3(101. / 255.), 1", "frames: [0], metric: exact")
    project.scene("grown", "0, 1, 0, 1", more="size: 64x16")
    project.scene("water/deep é", ".1, 0, 0, 1")
    project.scene(AWKWARD, SPECK.format("1, .4, .6, 1"), more="size: 8x8\nalpha: true")
    project.scene(DEEP + "one", "0, 1, 0, 1")
    project.scene(DEEP + "two", "0, 1, 0, 1")
    project.write("scenes/broken.yaml", "oops: </script><!--<script>alert(1) " + "long" * 40)
    project.run(2, "goldframe test")
    return project
