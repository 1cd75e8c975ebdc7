# A glTF model with masked, normal and emissive maps, and an animation.
size: 640x360
duration: 4
camera: { position: [0, 2.4, 6.2], target: [0, -0.1, 0], fov: 34 }
light: { direction: [-0.7, 0.6, 0.5], color: [0.9, 0.85, 1] }
meshes:
  lantern: { file: models/lantern.gltf }
passes:
  - clear: "#16203a"
    draws: { mesh: lantern }
  - effect: smooth_edges
  - { effect: bloom, with: { threshold: 0.7 } }
test:
  size: 320x180
  frames: [22]
