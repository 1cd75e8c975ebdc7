precision mediump float;
uniform float time, other;
uniform sampler2D backbuffer;
varying vec2 surfacePosition;
void main() { gl_FragColor = time * other * texture2D(backbuffer, surfacePosition); }
