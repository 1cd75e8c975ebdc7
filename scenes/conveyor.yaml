# Loads of ore ride a belt: a long one, a short one, and two that run together.
# Dirt falls off the end for as long as a load passes it.
include: [_outdoors.yaml, _belt.yaml]
params:
  speed: 2     # units a second
  fade: 0.7    # the length of a load's head, and of its tail
  mound: 0.36  # how far a full load's middle is raised
  bump: 1      # how strongly its lumps are shaded
  loads: [[0, 1.7], [2.5, 2.8], [3.5, 4.3], [4.4, 5.2]]   # seconds on and off
  period: 6
  _area: [0, 0, 0, 16]
duration: 6
camera: { position: [2.5, 9.5, 14.5], target: [-0.9, 1.9, 0], fov: 36 }
paths:
  belt: { corners: 2, points: [[-8.5, 1.1, 0], [-3, 1.1, 0], [4.2, 3.9, 0]] }
streams:
  ore: { path: belt, speed: speed, fade: fade, loads: loads, period: period, width: 1.25, height: mound, lift: 0.03, texture_length: 1.25 }
meshes:
  land: { color: "#dea468", terrain: { size: 120, cells: 60, texture: swell, height: [-0.6, 0.3] } }
  rocks: { scatter: { mesh: rock, ground: land, count: 260, radius: 30, scale: [0.06, 0.35], shade: [0.75, 1.1] } }
  scrub: { scatter: { mesh: bush, ground: land, count: 30, at: [-6, -14], radius: [20, 9], scale: [0.4, 0.9] } }
groups:
  land: { mesh: land }
  fixed: [{ group: conveyor }, { mesh: rocks }, { mesh: scrub }, { mesh: pile, position: [5.5, -0.3, 0], scale: [2.9, 2, 2.9] }]
  loads: { stream: ore, color: "#a05c4c", uniforms: { bump: bump } }
  puffs: { particles: dirt_dust }
test:
  size: 320x180
  frames: [56, 84]
