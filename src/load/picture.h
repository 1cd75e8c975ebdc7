/* picture.h: an image or a video where a scene is expected: as an input, an
 * effect or a shot. It stands for a scene that shows it. */
#ifndef GF_LOAD_PICTURE_H
#define GF_LOAD_PICTURE_H

#include "base/builtin.h"
#include "scene/reader/reader.h"

#define GF_PICTURE_SCENE GF_BUILTIN "shaders/shots/picture.yaml"

/* Sounds count too, so that they can be refused for what they are. */
bool gf_path_is_picture(const char *path);

/* Returns `scene`, which is the document of GF_PICTURE_SCENE, with the file as
 * its texture and with the file's size, rate and length. NULL on failure. */
const gf_node *gf_picture_show(gf_reader *reader, gf_file_ref file,
                               const gf_node *scene);

/* If the first pass of `scene` shows a picture, returns the scene with that
 * file's size, rate and length for any that it leaves out; otherwise the scene
 * itself. `given` replaces its parameters, and may be NULL. */
const gf_node *gf_picture_lend_header(gf_reader *reader, const gf_node *scene,
                                      const gf_node *given);

#endif
