/* envelope.h: how loud a sound is at any time. Particles ask in any order, so
 * all of it is measured at once, into 1.4 MB an hour. */
#ifndef GF_MEDIA_ENVELOPE_H
#define GF_MEDIA_ENVELOPE_H

#include "media/media.h"

/* `media` is as for gf_audio_open(). A file is measured once, and the result
 * lasts as long as `inputs`. Returns NULL with an error at `origin` on failure.
 */
const gf_envelope *gf_envelope_measure(gf_inputs *inputs, const gf_media *media,
                                       gf_span origin, gf_diags *diags);

/* The root mean square of both channels from 50 to 10 ms before `seconds`. */
double gf_envelope_level(const gf_envelope *envelope, double seconds);

#endif
