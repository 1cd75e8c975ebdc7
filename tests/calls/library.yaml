# The built-in include library. The expected values come from the formulas, worked
# out on the CPU with whole numbers and doubles.
test:
  calls:
    - { source: &hash ../../shaders/goldframe/hash.glsl, call: "gf_hash(0u)", returns: 0 }
    - { source: *hash, call: "gf_hash(1u)", returns: 1753845952 }
    - { source: *hash, call: "gf_hash(2u)", returns: 3507691905 }
    - { source: *hash, call: "gf_hash(65536u)", returns: 3702500880 }
    - { source: *hash, call: "gf_hash(2147483648u)", returns: 3427483940 }
    - { source: *hash, call: "gf_hash(4294967295u)", returns: 1734902346 }
    # These have 24 bits, so a float holds them exactly.
    - { source: *hash, call: "gf_random(0)", returns: 130277 / 16777216, tolerance: 0 }
    - { source: *hash, call: "gf_random(-1)", returns: 10811273 / 16777216, tolerance: 0 }
    - { source: *hash, call: "gf_random(2147483647)", returns: 14154393 / 16777216, tolerance: 0 }
    - { source: *hash, call: "gf_random(ivec2(0, 0))", returns: 130277 / 16777216, tolerance: 0 }
    - { source: *hash, call: "gf_random(ivec2(3, -7))", returns: 11892117 / 16777216, tolerance: 0 }
    - { source: *hash, call: "gf_random(ivec2(-7, 3))", returns: 9104111 / 16777216, tolerance: 0 }
    - { source: *hash, call: "gf_random(ivec3(1, 2, 3))", returns: 12838535 / 16777216, tolerance: 0 }
    - { source: *hash, call: "gf_random(ivec3(3, 2, -1))", returns: 14147444 / 16777216, tolerance: 0 }

    # At a corner of a cell, noise is that corner's random value.
    - { source: &noise ../../shaders/goldframe/noise.glsl, call: "gf_noise(vec2(3.0, -7.0))", returns: 0.7088254 }
    - { source: *noise, call: "gf_noise(vec2(0.5, 0.5))", returns: 0.3766242 }
    - { source: *noise, call: "gf_noise(vec2(0.25, 0.875))", returns: 0.5932888 }
    - { source: *noise, call: "gf_noise(vec2(-1.75, 2.125))", returns: 0.6761035 }
    - { source: *noise, call: "gf_noise(vec2(1000.5, -0.0625))", returns: 0.4476701 }
    - { source: *noise, call: "gf_fractal_noise(vec2(-1.75, 2.125), 1)", returns: 0.6761035 }
    - { source: *noise, call: "gf_fractal_noise(vec2(-1.75, 2.125), 2)", returns: 0.6029514 }
    - { source: *noise, call: "gf_fractal_noise(vec2(-1.75, 2.125), 5)", returns: 0.6198289 }

    # From 1 to 9: depth is 9 (d - 1) / 8 d in perspective, and (d - 1) / 8 without.
    - source: &depth ../../shaders/goldframe/depth.glsl
      setup: &perspective "mat4 p = mat4(1, 0, 0, 0,  0, 1, 0, 0,  0, 0, -1.25, -1,  0, 0, -2.25, 0);"
      call: "gf_view_distance(0.0, p)"
      returns: 1
    - { source: *depth, setup: *perspective, call: "gf_view_distance(0.75, p)", returns: 3 }
    - { source: *depth, setup: *perspective, call: "gf_view_distance(1.0, p)", returns: 9 }
    - source: *depth
      setup: &orthographic "mat4 p = mat4(1, 0, 0, 0,  0, 1, 0, 0,  0, 0, -0.25, 0,  0, 0, -1.25, 1);"
      call: "gf_view_distance(0.0, p)"
      returns: 1
    - { source: *depth, setup: *orthographic, call: "gf_view_distance(0.25, p)", returns: 3 }
    - { source: *depth, setup: *orthographic, call: "gf_view_distance(1.0, p)", returns: 9 }
