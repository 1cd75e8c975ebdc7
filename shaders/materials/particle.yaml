# Soft round sprites, which can fade where they meet solid things.
fragment: particle.frag
blend: alpha
uniforms:
  image: white
  falloff: 2                  # how fast a sprite fades outwards; 0 is a square
  depth: white                # the depth of the pass that has the solid things
  softness: 0.5               # fades over this part of its size in front of them
  haze: light.haze
  eye: camera.position
  pass_size: pass.size
  view: matrix.view
  unproject: matrix.projection.inverse
