# Anti-aliases the edges where depth jumps, and leaves all else sharp.
params:
  threshold: 0.01   # the least jump, as a fraction of the distance
  strength: 1
inputs:
  source: { default: last, filter: downscale }
  depth: last.depth
passes:
  - name: edges
    format: rgba8
    fragment: edges_find.frag
    uniforms: { depth: depth, threshold: threshold }
  - format: rgba16f
    premultiplied: true
    fragment: edges_blend.frag
    uniforms:
      source: { texture: source, premultiply: auto }
      edges: { texture: edges, filter: nearest, wrap: clamp }
      strength: strength
