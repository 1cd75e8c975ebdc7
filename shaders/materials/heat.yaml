# For particles in an effects layer: each sprite adds the offsets that the
# `distortion` effect applies. Give the layer `depth_from` and this `depth`.
fragment: heat.frag
blend: sum
uniforms:
  depth: white        # the solid scene's depth, to fade out against it
  softness: 0.5       # over this distance
  strength: 0.03      # how far the air seems to shift things, in scene units
  ripples: 0.6        # tiles of the bump map for each scene unit
  flow: 1.2 * clock.seconds   # how far the ripples have risen
  mask: { texture: { noise: perlin, size: 64, cells: 3, octaves: 3, seeds: [1], bits: 16 }, wrap: repeat }
  bumps: { texture: { noise: perlin, size: 128, cells: 8, octaves: 2, seeds: [2, 3], bits: 16 }, wrap: repeat }
  view: matrix.view
  projection: matrix.projection
