/* Decodes what OpenEXRCore cannot, DWA and subsampled chroma, with the C++
 * library. Its C interface gives only RGBA in halves, and only from a path. */
#include "base/file.h"
#include "image/codecs/exr_file.h"
#include "image/half.h"

#include <ImfCRgbaFile.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

#define FUNCTIONS(X)                                                           \
    X(ImfOpenInputFile)                                                        \
    X(ImfInputSetFrameBuffer) X(ImfInputReadPixels) X(ImfCloseInputFile)

typedef struct {
    FUNCTIONS(GF_SYMBOL_MEMBER)
} library;

#define ROW(function) GF_SYMBOL_ROW(library, function)
static const gf_symbol symbols[] = {FUNCTIONS(ROW)};

static void store_line(const gf_exr_file *file, const ImfRgba *line, int64_t y,
                       const gf_image *image)
{
    const exr_attr_box2i_t *data = &file->data, *display = &file->display;
    if (y < display->min.y || y > display->max.y)
        return;
    float *row = (float *)gf_image_row(image, (int)(y - display->min.y));
    for (int64_t x = MAX(data->min.x, display->min.x);
         x <= MIN(data->max.x, display->max.x); x++) {
        const ImfRgba *from = &line[x - data->min.x];
        float *to = row + 4 * (x - display->min.x);
        to[0] = gf_half_to_float(from->r);
        to[1] = gf_half_to_float(from->g);
        to[2] = gf_half_to_float(from->b);
        to[3] = gf_half_to_float(from->a);
    }
}

static bool read_lines(const library *imf, ImfInputFile *input,
                       const gf_exr_file *file, const gf_image *image)
{
    const exr_attr_box2i_t *data = &file->data;
    ImfRgba *line = gf_memory_require(
        calloc((size_t)(data->max.x - data->min.x) + 1, sizeof *line));
    /* The library wants the address that a pixel at x = 0 would have. */
    const uintptr_t base = (uintptr_t)line - (size_t)data->min.x * sizeof *line;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    bool read = imf->ImfInputSetFrameBuffer(input, (ImfRgba *)base, 1, 0);
    for (int64_t y = data->min.y; read && y <= data->max.y; y++) {
        read = imf->ImfInputReadPixels(input, (int)y, (int)y);
        store_line(file, line, y, image);
    }
    free(line);
    return read;
}

bool gf_exr_decode_halves(gf_exr_file *file, const gf_image *image)
{
    const gf_encoded *encoded = file->file;
    library imf;
    if (!gf_exr_open_symbols("OpenEXR", symbols, GF_COUNT(symbols), &imf,
                             encoded->origin, encoded->diags))
        return false;
    const int fd = memfd_create("exr", MFD_CLOEXEC);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    const bool copied =
        fd >= 0 && gf_file_write_all(fd, encoded->bytes, encoded->size);
    ImfInputFile *input = copied ? imf.ImfOpenInputFile(path) : NULL;
    const bool read = input && read_lines(&imf, input, file, image);
    if (input)
        imf.ImfCloseInputFile(input);
    if (fd >= 0)
        close(fd);
    return read || (copied ? gf_exr_file_fail(file)
                           : gf_decode_malformed(encoded, "out of memory"));
}
