# Grades a picture with a 3D look-up table, such as a .cube file.
params:
  strength: 1   # 0 leaves the picture as it is
inputs:
  source: { default: last, filter: downscale }
  table: required
passes:
  - format: rgba16f
    premultiplied: true
    fragment: lut.frag
    uniforms: { source: { texture: source, premultiply: auto }, has_alpha: white.straight, table: table, strength: strength }
