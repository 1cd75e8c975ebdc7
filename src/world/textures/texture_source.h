/* texture_source.h: reads or generates the images of a texture. */
#ifndef GF_WORLD_TEXTURES_TEXTURE_SOURCE_H
#define GF_WORLD_TEXTURES_TEXTURE_SOURCE_H

#include "world/textures/texels.h"

typedef struct gf_texture_source gf_texture_source;

/* `scene` and `texture` must outlive the result. Returns NULL with a located
 * error on failure. */
gf_texture_source *gf_texture_source_open(const gf_scene *scene,
                                          const gf_texture *texture,
                                          gf_diags *diags);

/* NULL is accepted. */
void gf_texture_source_close(gf_texture_source *source);

/* Tells whether it has several images: a sequence, an animated PNG, a video
 * or a sound. */
bool gf_texture_source_is_animated(const gf_texture_source *source);

/* Which of those is shown `fraction` of a frame after the scene's `frame`. */
size_t gf_texture_source_index_at(const gf_texture_source *source, int frame,
                                  double fraction);

/* Colours are converted to sRGB by the file's profile, unless the texture is
 * `data`. The caller clears `texels->image` after success, and
 * before the next call. */
bool gf_texture_source_load(gf_texture_source *source, size_t index,
                            gf_texels *texels, gf_diags *diags);

/* The same for the rows from `first_row` on: as many as stay in the cache on
 * their way to the driver, or else all. Start at 0, and go on in order. */
bool gf_texture_source_load_strip(gf_texture_source *source, size_t index,
                                  int first_row, gf_texels *texels,
                                  gf_diags *diags);

/* Loads the first image of a texture, with its values as they are stored. */
bool gf_texture_load_data(const gf_scene *scene, const gf_texture *texture,
                          gf_texels *texels, gf_diags *diags);

#endif
