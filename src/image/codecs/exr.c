#include "image/codecs/exr.h"

#include <OpenEXRConfig.h>
#include <string.h>

enum { STEP_BIAS = 128 };

#define ROW(function) GF_SYMBOL_ROW(gf_exr_library, function)
static const gf_symbol core_symbols[] = {GF_EXR_FUNCTIONS(ROW)};

/* Its structures change between releases, so only that of the headers will do.
 */
bool gf_exr_open_symbols(const char *name, const gf_symbol *symbols,
                         size_t count, void *table, gf_span origin,
                         gf_diags *diags)
{
    const char *version = OPENEXR_LIB_VERSION_STRING;
    const int digits = (int)strcspn(version, ".");
    char file[64], package[64];
    snprintf(file, sizeof file, "lib%s-%d_%d.so.%.*s", name,
             OPENEXR_VERSION_MAJOR, OPENEXR_VERSION_MINOR, digits, version);
    snprintf(package, sizeof package, "libopenexr-%d-%d-%.*s",
             OPENEXR_VERSION_MAJOR, OPENEXR_VERSION_MINOR, digits, version);
    const gf_library_desc desc = {file, "OpenEXR images", package, symbols,
                                  count};
    return gf_library_open(&desc, table, origin, diags);
}

bool gf_exr_library_open(gf_exr_library *exr, gf_span origin, gf_diags *diags)
{
    return gf_exr_open_symbols("OpenEXRCore", core_symbols,
                               GF_COUNT(core_symbols), exr, origin, diags);
}

bool gf_is_exr(const gf_encoded *file)
{
    return gf_encoded_has(file, 0, GF_EXR_SIGNATURE);
}

/* Samples have two or four bytes, so `size` is even. */
void gf_exr_zip_filter(const uint8_t *restrict plain, size_t size,
                       uint8_t *restrict filtered)
{
    const size_t half = size / 2;
    filtered[0] = plain[0];
    filtered[half] = (uint8_t)(plain[1] - plain[size - 2] + STEP_BIAS);
    for (size_t i = 1; i < half; i++) {
        filtered[i] = (uint8_t)(plain[2 * i] - plain[2 * i - 2] + STEP_BIAS);
        filtered[half + i] =
            (uint8_t)(plain[2 * i + 1] - plain[2 * i - 1] + STEP_BIAS);
    }
}

typedef uint8_t bytes16 __attribute__((vector_size(16)));
typedef uint64_t words2 __attribute__((vector_size(16)));

/* The running sums of sixteen bytes, the first of which is the lowest. */
static bytes16 running_sums(bytes16 sums)
{
    sums += (bytes16)((words2)sums << 8);
    sums += (bytes16)((words2)sums << 16);
    sums += (bytes16)((words2)sums << 32);
    return sums + (bytes16)(words2){0, sums[7] * 0x0101010101010101U};
}

void gf_exr_zip_unfilter(uint8_t *restrict filtered, size_t size,
                         uint8_t *restrict plain)
{
    uint8_t last = STEP_BIAS;
    size_t i = 0;
    for (bytes16 block; size - i >= sizeof block; i += sizeof block) {
        memcpy(&block, filtered + i, sizeof block);
        block = running_sums(block ^ STEP_BIAS);
        const uint8_t total = block[15];
        block += last;
        last += total;
        memcpy(filtered + i, &block, sizeof block);
    }
    for (; i < size; i++)
        last = filtered[i] = (uint8_t)(last + filtered[i] - STEP_BIAS);
    const size_t half = size / 2;
    for (i = 0; i < half; i++) {
        plain[2 * i] = filtered[i];
        plain[2 * i + 1] = filtered[half + i];
    }
}
