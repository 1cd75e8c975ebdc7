float gain;
float amplify(float x) { return gain * x; } // fault: 'gain' is used
out vec4 color;
void main()
{
    color = vec4(amplify(0.5));
}
