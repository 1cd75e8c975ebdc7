/* units.h: sizes and frame rates, as scenes and options write them. */
#ifndef GF_BASE_UNITS_H
#define GF_BASE_UNITS_H

#include "base/diag.h"

#include <stdint.h>

enum { GF_MAX_SIDE = 65536, GF_MAX_FRAMES = 10000000 };

typedef struct {
    int width, height;
} gf_size;

/* Frames a second, in lowest terms. Zero means not given. */
typedef struct {
    int numerator, denominator;
} gf_rate;

/* Moves past the digits at `*text` and returns their value, which saturates
 * just above GF_MAX_WHOLE; -1 if there are none. */
enum { GF_MAX_WHOLE = 1000000000 };
long long gf_whole_take(const char **text);

/* Reads "640x360", or "256" for a square. */
bool gf_size_parse(const char *text, gf_span span, gf_size *size,
                   gf_diags *diags);

/* Reads "30", "12.5" or "30000/1001". A decimal that is a rounded NTSC rate,
 * such as "29.97" or "23.976", stands for that rate exactly. */
bool gf_rate_parse(const char *text, gf_span span, gf_rate *rate,
                   gf_diags *diags);

/* Reads all of `text` as one finite decimal number. */
bool gf_real_parse(const char *text, double *value);

/* Reads "2M", "1.5MB", "500k" or "1000". K, M and G are powers of 1000, and Ki,
 * Mi and Gi of 1024. */
bool gf_bytes_parse(const char *text, uint64_t *bytes, gf_diags *diags);

/* As in "812 bytes" and "1.23 MB". */
const char *gf_bytes_describe(gf_arena *arena, uint64_t bytes);

/* When a frame is shown. `frame` may lie between two. */
double gf_rate_seconds(gf_rate rate, double frame);

/* The frame that is nearest to `seconds`, which is also how many frames a clip
 * of that length has. Saturates just above GF_MAX_FRAMES. */
int gf_rate_frame(gf_rate rate, double seconds);

#endif
