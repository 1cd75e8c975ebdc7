#include "harness/run/locate.h"

gf_diag gf_locate(gf_arena *arena, gf_span span)
{
    gf_diags located = {0};
    gf_diag place = *gf_error(&located, GF_DIAG_WARNING, span, "here");
    place.message = NULL;
    if (place.path)
        place.path = gf_arena_format(arena, "%s", place.path);
    if (place.excerpt)
        place.excerpt = gf_arena_format(arena, "%s", place.excerpt);
    gf_diags_clear(&located);
    return place;
}
