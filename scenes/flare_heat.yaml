# The flare, joined with a stream of heat that bends the flame and the sky.
include: flare.yaml
params:
  heat: 0.07   # how far the air seems to shift things, in scene units
particles:
  fumes:
    position: _tip
    rate: 12
    warm_up: 2
    life: [1.1, 1.5]
    speed: [1.6, 2]
    spread: 8
    gravity: [-0.5, 0, 0]
    size: { keys: [[0, 0.7], [1, 2]] }
    opacity: { keys: [[0, 0], [0.2, 0.5], [1, 0]], ease: smooth }
passes:
  - { name: world, samples: 4, draws: { group: night } }
  # Its alpha marks what glows at any brightness.
  - { name: marks, samples: 4, draws: { group: lights } }
  - effect: bloom
    with: { source: world, marks: marks, threshold: threshold, strength: glow, saturation: saturation, radius: radius }
  - name: layer
    depth_from: world
    draws: { particles: fumes, material: heat, uniforms: { strength: heat, ripples: 0.35, flow: 2.2 * t } }
  - { effect: distortion, with: { source: bloom } }
