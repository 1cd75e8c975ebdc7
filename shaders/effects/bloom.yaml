# Adds a glow around bright pixels, and around those that are marked in alpha.
params:
  threshold: 0.8    # brightness above which a pixel glows
  saturation: 1.4   # of the glow; 1 keeps each pixel's colour
  strength: 1       # multiplies the glow
  radius: 0.025     # the blur's sigma, as a fraction of the frame's height
  # The light layer shrinks until sigma is three of its pixels, so a wide glow
  # costs no more than a narrow one.
  _shrink: clamp(radius * height / 3, 1, 32)
  _size: [ceil(width / _shrink), ceil(height / _shrink)]
inputs:
  source: { default: last, filter: downscale }
  marks: { color: [0, 0, 0, 0] }   # its alpha makes pixels glow at any brightness
passes:
  - name: light
    size: _size
    format: rgba16f
    fragment: bloom_light.frag
    uniforms: { source: { texture: source, premultiply: auto }, marks: marks, threshold: threshold, saturation: saturation }
  - name: across
    size: _size
    format: rgba16f
    fragment: gaussian.frag
    uniforms: { source: light, direction: [1, 0], sigma: radius * height * _size.x / width }
  - name: glow
    size: _size
    format: rgba16f
    fragment: gaussian.frag
    uniforms: { source: across, direction: [0, 1], sigma: radius * _size.y }
  - format: rgba16f
    premultiplied: true
    fragment: bloom_add.frag
    uniforms: { source: { texture: source, premultiply: auto }, glow: glow, strength: strength }
