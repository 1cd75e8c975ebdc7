# Three triangles fade into white, with linear fog worked out at each vertex.
params:
  end_fog: 15   # the clip-space z at which only fog is left
  fog_color: [1, 1, 1, 1]
  angle: 45
  zoom: 3
  distance: 10
camera: { position: [0, 0, distance] }
meshes:
  triangles:
    positions: [[0, 1, 0], [-1, -1, 0], [1, -1, 0],
                [2, -1, 0], [4, -1, 0], [4, 1, 0],
                [2, -1, 0], [4, 1, 0], [2, 1, 0]]
    colors: [[0, 1, 0], [1, 1, 0], [0, 1, 1],
             [1, 0, 0], [0, 1, 0], [0, 0, 1],
             [1, 0, 0], [0, 0, 1], [0, 1, 1]]
passes:
  - clear: [1, 1, 1, 1]
    samples: 4
    draws:
      - mesh: triangles
        rotate: [0, angle, 0]
        scale: zoom
        vertex: shaders/fog.vert
        fragment: shaders/fog.frag
        uniforms: { end_fog: end_fog, fog_color: fog_color }
test:
  size: 320x180
  frames: [0]
  variants:
    thin: { params: { end_fog: 30 }, frames: [0] }
