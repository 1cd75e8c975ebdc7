struct Hit { float t; ivec2 id; mat2 basis[2]; };
Hit find() { Hit hit; hit.t = 1.0; return hit; } // fault: 'hit' is used before it is set
out vec4 color;
void main()
{
    Hit hit = find();
    color = vec4(hit.t, hit.id, 1);
}
