struct Hit { float t; vec3 normal; };
Hit pass_on(Hit hit) { return hit; }
out vec4 color;
void main()
{
    Hit hit;
    hit.t = 0.5;
    Hit hits[2] = Hit[](pass_on(hit), hit);
    color = vec4(hits[int(gl_FragCoord.x) & 1].t);
}
