/* color_profile.h: the colour space that an image file declares, and conversion
 * from it to sRGB. Little CMS is opened only for a file that declares one. */
#ifndef GF_IMAGE_COLOR_PROFILE_H
#define GF_IMAGE_COLOR_PROFILE_H

#include "base/file.h"
#include "image/encoded.h"

/* Zero is none, which stands for sRGB. */
typedef struct {
    gf_blob icc;
    /* Code points of ITU-T H.273, from a PNG's cICP, which outranks `icc`. */
    uint8_t primaries, transfer;
    bool narrow_range;
} gf_color_profile;

/* Reads iCCP and cICP. Clear the profile whatever the result. */
bool gf_color_profile_read_png(const gf_encoded *file,
                               gf_color_profile *profile);

bool gf_color_profile_equals(const gf_color_profile *a,
                             const gf_color_profile *b);
void gf_color_profile_clear(gf_color_profile *profile);

/* Tells whether there is an ICC profile, and it describes inks. */
bool gf_color_profile_is_cmyk(const gf_color_profile *profile);

/* Converts in place, and leaves the fourth channel alone. With `inks`, the
 * profile is CMYK and the channels hold inverted inks. A profile that is grey,
 * linear or within a level of sRGB changes nothing. */
bool gf_color_convert_to_srgb(const gf_encoded *file,
                              const gf_color_profile *profile, bool inks,
                              const gf_image *image);

#endif
