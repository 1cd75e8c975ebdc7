/* codecs.h: the formats that gf_image_decode and gf_still_encode hand to a
 * library, which is opened on first use. A decoder that fails may leave an
 * image to clear, and an encoder a blob. */
#ifndef GF_IMAGE_CODECS_CODECS_H
#define GF_IMAGE_CODECS_CODECS_H

#include "image/color_profile.h"
#include "image/still.h"

#define GF_EXR_SIGNATURE "v/1\x01"
#define GF_WEBP_NOTE_CHUNK "GFNT"

/* These go by the first bytes. TGA has no signature, so its name counts too. */
bool gf_is_bmp(const gf_encoded *file);
bool gf_is_exr(const gf_encoded *file);
bool gf_is_radiance(const gf_encoded *file);
bool gf_is_tga(const gf_encoded *file);
/* A weaker sign, for a file that must be some image, as one within a model. */
bool gf_has_tga_header(const gf_encoded *file);
bool gf_is_webp(const gf_encoded *file);

typedef enum { GF_WEBP_ANIMATION = 0x02, GF_WEBP_ALPHA = 0x10 } gf_webp_flag;

/* False for any file but an extended WebP. */
bool gf_webp_has_flag(const gf_encoded *file, gf_webp_flag flag);
/* Tells whether a WebP is shorter than it says. */
bool gf_webp_is_cut(const gf_encoded *file);
/* Converts pixels of a WebP to sRGB, if `file` asks for that. */
bool gf_webp_apply_profile(const gf_encoded *file, const gf_image *image);

bool gf_decode_bmp(const gf_encoded *file, gf_image *image);
bool gf_decode_exr(const gf_encoded *file, gf_image *image);
bool gf_decode_radiance(const gf_encoded *file, gf_image *image);
bool gf_decode_tga(const gf_encoded *file, gf_image *image);
bool gf_decode_webp(const gf_encoded *file, gf_image *image);
/* Gives the first frame. */
bool gf_decode_animated_webp(const gf_encoded *file, gf_image *image);

/* Lists an EXR's channels that gf_decode_exr leaves out, such as a depth. A
 * kind of file that cannot be decoded gives GF_DIAG_BAD_VALUE. */
bool gf_exr_list_other_channels(const gf_encoded *file, gf_arena *arena,
                                gf_strings *names);
/* Decodes one channel as grey. */
bool gf_decode_exr_channel(const gf_encoded *file, const char *name,
                           gf_image *image);

/* Copies the ICC profile, if there is one. */
void gf_color_profile_read_webp(const gf_encoded *file,
                                gf_color_profile *profile);

/* Decodes with stb_image, which takes a cut file for a whole one or never
 * returns. So the caller must have checked that every pixel is there. */
bool gf_decode_with_stb(const gf_encoded *file, uint32_t width, uint32_t height,
                        gf_pixel_format format, gf_image *image);

/* Each stores a note as its keyword, a zero and its text; but EXR, as a string
 * attribute. */
bool gf_encode_exr(const gf_image *image, const gf_still_desc *desc,
                   gf_blob *file, gf_diags *diags);
bool gf_encode_jpeg(const gf_image *image, const gf_still_desc *desc,
                    gf_blob *file, gf_diags *diags);
bool gf_encode_webp(const gf_image *image, const gf_still_desc *desc,
                    gf_blob *file, gf_diags *diags);

static inline uint32_t gf_get_le(const uint8_t *bytes, int count)
{
    uint32_t number = 0;
    while (count-- > 0)
        number = number << 8 | bytes[count];
    return number;
}

static inline void gf_put_le(uint8_t *bytes, int count, size_t number)
{
    for (int i = 0; i < count; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
}

#endif
