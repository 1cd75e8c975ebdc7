# Smooth edges, heat and depth of field, all from one effects layer and its depth.
include: heat_vent.yaml
params:
  focus: { keys: [[0.5, 3.3], [2, 14], [2.5, 14], [4, 3.3]], ease: smooth }
  aperture: 0.012
  smoothing: 1   # 0 leaves the stairs on the edges
passes:
  - name: world
    draws:
      - group: sky
      - { group: solids, cull: back }
      - { mesh: embers, material: unlit }
  - name: layer
    depth_from: world
    draws:
      - group: fumes
        material: heat
        uniforms: { depth: world.depth, strength: strength, ripples: ripples, flow: rise * t }
  - { effect: smooth_edges, with: { source: world, strength: smoothing } }
  - { effect: distortion, with: { source: smooth_edges, layer: layer } }
  - { effect: depth_of_field, with: { focus: focus, aperture: aperture } }
test:
  frames: [0, 65]
