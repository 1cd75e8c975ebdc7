# A level track of lines and circle arcs, closed into a loop.
include: [_outdoors.yaml, _railway.yaml]
params:
  speed: 5     # units a second
  gap: 4.1     # between the middles of the cars
  radius: 8    # of the curves
  _start: -6
  _area: [0, 0, 0, 30]
camera: { position: [11, 22, 37], target: [1.5, -1.5, 0], fov: 36, near: 2 }
paths:
  line:
    start: [-12, 0.45, radius + 2]
    closed: true
    segments:
      - 24
      - { arc: 180, radius: radius + 2 }
      - { arc: 45, radius: radius }
      - { arc: -90, radius: radius }
      - { arc: 45, radius: radius }
      - 24 - 2 * sqrt(2) * radius
      - { arc: 180, radius: radius + 2 }
meshes:
  land:
    color: "#dea468"
    terrain:
      size: 170
      cells: 130
      texture: swell
      height: [-1, 1]
      hills: [{ at: [-22, -36], radius: [32, 20], height: 8, plateau: 0.3, steps: 3, ragged: 0.4 }]
      roadbeds: [{ path: line, width: 4, shoulder: 3, depth: 0.4 }]
  rocks: { scatter: { mesh: rock, ground: land, count: 350, radius: 44, scale: [0.1, 0.5], shade: [0.75, 1.1] } }
  scrub: { scatter: { mesh: bush, ground: land, count: 70, radius: 40, scale: [0.4, 1] } }
  cacti: { scatter: { mesh: cactus, ground: land, count: 22, at: [0, -6], radius: [36, 16], scale: [0.7, 1.2] } }
groups:
  land: { mesh: land }
  fixed: [{ group: track }, { mesh: rocks }, { mesh: scrub }, { mesh: cacti }]
  moving: { group: train }
  puffs: { particles: steam }
test:
  size: 320x180
  frames: [90]
