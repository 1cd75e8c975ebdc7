#version 330
// Fits a picture to the frame, over black unless the scene has alpha.
#define cover 1
#define contain 2
#define stretch 3
#if FIT != cover && FIT != contain && FIT != stretch
#error fit must be cover, contain or stretch
#endif

uniform sampler2D picture;
uniform bool has_alpha;
uniform vec2 u_resolution;
out vec4 color;

void main()
{
    vec2 sides = u_resolution * vec2(textureSize(picture, 0).yx);
    vec2 scale = sides / sides.yx;
    scale = FIT == cover ? min(scale, 1.0) : FIT == contain ? max(scale, 1.0) : vec2(1.0);
    vec2 offset = (gl_FragCoord.xy / u_resolution - 0.5) * scale;
    color = texture(picture, 0.5 + offset) * step(max(abs(offset.x), abs(offset.y)), 0.5);
    // Straight colour keeps all eight bits where alpha is low.
    color = has_alpha ? vec4(color.rgb / max(color.a, 1e-9), color.a) : vec4(color.rgb, 1.0);
}
