# Heat rises from two vents. Its sprites are never seen: they are drawn into an
# effects layer, whose red and green then move the pixels of the picture.
include: _plant.yaml
params:
  strength: 0.05   # how far the air seems to shift things, in scene units
  ripples: 0.65    # their fineness
  rise: 1.3        # units a second
  rate: 7          # sprites a second, for each vent
  _zenith: "#4f8fd6"
camera: { position: [2.6, 2.1, 5], target: [0.4, 1.7, 0], fov: 42 }
light: { direction: [0.6, 0.7, 0.5], haze: 0.012, haze_color: "#f3e4cd" }
particles:
  near: &heat
    position: [0, 0.7, 0]
    shape: disc
    extent: 0.3
    rate: rate
    warm_up: 3
    life: [2, 2.6]
    speed: [0.8 * rise, 1.1 * rise]
    spread: 6
    size: { keys: [[0, 1.3], [1, 2.2]] }
    opacity: { keys: [[0, 0], [0.15, 0.4], [1, 0]], ease: smooth }
    angle: [0, 360]
  far: { <<: *heat, position: [3.2, 0.7, -14] }
groups:
  solids:
    - { mesh: yard }
    - { mesh: vent }
    - { mesh: vent, position: [3.2, 0, -14] }
    - { mesh: bollard, position: [1.4, 0, 2] }
  fumes: [{ particles: near }, { particles: far }]
passes:
  - name: shadows
    size: 1024
    draws: [{ group: solids, material: shadow, uniforms: { shadow_area: &area [0, 0, -4, 13] } }]
  - name: world
    samples: 4
    draws:
      - group: sky
      - { group: solids, cull: back, uniforms: { shadow_map: shadows.depth, shadow_area: *area } }
      - { mesh: embers, material: unlit }
      - { mesh: embers, material: unlit, position: [3.2, 0, -14] }
  - name: heat
    depth_from: world
    draws:
      - group: fumes
        material: heat
        uniforms: { depth: world.depth, strength: strength, ripples: ripples, flow: rise * t }
  - { effect: distortion, with: { source: world } }
test:
  size: 320x180
  frames: [0, 45]
