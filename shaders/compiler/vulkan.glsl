// Vulkan clips z to 0 .. w, and OpenGL to -w .. w. Both then store 0 to 1.
vec4 gf_vulkan_position(vec4 p) { return vec4(p.xy, 2.0 * p.z - p.w, p.w); }
