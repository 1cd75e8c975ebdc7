# A walk down a colonnade, with fog worked out at each pixel and wisps from a
# noise texture drifting through it.
duration: 8
params:
  end_fog: 34   # the distance at which even thin fog hides everything
  fog_color: [0.8, 0.84, 0.88]
  wisps: 1      # 0 leaves plain linear fog
  wind: 0.7     # units a second
  pace: 1.6
  _walked: pace * t - 2   # it starts between two bays
camera:
  position: [0.3 * sin(0.5 * _walked), 1.7 + 0.03 * sin(5 * _walked), -_walked]
  target: [0, 2.1, -_walked - 9]
  fov: 55
textures:
  wisp_map: { noise: perlin, size: 256, cells: 4, octaves: 4, bits: 16, wrap: repeat }
paths:
  avenue: { heading: 90, segments: [{ line: 72 }] }
meshes:
  bay:
    parts:
      - { mesh: cylinder, position: [0, 2.2, 0], scale: [0.34, 2, 0.34], color: "#d9c7a7", at: &sides [[-3.2, 0, 0], [3.2, 0, 0]] }
      - { mesh: cube, position: [0, 0.15, 0], scale: [0.55, 0.15, 0.55], color: "#a8987e", at: *sides }
      - { mesh: cube, position: [0, 4.3, 0], scale: [0.5, 0.12, 0.5], color: "#a8987e", at: *sides }
      - { mesh: cube, position: [0, 4.62, 0], scale: [4.1, 0.2, 0.3], color: "#b5432f" }
      - { mesh: cube, position: [0, 0.02, 0], scale: [1.5, 0.02, 0.88], color: "#8b8578", at: [[0, 0, -1], [0, 0, 1]] }
      - { mesh: cone, position: [0, 3.4, 2], scale: [1.3, 3.4, 1.3], color: "#1f4a34", at: [[-7.5, 0, 0], [8, 0, -1.5], [-13, 0, -2], [14, 0, 1]] }
  colonnade:
    repeat: { mesh: bay, path: avenue, spacing: 4 }
  garden:
    parts:
      - colonnade
      - { mesh: plane, scale: 120, color: "#3f5e36" }
passes:
  - clear: fog_color
    samples: 4
    draws:
      - mesh: garden
        fragment: shaders/fog_wisps.frag
        uniforms:
          eye: camera.position
          end_fog: end_fog
          fog_color: fog_color
          wisps: wisps
          wisp_map: wisp_map
          blown: wind * t
test:
  size: 320x180
  frames: [0, 150]
