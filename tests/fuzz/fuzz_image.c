/* Decodes anything. Where both read a PNG, our
 * stream must agree with libpng.
 */
#include "image/animation.h"
#include "image/decode_png.h"
#include "image/png_format.h"
#include "image/png_write.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Mends the CRCs, or hardly any input would get past the first chunk. */
static void reseal(uint8_t *file, size_t size)
{
    for (size_t at = GF_PNG_SIGNATURE_BYTES;
         at + GF_PNG_CHUNK_FRAME_BYTES <= size;) {
        const size_t length = gf_png_get32(file + at);
        if (length > size - at - GF_PNG_CHUNK_FRAME_BYTES)
            return;
        char type[4];
        memcpy(type, file + at + 4, 4);
        at = (size_t)(gf_png_close_chunk(file + at, type, length) - file);
    }
}

static void check_against_libpng(const gf_encoded *file, const gf_image *image)
{
    gf_image oracle = {0};
    if (gf_decode_png_with_libpng(file, &oracle) &&
        (oracle.stride_bytes != image->stride_bytes ||
         oracle.height != image->height ||
         memcmp(oracle.top_row, image->top_row,
                (size_t)(image->height * image->stride_bytes)) != 0))
        abort();
    gf_image_clear(&oracle);
}

/* The last frame first, so that it seeks both ways. */
static void play(const gf_encoded *file)
{
    gf_animation *animation = gf_animation_open(file);
    const size_t count = animation ? gf_animation_frame_count(animation) : 0;
    for (size_t i = 0; i < count; i++)
        gf_animation_frame(animation, (i + count - 1) % count, file->diags);
    gf_animation_close(animation);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const bool png = size >= 24 && bytes[0] == 0x89;
    if (size == 0 ||
        (png && (uint64_t)gf_png_get32(bytes + 16) * gf_png_get32(bytes + 20) >
                    1 << 20))
        return 0;
    uint8_t *copy = memcpy(gf_memory_require(malloc(size)), bytes, size);
    if (png && size % 8)
        reseal(copy, size);
    gf_diags diags = {0};
    gf_image image;
    if (gf_image_decode(copy, size, "input", GF_NOWHERE, &image, &diags) && png)
        check_against_libpng(
            &(gf_encoded){copy, size, "input", GF_NOWHERE, &diags, false},
            &image);
    gf_image_clear(&image);
    gf_image_decode_srgb(copy, size, "input", GF_NOWHERE, &image, &diags);
    if (gf_image_is_animated(copy, size))
        play(&(gf_encoded){copy, size, "input", GF_NOWHERE, &diags, false});
    gf_image_clear(&image);
    gf_diags_clear(&diags);
    free(copy);
    return 0;
}
