#include "world/models/channel.h"

#include <float.h>
#include <math.h>

/* The last key at or before `time`, or else the first. */
static size_t key_before(const gf_channel *channel, float time)
{
    size_t low = 0, high = channel->key_count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(channel->times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

/* The weights of two quaternions, along the shorter arc between them. */
static void slerp_weights(const float *from, const float *to, double share,
                          double weights[2])
{
    double cosine = 0;
    for (size_t i = 0; i < 4; i++)
        cosine += (double)from[i] * to[i];
    const double angle = acos(fmin(fabs(cosine), 1));
    if (angle > 1e-6) {
        weights[0] = sin((1 - share) * angle) / sin(angle);
        weights[1] = sin(share * angle) / sin(angle);
    }
    weights[1] *= cosine < 0 ? -1 : 1;
}

/* Keys are floats, so a time is compared with them as one: 0.1 s must reach the
 * key that was written as 0.1. */
static float local_time(const gf_channel *channel, double seconds, bool loop)
{
    const double duration = channel->duration;
    if (loop && duration > 0) {
        const double slack = 2 * FLT_EPSILON * fabs(seconds);
        const double turns = floor((seconds + slack) / duration);
        seconds += (turns != 0 ? slack : 0) - turns * duration;
    }
    return (float)fmin(fmax(seconds, -FLT_MAX), FLT_MAX);
}

void gf_channel_apply(const gf_channel *channel, double seconds, bool loop)
{
    const float time = local_time(channel, seconds, loop);
    const bool cubic = channel->interpolation == GF_INTERPOLATION_CUBIC;
    const size_t key = key_before(channel, time), width = channel->width;
    const size_t stride = cubic ? 3 * width : width;
    const float *from = &channel->values[key * stride + (cubic ? width : 0)];
    if (channel->interpolation == GF_INTERPOLATION_STEP ||
        key + 1 == channel->key_count || time <= channel->times[key]) {
        for (size_t i = 0; i < width; i++)
            channel->target[i] = from[i];
        return;
    }
    const float *to = from + stride;
    const double span = (double)channel->times[key + 1] - channel->times[key];
    const double s = ((double)time - channel->times[key]) / span;
    double weights[2] = {1 - s, s};
    if (cubic) {
        weights[1] = s * s * (3 - 2 * s);
        weights[0] = 1 - weights[1];
    } else if (channel->rotation) {
        slerp_weights(from, to, s, weights);
    }
    for (size_t i = 0; i < width; i++) {
        double value = weights[0] * from[i] + weights[1] * to[i];
        if (cubic)
            value += span * s * (s - 1) *
                     ((s - 1) * from[width + i] + s * from[2 * width + i]);
        channel->target[i] = (float)value;
    }
}
