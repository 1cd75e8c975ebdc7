/* media.h: what a video or a sound file holds, found without decoding it.
 *
 * The programs ffprobe and ffmpeg do the reading. They are handed the file's
 * descriptor, and can open nothing else, whatever the file says. */
#ifndef GF_MEDIA_MEDIA_H
#define GF_MEDIA_MEDIA_H

#include "base/inputs.h"
#include "base/units.h"

typedef struct {
    int64_t stamp;  /* what the decoder will call it */
    double seconds; /* when it appears, counted from the first */
    bool key;       /* decoding can start at it */
} gf_video_frame;

/* The text is ffprobe's own, and "unknown" where the file does not say. */
typedef struct {
    int index; /* among the file's streams */
    const char *codec, *pixel_format, *matrix, *range, *transfer, *chroma_site;
    bool alpha_beside; /* as WebM keeps it */
    bool turned;
    gf_size size; /* as it is shown: upright, with square pixels */

    const gf_video_frame *frames; /* in the order that they are shown */
    size_t frame_count;           /* zero if there is no video */
    /* The file has no timestamps to go by, so a frame's stamp is its number,
     * and decoding always starts at the first. */
    bool counted;
    double tick_seconds; /* the unit of a stamp otherwise */
    gf_rate rate;        /* if it varies, one that shows most frames */
    double seconds;
} gf_video_stream;

typedef struct {
    int index;
    int channels; /* zero if there is no sound */
    /* Which of the file's times is our 0: that of the first frame, if any. */
    double origin_seconds;
    double seconds; /* roughly */
} gf_audio_stream;

/* The first stream of each kind, or the one marked as the default. A song's
 * cover is no video. */
struct gf_media {
    const char *path;
    gf_video_stream video;
    gf_audio_stream audio;
};

/* Notes the file as an input, and reads through it once, however often it is
 * asked for. The result has at least one stream, and lasts as long as `inputs`.
 * Returns NULL with an error at `origin` if it is unreadable or cut short. */
const gf_media *gf_media_probe(gf_inputs *inputs, const char *path,
                               gf_span origin, gf_diags *diags);

/* The same, and it is an error if the file has no sound. */
const gf_media *gf_media_probe_sound(gf_inputs *inputs, const char *path,
                                     gf_span origin, gf_diags *diags);

/* The frame on show at a time. The video repeats. */
size_t gf_video_frame_at(const gf_video_stream *video, double seconds);

#endif
