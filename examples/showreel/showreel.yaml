# The clip at the head of the README: three built-in scenes, each with a caption.
size: 720x405
fps: 15
shots:
  - name: mine
    scene: _captioned.yaml
    with: { picture: "builtin:mining_site", caption: Shader effects with no display, shown: [0, 4.4] }
    start: 1.5
    duration: 3.2
  - name: spheres
    scene: _captioned.yaml
    with: { picture: "builtin:spheres_shaded", caption: Tested against golden images, shown: [0.3, 2.7] }
    duration: 3
    transition: &fade { duration: 0.4 }
  - name: road
    scene: _captioned.yaml
    with: { picture: "builtin:heat_haze", caption: Made into clips for your docs, shown: [0.3, 4] }
    duration: 3
    transition: *fade
