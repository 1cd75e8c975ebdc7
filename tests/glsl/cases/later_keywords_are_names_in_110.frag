// red: 3 4 5 6
#version 110
float isampler2D = 1.0, dmat2x3 = 2.0, image2DArray;

void main()
{
    int X = int(gl_FragCoord.x);
    gl_FragColor = vec4(float(isampler2D + dmat2x3 + image2DArray + float(X)) / 255.0, 0, 0, 1);
}
