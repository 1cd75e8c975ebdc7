# A banked track over hills. The road, the pipeline and the power lines beside
# it come from the same block: a path, with a profile or a mesh along it.
include: [_outdoors.yaml, _railway.yaml, _utilities.yaml]
params:
  speed: 4    # units a second
  gap: 4.1    # between the middles of the cars
  climb: 4    # the height of the track's crests
  bank: 9     # degrees, in the curves
  span: 11    # between poles
  sag: 0.9    # of the wires
  _start: 100
  _area: [0, 0, -14, 50]
  _shadow_size: 2048
camera: { position: [2, 15, 41], target: [1, 4, 0], fov: 38, near: 2 }
paths:
  line:
    points: [[52, 1, -72], [22, climb, -52], [8, 1.5, -30, bank], [16, climb, -12], [12, 0.8 * climb, 4, -bank],
             [-2, 1, 11], [-20, 0.6, 10, -bank], [-48, climb, -4], [-70, 1, -10]]
  road: { points: [[-70, 1, -30], [-36, 2, -18], [-16, 0.6, -2], [-3, 1.2, -8], [-4, 0.8, -30], [2, 2.5, -56], [20, 1, -86]] }
  pipeline: { ground: land, corners: 2, points: [[-22, 1.3, 21], [-6, 1.3, 18.5], [6, 1.3, 17], [14, 1.3, 12], [19.5, 1.3, 4], [22, 1.3, -4], [23, 1.3, -14], [21, 1.3, -28], [29, 1.3, -42], [50, 1.3, -58]] }
  grid: { ground: land, points: [[-46, 0, -6], [-30, 0, -6], [-16, 0, -12], [-10, 0, -24], [-9, 0, -42], [-4, 0, -60], [8, 0, -84]] }
meshes:
  land:
    color: "#dea468"
    terrain:
      size: [190, 180]
      cells: 190
      texture: swell
      height: [-2, 3]
      hills:
        - { at: [20, -8], radius: 20, height: climb }
        - { at: [-42, -52], radius: [34, 26], height: 13, plateau: 0.25, steps: 3, ragged: 0.4 }
        - { at: [54, -34], radius: 24, height: 9, plateau: 0.25, steps: 2, ragged: 0.4 }
      roadbeds:
        - { path: road, width: 4.6, shoulder: 3, depth: 0.15 }
        - { path: line, width: 4, shoulder: 5, depth: 0.45 }
  tarmac: { color: "#57505c", sweep: { path: road, profile: [[-1.9, -0.3], [-1.7, 0], [1.7, 0], [1.9, -0.3]] } }
  dash: { parts: [{ mesh: cube, scale: [0.07, 0.03, 0.5], color: "#f7d774" }] }
  dashes: { repeat: { mesh: dash, path: road, spacing: 2.2 } }
  rocks: { scatter: { mesh: rock, ground: land, count: 500, radius: 54, scale: [0.1, 0.5], shade: [0.75, 1.1] } }
  scrub: { scatter: { mesh: bush, ground: land, count: 130, radius: 50, scale: [0.4, 0.9] } }
groups:
  land: { mesh: land }
  fixed: [{ group: track }, { group: utilities }, { mesh: tarmac }, { mesh: dashes }, { mesh: rocks }, { mesh: scrub }]
  moving: { group: train }
  puffs: { particles: steam }
test:
  size: 320x180
  frames: [0, 120]
