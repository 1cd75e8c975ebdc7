/* fixtures.h: videos whose frames show their numbers, and sounds. */
#ifndef GF_TESTS_MEDIA_FIXTURES_H
#define GF_TESTS_MEDIA_FIXTURES_H

#include "media/media.h"
#include "support/picture.h"

#define FFMPEG "ffmpeg -nostdin -v error -y "
#define RENDER "goldframe render --device software "

enum { NUMBERED_WIDTH = 96, NUMBERED_HEIGHT = 16 };

/* Writes so many numbered frames, and has ffmpeg read them at `rate`. `outputs`
 * are the rest of its arguments. */
void make_numbered(int count, const char *rate, const char *outputs);

/* The number that a picture of a numbered frame shows, at any size. */
int number_in(const gf_image *image);

/* Writes show.glsl, which shows iChannel0. */
void write_show(void);

/* Writes a mono WAV file that is silent but for a sine from `start` to `end`.
 */
void write_tone(const char *path, int rate, double seconds, double hertz,
                double amplitude, double start, double end);

/* Fails the test unless the file can be probed. */
const gf_media *probe(const char *path);

#endif
