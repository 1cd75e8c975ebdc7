# The marched spheres as a soft cloud, from 3D noise and a fade with height.
include: _spheres.yaml
params:
  orbit: 14
  sun: [-0.6, 0.75, 0.1]
  density: 2.2
  raggedness: 1.8    # how far the noise moves the surfaces
  fade_from: -1      # the cloud thins out from this height
  fade_height: 6     # and is gone this much higher
  _reach: extent / 2 + radii.y + raggedness
textures:
  billows: { noise: perlin, size: 64, slices: 64, cells: 4, octaves: 4, bits: 16, wrap: repeat }
passes:
  - draws:
      - fragment: shaders/backdrop.frag
        uniforms: { bottom: "#a9c9ea", top: "#2f62b4" }
      - group: cube
        blend: premultiplied
        fragment: shaders/spheres_cloud.frag
        uniforms:
          billows: billows
          drift: [0, -t / duration, 0]
          sun: sun
          density: density
          raggedness: raggedness
          fade_from: fade_from
          fade_height: fade_height
test:
  size: 320x180
  frames: [0, 80]
  variants:
    # Starved on purpose, so that the limits of the march show.
    coarse: { params: { hit: 0.3, exit: 14 }, frames: [0] }
