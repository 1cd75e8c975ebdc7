# The yard that the heat vent, flare and focus scenes share.
paths:
  pipe_line: { segments: [{ line: 28 }] }
meshes:
  tank:
    parts:
      - { mesh: cylinder, position: [0, 2.2, 0], scale: [2, 2.2, 2], color: "#c9ccd1" }
      - { mesh: sphere, position: [0, 4.4, 0], scale: [2, 0.6, 2], color: "#c9ccd1" }
      - { mesh: cylinder, position: [0, 3.2, 0], scale: [2.03, 0.3, 2.03], color: "#c8452c" }
      - { mesh: cylinder, scale: [2.05, 0.04, 2.05], color: "#59606b", at: [[0, 0.1, 0], [0, 1.2, 0], [0, 2.3, 0], [0, 4.35, 0]] }
  # In short lengths: where a driver clips a long one, its whole edge shifts.
  pipes:
    parts:
      - { mesh: cylinder, position: [0, 3.1, 0.2], rotate: [0, 0, 90], scale: [0.15, 0.5, 0.15], color: "#e0a526" }
      - { mesh: cylinder, position: [0, 2.5, 0.2], rotate: [0, 0, 90], scale: [0.1, 0.5, 0.1], color: "#2f7f8f" }
      - { mesh: cylinder, position: [0, 1.5, 0.15], rotate: [0, 0, 90], scale: [0.05, 0.5, 0.05], color: "#e6e2d8",
          at: [[0, 0, 0], [0, 0.25, 0], [0, 0.5, 0]] }
  pipe_length:
    parts: [{ mesh: pipes, rotate: [0, 90, 0] }]
  pipe_run:
    repeat: { mesh: pipe_length, path: pipe_line, spacing: 1 }
  pipe_rack:
    parts:
      - { mesh: cube, position: [0, 1.7, 0], scale: [0.07, 1.7, 0.07], color: "#39414d",
          at: [[-9, 0, 0], [-6, 0, 0], [-3, 0, 0], [-1, 0, 0], [1, 0, 0], [3, 0, 0], [6, 0, 0], [9, 0, 0]] }
      - { mesh: pipe_run, position: [-14, 0, 0] }
  vent:
    parts:
      - { mesh: cylinder, position: [0, 0.25, 0], scale: [0.8, 0.25, 0.8], color: "#4a505a" }
      - { mesh: torus, position: [0, 0.5, 0], scale: [0.9, 0.4, 0.9], color: "#7b828d" }
      - { mesh: cube, position: [0, 0.55, 0], scale: [0.035, 0.02, 0.62], color: "#22252b",
          at: [[-0.4, 0, 0], [-0.2, 0, 0], [0, 0, 0], [0.2, 0, 0], [0.4, 0, 0]] }
  embers:
    parts: [{ mesh: cylinder, position: [0, 0.5, 0], scale: [0.55, 0.01, 0.55], color: "#ff7a1c" }]
  bollard:
    parts:
      - { mesh: cylinder, position: [0, 0.9, 0], scale: [0.07, 0.9, 0.07], color: "#f2c21b" }
      - { mesh: cylinder, scale: [0.073, 0.1, 0.073], color: "#1d1e22", at: [[0, 0.4, 0], [0, 0.8, 0], [0, 1.2, 0], [0, 1.6, 0]] }
  yard:
    parts:
      - { mesh: plane, scale: 150, color: "#57534e" }
      - { mesh: cube, position: [0, 0.005, 0], scale: [1.46, 0.015, 1.46], color: "#97928a",
          at: [[0, 0, 0], [3, 0, 0], [-3, 0, 0], [0, 0, 3], [3, 0, 3], [-3, 0, 3], [0, 0, -3], [3, 0, -3], [-3, 0, -3], [6, 0, -3], [-6, 0, -3], [6, 0, 0], [-6, 0, 0]] }
      - { mesh: pipe_rack, position: [0, 0, -4] }
      - { mesh: tank, at: [[-1.2, 0, -8.5], [-6.5, 0, -9], [-9, 0, -25], [3.6, 0, -20], [14, 0, -26], [24, 0, -42], [-24, 0, -45]] }
groups:
  sky:
    fragment: shaders/backdrop.frag
    uniforms: { bottom: light.haze_color, top: _zenith }
