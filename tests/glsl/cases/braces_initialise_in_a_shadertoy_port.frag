// red: 1 2 1 2
const float w[2] = {1., 2.};
void mainImage(out vec4 c, vec2 p) { c = vec4(w[int(p.x) % 2] / 255.); }
