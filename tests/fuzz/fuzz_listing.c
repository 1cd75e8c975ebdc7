/* What ffprobe says of a file, whose numbers and words come from that file. */
#include "media/listing.h"
#include "media/pixels.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gf_arena arena = {0};
    gf_diags diags = {0};
    gf_listing listing = {.file_bytes = size, .tail = data, .tail_bytes = size};
    char *rest = gf_arena_copy(&arena, (const char *)data, size);
    for (const char *line; (line = strsep(&rest, "\n"));)
        gf_listing_add(&listing, line);

    gf_media media = {.path = "a.mp4"};
    if (gf_listing_describe(&listing, &arena, &media, GF_NOWHERE, &diags) &&
        media.video.frame_count) {
        gf_pixel_route route;
        if (!(media.video.seconds > 0) || media.video.rate.numerator < 1 ||
            gf_video_frame_at(&media.video, 1) >= media.video.frame_count ||
            (gf_pixel_route_choose(&arena, &media, false, &route, GF_NOWHERE,
                                   &diags) &&
             strchr(route.filters, ' ')))
            abort();
    }
    gf_arena_clear(&listing.arena);
    gf_arena_clear(&arena);
    gf_diags_clear(&diags);
    return 0;
}
