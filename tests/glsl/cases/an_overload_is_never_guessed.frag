// error: more than one matching function
#version 400
#extension GL_ARB_gpu_shader_int64 : require
int g(float x) { return 1; }
int g(int64_t x) { return 2; }
void main() { gl_FragColor = vec4(g(packInt2x32(ivec2(gl_FragCoord)))); }
