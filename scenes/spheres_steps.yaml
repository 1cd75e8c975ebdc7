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
test:
  size: 320x180
  frames: [0]
  variants:
    # Starved on purpose, so that the limits of the march show.
    coarse: { params: { hit: 0.3, exit: 20 }, frames: [0] }
