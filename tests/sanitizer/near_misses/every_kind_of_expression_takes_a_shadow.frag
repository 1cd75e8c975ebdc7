// pass: name: p, uniforms: {image: p.previous}
uniform sampler2D image;
struct Inner { bvec2 on; mat2x3 m; };
struct Outer { Inner parts[2]; uint n; };
const float never = sqrt(-1.0);
vec4 look(sampler2D s, inout vec2 at, out int steps) { at *= 0.5; steps = 1; return textureOffset(s, at, ivec2(1)); }
out vec4 color;
void main()
{
    float u, whole;
    if (u_time > 1.0)
        u = 1.0;
    Outer a, b = Outer(Inner[](Inner(bvec2(u), mat2x3(u)), Inner(bvec2(true), mat2x3(1))), uint(u));
    a = u > 0.0 ? a : b;
    mat3 m = b.parts[0].m * transpose(a.parts[int(u)].m) / u - outerProduct(vec3(u), vec3(1));
    m++;
    vec2 at = vec3(u, never, 1) * a.parts[1].m;
    int steps, k = (int(u) << 1 & 3) % ~int(u);
    vec4 all_of_it = look(image, at, steps) + modf(u, whole) + whole + determinant(-inverse(m)) + float(a == b)
        + float(any(b.parts[0].on) ^^ !all(not(a.parts[0].on))) + fwidth(u) + mat4(m)[k] + texelFetchOffset(image, ivec2(k), 0, ivec2(1))
        + mix(vec4(u), vec4(mat2(m)), lessThan(vec4(u), vec4(steps))) + refract(vec4(u), vec4(1), u) + (u, 1.0);
    color = vec4(0.5);
    switch (int(gl_FragCoord.x)) {
    case 100:
        do
            color += all_of_it;
        while (color.x < u);
    }
}
