# A picture is drawn to a texture, then as a sprite through a rising
# distortion map. The air is hottest, and the haze strongest, at the bottom.
duration: 5   # one pass of the map at the default rise
loop: true
params:
  strength: 0.005  # the largest offset, as a fraction of the picture
  rise: 0.2        # heights of the map that scroll by each second
  tint: [1, 1, 1]
  rectangle: [0, 0, 1, 1]   # of the sprite: left, bottom, width, height
  map_size: 512
  octaves: 3
  cells: 28
  persistence: 0.25
inputs:
  picture: desert
  map:
    wrap: repeat
    default: { noise: perlin, size: map_size, octaves: octaves, cells: cells,
               persistence: persistence, seeds: [2, 3, 5, 7] }
passes:
  - name: desert
    fragment: shaders/desert.frag
  - name: haze
    draws:
      - sprite: rectangle
        color: tint
        fragment: shaders/heat_haze.frag
        uniforms: { picture: picture, map: map, strength: strength, scroll: rise * t }
test:
  size: 320x180
  frames: [0, 50]
  variants:
    strong: { params: { strength: 0.05, map_size: 256, octaves: 4, cells: 12, persistence: 1 / 8 }, frames: [50] }
    framed: { params: { strength: 0.02, rectangle: [0.1, 0.1, 0.8, 0.8] }, frames: [50] }
