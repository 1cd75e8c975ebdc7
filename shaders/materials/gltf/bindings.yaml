# What the built-in materials are also given for a mesh that holds a glTF model.
all:
  image: mesh.texture
  alpha_cutoff: mesh.alpha_cutoff
lit:
  is_unlit: mesh.unlit
  emissive: mesh.emissive
  emissive_strength: mesh.emissive_strength
  emissive_map: mesh.linear_emissive_texture
  emissive_uv: { set: mesh.emissive_uv_set, transform: mesh.emissive_uv_transform }
  occlusion_strength: mesh.occlusion_strength
  occlusion_map: mesh.occlusion_texture
  occlusion_uv: { set: mesh.occlusion_uv_set, transform: mesh.occlusion_uv_transform }
  normal_scale: mesh.normal_scale
  normal_map: mesh.normal_texture
  normal_uv: { set: mesh.normal_uv_set, transform: mesh.normal_uv_transform }
