# Moves the pixels of a finished picture by the offsets in an effects layer.
params:
  strength: 1   # multiplies the offsets
inputs:
  source: { default: required, filter: downscale }
  # Red and green: the x and y offset, in frame heights. Blue divided by alpha:
  # the distance of what distorts; things nearer than that stay sharp.
  layer: last
  depth: last.depth
passes:
  - format: rgba16f
    premultiplied: true
    fragment: distortion.frag
    uniforms:
      source: { texture: source, filter: downscale, wrap: clamp, premultiply: auto }
      layer: layer
      depth: depth
      projection: matrix.projection
      strength: strength
