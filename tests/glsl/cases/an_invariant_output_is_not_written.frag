// red: 51 51 51 51
#version 100
invariant gl_FragColor;
invariant gl_FragData;
void main() { gl_FragColor = vec4(0.2, 0.0, 0.0, 1.0); }
