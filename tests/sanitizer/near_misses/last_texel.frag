// pass: name: p, uniforms: {image: p.previous}
uniform sampler2D image;
out vec4 color;
void main()
{
    color = 0.5 + texelFetch(image, ivec2(gl_FragCoord.xy), 0);
}
