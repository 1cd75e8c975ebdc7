// red: 9 9 9 9
#version 150
uniform Block { float unused[]; } block;

void main()
{
    int X = int(gl_FragCoord.x);
    gl_FragColor = vec4(float(9) / 255.0, 0, 0, 1);
}
