# What an image or a video stands for, as an input, an effect or a shot. The loader adds the file as the texture `picture`.
params:
  fit: cover   # or contain, or stretch
passes:
  - fragment: picture.frag
    defines: { FIT: fit }
    uniforms:
      picture: { texture: picture, filter: downscale, wrap: clamp, premultiply: true }
      has_alpha: white.straight
