/* sound.h: the sounds that a scene names. */
#ifndef GF_SCENE_VALUES_SOUND_H
#define GF_SCENE_VALUES_SOUND_H

#include "scene/reader/reader.h"

/* Reads the scene's `sound` into a gf_file_ref, which `none` leaves zero. */
bool gf_sound_read(gf_reader *reader, const gf_node *node, void *file);

/* Tells whether a texture shows a file's sound, or a placeholder for that. A
 * file that is an image stands in for the sound's picture. */
bool gf_texture_listens(const gf_texture *texture);

/* Finds the sound of a texture; `*media` is NULL if a placeholder stands in. */
bool gf_texture_find_sound(const gf_scene *scene, const gf_texture *texture,
                           const gf_media **media, gf_diags *diags);

/* The loudness of the texture, input or file that `name` names. */
bool gf_sound_read_level(gf_reader *reader, gf_term name, gf_number *level);

#endif
