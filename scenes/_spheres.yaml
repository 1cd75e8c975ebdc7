# What the sphere scenes share: 16 seeded spheres, marched inside a cube.
seed: 3
duration: 8
loop: true
params:
  centre: [0, 0, 0]
  extent: [10, 5, 10]   # of the box that holds the spheres' centres
  radii: [0.5, 2]
  spheres:
    random:
      - [-extent.x / 2, -extent.y / 2, -extent.z / 2, radii.x]
      - [extent.x / 2, extent.y / 2, extent.z / 2, radii.y]
    count: 16
  steps: 50
  hit: 0.001    # a ray that comes this close has hit
  exit: 1000    # a ray that has gone this far gives up
  orbit: 22     # the camera's distance; under 7 it is inside the cube
  _reach: extent / 2 + radii.y
  _turn: 0.5 + 2 * pi * t / duration
camera:
  position: [orbit * sin(_turn), orbit * 0.35, orbit * cos(_turn)]
  target: [0, -0.6, 0]
  fov: 45
groups:
  # The cube's far faces cover it from outside and from inside alike.
  cube:
    mesh: cube
    position: centre
    scale: _reach
    cull: front
    blend: alpha
    depth_test: off
    uniforms:
      eye: camera.position
      centre: centre
      reach: _reach
      spheres: spheres
      steps: steps
      hit: hit
      exit: exit
