# yaml-language-server: $schema=scene.schema.json
size: 640x360
duration: 2
loop: true
params:
  rings: 9
  tint: "#2fb7ff"
passes:
  - fragment: ripple.frag
    uniforms: { rings: rings, tint: tint, phase: t / duration }
  - effect: bloom
    with: { threshold: 0.6 }
test:
  size: 320x180
