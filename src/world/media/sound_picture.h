/* sound_picture.h: a sound as shaders sample it, laid out as `listen` says. */
#ifndef GF_WORLD_MEDIA_SOUND_PICTURE_H
#define GF_WORLD_MEDIA_SOUND_PICTURE_H

#include "image/image.h"
#include "scene/scene.h"

typedef struct gf_sound_picture gf_sound_picture;

/* `texture` listens, and must outlive the result. Returns NULL with a located
 * error on failure. */
gf_sound_picture *gf_sound_picture_open(const gf_scene *scene,
                                        const gf_texture *texture,
                                        gf_diags *diags);

/* NULL is accepted. */
void gf_sound_picture_close(gf_sound_picture *picture);

/* How many samples have been heard by this time. */
size_t gf_sound_picture_index_at(double seconds);

/* Draws what has been heard before sample `index`, into an image that the
 * caller clears. Row 0 is the top. */
bool gf_sound_picture_draw(gf_sound_picture *picture, size_t index,
                           gf_image *image, gf_diags *diags);

#endif
