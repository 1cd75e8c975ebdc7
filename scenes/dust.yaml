# A truck waits, drives off and stops again. Its exhaust never stops, but it
# throws dust only while it moves, and the dust fades where it meets the ground.
include: [_outdoors.yaml, _haulage.yaml]
params:
  dust: 8         # puffs for each unit that the truck travels
  exhaust: 24     # puffs a second
  wind: 0.5       # units a second
  softness: 0.5   # a puff fades over this part of its size; 0 shows hard lines
  travel: { keys: [[0.5, 0], [5.5, 24, smooth]] }
  _area: [0, 0, 0, 22]
camera: { position: [0.8 * travel - 14, 4.2, 15], look_at: truck, target: [0, 1.9, 2.6], fov: 34 }
paths:
  road: { start: [-59, 0, -26], heading: -30, segments: [48, { arc: 30, radius: 24 }, 90] }
nodes:
  truck: { follow: { path: road, wheelbase: 2.2, distance: 47 + travel } }
meshes:
  land:
    color: "#dea468"
    terrain:
      size: 180
      cells: 140
      texture: swell
      height: [-1, 1.2]
      hills: [{ at: [-14, -62], radius: [36, 24], height: 9, plateau: 0.3, steps: 3, ragged: 0.4 }]
      roadbeds: [{ path: road, width: 4.4, shoulder: 2, depth: 0, color: "#efc590" }]
  rocks: { scatter: { mesh: rock, ground: land, count: 400, radius: 36, scale: [0.06, 0.4], shade: [0.75, 1.1] } }
  cacti: { scatter: { mesh: cactus, ground: land, count: 16, at: [0, -22], radius: [36, 14], scale: [0.7, 1.2] } }
groups:
  land: { mesh: land }
  fixed: [{ mesh: ruts }, { mesh: rocks }, { mesh: cacti }]
  moving: { mesh: truck, parent: truck }
  puffs: [{ particles: dust, uniforms: { softness: softness } }, { particles: exhaust }]
test:
  size: 320x180
  frames: [0, 105]
