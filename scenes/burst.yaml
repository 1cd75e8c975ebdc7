# Fireballs that play a flipbook, which the first pass draws once.
size: 640x360
duration: 2
camera: { position: [0, 0.6, 6], target: [0, 0.6, 0] }
particles:
  fireballs:
    rate: 22
    life: [0.9, 1.3]
    warm_up: 2
    position: [0, -1.6, 0]
    speed: [2.5, 4.5]
    spread: 50
    size: 2.6
passes:
  - name: frames
    size: 512x512
    draws: { fragment: shaders/burst_frames.frag, uniforms: { cells: 4 } }
  - clear: "#141a2a"
    draws:
      - particles: fireballs
        uniforms: { image: frames, flipbook: [4, 4], frame_blend: true, falloff: 0 }
      - sprite: [0.04, 0.66, 0.16, 0.28]
        uniforms: { image: frames, flipbook: [4, 4], frame: 12 * t }
test:
  size: 320x180
  frames: [10]
