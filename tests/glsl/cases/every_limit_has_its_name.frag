// red: 3 3 3 3
#version 450
const int images = gl_MaxImageUnits;
int f(int X) { return min(images, 1) + min(gl_MaxViewports, 2); }

void main()
{
    gl_FragColor = vec4(float(f(int(gl_FragCoord.x))) / 255.0, 0, 0, 1);
}
