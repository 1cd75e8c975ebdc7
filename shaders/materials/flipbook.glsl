// An image that holds the frames of an animation, in rows from its top left.
uniform vec2 flipbook;                // columns and rows
uniform float frame = 0.0;            // the one to show, or to start from
uniform float frame_count = 0.0;      // 0 is all of the cells
uniform bool frame_blend = false;     // fades from each frame into the next

float flipbook_frames()
{
    return frame_count > 0.0 ? frame_count : flipbook.x * flipbook.y;
}

// `index` is whole. Half a texel of margin keeps the next cell from showing.
vec4 flipbook_cell(vec2 uv, float index)
{
    float count = flipbook_frames();
    index -= count * floor((index + 0.5) / count);
    float row = floor((index + 0.5) / flipbook.x);
    vec2 margin = 0.5 * flipbook / vec2(textureSize(image, 0));
    vec2 cell = vec2(index - row * flipbook.x, flipbook.y - 1.0 - row);
    return image_at((cell + clamp(uv, margin, 1.0 - margin)) / flipbook);
}

// `later` counts from `frame`. Past the last frame it starts again.
vec4 flipbook_at(vec2 uv, float later)
{
    // Interpolation must not leave some pixels of a sprite a frame behind.
    float place = frame + later + 1e-3;
    vec4 now = flipbook_cell(uv, floor(place));
    if (!frame_blend)
        return now;
    vec4 next = flipbook_cell(uv, floor(place) + 1.0);
    vec4 both = mix(vec4(now.rgb * now.a, now.a), vec4(next.rgb * next.a, next.a), fract(place));
    return vec4(both.rgb / max(both.a, 1e-6), both.a);
}
