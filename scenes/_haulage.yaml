# A dump truck on the node `truck`, with its dust, its exhaust and its ruts in the
# path `road`. A scene gives those two, and the parameters `dust`, `exhaust` and `wind`.
meshes:
  ruts:
    color: "#cf9c6c"
    sweep: { path: road, profile: [[-0.34, -0.04], [-0.22, 0.03], [0.22, 0.03], [0.34, -0.04]], offsets: [[-1, 0], [1, 0]] }
  tyre: { shape: cylinder, segments: 14 }
  tray: { shape: cube, taper: 1.25 }
  payload: { shape: sphere, segments: 10, roughen: 0.14, color: "#6d4647" }
  truck:
    parts:
      - { mesh: tyre, rotate: [0, 0, 90], scale: [0.68, 0.27, 0.68], color: "#2b282c",
          at: &hubs [[-1, 0.68, -1.15], [1, 0.68, -1.15], [-1, 0.68, 1.05], [1, 0.68, 1.05]] }
      - { mesh: tyre, rotate: [0, 0, 90], scale: [0.32, 0.3, 0.32], color: "#f4b81e", at: *hubs }
      - { mesh: cube, position: [0, 0.9, 0], scale: [0.6, 0.3, 1.8], color: "#3a363b" }
      - { mesh: cube, position: [0, 1.5, -1.3], scale: [1.25, 0.07, 0.75], color: "#f4b81e" }
      - { mesh: cube, position: [0, 1.1, -1.75], scale: [0.62, 0.36, 0.28], color: "#f4b81e" }
      - { mesh: cube, position: [0, 1.1, -1.78], scale: [0.4, 0.26, 0.27], color: "#3a363b" }
      - { mesh: cube, position: [0, 1.7, -1.35], scale: [0.95, 0.15, 0.45], color: "#f7ead0" }
      - { mesh: cube, position: [0, 2.1, -1.35], scale: [0.9, 0.27, 0.42], color: "#22384c" }
      - { mesh: cube, position: [0, 2.05, -1.35], scale: [0.05, 0.3, 0.05], color: "#f7ead0", at: [[-0.88, 0, -0.4], [0, 0, -0.4], [0.88, 0, -0.4], [-0.88, 0, 0.4], [0.88, 0, 0.4]] }
      - { mesh: tray, position: [0, 1.92, 0.75], scale: [1, 0.5, 1.15], color: "#f4b81e" }
      - { mesh: tray, position: [0, 1.92, 0.75], scale: [1.06, 0.49, 0.05], color: "#d3931a", at: [[0, 0, -0.75], [0, 0, 0], [0, 0, 0.75]] }
      - { mesh: cube, position: [0, 2.46, -1.28], rotate: [4, 0, 0], scale: [1.2, 0.05, 0.62], color: "#f4b81e" }
      - { mesh: payload, position: [0, 2.4, 0.75], scale: [1.05, 0.55, 1.25] }
      - { mesh: tyre, position: [1.15, 2.2, -0.85], scale: [0.08, 0.7, 0.08], color: "#8f8b8d" }
particles:
  dust:
    parent: truck
    position: [0, 0.2, 1.3]
    shape: box
    extent: [1.2, 0.1, 0.4]
    per_distance: dust   # so there is none at rest
    warm_up: 3
    life: [1.6, 3]
    speed: [0.5, 1.6]
    spread: 70
    inherit: 0.25
    drag: 1.4
    wind: [wind, 0.35, 0]
    turbulence: 0.8
    size: 0.9 + 3 * sqrt(t)
    size_range: [0.6, 1.1]
    color: "#f3cfae"
    opacity: { keys: [[0, 0], [0.06, 0.6], [0.4, 0.3], [1, 0]] }
  exhaust:
    parent: truck
    position: [1.15, 2.95, -0.85]
    rate: exhaust
    warm_up: 3
    life: [1.2, 2]
    speed: [1.8, 2.4]
    spread: 8
    inherit: 0.7
    drag: 2
    wind: [wind, 0.7, 0]
    turbulence: 1.5
    turbulence_size: 1
    size: 0.25 + 1.4 * t
    color: "#4a4148"
    opacity: { keys: [[0, 0.8], [0.3, 0.35], [1, 0]] }
