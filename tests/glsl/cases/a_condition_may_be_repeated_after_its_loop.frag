// red: 1 1 0 0
#version 330
uniform int u_frame;

// Only the pixels that leave by the `break` still meet the condition.
void main()
{
    int X = int(gl_FragCoord.x), i = u_frame, last = 2 + u_frame;
    while (i * 3 < last * 3) {
        int next = i + 1;
        if (next > X)
            break;
        i = next;
    }
    gl_FragColor = vec4(float(i * 3 < last * 3) / 255.0, 0, 0, 1);
}
