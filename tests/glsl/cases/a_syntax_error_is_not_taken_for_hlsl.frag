// error: syntax error
#version 330
uniform sampler2D image;
void main() { gl_FragColor = Texture2D(image, vec2(0)) }
