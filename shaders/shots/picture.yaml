# What an image or a video stands for, as an input, an effect or a shot. The loader adds the file as the texture `picture`.
params: { fit: cover }
passes:
  - effect: picture.glsl
    with: { from: picture, to: { color: "#000000" }, fit: fit }
