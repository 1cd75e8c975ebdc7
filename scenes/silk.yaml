# Compute particles. They leave a ring, and a current folds them into sheets. A
# buffer holds them from frame to frame. They are drawn by adding integers, whose
# sum does not depend on the order in which invocations run.
duration: 6
params:
  life: 2.4      # seconds
  spin: 0.9      # radians a second, about the ring's axis
  drift: 0.4     # outwards, in units a second
  current: 0.33  # its speed
  exposure: 1
  _count: 65536
camera: { position: [0.1, 3.3, 2.1], target: [0.1, -0.2, 0], fov: 40 }
buffers:
  particles: { size: 16 * _count }
passes:
  - name: step
    compute: shaders/silk_step.comp
    workgroups: _count / 64
    uniforms: { Particles: particles, dt: clock.delta, life: life, spin: spin, drift: drift, current: current }
  - name: splat
    compute: shaders/silk_splat.comp
    workgroups: _count / 64
    targets: { weight: r32ui, age: r32ui }
    uniforms: { Particles: particles, view_projection: matrix.view_projection }
  - fragment: shaders/silk.frag
    uniforms: { weight: splat.weight, age: splat.age, gain: exposure * width * height / _count }
  - { effect: bloom, with: { threshold: 0.5, strength: 0.8 } }
test:
  size: 320x180
  frames: [0, 20]
