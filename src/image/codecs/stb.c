#include "base/library.h"
#include "image/codecs/codecs.h"

#include <stb_image.h>

#define FUNCTIONS(X)                                                           \
    X(stbi_load_from_memory) X(stbi_loadf_from_memory) X(stbi_failure_reason)

typedef struct {
    FUNCTIONS(GF_SYMBOL_MEMBER)
} stb_library;

#define ROW(function) GF_SYMBOL_ROW(stb_library, function)
static const gf_symbol symbols[] = {FUNCTIONS(ROW)};

bool gf_decode_with_stb(const gf_encoded *file, uint32_t width, uint32_t height,
                        gf_pixel_format format, gf_image *image)
{
    const gf_library_desc desc = {"libstb.so.0", "TGA, BMP and Radiance images",
                                  "libstb0", symbols, GF_COUNT(symbols)};
    stb_library stb;
    if (!gf_decode_check_size(file, width, height) ||
        !gf_library_open(&desc, &stb, file->origin, file->diags))
        return false;
    int channels = 0;
    *image = (gf_image){.format = format};
    image->storage = image->top_row =
        format == GF_PIXEL_RGBA32F
            ? (uint8_t *)stb.stbi_loadf_from_memory(
                  file->bytes, (int)file->size, &image->width, &image->height,
                  &channels, 4)
            : stb.stbi_load_from_memory(file->bytes, (int)file->size,
                                        &image->width, &image->height,
                                        &channels, 4);
    if (!image->storage) {
        const char *reason = stb.stbi_failure_reason();
        return gf_decode_malformed(file, reason ? reason : "it is damaged");
    }
    image->stride_bytes = image->width * (ptrdiff_t)gf_pixel_bytes(format);
    image->opaque = channels % 2 == 1;
    return true;
}
