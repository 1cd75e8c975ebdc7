out vec4 color;
void main()
{
    mat3 m;
    m[0].xy = vec2(0.1, 0);
    m[1].xy = vec2(0, 0.1);
    color = vec4((m * vec3(gl_FragCoord.xy, 0)).xy, mat4(mat2(m))[3].zw);
}
