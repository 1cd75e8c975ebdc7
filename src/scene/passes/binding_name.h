/* binding_name.h: what "matrix.view", "sun.camera.far" or "mesh.roughness"
 * refers to. */
#ifndef GF_SCENE_PASSES_BINDING_NAME_H
#define GF_SCENE_PASSES_BINDING_NAME_H

#include "scene/reader/reader.h"

/* If the term names a binding other than an image's size, makes `uniform` that
 * binding. */
bool gf_binding_name_read(gf_reader *reader, gf_term term, gf_uniform *uniform);

/* Gives the last error a hint, if the text is close to a binding's name. */
void gf_binding_name_suggest(gf_reader *reader, const char *text);

#endif
