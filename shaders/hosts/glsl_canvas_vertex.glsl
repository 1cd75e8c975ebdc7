// glsl-canvas compiles a file again as the vertex shader, with this macro.
#define VERTEX
