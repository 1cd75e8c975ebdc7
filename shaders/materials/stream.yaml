# Loose material that thins out into grains at a load's ends and edges.
fragment: stream.frag
blend: alpha
uniforms:
  image: white
  relief: white               # a tiling texture whose red is the height of lumps
  bump: 1                     # how strongly the lumps are shaded
  projection: matrix.projection
  pass_size: pass.size
  light_direction: light.direction
  light_color: light.color
  sky_color: light.sky
  ground_color: light.ground
  haze_color: light.haze_color
  haze: light.haze
  eye: camera.position
  shadow_map: white           # the depth of a pass drawn with `material: shadow`
  shadow_area: [0, 0, 0, 0]   # as given to that pass
