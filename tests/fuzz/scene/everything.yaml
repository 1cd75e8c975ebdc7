version: 1
size: 64x36
fps: 30000/1001
params:
  a: &a { keys: [[0, 1], [2, 3, hold]], ease: back, loop: mirror }
  tint: "#ff8800"
  spots: { random: [[0, 0], [1, 2]], count: 3 }
  lens: { focus: a, list: [1, 2] }
inputs: { photo: { default: required, wrap: repeat }, back: last }
defines: [ONE]
light: { haze: 0.1 }
textures:
  ramp: { gradient: [[0, tint], [1, "#000"]], direction: radial }
  n: { noise: perlin, seeds: [1, 2], size: [width / 2, 8] }
nodes: { arm: { rotate: [0, "max(t, 1)", 0] }, hand: { parent: arm, follow: way } }
paths: { way: { segments: [{ line: 2 }, { arc: 90, radius: 1 }] } }
meshes: { sail: { positions: [[0, 1], [1, 0], [1, 1]], colors: [tint, tint, [1, 0, 0]] } }
particles: { p: { rate: 3, children: [p], color: { keys: [[0, tint], [1, [0, 0, 0]]] } } }
groups: { g: [{ mesh: sail, parent: hand }, { particles: p }, { sprite: [0, 0, 1, 1] }] }
passes:
  - { name: w, targets: { c: rgba8, d: rgba16f }, clear: previous, draws: { group: g, color: [tint, 0.5] } }
  - clear: w
    scale: 0.5
    fragment:
      code: |
        void main() {}
    defines: { TINT: tint * 2 }
    uniforms: { <<: { x: *a }, l: lens, s: [w.d.previous, { texture: n, wrap: mirror }], m: matrix.view.inverse, h: hand.position, z: ramp.size, r: spots.x + sin(t) }
  - { effect: bloom, with: { marks: w.c }, scale: 0.5 }
test: { frames: [0], variants: { v: { params: { a: 1 } } }, probes: [{ pixel: [1, 1], color: tint }] }
