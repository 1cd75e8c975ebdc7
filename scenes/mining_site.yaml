# An open-pit mine at sundown, with every system at work: a train, a truck and
# its dust, a conveyor, a pipeline, power lines, a flare and hot air.
include: [_outdoors.yaml, _railway.yaml, _utilities.yaml, _haulage.yaml, _belt.yaml]
params:
  speed: 2.6       # of the train, in units a second
  gap: 4.1         # between the middles of its cars
  dust: 7          # puffs for each unit that the truck travels
  exhaust: 24      # puffs a second
  wind: 0.9
  span: 13         # between poles
  sag: 0.8         # of the wires
  glow: 0.9        # of the flare and the lamps
  heat: 0.22       # how far hot air seems to shift things
  aperture: 0.002  # blur of the distance, as a part of the frame's height
  _start: 57
  _area: [0, 0, -16, 66]
  _shadow_size: 2048
  _tip: [15.5, 17.6, -13]
camera:
  position: [3 - 0.35 * t, 14.5, 45]
  target: [0, 5.2, 0]
  fov: 40
  near: 2
paths:
  line:
    closed: true
    points: [[46, 0.9, -22], [34, 0.8, -1], [20, 0.6, 9.5], [7, 0.5, 16], [-7, 0.5, 20.5], [-34, 0.5, 25],
             [-72, 0.5, 10], [-84, 1, -50], [-40, 2, -84], [10, 1.5, -74], [44, 1, -52]]
  road:
    closed: true
    points: [[-2, 0.3, 9.5], [-13, 0.2, 12], [-26, 0.2, 14.5], [-44, 0.4, 6], [-48, 0.6, -14], [-34, 0.8, -27],
             [-12, 0.6, -27], [6, 0.4, -18], [13, 0.3, -6], [10, 0.3, 5]]
  bench: { points: [[-30, -2.3, -17], [-25, -2.3, -19]] }
  belt: { points: [[-18, -3.6, -3], [1.6, 7.4, -3.5]] }
  pipeline:
    corners: 1
    points: [[24, 1.3, -14], [27.5, 1.3, -6], [22, 1.3, 3], [15, 1.3, 5.5], [15.6, 1.3, 0], [18, 1.3, -3]]
  grid: { ground: land, points: [[44, 0, -2], [34, 0, -22], [19, 0, -36], [6, 0, -58], [-2, 0, -92]] }
nodes:
  truck: { follow: { path: road, wheelbase: 2.2, distance: -1.5 + 2.4 * t } }
  digger: { position: [-27, -2.3, -18.2], rotate: [0, -110 + 35 * sin(0.8 * t), 0] }
streams:
  ore: { path: belt, speed: 2.4, width: 1.25, height: 0.4, lift: 0.04, fade: 0.9, loads: [[-1.2, 1.9]], period: 4 }
meshes:
  land:
    color: "#dea468"
    terrain:
      size: [180, 180]
      cells: 240
      texture: swell
      height: [-1.2, 1.6]
      hills:
        - { at: [-21, -6], radius: [25, 20], height: -7.5, plateau: 0.25, steps: 3, ragged: 0.2, color: "#d09560" }
        - { at: [-32, -52], radius: [46, 30], height: 17, plateau: 0.2, steps: 5, ragged: 0.3, color: "#c98550" }
        - { at: [66, -66], radius: [30, 26], height: 9, plateau: 0.3, steps: 2, ragged: 0.4 }
      roadbeds:
        - { path: line, width: 3.6, shoulder: 3, depth: 0.4 }
        - { path: road, width: 4.2, shoulder: 1.6, depth: 0, color: "#efc590" }
        - { path: bench, width: 4.6, shoulder: 1.2, depth: 0 }
  rocks: { scatter: { mesh: rock, ground: land, count: 700, radius: [64, 52], scale: [0.1, 0.5], shade: [0.75, 1.1] } }
  scrub: { scatter: { mesh: bush, ground: land, count: 170, at: [22, 26], radius: [50, 15], scale: [0.35, 0.9], shade: [0.8, 1.1] } }
  cacti: { scatter: { mesh: cactus, ground: land, count: 26, at: [20, -40], radius: [40, 30], scale: [0.7, 1.1] } }
  digger:
    parts:
      - { mesh: tyre, position: [0, 0.6, 0], scale: [0.8, 0.25, 0.8], color: "#3a363b" }
      - { mesh: cube, position: [0, 1.35, 0.4], scale: [1.15, 0.55, 1.5], color: "#f4b81e" }
      - { mesh: cube, position: [0.65, 2.2, -0.5], scale: [0.46, 0.32, 0.5], color: "#22384c" }
      - { mesh: cube, position: [0.65, 2.56, -0.5], scale: [0.52, 0.05, 0.56], color: "#f7ead0" }
      - { mesh: cube, position: [-0.3, 3, -2.2], rotate: [42, 0, 0], scale: [0.22, 0.28, 2.1], color: "#f4b81e" }
      - { mesh: cube, position: [-0.3, 3.2, -4.5], rotate: [-55, 0, 0], scale: [0.17, 0.2, 1.5], color: "#f4b81e" }
      - { mesh: tray, position: [-0.3, 1.6, -5.2], rotate: [50, 0, 0], scale: 0.5, color: "#3a363b" }
  gable: { shape: cylinder, segments: 3, flat: true }
  silo:
    parts:
      - { mesh: cylinder, position: [0, 3, 0], scale: [1.9, 4.2, 1.9], color: "#e9e1d2" }
      - { mesh: cone, position: [0, 7.75, 0], scale: [2, 0.55, 2], color: "#2c8590" }
      - { mesh: cylinder, position: [0, 5.8, 0], scale: [1.93, 0.35, 1.93], color: "#e2472b" }
      - { mesh: cylinder, scale: [1.94, 0.04, 1.94], color: "#a59c94", at: [[0, 1.4, 0], [0, 2.9, 0], [0, 4.4, 0]] }
  mill:
    parts:
      - { mesh: cube, position: [0, 1.2, 0], scale: [3.6, 2.4, 2.4], color: "#2c8590" }
      - { mesh: cube, position: [0, 3.9, 0], scale: [3.8, 0.07, 1.45], rotate: [24, 0, 0], color: "#e9e1d2", at: [[0, 0.2, 1.3]] }
      - { mesh: cube, position: [0, 3.9, 0], scale: [3.8, 0.07, 1.45], rotate: [-24, 0, 0], color: "#e9e1d2", at: [[0, 0.2, -1.3]] }
      - { mesh: gable, position: [0, 3.93, 0], rotate: [90, 90, 0], scale: [2.7, 3.59, 0.68], color: "#2c8590" }
      - { mesh: cube, position: [0, 2.5, 2.4], scale: [0.42, 0.35, 0.04], color: [2.4, 1.35, 0.55], at: [[-2.6, 0, 0], [-1.3, 0, 0], [0, 0, 0], [1.3, 0, 0], [2.6, 0, 0]] }
      - { mesh: cylinder, position: [0, 5, -0.8], scale: [0.45, 1, 0.45], color: "#3b4250", at: [[-2, 0, 0], [-0.6, 0, 0]] }
  stack:
    parts:
      - { mesh: cylinder, position: [0, 8, 0], scale: [0.3, 9.2, 0.3], color: "#e9e1d2" }
      - { mesh: cylinder, scale: [0.32, 0.7, 0.32], color: "#e2472b", at: [[0, 15.8, 0], [0, 13, 0], [0, 10.2, 0]] }
      - { mesh: cylinder, scale: [0.7, 0.05, 0.7], color: "#3b4250", at: [[0, 14.4, 0], [0, 7.5, 0]] }
      - { mesh: cylinder, position: [0, 17.2, 0], scale: [0.42, 0.3, 0.42], color: "#3b4250" }
  plant:
    parts:
      - { mesh: silo, at: [[21, 0, -17], [25.3, 0, -15.5], [29.4, 0, -19]] }
      - { mesh: mill, position: [19, 0, -4], rotate: [0, 20, 0] }
      - { mesh: cactus, rotate: [0, 20, 0], at: [[13.5, 0, 20.5], [-15.5, 0, 16.5]] }
      - { mesh: cube, position: [-27, -2, -18.2], scale: [1.7, 0.35, 0.35], color: "#2b282c", at: [[0, 0, -1], [0, 0, 1]] }
      - { mesh: stack, position: [_tip.x, 0, _tip.z] }
      - { mesh: pile, position: [3.4, -0.4, -3.5], scale: [5.4, 4.6, 5.4] }
particles:
  flame:
    position: _tip
    shape: sphere
    extent: 0.15
    rate: 60
    warm_up: 2
    life: [0.5, 0.8]
    speed: [2, 3.2]
    spread: 10
    gravity: [2 * wind, 2, 0]
    turbulence: 7
    size: { keys: [[0, 0.8], [0.6, 1.8], [1, 0.3]] }
    opacity: { keys: [[0, 0], [0.1, 0.5], [0.6, 0.5], [1, 0]] }
    color: { keys: [[0, [3, 2, 1.2]], [0.6, [2.6, 0.75, 0.2]], [1, [1.2, 0.2, 0.05]]] }
    stretch: 0.1
    children: [{ particles: flame, at: 0.6, chance: 0.4 }]
    generations: 1
  fumes: &hot
    position: _tip
    rate: 7
    warm_up: 2
    life: [1.4, 1.8]
    speed: [2.4, 3]
    spread: 8
    gravity: [wind, 0, 0]
    size: { keys: [[0, 1.6], [1, 4]] }
    opacity: { keys: [[0, 0], [0.2, 0.5], [1, 0]], ease: smooth }
  vents: { <<: *hot, position: [17.5, 6.2, -4.3], rate: 4 }
groups:
  land: { mesh: land }
  fixed: [{ mesh: plant }, { mesh: ruts }, { group: track }, { group: conveyor }, { group: utilities }, { mesh: rocks }, { mesh: scrub }, { mesh: cacti }]
  moving: [{ group: train }, { mesh: truck, parent: truck }, { mesh: digger, parent: digger }]
  puffs: [{ particles: dirt_dust }, { particles: dust }, { particles: exhaust }, { particles: steam }]
  hot_air: [{ particles: fumes }, { particles: vents }]
passes:
  - name: still_shadows
    camera: {}
    size: [_shadow_size, _shadow_size]
    draws: { group: standing, material: shadow, uniforms: { shadow_area: _area } }
  - name: shadows
    size: [_shadow_size, _shadow_size]
    depth_from: still_shadows
    draws: { group: moving, material: shadow, uniforms: { shadow_area: _area } }
  - { name: world, samples: 4, format: rgba16f, draws: { group: world } }
  - { name: smooth, effect: smooth_edges, with: { strength: 0.5, threshold: 0.05 } }
  - { name: lens, effect: depth_of_field, with: { depth: world.depth, focus: 42, aperture: aperture } }
  - name: air
    clear: lens
    depth_from: world
    format: rgba16f
    draws: [{ group: air }, { particles: flame }]
  - { effect: bloom, with: { threshold: 1.25, strength: glow } }
  - name: heat
    depth_from: world
    draws: { group: hot_air, material: heat, uniforms: { strength: heat, ripples: 0.5, flow: 2 * t } }
  - { effect: distortion, with: { source: bloom } }
  - { fragment: shaders/grade.frag, uniforms: { source: distortion } }
test:
  size: 320x180
  frames: [60, 180]
  variants:   # at this size the usual heat and blur are less than a pixel
    strong: { frames: [60], params: { heat: 1.2, aperture: 0.02 } }
