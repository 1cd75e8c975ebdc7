/* channels.h: the channels of OpenEXR files that are no part of their pictures,
 * such as a depth or another layer. */
#ifndef GF_COMPARE_CHANNELS_H
#define GF_COMPARE_CHANNELS_H

#include "compare/stills.h"

/* For two such files whose pictures match: compares each of those channels as a
 * grey picture. The first that fails replaces the verdict and the picture of
 * the differences. */
bool gf_compare_other_channels(const gf_picture files[2],
                               const gf_compare_desc *desc,
                               const char *diff_path, gf_verdict *verdict,
                               gf_diags *diags);

#endif
