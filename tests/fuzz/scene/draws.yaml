params: { n: 2 }
buffers: { b: { size: 64 } }
passes:
  - draws:
      - mesh: cube
        instances: n
        attributes:
          uv: uv1
          color: { per_instance: [[1, 0, 0], [0, 1, t]] }
          transform: { per_instance: { position: [i, 0, 0], scale: 1 / n } }
          data: { per_vertex: b, offset: 4, stride: 8 }
          normal: [0, 1, 0]
        stencil: { test: equal, reference: 1, pass: invert }
        blend: { color: [one, one, min], alpha: [zero, one] }
        color_mask: rg
        polygon_offset: [1, 1]
      - { vertices: 4, primitive: triangle_strip, fragment: { code: "void main() {}" } }
