#pragma parameter GAIN "Gain" 0.5 0.0 1.0 0.1
#if defined(VERTEX)
attribute vec4 VertexCoord;
uniform mat4 MVPMatrix;
void main() { gl_Position = MVPMatrix * VertexCoord; }
#else
uniform float GAIN;
uniform sampler2D Texture;
void main() { gl_FragColor = GAIN * texture2D(Texture, vec2(0)); }
#endif
