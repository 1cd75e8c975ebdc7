# The picture of a text draw, which is premultiplied.
fragment: text.frag
blend: premultiplied
uniforms:
  letters: mesh.texture
