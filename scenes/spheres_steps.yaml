# The same 50 steps, spent two ways. Left: fixed steps overshoot the surfaces
# and leave rings. Right: sphere tracing strides by the distance to the nearest.
include: _spheres.yaml
params:
  orbit: 20
  sun: [0.5, 0.8, 0.4]
groups:
  backdrop:
    fragment: shaders/backdrop.frag
    uniforms: { bottom: "#0b0d17", top: "#2c3558" }
  shaded:
    group: cube
    fragment: shaders/spheres_shaded.frag
    uniforms: { sun: sun, gloss: 60 }
  label: { height: 0.08, align: center }
passes:
  - name: fixed
    size: [width, height * 2]
    draws: [{ group: backdrop }, { group: shaded, defines: [FIXED_STEPS] }]
  - name: traced
    size: [width, height * 2]
    draws: [{ group: backdrop }, { group: shaded }]
  - draws:
      - { sprite: [0, 0, 0.5, 1], blend: none, uniforms: { image: fixed } }
      - { sprite: [0.5, 0, 0.5, 1], blend: none, uniforms: { image: traced } }
      - { group: label, text: Fixed steps, at: [0.25, 0.1] }
      - { group: label, text: Sphere tracing, at: [0.75, 0.1] }
      - { group: label, text: "{steps} steps for each ray", at: [0.5, 0.86], height: 0.06, color: "#aab4d8" }
test:
  size: 320x180
  frames: [0]
  variants:
    # Starved on purpose, so that the limits of the march show.
    coarse: { params: { hit: 0.3, exit: 20 }, frames: [0] }
