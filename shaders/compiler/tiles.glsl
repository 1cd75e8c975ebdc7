// For a pass that is drawn in tiles.

// The scale and offset from the whole's clip space to the tile's.
uniform vec4 gf_tile_clip;
// The pixels to the left of the tile, below it and above it.
uniform vec3 gf_tile_origin;

vec4 gf_tile_position(vec4 position)
{
    return vec4(position.xy * gf_tile_clip.xy + position.w * gf_tile_clip.zw, position.zw);
}
