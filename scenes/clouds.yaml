# Two layers of cloud on one quad. In each, a perturbation map and the cloud map
# scroll in opposite directions, and the first shifts where the second is read.
duration: 12
loop: true
params:
  scroll: true    # false stops the motion
  perturb: true   # false reads the cloud map straight
  speed: 1        # tiles that pass in one loop; a whole number keeps it seamless
  perturbation: 0.09
  layer_mix: 0.4  # 0 is the first layer alone, 1 the second
  tint: [1.0, 0.53, 0.38]
  shoulder: 0.45  # eases the highlights towards white; 0 clamps them
  cover: 0.56     # how much of the sky is cloud
  horizon: [0.52, 0.2, 0.5]
  zenith: [0.08, 0.16, 0.56]
inputs:
  map:   # red and green perturb, and alpha is cloud
    wrap: repeat
    default: { noise: perlin, size: 512, cells: 4, octaves: 6, persistence: 0.55, bits: 16 }
passes:
  - vertex: shaders/clouds.vert
    fragment: shaders/clouds.frag
    uniforms:
      travel: scroll * speed * t / duration
      map: map
      perturbation: perturb * perturbation
      layer_mix: layer_mix
      tint: tint
      shoulder: shoulder
      cover: cover
      horizon: horizon
      zenith: zenith
test:
  size: 320x180
  frames: [0, 100]
  variants:
    clamped: { params: { shoulder: 0, tint: [1, 0.7, 0.5] }, frames: [100] }
    plain: { params: { scroll: false, perturb: false }, frames: [100] }
