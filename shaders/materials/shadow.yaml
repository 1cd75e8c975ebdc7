# Draws what casts shadows, as the sun sees it. `lit` reads this pass's depth.
vertex: shadow.vert
fragment: shadow.frag
# Whatever its glTF material says, every face casts a shadow.
blend: none
cull: none
uniforms:
  model: matrix.model
  light_direction: light.direction
  shadow_area: [0, 0, 0, 10]  # centre and radius of the ball that has shadows
