# Vertex colours and a texture under the scene's light.
fragment: lit.frag
uniforms:
  image: mesh.texture
  cutout: 0                   # leaves out pixels with less alpha than this
  gloss: 0                    # strength of the sun's highlight
  glow: 0                     # at 1 it shows its own colour, whatever the light
  light_direction: light.direction
  light_color: light.color
  sky_color: light.sky
  ground_color: light.ground
  haze_color: light.haze_color
  haze: light.haze
  eye: camera.position
  shadow_map: white           # the depth of a pass drawn with `material: shadow`
  shadow_area: [0, 0, 0, 0]   # as given to that pass
