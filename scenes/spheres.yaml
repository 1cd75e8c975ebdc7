# Spheres ray-marched inside a cube: yellow for a hit, blue for a miss.
include: _spheres.yaml
params:
  sphere_color: [1, 1, 0, 0.5]
  cube_color: [0, 0, 0.5, 0.5]
passes:
  - clear: [0.42, 0.45, 0.52, 1]
    draws:
      - group: cube
        fragment: shaders/spheres_flat.frag
        uniforms: { sphere_color: sphere_color, cube_color: cube_color }
test:
  size: 320x180
  frames: [0, 80]
  variants:
    inside: { params: { orbit: 6 }, frames: [0] }
    # Starved on purpose, so that the limits of the march show.
    coarse: { params: { steps: 6, hit: 0.3, exit: 22 }, frames: [0] }
