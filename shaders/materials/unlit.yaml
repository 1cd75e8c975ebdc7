# Vertex colours times a texture.
fragment: unlit.frag
uniforms:
  image: mesh.texture
