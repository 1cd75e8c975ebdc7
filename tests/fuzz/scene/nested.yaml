include: [flare.yaml]
params: { rate: 1e-3 }
passes:
  - effect: heat_haze.yaml
    with: { map: a%04d.png }
  - effect: shaders/backdrop.frag
    with: { top: [1, 0, 0], bottom: "#123" }
