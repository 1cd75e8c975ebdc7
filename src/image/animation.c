/* Each APNG frame's data is wrapped as a PNG of its own, for the still
 * decoders. */
#include "image/animation.h"

#include "base/text.h"
#include "image/codecs/codecs.h"
#include "image/codecs/webp_animation.h"
#include "image/decode_png.h"
#include "image/png_chunks.h"
#include "image/png_write.h"

#include <stdlib.h>
#include <string.h>

enum { ACTL_BYTES = 8, FCTL_BYTES = 26, SEQUENCE_BYTES = 4 };

typedef enum { DISPOSE_NONE, DISPOSE_BACKGROUND, DISPOSE_PREVIOUS } dispose_op;
typedef enum { BLEND_SOURCE, BLEND_OVER } blend_op;

typedef struct {
    gf_png_chunk control; /* its data follows this fcTL */
    uint32_t width, height, x, y;
    gf_delay delay;
    dispose_op dispose;
    blend_op blend;
    bool has_data;
} frame;

struct gf_animation {
    gf_encoded file;
    gf_webp_animation
        *webp; /* if it is one, and then frames have only delays */
    gf_arena arena;
    gf_png_chunk header;
    uint32_t width, height, play_count;
    bool starts_with_default;
    GF_LIST(frame) frames;
    gf_image canvas;
    gf_image
        covered;  /* what lay under the latest frame, for DISPOSE_PREVIOUS */
    size_t drawn; /* the canvas shows frame `drawn - 1`; none if zero */
};

bool gf_image_is_animated(const uint8_t *bytes, size_t size)
{
    const gf_encoded file = {.bytes = bytes, .size = size};
    if (gf_webp_has_flag(&file, GF_WEBP_ANIMATION))
        return true;
    gf_png_chunk chunk;
    return gf_encoded_has(&file, 0, GF_PNG_SIGNATURE) &&
           gf_png_chunk_find(&file, "acTL", &chunk) &&
           (chunk.size != ACTL_BYTES || gf_png_get32(chunk.data) != 1 ||
            !gf_png_chunk_find(&file, "fcTL", &chunk));
}

static gf_delay lowest_terms(int numerator, int denominator)
{
    int divisor = denominator;
    for (int rest = numerator; rest;) {
        const int next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return (gf_delay){numerator / divisor, denominator / divisor};
}

/* A denominator of zero stands for 100. */
static gf_delay read_delay(const uint8_t *bytes)
{
    const uint32_t both = gf_png_get32(bytes);
    const int numerator = (int)(both >> 16),
              denominator = both & 0xFFFF ? (int)(both & 0xFFFF) : 100;
    return lowest_terms(numerator, denominator);
}

static bool covers_canvas(const gf_animation *animation, const frame *part)
{
    return part->width == animation->width && part->height == animation->height;
}

static bool add_frame(gf_animation *animation, const gf_png_chunk *chunk)
{
    if (chunk->size != FCTL_BYTES)
        return false;
    const uint8_t *data = chunk->data;
    const frame part = {.control = *chunk,
                        .width = gf_png_get32(data + 4),
                        .height = gf_png_get32(data + 8),
                        .x = gf_png_get32(data + 12),
                        .y = gf_png_get32(data + 16),
                        .delay = read_delay(data + 20),
                        .dispose = (dispose_op)data[24],
                        .blend = (blend_op)data[25]};
    *GF_PUSH(&animation->arena, &animation->frames) = part;
    return part.width && part.height &&
           (uint64_t)part.x + part.width <= animation->width &&
           (uint64_t)part.y + part.height <= animation->height &&
           part.dispose <= DISPOSE_PREVIOUS && part.blend <= BLEND_OVER;
}

/* Returns what is wrong with a chunk, or NULL. */
static const char *index_chunk(gf_animation *animation,
                               const gf_png_chunk *chunk, uint32_t *sequence)
{
    const size_t count = animation->frames.count;
    frame *latest = count ? &animation->frames.items[count - 1] : NULL;
    const bool control = gf_png_chunk_is(chunk, "fcTL");
    if (gf_png_chunk_is(chunk, "IDAT") && latest) {
        animation->starts_with_default = latest->has_data = true;
        return count == 1 && covers_canvas(animation, latest)
                   ? NULL
                   : "its first frame is not the whole image";
    }
    if (!control && !gf_png_chunk_is(chunk, "fdAT"))
        return NULL;
    if (chunk->size < SEQUENCE_BYTES ||
        gf_png_get32(chunk->data) != (*sequence)++ ||
        (control ? latest && !latest->has_data : !latest))
        return "its frames are out of sequence";
    if (control)
        return add_frame(animation, chunk) ? NULL
                                           : "a frame has an invalid fcTL";
    latest->has_data = true;
    return NULL;
}

static bool index_frames(gf_animation *animation)
{
    const gf_encoded *file = &animation->file;
    gf_png_chunk control, chunk = {0};
    if (!gf_png_chunk_find(file, "IHDR", &animation->header) ||
        animation->header.size != GF_PNG_HEADER_BYTES ||
        !gf_png_chunk_find(file, "acTL", &control) ||
        control.size != ACTL_BYTES)
        return gf_decode_malformed(file, "it has no valid IHDR and acTL");
    animation->width = gf_png_get32(animation->header.data);
    animation->height = gf_png_get32(animation->header.data + 4);
    animation->play_count = gf_png_get32(control.data + 4);

    for (uint32_t sequence = 0; gf_png_chunk_next(file, &chunk);) {
        if (!gf_png_chunk_crc_is_right(&chunk))
            return gf_decode_bad_checksum(file, "CRC error");
        const char *fault = index_chunk(animation, &chunk, &sequence);
        if (fault)
            return gf_decode_malformed(file, fault);
    }
    const size_t count = animation->frames.count;
    if (count && count == gf_png_get32(control.data) &&
        animation->frames.items[count - 1].has_data)
        return true;
    return gf_png_chunk_is(&chunk, "IEND")
               ? gf_decode_malformed(
                     file, "it has not as many frames as its acTL says")
               : gf_decode_truncated(file);
}

static bool index_webp(gf_animation *animation)
{
    gf_webp_counts counts;
    animation->webp = gf_webp_animation_open(&animation->file, &counts);
    if (!animation->webp)
        return false;
    animation->play_count = counts.play_count;
    animation->starts_with_default = true;
    for (uint32_t i = 0; i < counts.frame_count; i++)
        *GF_PUSH(&animation->arena, &animation->frames) = (frame){
            .delay = lowest_terms(
                gf_webp_animation_next_delay_ms(animation->webp), 1000)};
    return true;
}

gf_animation *gf_animation_open(const gf_encoded *file)
{
    gf_animation *animation = gf_memory_require(calloc(1, sizeof *animation));
    animation->file = *file;
    if (gf_is_webp(file) ? index_webp(animation) : index_frames(animation))
        return animation;
    gf_animation_close(animation);
    return NULL;
}

void gf_animation_close(gf_animation *animation)
{
    if (!animation)
        return;
    gf_webp_animation_close(animation->webp);
    gf_image_clear(&animation->canvas);
    gf_image_clear(&animation->covered);
    gf_arena_clear(&animation->arena);
    free(animation);
}

size_t gf_animation_frame_count(const gf_animation *animation)
{
    return animation->frames.count;
}

uint32_t gf_animation_play_count(const gf_animation *animation)
{
    return animation->play_count;
}

bool gf_animation_starts_with_default(const gf_animation *animation)
{
    return animation->starts_with_default;
}

gf_delay gf_animation_delay(const gf_animation *animation, size_t index)
{
    return animation->frames.items[index].delay;
}

static void append_chunk(gf_text *png, const char type[4], const uint8_t *data,
                         size_t size)
{
    static const char blank[GF_PNG_CHUNK_HEAD_BYTES] = {0};
    const size_t start = png->length;
    gf_text_append(png, blank, GF_PNG_CHUNK_HEAD_BYTES);
    gf_text_append(png, (const char *)data, size);
    gf_text_append(png, blank, 4);
    gf_png_close_chunk((uint8_t *)png->bytes + start, type, size);
}

static bool decode_part(const gf_animation *animation, const frame *part,
                        gf_image *image)
{
    static const char *const shared[] = {"cICP", "iCCP", "PLTE", "tRNS"};
    gf_text png = {0};
    uint8_t header[GF_PNG_HEADER_BYTES];
    memcpy(header, animation->header.data, sizeof header);
    gf_png_put32(header, part->width);
    gf_png_put32(header + 4, part->height);
    gf_text_add(&png, GF_PNG_SIGNATURE);
    append_chunk(&png, "IHDR", header, sizeof header);

    gf_encoded file = animation->file;
    gf_png_chunk chunk;
    for (size_t i = 0; i < GF_COUNT(shared); i++) {
        if (gf_png_chunk_find(&file, shared[i], &chunk))
            append_chunk(&png, shared[i], chunk.data, chunk.size);
    }
    chunk = part->control;
    while (gf_png_chunk_next(&file, &chunk) &&
           !gf_png_chunk_is(&chunk, "fcTL")) {
        const size_t skipped =
            gf_png_chunk_is(&chunk, "fdAT") ? SEQUENCE_BYTES : 0;
        if (skipped || gf_png_chunk_is(&chunk, "IDAT"))
            append_chunk(&png, "IDAT", chunk.data + skipped,
                         chunk.size - skipped);
    }
    gf_text_append(&png, GF_PNG_END, GF_PNG_CHUNK_FRAME_BYTES);
    file.bytes = (const uint8_t *)png.bytes;
    file.size = png.length;
    const bool done = gf_decode_png(&file, image);
    gf_text_clear(&png);
    return done;
}

/* Returns a view of the part of the canvas that a frame covers. */
static gf_image area_of(const gf_image *canvas, const frame *part)
{
    return (gf_image){.width = (int)part->width,
                      .height = (int)part->height,
                      .format = canvas->format,
                      .top_row = gf_image_row(canvas, (int)part->y) +
                                 part->x * gf_pixel_bytes(canvas->format),
                      .stride_bytes = canvas->stride_bytes};
}

/* With no `from`, clears to transparent black. */
static void copy_pixels(const gf_image *to, const gf_image *from)
{
    const size_t row_bytes = (size_t)to->width * gf_pixel_bytes(to->format);
    for (int y = 0; y < to->height; y++) {
        if (from)
            memcpy(gf_image_row(to, y), gf_image_row(from, y), row_bytes);
        else
            memset(gf_image_row(to, y), 0, row_bytes);
    }
}

static uint64_t sample_at(const uint8_t *row, bool deep, int index)
{
    return deep ? ((const uint16_t *)row)[index] : row[index];
}

/* Porter and Duff's over, on straight alpha. */
static void blend_row(uint8_t *below, const uint8_t *above, int width,
                      bool deep)
{
    const uint64_t full = deep ? UINT16_MAX : UINT8_MAX;
    for (int i = 0; i < 4 * width; i += 4) {
        const uint64_t alpha = sample_at(above, deep, i + 3);
        const uint64_t top = alpha * full,
                       bottom = (full - alpha) * sample_at(below, deep, i + 3),
                       sum = top + bottom;
        for (int c = i; alpha && c < i + 4; c++) {
            const uint64_t value =
                c == i + 3 ? (sum + full / 2) / full
                           : (sample_at(above, deep, c) * top +
                              sample_at(below, deep, c) * bottom + sum / 2) /
                                 sum;
            if (deep)
                ((uint16_t *)below)[c] = (uint16_t)value;
            else
                below[c] = (uint8_t)value;
        }
    }
}

static bool create_blank(const gf_animation *animation, gf_pixel_format format,
                         gf_image *image)
{
    if (image->top_row)
        return true;
    if (!gf_decode_create(&animation->file, animation->width, animation->height,
                          format, image))
        return false;
    copy_pixels(image, NULL);
    return true;
}

static bool composite(gf_animation *animation, const frame *part,
                      const gf_image *image)
{
    if (!create_blank(animation, image->format, &animation->canvas))
        return false;
    const gf_image area = area_of(&animation->canvas, part);
    if (part->dispose == DISPOSE_PREVIOUS) {
        if (!create_blank(animation, image->format, &animation->covered))
            return false;
        const gf_image saved = area_of(&animation->covered, part);
        copy_pixels(&saved, &area);
    }
    const bool replaces = part->blend == BLEND_SOURCE || image->opaque;
    if (replaces)
        copy_pixels(&area, image);
    for (int y = 0; !replaces && y < area.height; y++)
        blend_row(gf_image_row(&area, y), gf_image_row(image, y), area.width,
                  area.format == GF_PIXEL_RGBA16);
    return true;
}

static void dispose_of(const gf_animation *animation, const frame *part)
{
    const gf_image area = area_of(&animation->canvas, part);
    if (part->dispose == DISPOSE_BACKGROUND) {
        copy_pixels(&area, NULL);
    } else if (part->dispose == DISPOSE_PREVIOUS) {
        const gf_image saved = area_of(&animation->covered, part);
        copy_pixels(&area, &saved);
    }
}

/* Tells whether no later frame depends on those before this one. */
static bool is_keyframe(const gf_animation *animation, const frame *part)
{
    return covers_canvas(animation, part) && part->blend == BLEND_SOURCE &&
           part->dispose != DISPOSE_PREVIOUS;
}

const gf_image *gf_animation_frame(gf_animation *animation, size_t index,
                                   gf_diags *diags)
{
    if (animation->webp)
        return gf_webp_animation_frame(animation->webp, index, diags);
    animation->file.diags = diags;
    const frame *frames = animation->frames.items;
    if (animation->drawn == index + 1)
        return &animation->canvas;
    size_t first = index;
    while (first > 0 && first != animation->drawn &&
           !is_keyframe(animation, &frames[first]))
        first--;
    if (first == 0)
        copy_pixels(&animation->canvas, NULL);
    for (size_t i = first; i <= index; i++) {
        if (i > 0 && i == animation->drawn)
            dispose_of(animation, &frames[i - 1]);
        gf_image image = {0};
        const bool done = decode_part(animation, &frames[i], &image) &&
                          composite(animation, &frames[i], &image);
        gf_image_clear(&image);
        animation->drawn = done ? i + 1 : 0;
        if (!done)
            return NULL;
    }
    return &animation->canvas;
}
