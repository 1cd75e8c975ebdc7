# Blurs what is nearer or farther than the focus, as a lens does.
params:
  focus: 10         # the distance that is sharp
  aperture: 0.012   # the blur's radius at infinity, as a fraction of the frame's height
  limit: 0.02       # the largest radius, for what is very near
inputs:
  source: { default: last, filter: downscale }
  depth: last.depth
passes:
  - name: circles
    scale: 0.5
    targets: { color: rgba16f, radius: rgba16f }
    fragment: focus_circles.frag
    uniforms:
      source: { texture: source, filter: downscale, premultiply: auto }
      depth: depth
      lens: &lens { projection: matrix.projection, focus: focus, aperture: aperture, limit: limit }
  - name: blurred
    scale: 0.5
    targets: { color: rgba16f, radius: rgba16f }
    fragment: focus_gather.frag
    uniforms:
      colors: { texture: circles.color, filter: nearest, wrap: clamp }
      radii: { texture: circles.radius, filter: nearest, wrap: clamp }
      limit: limit
  - format: rgba16f
    premultiplied: true
    fragment: focus_mix.frag
    uniforms: { source: { texture: source, premultiply: auto }, depth: depth, lens: *lens, blurred: blurred.color, spill: blurred.radius }
