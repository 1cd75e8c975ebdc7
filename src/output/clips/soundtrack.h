/* soundtrack.h: the sound of a clip, mixed and cut to its frames. */
#ifndef GF_OUTPUT_CLIPS_SOUNDTRACK_H
#define GF_OUTPUT_CLIPS_SOUNDTRACK_H

#include "media/media.h"
#include "output/sequences/frame_list.h"
#include "scene/scene.h"

enum { GF_SOUNDTRACK_RATE = 48000 };

/* When a scene is heard, in the time that the frames' numbers count. Zero is
 * from the start and without end. */
typedef struct {
    double start_seconds;
    double from_seconds; /* the scene's own time then */
    double seconds;
    double fade_in_seconds, fade_out_seconds;
} gf_sound_placement;

typedef struct {
    const gf_media *media;
    gf_span origin;
    gf_sound_placement placement;
} gf_sound_part;

/* With no parts, the clip has no sound stream. */
typedef struct {
    GF_LIST(gf_sound_part) parts;
    /* Each frame of the clip plays on from its number's time, at this rate. */
    const gf_frame_list *frames;
    gf_rate fps;
} gf_soundtrack;

/* Adds the scene's `sound`. Without that key, adds each sound that it listens
 * to, or else that of its first video with any. The scene must outlive `track`.
 */
bool gf_soundtrack_add(gf_arena *arena, gf_soundtrack *track,
                       const gf_scene *scene, gf_sound_placement placement,
                       gf_diags *diags);

/* Of all that decides the samples, but the clip's rate; 0 without parts. Reads
 * each file through. */
uint64_t gf_soundtrack_hash(const gf_soundtrack *track);

/* Writes the stereo samples of a clip of this rate to `file`, in 16 bits. */
bool gf_soundtrack_write(const gf_soundtrack *track, gf_rate clip_fps,
                         const gf_atomic_file *file, gf_diags *diags);

#endif
