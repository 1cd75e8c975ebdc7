# Two shots: the picture that makes the lantern glow, and then the lantern.
size: 640x360
shots:
  - { scene: models/lantern_glow.png, duration: 1.5 }
  - { scene: lantern.yaml, duration: 4, transition: { duration: 1 } }
test:
  size: 320x180
  frames: [36]
