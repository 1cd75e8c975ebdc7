/* fixtures.h: shaders whose pixels can be worked out by hand, and ways to look
 * at what was written. */
#ifndef GF_TESTS_OUTPUT_FIXTURES_H
#define GF_TESTS_OUTPUT_FIXTURES_H

#include "support/picture.h"

#define RENDER "goldframe render --device software "

/* Writes a fragment shader whose main() is `body`. It may use u_time, u_frame,
 * u_resolution and `p`, the pixel's position, and must set `color`. */
void write_shader(const char *path, const char *body);

/* Writes count.frag: red is the frame number, and green 100 times the time. */
void write_counter(void);

/* Writes noise.frag, whose frames all differ and compress badly. */
void write_noise(void);

/* The names in a folder, hidden ones too, each followed by a space. */
const char *names_in(const char *folder);

/* Asserts that two folders hold the same files, with the same bytes. */
void assert_same_files(const char *a, const char *b);

/* Shell text that waits until a command succeeds, or else ends with 99. */
const char *await(const char *condition);

/* An RGBA8 image of seeded noise, which lasts as long as the test. */
gf_image noise_image(int width, int height, uint64_t seed);

#endif
