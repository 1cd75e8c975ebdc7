#include "image/color_profile.h"

#include "base/library.h"
#include "image/png_chunks.h"

#include <lcms2.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ICC_BYTES = 16 << 20, ICC_SPACE_OFFSET = 16 };
enum { CICP_BT709 = 1, CICP_UNSPECIFIED = 2 };

#define FUNCTIONS(X)                                                           \
    X(cmsOpenProfileFromMem)                                                   \
    X(cmsCreate_sRGBProfile)                                                   \
    X(cmsCreateRGBProfile)                                                     \
    X(cmsCloseProfile)                                                         \
    X(cmsBuildParametricToneCurve)                                             \
    X(cmsFreeToneCurve)                                                        \
    X(cmsCreateTransform)                                                      \
    X(cmsDoTransform)                                                          \
    X(cmsDeleteTransform)

typedef struct {
    FUNCTIONS(GF_SYMBOL_MEMBER)
} lcms;

static bool open_lcms(const gf_encoded *file, lcms *cms)
{
#define ROW(function) GF_SYMBOL_ROW(lcms, function)
    static const gf_symbol symbols[] = {FUNCTIONS(ROW)};
    static const gf_library_desc library = {
        "liblcms2.so.2", "images with a colour profile", "liblcms2-2", symbols,
        GF_COUNT(symbols)};
    return gf_library_open(&library, cms, file->origin, file->diags);
}

static bool damaged(const gf_encoded *file)
{
    return gf_decode_malformed(file, "its colour profile is damaged");
}

/* The chunk holds a name, a terminator, a method and a zlib stream. */
static bool inflate_icc(const gf_png_chunk *chunk, gf_blob *icc)
{
    const size_t skipped = strnlen((const char *)chunk->data, chunk->size) + 2;
    if (skipped > chunk->size)
        return false;
    struct libdeflate_decompressor *inflater =
        gf_memory_require(libdeflate_alloc_decompressor());
    icc->bytes = gf_memory_require(malloc(MAX_ICC_BYTES));
    const bool done =
        libdeflate_zlib_decompress(
            inflater, chunk->data + skipped, chunk->size - skipped, icc->bytes,
            MAX_ICC_BYTES, &icc->size) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return done;
}

bool gf_color_profile_read_png(const gf_encoded *file,
                               gf_color_profile *profile)
{
    *profile = (gf_color_profile){0};
    gf_png_chunk chunk;
    if (gf_png_chunk_find(file, "cICP", &chunk) && chunk.size == 4 &&
        chunk.data[0] != CICP_UNSPECIFIED && chunk.data[1] != CICP_UNSPECIFIED)
        *profile = (gf_color_profile){.primaries = chunk.data[0],
                                      .transfer = chunk.data[1],
                                      .narrow_range = !chunk.data[3]};
    return !gf_png_chunk_find(file, "iCCP", &chunk) ||
           inflate_icc(&chunk, &profile->icc) || damaged(file);
}

bool gf_color_profile_equals(const gf_color_profile *a,
                             const gf_color_profile *b)
{
    return a->primaries == b->primaries && a->transfer == b->transfer &&
           a->narrow_range == b->narrow_range && a->icc.size == b->icc.size &&
           (!a->icc.size ||
            memcmp(a->icc.bytes, b->icc.bytes, a->icc.size) == 0);
}

void gf_color_profile_clear(gf_color_profile *profile)
{
    gf_blob_clear(&profile->icc);
    *profile = (gf_color_profile){0};
}

static bool describes(const gf_color_profile *profile, const char space[4])
{
    return profile->icc.size >= ICC_SPACE_OFFSET + 4 &&
           memcmp(profile->icc.bytes + ICC_SPACE_OFFSET, space, 4) == 0;
}

bool gf_color_profile_is_cmyk(const gf_color_profile *profile)
{
    return describes(profile, "CMYK");
}

/* All have the white of D65. */
static const cmsCIExyYTRIPLE *find_primaries(int code)
{
    static const struct {
        int code;
        cmsCIExyYTRIPLE primaries;
    } known[] = {
        {CICP_BT709, {{0.64, 0.33, 1}, {0.3, 0.6, 1}, {0.15, 0.06, 1}}},
        {5, {{0.64, 0.33, 1}, {0.29, 0.6, 1}, {0.15, 0.06, 1}}},    /* PAL */
        {6, {{0.63, 0.34, 1}, {0.31, 0.595, 1}, {0.155, 0.07, 1}}}, /* NTSC */
        {9,
         {{0.708, 0.292, 1}, {0.17, 0.797, 1}, {0.131, 0.046, 1}}}, /* 2020 */
        {12, {{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}}}, /* P3 */
    };
    for (size_t i = 0; i < GF_COUNT(known); i++) {
        if (known[i].code == code)
            return &known[i].primaries;
    }
    return NULL;
}

/* Returns the parameters of ICC's curve of type 4, or NULL. Video's transfer
 * functions describe cameras; a desktop shows such values as sRGB. */
static const double *find_transfer(int code)
{
    static const double srgb[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92,
                                  0.04045};
    static const double gamma_22[5] = {2.2, 1}, gamma_28[5] = {2.8, 1},
                        linear[5] = {1, 1};
    static const double *const known[] = {
        [CICP_BT709] = srgb, [4] = gamma_22, [5] = gamma_28, [6] = srgb,
        [8] = linear,        [13] = srgb,    [14] = srgb,    [15] = srgb};
    return code < (int)GF_COUNT(known) ? known[code] : NULL;
}

static bool has_usable_cicp(const gf_color_profile *profile)
{
    return find_primaries(profile->primaries) &&
           find_transfer(profile->transfer) && !profile->narrow_range;
}

static cmsHPROFILE open_source(const lcms *cms, const gf_color_profile *profile)
{
    if (!has_usable_cicp(profile))
        return cms->cmsOpenProfileFromMem(profile->icc.bytes,
                                          (cmsUInt32Number)profile->icc.size);
    cmsToneCurve *curve = gf_memory_require(cms->cmsBuildParametricToneCurve(
        NULL, 4, find_transfer(profile->transfer)));
    cmsHPROFILE source = cms->cmsCreateRGBProfile(
        &(cmsCIExyY){0.3127, 0.329, 1}, find_primaries(profile->primaries),
        (cmsToneCurve *[]){curve, curve, curve});
    cms->cmsFreeToneCurve(curve);
    return source;
}

/* Returns NULL if Little CMS cannot use the profile. */
static cmsHTRANSFORM create_transform(const lcms *cms,
                                      const gf_color_profile *profile,
                                      bool inks, gf_pixel_format format)
{
    const cmsUInt32Number bytes = BYTES_SH(format == GF_PIXEL_RGBA16 ? 2U : 1U);
    const cmsUInt32Number rgba =
        COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3) | EXTRA_SH(1) | bytes;
    const cmsUInt32Number input = inks ? TYPE_CMYK_8_REV : rgba;
    /* The optimised path for 16 bits interpolates, and misses by many levels at
     * the edge of the gamut. */
    const bool precise = format == GF_PIXEL_RGBA16;
    cmsHPROFILE source = open_source(cms, profile);
    if (!source)
        return NULL;
    cmsHPROFILE srgb = gf_memory_require(cms->cmsCreate_sRGBProfile());
    cmsHTRANSFORM transform =
        cms->cmsCreateTransform(source, input, srgb, rgba, INTENT_PERCEPTUAL,
                                precise ? cmsFLAGS_NOOPTIMIZE : 0);
    cms->cmsCloseProfile(source);
    cms->cmsCloseProfile(srgb);
    return transform;
}

/* Converts one colour, in 8-bit levels. */
static void transform_color(const lcms *cms, cmsHTRANSFORM transform,
                            gf_pixel_format format, uint8_t color[4])
{
    uint16_t wide[4];
    for (int c = 0; c < 4; c++)
        wide[c] = (uint16_t)(257 * color[c]);
    if (format != GF_PIXEL_RGBA16) {
        cms->cmsDoTransform(transform, color, color, 1);
        return;
    }
    cms->cmsDoTransform(transform, wide, wide, 1);
    for (int c = 0; c < 4; c++)
        color[c] = gf_sample_narrow(wide[c]);
}

static bool is_linear(const lcms *cms, cmsHTRANSFORM transform,
                      gf_pixel_format format)
{
    enum { HALF_IN_SRGB = 188 };
    uint8_t grey[4] = {128, 128, 128};
    transform_color(cms, transform, format, grey);
    return abs(grey[1] - HALF_IN_SRGB) <= 1;
}

/* The many sRGB profiles differ in their last digits, which must not move a
 * picture's values. This tries each grey, and then a lattice of colours. */
static bool is_near_identity(const lcms *cms, cmsHTRANSFORM transform,
                             gf_pixel_format format)
{
    enum { GREYS = 256, STEPS = 6, STEP_LEVELS = 255 / (STEPS - 1) };
    for (int i = 0; i < GREYS + STEPS * STEPS * STEPS; i++) {
        uint8_t before[4] = {0}, after[4] = {0};
        for (int c = 0, rest = i; c < 3; c++, rest /= STEPS)
            before[c] = after[c] =
                (uint8_t)(i < GREYS ? i : rest % STEPS * STEP_LEVELS);
        transform_color(cms, transform, format, after);
        for (int c = 0; c < 3; c++) {
            /* The curve is steep at zero, where a primary's error shows. */
            if (abs(after[c] - before[c]) > (i >= GREYS && !before[c] ? 4 : 1))
                return false;
        }
    }
    return true;
}

static bool transform_image(const gf_encoded *file,
                            const gf_color_profile *profile, bool inks,
                            const gf_image *image)
{
    lcms cms;
    if (!open_lcms(file, &cms))
        return false;
    cmsHTRANSFORM transform =
        create_transform(&cms, profile, inks, image->format);
    if (!transform)
        return damaged(file);
    const bool needed =
        inks || !(is_linear(&cms, transform, image->format) ||
                  is_near_identity(&cms, transform, image->format));
    for (int y = 0; needed && y < image->height; y++)
        cms.cmsDoTransform(transform, gf_image_row(image, y),
                           gf_image_row(image, y),
                           (cmsUInt32Number)image->width);
    cms.cmsDeleteTransform(transform);
    return true;
}

bool gf_color_convert_to_srgb(const gf_encoded *file,
                              const gf_color_profile *profile, bool inks,
                              const gf_image *image)
{
    if (has_usable_cicp(profile))
        return transform_image(file, profile, false, image);
    if (!profile->icc.bytes)
        return !profile->primaries ||
               GF_FAIL(file->diags, GF_DIAG_BAD_VALUE, file->origin,
                       "'%s' is in an HDR or video colour space (cICP "
                       "primaries %d, transfer %d, %s range) that cannot be "
                       "converted to sRGB",
                       file->name, profile->primaries, profile->transfer,
                       profile->narrow_range ? "narrow" : "full");
    if (describes(profile, "GRAY"))
        return true;
    if (gf_color_profile_is_cmyk(profile) == inks)
        return transform_image(file, profile, inks, image);
    /* Converters leave such profiles behind, and viewers ignore them. */
    gf_error(file->diags, GF_DIAG_WARNING, file->origin,
             "'%s' has a CMYK colour profile but RGB pixels, which are taken "
             "as sRGB",
             file->name);
    return true;
}
