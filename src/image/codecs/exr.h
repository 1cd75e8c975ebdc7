/* exr.h: what reading and writing OpenEXR share. OpenEXRCore does the container
 * and most kinds of compression. ZIP, the usual kind, goes through libdeflate
 * and ISA-L, which are several times as fast as the zlib that the library
 * calls. */
#ifndef GF_IMAGE_CODECS_EXR_H
#define GF_IMAGE_CODECS_EXR_H

#include "base/library.h"
#include "image/codecs/codecs.h"

#include <openexr.h>

// clang-format off
#define GF_EXR_FUNCTIONS(X)                                                    \
    X(exr_start_read) X(exr_start_write) X(exr_finish) X(exr_get_count)        \
    X(exr_get_default_error_message) X(exr_get_user_data) X(exr_get_storage)   \
    X(exr_get_channels) X(exr_get_compression) X(exr_get_data_window)          \
    X(exr_get_display_window) X(exr_get_tile_sizes) X(exr_get_tile_levels)     \
    X(exr_get_tile_descriptor) X(exr_get_scanlines_per_chunk)                  \
    X(exr_read_scanline_chunk_info) X(exr_read_tile_chunk_info)                \
    X(exr_decoding_initialize) X(exr_decoding_choose_default_routines)         \
    X(exr_decoding_update) X(exr_decoding_run) X(exr_decoding_destroy)         \
    X(exr_add_part) X(exr_initialize_required_attr_simple) X(exr_add_channel)  \
    X(exr_attr_set_string) X(exr_write_header) X(exr_write_scanline_chunk)
// clang-format on

typedef struct {
    GF_EXR_FUNCTIONS(GF_SYMBOL_MEMBER)
} gf_exr_library;

/* gf_library_open for one of OpenEXR's libraries, such as "OpenEXRCore". */
bool gf_exr_open_symbols(const char *name, const gf_symbol *symbols,
                         size_t count, void *table, gf_span origin,
                         gf_diags *diags);
bool gf_exr_library_open(gf_exr_library *exr, gf_span origin, gf_diags *diags);

/* Before it is deflated, a chunk has its even bytes moved ahead of its odd
 * ones, and each byte replaced by its step from the one before. Undoing that
 * also changes `filtered`. */
void gf_exr_zip_filter(const uint8_t *restrict plain, size_t size,
                       uint8_t *restrict filtered);
void gf_exr_zip_unfilter(uint8_t *restrict filtered, size_t size,
                         uint8_t *restrict plain);

#endif
