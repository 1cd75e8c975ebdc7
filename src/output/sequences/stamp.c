#include "output/sequences/stamp.h"

#include "output/write_guard.h"

#include <inttypes.h>

gf_png_note gf_stamp_note(gf_arena *arena, const gf_stamp *stamp)
{
    return (gf_png_note){
        GF_NOTE_STAMP,
        gf_arena_format(
            arena,
            "frame %d of %d at %d/%d recipe %016" PRIx64 " driver %016" PRIx64,
            stamp->frame, stamp->frame_count, stamp->fps.numerator,
            stamp->fps.denominator, stamp->fingerprint, stamp->driver)};
}

const char *gf_renderer_note(gf_arena *arena, const gf_gl_info *info)
{
    return gf_arena_format(arena, "%s, %s", info->renderer, info->version);
}

bool gf_stamp_read(const char *path, int frame, gf_stamp *stamp)
{
    gf_arena arena = {0};
    const char *text = gf_png_read_note(&arena, path, GF_NOTE_STAMP);
    /* The widths keep every number within its type. */
    const bool parsed =
        text && sscanf(text,
                       "frame %8d of %8d at %9d/%9d recipe %16" SCNx64
                       " driver %16" SCNx64,
                       &stamp->frame, &stamp->frame_count,
                       &stamp->fps.numerator, &stamp->fps.denominator,
                       &stamp->fingerprint, &stamp->driver) == 6;
    gf_arena_clear(&arena);
    return parsed && stamp->frame == frame && stamp->frame_count > 0 &&
           stamp->frame_count <= GF_MAX_FRAMES && stamp->fps.numerator > 0 &&
           stamp->fps.denominator > 0;
}
