/* channel.h: the keyframes of one property of a model's node. */
#ifndef GF_WORLD_MODELS_CHANNEL_H
#define GF_WORLD_MODELS_CHANNEL_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    GF_INTERPOLATION_LINEAR,
    GF_INTERPOLATION_STEP,
    GF_INTERPOLATION_CUBIC, /* a key is an in-tangent, a value, an out-tangent
                             */
} gf_interpolation;

typedef struct {
    float *target; /* `width` numbers */
    size_t width;
    bool rotation; /* they are a quaternion */
    gf_interpolation interpolation;
    float *times, *values; /* from malloc; the times never fall */
    size_t key_count;      /* at least 1 */
    float duration;        /* of the whole animation, in seconds */
} gf_channel;

/* Writes the target. Outside the keys, the nearest one holds. */
void gf_channel_apply(const gf_channel *channel, double seconds, bool loop);

#endif
