# Evening in the desert: the light, the sky and the passes that the conveyor,
# dust, rail and mining scenes share. Each fills the groups at the end.
duration: 8
params:
  _area: [0, 0, 0, 24]   # the ball that has shadows
  _shadow_size: 1024
light:
  direction: [-0.82, 0.36, 0.45]
  color: [1.22, 0.94, 0.52]
  sky: [0.42, 0.45, 0.7]
  ground: [0.44, 0.3, 0.3]
  haze: 0.0026
  haze_color: "#e9b3a2"
textures:
  grain: { noise: perlin, size: 256, cells: 8, octaves: 5, persistence: 0.6, wrap: repeat, filter: mipmap }
  lumps: { noise: perlin, size: 128, cells: 7, octaves: 2, wrap: repeat, filter: mipmap }
  swell: { noise: perlin, size: 256, cells: 6, octaves: 5, persistence: 0.45, bits: 16 }
meshes:
  rock: { shape: sphere, segments: 6, roughen: 0.22, color: "#b9805c" }
  bush:
    parts:
      - { mesh: tuft, position: [0, 0.3, 0], scale: [0.7, 0.5, 0.7], color: "#74803f" }
      - { mesh: tuft, position: [0.6, 0.2, 0.3], scale: 0.4, color: "#8d8f45" }
  limb: { shape: cylinder, segments: 7, flat: true }
  bud: { shape: sphere, segments: 7, flat: true }
  cactus:
    color: "#5f8a55"
    parts:
      - { mesh: limb, position: [0, 1.2, 0], scale: [0.22, 1.5, 0.22] }
      - { mesh: limb, scale: [0.15, 0.4, 0.15], at: [[0.6, 1.7, 0], [-0.55, 1.3, 0]] }
      - { mesh: limb, rotate: [0, 0, 90], scale: [0.15, 0.28, 0.15], at: [[0.3, 1.3, 0], [-0.28, 0.9, 0]] }
      - { mesh: bud, scale: 0.16, at: [[0.6, 1.3, 0], [0.6, 2.1, 0], [-0.55, 0.9, 0], [-0.55, 1.7, 0]] }
      - { mesh: bud, position: [0, 2.7, 0], scale: 0.22 }
  tuft: { shape: sphere, segments: 5, roughen: 0.25 }
  mesas:
    color: "#c98757"
    terrain:
      size: [1500, 700]
      cells: 170
      texture: swell
      height: [-9, -2]
      hills:
        - { at: [-470, -60], radius: [190, 110], height: 46, plateau: 0.45, steps: 2, ragged: 0.6 }
        - { at: [-200, -230], radius: [150, 90], height: 50, plateau: 0.4, steps: 2, ragged: 0.6 }
        - { at: [10, -60], radius: [62, 56], height: 44, plateau: 0.2, steps: 2, ragged: 0.5 }
        - { at: [66, -110], radius: [40, 40], height: 33, plateau: 0.2, steps: 2, ragged: 0.5 }
        - { at: [170, -260], radius: [150, 70], height: 22, plateau: 0.5, steps: 2, ragged: 0.5 }
        - { at: [250, 20], radius: [110, 80], height: 34, plateau: 0.4, steps: 2, ragged: 0.6 }
        - { at: [540, -120], radius: [190, 130], height: 60, plateau: 0.35, steps: 3, ragged: 0.5 }
passes:
  - name: still_shadows
    camera: {}   # with no moving camera or mesh, it is drawn only once
    size: [_shadow_size, _shadow_size]
    draws: { group: standing, material: shadow, uniforms: { shadow_area: _area } }
  - name: shadows
    size: [_shadow_size, _shadow_size]
    depth_from: still_shadows
    draws: { group: moving, material: shadow, uniforms: { shadow_area: _area } }
  - { name: world, samples: 4, format: rgba16f, draws: { group: world } }
  - { name: air, clear: world, format: rgba16f, draws: { group: air } }
  - { fragment: shaders/grade.frag, uniforms: { source: air } }
groups:
  standing: [{ group: land }, { group: fixed }]
  world:
    - { group: fixed, cull: back, uniforms: &sunlit { shadow_map: shadows.depth, shadow_area: _area, gloss: 0.25 } }
    - { group: moving, cull: back, uniforms: *sunlit }
    - group: all_land
      material: lit
      cull: back
      fragment: shaders/ground.frag
      uniforms: { shadow_map: shadows.depth, shadow_area: _area, grain: grain, projection: matrix.projection, pass_size: pass.size }
    - vertex: shaders/sky.vert
      fragment: shaders/sky.frag
      depth_test: less_equal
      uniforms:
        to_world: matrix.view_projection.inverse
        eye: camera.position
        sun: light.direction
        horizon: light.haze_color
        grain: grain
        drift: 0.002 * t
    - { group: loads, uniforms: { shadow_map: shadows.depth, shadow_area: _area, relief: lumps } }
  all_land: [{ group: land }, { mesh: mesas, position: [0, 0, -300] }]
  air:
    - group: puffs
      material: particle
      fragment: shaders/puff.frag
      uniforms: { depth: world.depth, grain: grain, sun: light.direction }
    - { group: grit, uniforms: { falloff: 0.3 } }
  land: []     # terrain
  fixed: []    # meshes that stand still
  moving: []   # meshes that do not
  loads: []    # streams
  puffs: []    # dust and smoke
  grit: []     # falling dirt
