/* scenes.h: small scenes and shaders, written and drawn in one step. */
#ifndef GF_TESTS_RENDER_SCENES_H
#define GF_TESTS_RENDER_SCENES_H

#include "support/picture.h"

/* Writes a GLSL 330 shader whose output is the expression `color`. */
void write_fragment(const char *path, const char *declarations,
                    const char *color);

/* Writes a compute shader with square work groups, whose `body` has `at`, the
 * invocation's place. */
void write_compute(const char *path, int side, const char *declarations,
                   const char *body);

/* Writes flat.frag, which shows the vertex colour, and copy.frag, which shows
 * its sampler `source`. */
void write_common_shaders(void);

/* `pixels` has R, G, B and A for each pixel, top row first. */
void write_picture(const char *path, int width, int height,
                   gf_pixel_format format, const void *pixels);

/* Writes scene.yaml: 8 by 8 pixels at 10 frames a second, then `yaml`. */
void write_scene(const char *yaml);

/* Write the scene, then draw one frame of it, or return why it is refused. */
const gf_image *draw_scene(const char *yaml, int frame);
const char *refuse_scene(const char *yaml);

void assert_same_pixels(const gf_image *a, const gf_image *b);

#endif
