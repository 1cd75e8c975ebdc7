size: 32x16
fps: 29.97
duration: 0.1
params: { blue: 0.25 }
passes:
  - { name: ramp, fragment: ramp.frag, uniforms: { blue: blue } }
test:
  frames: [0, 2]
  variants:
    dark: { params: { blue: 0 }, frames: [0] }
