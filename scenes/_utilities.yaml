# A pipeline along the path `pipeline`, and power lines along the path `grid`. A
# scene gives the paths, and the parameters `span` and `sag`.
meshes:
  pipes: { color: "#e9e1d2", sweep: { path: pipeline, radius: 0.26, sides: 10, offsets: [[-0.34, 0], [0.34, 0]] } }
  collar: { shape: cylinder, segments: 10, color: "#e2472b" }
  trestle:
    parts:
      - { mesh: collar, rotate: [90, 0, 0], scale: [0.32, 0.12, 0.32], at: [[-0.34, 0, 0], [0.34, 0, 0]] }
      - { mesh: cube, position: [0, -0.36, 0], scale: [0.75, 0.06, 0.1], color: "#3b4250" }
      - { mesh: cube, position: [0, -1.9, 0], scale: [0.06, 1.5, 0.06], color: "#3b4250", at: [[-0.6, 0, 0], [0.6, 0, 0]] }
  trestles: { repeat: { mesh: trestle, path: pipeline, spacing: 3.5, upright: true } }
  pole:
    parts:
      - { mesh: cube, position: [0, 2.6, 0], scale: [0.1, 4.1, 0.1], color: "#4d352c" }
      - { mesh: cube, position: [0, 5.9, 0], scale: [1.25, 0.07, 0.07], color: "#4d352c" }
      - { mesh: cube, position: [-0.4, 5.5, 0], rotate: [0, 0, -45], scale: [0.55, 0.035, 0.035], color: "#4d352c" }
      - { mesh: cube, position: [0.4, 5.5, 0], rotate: [0, 0, 45], scale: [0.55, 0.035, 0.035], color: "#4d352c" }
      - { mesh: cube, position: [0, -0.1, 0], scale: [0.06, 0.12, 0.06], color: "#bfe3dc", at: [[-1.1, 6.2, 0], [1.1, 6.2, 0], [0, 6.9, 0]] }
  poles: { repeat: { mesh: pole, path: grid, spacing: span, upright: true } }
  wires:
    color: "#2a2430"
    sweep: { path: grid, spacing: span, sag: sag, upright: true, radius: 0.028, sides: 4, offsets: [[-1.1, 6.2], [1.1, 6.2], [0, 6.9]] }
groups:
  utilities: [{ mesh: pipes }, { mesh: trestles }, { mesh: poles }, { mesh: wires }]
