// error: this is a compute shader
#version 430
layout(local_size_x = 8) in;
void main() { uint i = gl_GlobalInvocationID.x; }
