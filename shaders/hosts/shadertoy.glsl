#version 300 es
// The start of every Shadertoy pass. The importer declares the uniforms next,
// since the types of the samplers depend on the channels.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler3D;
precision highp samplerCube;

#define HW_PERFORMANCE 1

out vec4 gf_color;
