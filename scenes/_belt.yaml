# A conveyor along the path `belt`, and the dirt that falls off its end. A scene
# gives the path and the stream `ore`.
meshes:
  rubber: { color: "#35323b", sweep: { path: belt, profile: [[-0.72, 0.06], [-0.6, 0], [0.6, 0], [0.72, 0.06]] } }
  girders:
    color: "#2c8590"
    sweep:
      path: belt
      closed: true
      profile: [[-0.05, -0.07], [-0.05, 0.07], [0.05, 0.07], [0.05, -0.07]]
      offsets: [[-0.78, 0], [0.78, 0], [-0.78, -0.7], [0.78, -0.7]]
  roller: { shape: cylinder, segments: 8, color: "#e9e1d2" }
  bay:
    parts:
      - { mesh: roller, position: [0, -0.14, 0], rotate: [0, 0, 90], scale: [0.1, 0.88, 0.1] }
      - { mesh: cube, position: [0, -0.35, -0.25], rotate: [-35, 0, 0], scale: [0.03, 0.42, 0.03], color: "#2c8590", at: [[-0.78, 0, 0], [0.78, 0, 0]] }
      - { mesh: cube, position: [0, -0.35, 0.25], rotate: [35, 0, 0], scale: [0.03, 0.42, 0.03], color: "#2c8590", at: [[-0.78, 0, 0], [0.78, 0, 0]] }
  bays: { repeat: { mesh: bay, path: belt, spacing: 1, range: [0.04, 0.96] } }
  prop:
    color: "#e9e1d2"
    parts:
      - { mesh: cube, position: [-1.15, -5.7, 0], rotate: [0, 0, -5], scale: [0.08, 5, 0.08] }
      - { mesh: cube, position: [1.15, -5.7, 0], rotate: [0, 0, 5], scale: [0.08, 5, 0.08] }
      - { mesh: cube, position: [0, -2.2, 0], scale: [0.85, 0.05, 0.05] }
      - { mesh: cube, position: [0, -4.2, 0], scale: [1.02, 0.05, 0.05] }
  props: { repeat: { mesh: prop, path: belt, count: 4, range: [0.12, 0.76], upright: true } }
  funnel: { shape: cube, taper: 2.2 }
  feeder:
    parts:
      - { mesh: cube, position: [0, -1, 0.2], scale: [1, 1.7, 1], color: "#3b4250" }
      - { mesh: funnel, position: [0, 1.3, 0.2], scale: [0.7, 0.6, 0.7], color: "#f4b81e" }
      - { mesh: pile, position: [0, 1.9, 0.2], scale: [1.4, 0.5, 1.4] }
  feeders: { repeat: { mesh: feeder, path: belt, count: 1, upright: true } }
  pile: { parts: [{ mesh: rubble, position: [0, 0.45, 0], scale: [1, 0.5, 1], color: "#7a4a46" }] }
  rubble: { shape: cone, segments: 28, roughen: 0.03 }
particles:
  dirt:
    stream: ore   # it is born at the belt's end, as fast as ore arrives there
    position: [0, 0.08, 0]
    shape: box
    extent: [0.42, 0.07, 0.02]
    rate: 900
    warm_up: 2
    life: 1.1
    speed: [0, 0.3]
    spread: 180
    gravity: [0, -9.8, 0]
    size: 0.13
    size_range: [0.4, 1.3]
    stretch: 0.015
    color: { keys: [[0, "#7a4640"], [1, "#432c33"]] }
    children: [{ particles: dirt_dust, at: 0.65, chance: 0.025 }]
  dirt_dust:
    life: [1.2, 2.2]
    speed: [0.4, 1.2]
    spread: 100
    drag: 1.2
    wind: [0.7, 0.3, 0]
    size: 0.8 + 2.2 * t
    color: "#dc9a70"
    opacity: { keys: [[0, 0], [0.15, 0.3], [1, 0]] }
groups:
  conveyor: [{ mesh: rubber }, { mesh: girders }, { mesh: bays }, { mesh: props }, { mesh: feeders }]
  loads: { stream: ore, color: "#95564a" }
  grit: { particles: dirt }
