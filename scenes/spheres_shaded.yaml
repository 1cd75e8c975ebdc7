# The marched spheres with sunlight, soft shadows and a highlight.
include: _spheres.yaml
params:
  orbit: 13
  sun: [0.5, 0.8, 0.4]
  gloss: 60
passes:
  - scale: 2   # drawn large and scaled down, since MSAA cannot smooth a shader's edges
    draws:
      - fragment: shaders/backdrop.frag
        uniforms: { bottom: "#0b0d17", top: "#2c3558" }
      - group: cube
        fragment: shaders/spheres_shaded.frag
        uniforms: { sun: sun, gloss: gloss }
test:
  size: 320x180
  frames: [0]
  variants:
    inside: { params: { orbit: 6 }, frames: [0] }
    # Starved on purpose, so that the limits of the march show.
    coarse: { params: { steps: 6, hit: 0.3, exit: 13 }, frames: [0] }
