// red: 4 4 4 9
#version 330
out vec4 color;

// Only the last column goes round more than once: twice in each loop.
void main()
{
    int rounds = (int(gl_FragCoord.x) + 1) / 2, sum = 1, i = 0;
    do {
        int j = 0;
        do {
            sum ^= j;
            sum++;
        } while (++j < rounds);
        sum += 2;
    } while (++i < rounds);
    color = vec4(sum / 255.0);
}
