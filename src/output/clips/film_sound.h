/* film_sound.h: the sound of a scene that may be a film. */
#ifndef GF_OUTPUT_CLIPS_FILM_SOUND_H
#define GF_OUTPUT_CLIPS_FILM_SOUND_H

#include "output/clips/soundtrack.h"

/* As gf_soundtrack_add(). A film that has no `sound` of its own gets that of
 * each shot while it is visible, faded across transitions. */
bool gf_film_sound_add(gf_arena *arena, gf_soundtrack *track,
                       const gf_scene *scene, gf_sound_placement placement,
                       gf_diags *diags);

#endif
