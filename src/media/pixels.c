#include "media/pixels.h"

#include "base/text.h"

#include <string.h>

/* Without these, the scaler is off by up to three levels, and by CPU. */
#define EXACT "flags=bicubic+accurate_rnd+full_chroma_int+bitexact"

typedef struct {
    const char *tag, *scaler_name;
    double red_weight, blue_weight;
} matrix;

/* From ITU-T H.273, table 4. */
static const matrix matrices[] = {
    {"bt709", "bt709", 0.2126, 0.0722},
    {"smpte170m", "bt601", 0.299, 0.114},
    {"bt470bg", "bt601", 0.299, 0.114},
    {"bt2020nc", "bt2020", 0.2627, 0.0593},
    {"smpte240m", "smpte240m", 0.212, 0.087},
    {"fcc", "fcc", 0.30, 0.11},
};

/* Where a video does not say, players go by its size. */
static const matrix *matrix_of(const gf_video_stream *video)
{
    const char *tag = video->matrix;
    if (gf_text_equals(tag, "unknown") || gf_text_equals(tag, "reserved") ||
        gf_text_equals(tag, "gbr")) {
        const bool wide = video->size.width > video->size.height;
        const int longer = wide ? video->size.width : video->size.height;
        const int shorter = wide ? video->size.height : video->size.width;
        const bool high = (longer >= 1280 || shorter > 576) &&
                          video->frame_count > 1 &&
                          !gf_text_starts(video->pixel_format, "yuvj");
        tag = high ? "bt709" : "smpte170m";
    }
    for (size_t i = 0; i < GF_COUNT(matrices); i++) {
        if (gf_text_equals(matrices[i].tag, tag))
            return &matrices[i];
    }
    return NULL;
}

/* Only formats with samples of several bytes name a byte order, and those that
 * pack a pixel into two. */
static bool is_deep(const char *format)
{
    return (gf_text_ends(format, "le") || gf_text_ends(format, "be")) &&
           !strstr(format, "555") && !strstr(format, "565");
}

static const char *tone_mapping(gf_arena *arena, const gf_video_stream *video,
                                const gf_pixel_route *route)
{
    /* BT.2408 puts the white of a page at 203 cd/m2. */
    return gf_arena_format(
        arena,
        "zscale=w=%d:h=%d:tin=%s:pin=bt2020:min=bt2020nc:rin=%s:t=linear:"
        "npl=203,format=gbrpf32le,zscale=p=bt709,"
        "tonemap=mobius:param=0.5:desat=0:peak=4.926,zscale=t=bt709:r=full,"
        "format=gbrp16le,format=rgba64le",
        video->size.width, video->size.height, video->transfer,
        route->coding.full_range ? "full" : "limited");
}

bool gf_pixel_route_choose(gf_arena *arena, const gf_media *media, bool data,
                           gf_pixel_route *route, gf_span origin,
                           gf_diags *diags)
{
    const gf_video_stream *video = &media->video;
    const matrix *weights = matrix_of(video);
    if (!weights)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, origin,
                       "'%s' has the colour matrix %s, which cannot be read",
                       media->path, video->matrix);
    const char *format = video->pixel_format;
    const gf_size size = video->size;
    const bool yuv = gf_text_starts(format, "yuv");
    const bool hdr = !data && (gf_text_equals(video->transfer, "smpte2084") ||
                               gf_text_equals(video->transfer, "arib-std-b67"));
    *route = (gf_pixel_route){
        .height = size.height,
        .planar =
            !hdr && !video->alpha_beside &&
            (gf_text_equals(format, "yuv420p") ||
             gf_text_equals(format, "yuvj420p") || (yuv && is_deep(format))),
        .coding = {weights->red_weight, weights->blue_weight,
                   .full_range = gf_text_equals(video->range, "pc") ||
                                 gf_text_starts(format, "yuvj"),
                   .centred = video->turned ||
                              gf_text_equals(video->chroma_site, "center")},
        .format = hdr || is_deep(format) ? GF_PIXEL_RGBA16 : GF_PIXEL_RGBA8,
        .opaque = yuv && format[3] != 'a' && !video->alpha_beside,
    };
    const char *range = route->coding.full_range ? "pc" : "tv";
    const bool subsampled = route->planar && route->format == GF_PIXEL_RGBA8;
    route->frame_bytes = subsampled ? gf_ycbcr_bytes(size.width, size.height)
                                    : (size_t)size.width * (size_t)size.height *
                                          gf_pixel_bytes(route->format);
    if (subsampled)
        route->filters =
            gf_arena_format(arena, "scale=%d:%d:" EXACT ",format=%s",
                            size.width, size.height, format);
    else if (route->planar) /* the scaler's own white would be 254 of 255 */
        route->filters =
            gf_arena_format(arena,
                            "scale=%d:%d:in_range=%s:out_range=%s:" EXACT
                            ",format=yuva444p16le",
                            size.width, size.height, range, range);
    else if (hdr)
        route->filters = tone_mapping(arena, video, route);
    else
        route->filters = gf_arena_format(
            arena, "scale=%d:%d:in_color_matrix=%s:" EXACT ",format=%s",
            size.width, size.height, weights->scaler_name,
            route->format == GF_PIXEL_RGBA16 ? "rgba64le" : "rgba");
    return true;
}

void gf_pixel_route_finish(const gf_pixel_route *route, const void *bytes,
                           int first_row, const gf_image *image)
{
    if (!route->planar)
        memcpy(image->top_row,
               (const uint8_t *)bytes + first_row * image->stride_bytes,
               (size_t)(image->height * image->stride_bytes));
    else if (route->format == GF_PIXEL_RGBA16)
        gf_ycbcr_convert_deep(&route->coding, bytes, route->height, first_row,
                              image);
    else
        gf_ycbcr_convert(gf_cpu_detect(), &route->coding, bytes, route->height,
                         first_row, image);
}
