size: 32x16
params: { blue: 0.25 }
passes:
  - uniforms: { blue: blue }
    fragment:
      code: |
        uniform float blue;
        void main() { gl_FragColor = vec4(step(16.0, gl_FragCoord.x), 0.0, blue, 1.0); }
test: { frames: [0] }
