uniform float blue;
uniform int u_frame;
void main() { gl_FragColor = vec4(gl_FragCoord.x / 32.0, float(u_frame) / 5.0, blue, 1.0); }
