/* texture_files.h: reads the files of still textures. With placeholders, one
 * that is missing is generated. Failures are located errors, and may leave an
 * image to clear. */
#ifndef GF_WORLD_TEXTURES_TEXTURE_FILES_H
#define GF_WORLD_TEXTURES_TEXTURE_FILES_H

#include "world/textures/texels.h"

/* Colours are converted to sRGB unless they are `data`. Row 0 is the top. An
 * animated file is an error. */
bool gf_texture_decode_still(const uint8_t *bytes, size_t size,
                             gf_file_ref file, bool data, gf_image *image,
                             gf_diags *diags);
bool gf_texture_read_image(const gf_scene *scene, gf_file_ref file, bool data,
                           gf_image *image, gf_diags *diags);

bool gf_texture_read_cube(const gf_scene *scene, const gf_texture *texture,
                          gf_texels *texels, gf_diags *diags);
bool gf_texture_read_array(const gf_scene *scene, const gf_texture *texture,
                           gf_texels *texels, gf_diags *diags);
bool gf_texture_read_volume(const gf_scene *scene, const gf_texture *texture,
                            gf_texels *texels, gf_diags *diags);

#endif
