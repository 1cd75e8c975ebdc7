# Brings linear light of any brightness into a display's range, and encodes it as sRGB.
params:
  curve: aces   # aces, neutral, reinhard or clip
  exposure: 0   # in stops: 1 doubles the light
inputs:
  source: { default: last, filter: downscale }
passes:
  - format: rgba16f
    premultiplied: true
    fragment: tone_map.frag
    defines: { CURVE: curve }
    uniforms: { source: { texture: source, premultiply: auto }, has_alpha: white.straight, gain: exp2(exposure) }
