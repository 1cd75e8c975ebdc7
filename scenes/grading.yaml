# A chart of light from near black to 28 times white, tone mapped and then graded.
size: 480x210
duration: 0.1
params:
  curve: aces
  exposure: 0.5
  grade: 1      # the strength of the look-up table
passes:
  - { name: light, format: rgba16f, fragment: shaders/exposure_chart.frag, uniforms: { stops: 12 } }
  - { effect: tone_map, with: { curve: curve, exposure: exposure } }
  - { effect: lut, with: { table: teal_orange.cube, strength: grade } }
test:
  size: 192x84
  frames: [0]
  variants:
    neutral: { params: { curve: neutral, grade: 0 } }
    reinhard: { params: { curve: reinhard, grade: 0 } }
    clip: { params: { curve: clip, grade: 0 } }
