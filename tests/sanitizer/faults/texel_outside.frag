// pass: name: p, uniforms: {image: p.previous}
uniform sampler2D image;
out vec4 color;
void main()
{
    ivec2 at = ivec2(gl_FragCoord.xy) + ivec2(1, 0);
    color = texelFetch(image, at, 0); // fault: at is (8, 3), and its size is (8, 4)
}
