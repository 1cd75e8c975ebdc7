# Track along the path `line`, and a train on it. A scene gives the path, and the
# parameters `speed`, `gap` and `_start`.
meshes:
  axle: { parts: [{ mesh: wheel, position: [0, 0.52, 0], rotate: [0, 0, 90], scale: [0.28, 0.05, 0.28], at: [[-0.6, 0, 0], [0.6, 0, 0]] }] }
  wheel: { shape: cylinder, segments: 12, color: "#6b6661" }
  chassis:
    parts:
      - { mesh: axle, at: [[0, 0, -1.35], [0, 0, -0.7], [0, 0, 0.7], [0, 0, 1.35]] }
      - { mesh: cube, position: [0, 0.58, 0], scale: [0.7, 0.08, 0.5], color: "#2a2830", at: [[0, 0, -1.02], [0, 0, 1.02]] }
      - { mesh: cube, position: [0, 0.88, 0], scale: [0.8, 0.07, 1.8], color: "#34313a" }
      - { mesh: cube, position: [0, 0.8, 0], scale: [0.08, 0.06, 2.1], color: "#1f1d22" }
  hopper: { shape: cube, taper: 1.22 }
  heap: { shape: sphere, segments: 10, roughen: 0.13, color: "#6d4647" }
  wagon:
    parts:
      - chassis
      - { mesh: hopper, position: [0, 1.45, 0], scale: [0.7, 0.5, 1.44], color: "#2c8590" }
      - { mesh: hopper, position: [0, 1.45, 0], scale: [0.75, 0.5, 0.04], color: "#226a76", at: [[0, 0, -1.1], [0, 0, -0.37], [0, 0, 0.37], [0, 0, 1.1]] }
      - { mesh: cube, position: [0, 1.96, 0], scale: [0.93, 0.04, 1.8], color: "#d9d2c0" }
      - { mesh: heap, position: [0, 1.98, 0], scale: [0.78, 0.42, 0.95], at: [[0, 0, -0.68], [0, 0, 0.68]] }
  cab: { shape: cube, taper: 0.9 }
  engine:
    parts:
      - chassis
      - { mesh: cube, position: [0, 1.45, -0.5], scale: [0.56, 0.5, 1.2], color: "#e2472b" }
      - { mesh: cube, position: [0, 1.3, -0.5], scale: [0.575, 0.09, 1.215], color: "#f7ead0" }
      - { mesh: cube, position: [0, 1.68, 0], scale: [0.575, 0.15, 0.2], color: "#8e2a1e", at: [[0, 0, -1.2], [0, 0, -0.65], [0, 0, -0.1]] }
      - { mesh: cube, position: [0, 1.4, 1.15], scale: [0.8, 0.45, 0.6], color: "#e2472b" }
      - { mesh: cab, position: [0, 2.12, 1.15], scale: [0.76, 0.27, 0.56], color: "#22384c" }
      - { mesh: cube, position: [0, 2.12, 1.15], scale: [0.06, 0.27, 0.06], color: "#e2472b", at: [[-0.7, 0, -0.52], [0.7, 0, -0.52], [-0.7, 0, 0.52], [0.7, 0, 0.52]] }
      - { mesh: cab, position: [0, 2.45, 1.15], scale: [0.84, 0.06, 0.68], color: "#f7ead0" }
      - { mesh: cylinder, position: [0, 2.1, -0.8], scale: [0.15, 0.2, 0.15], color: "#2a2830" }
      - { mesh: cab, position: [0, 0.62, -1.86], scale: [0.8, 0.26, 0.1], color: "#f4b81e" }
      - { mesh: sphere, position: [0, 1.72, -1.7], scale: 0.14, color: [4, 3.6, 2.6] }
  sleeper: { parts: [{ mesh: cube, position: [0, 0.04, 0], scale: [0.95, 0.06, 0.13], color: "#5a3d30" }] }
  sleepers: { repeat: { mesh: sleeper, path: line, spacing: 0.62 } }
  rails:
    color: "#d5d0d2"
    sweep:
      path: line
      profile: [[-0.07, 0.09], [-0.04, 0.24], [0.04, 0.24], [0.07, 0.09]]
      offsets: [[-0.6, 0], [0.6, 0]]
  ballast: { color: "#a08a78", sweep: { path: line, profile: [[-2, -0.6], [-1.15, 0], [1.15, 0], [2, -0.6]] } }
nodes:
  engine: { follow: { path: line, wheelbase: 2.04, distance: _start + speed * t } }
  car1: { follow: { path: line, wheelbase: 2.04, distance: _start + speed * t - gap } }
  car2: { follow: { path: line, wheelbase: 2.04, distance: _start + speed * t - 2 * gap } }
  car3: { follow: { path: line, wheelbase: 2.04, distance: _start + speed * t - 3 * gap } }
  car4: { follow: { path: line, wheelbase: 2.04, distance: _start + speed * t - 4 * gap } }
  car5: { follow: { path: line, wheelbase: 2.04, distance: _start + speed * t - 5 * gap } }
particles:
  steam:
    parent: engine
    position: [0, 2.35, -0.8]
    rate: 22
    warm_up: 3
    life: [1.6, 2.8]
    speed: [2.2, 3]
    spread: 12
    inherit: 0.6
    drag: 1.6
    wind: [0.6, 0.6, -0.3]
    turbulence: 1.2
    size: 0.45 + 2.4 * sqrt(t)
    size_range: [0.7, 1.1]
    color: "#f3e6df"
    opacity: { keys: [[0, 0.9], [0.3, 0.5], [1, 0]] }
groups:
  track: [{ mesh: rails }, { mesh: sleepers }, { mesh: ballast }]
  train:
    - { mesh: engine, parent: engine }
    - { mesh: wagon, parent: car1 }
    - { mesh: wagon, parent: car2 }
    - { mesh: wagon, parent: car3 }
    - { mesh: wagon, parent: car4 }
    - { mesh: wagon, parent: car5 }
