# A gas flare at dusk. Its sprites grow to a peak, where each may spawn another,
# and then die away faster. Bloom makes them and the marked lamps glow, and a
# point light in the flame falls on the yard.
include: _plant.yaml
params:
  rate: 46         # sprites a second
  size: 0.62       # at the peak
  peak: 0.65       # when that is, as a part of a sprite's life
  offspring: 0.45  # the chance of a new sprite at the peak
  firelight: 30    # the intensity of the light that the flame casts
  threshold: 0.9   # pixels brighter than this glow
  glow: 1.1
  saturation: 1.6
  radius: 0.035
  _zenith: "#0c1330"
  _tip: [0.9, 3.3, 0]
camera: { position: [1.7, 2.6, 6.6], target: [0.5, 3.7, 0], fov: 42 }
light:
  direction: [0.4, 0.5, 0.8]
  color: [0.17, 0.14, 0.14]
  sky: [0.12, 0.17, 0.3]
  ground: [0.05, 0.04, 0.05]
  haze: 0.02
  haze_color: "#4d4a72"
  points: [{ position: [_tip.x - 0.1, _tip.y + 0.7, _tip.z + 0.22], color: [1, 0.45, 0.16], intensity: firelight, range: 30 }]
meshes:
  stack:
    parts:
      - { mesh: cylinder, position: [0, 1.5, 0], scale: [0.11, 1.5, 0.11], color: "#d8d2c8" }
      - { mesh: cylinder, position: [0, 3.05, 0], scale: [0.18, 0.15, 0.18], color: "#b0866a" }
      - { mesh: torus, scale: [0.3, 0.2, 0.3], color: "#c8452c", at: [[0, 2.4, 0], [0, 1.2, 0]] }
  gantry:
    parts:
      - { mesh: cube, position: [0, 4.5, 0], scale: [0.05, 4.5, 0.05], at: [[-1.6, 0, 0], [-0.4, 0, 0], [0.8, 0, 0]] }
      - { mesh: cube, position: [-0.4, 0, 0], scale: [1.2, 0.03, 0.03], at: &floors [[0, 1.2, 0], [0, 2.4, 0], [0, 3.6, 0], [0, 4.8, 0], [0, 6, 0], [0, 7.2, 0], [0, 8.4, 0]] }
      - { mesh: cube, position: [-1, -0.6, 0], rotate: [0, 0, 45], scale: [0.85, 0.025, 0.025], at: *floors }
      - { mesh: cube, position: [0.2, -0.6, 0], rotate: [0, 0, -45], scale: [0.85, 0.025, 0.025], at: *floors }
  lamps:
    parts: [{ mesh: sphere, scale: 0.09, at: [[-6, 3.5, -4], [-3, 3.5, -4], [3, 3.5, -4], [6, 3.5, -4]] }]
particles:
  flame:
    position: _tip
    shape: sphere
    extent: 0.05
    rate: rate
    warm_up: 2
    life: [0.5, 0.75]
    speed: [1.3, 1.9]
    spread: 9
    gravity: [-0.5, 1.3, 0]
    turbulence: 2.2
    turbulence_size: 0.9
    size: { keys: [[0, 0.3 * size], [peak, size], [1, 0.1 * size]] }
    opacity: { keys: [[0, 0], [0.1, 0.45], [peak, 0.55], [1, 0]] }
    color: { keys: [[0, [1, 0.75, 0.4]], [peak, [1, 0.36, 0.07]], [1, [0.8, 0.12, 0.02]]] }
    stretch: 0.1
    children: [{ particles: flame, at: peak, chance: offspring }]
    generations: 1
groups:
  lights:
    - { mesh: lamps, material: unlit, color: [0.5, 0.85, 0.9] }
    - { particles: flame, blend: add }
  night:
    - { group: sky }
    - { mesh: yard, cull: back }
    - { mesh: stack, position: [_tip.x, 0, _tip.z], cull: back }
    - { mesh: gantry, position: [0.6, 0, -2.5], color: [0.3, 0.28, 0.29], cull: back }
    - { group: lights }
passes:
  - { name: world, samples: 4, draws: { group: night } }
  # Its alpha marks what glows at any brightness.
  - { name: marks, samples: 4, draws: { group: lights } }
  - effect: bloom
    with: { source: world, marks: marks, threshold: threshold, strength: glow, saturation: saturation, radius: radius }
test:
  size: 320x180
  frames: [0, 45]
  variants:
    low_threshold: { params: { threshold: 0.25 }, frames: [0] }
