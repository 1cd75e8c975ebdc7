# Any scene, with a caption that fades in and out.
duration: 8
params:
  picture: "builtin:clouds"
  caption: Clouds
  shown: [0, 8]   # seconds
passes:
  - { name: scene, effect: picture }
  - clear: scene
    draws:
      - text: "{caption}"
        at: [0.04, 0.87]
        height: 0.07
        font: sans-bold
        box: "#101020c0"
        color: [1, 1, 1, "smoothstep(0, 0.25, min(t - shown.x, shown.y - t))"]
