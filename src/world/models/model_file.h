/* model_file.h: OBJ, glTF, PLY and STL files as models. */
#ifndef GF_WORLD_MODELS_MODEL_FILE_H
#define GF_WORLD_MODELS_MODEL_FILE_H

#include "world/models/model_assets.h"
#include "world/models/rig.h"

/* What must outlive a model's parts. Zero is empty. */
typedef struct {
    gf_model_assets assets;
    gf_rig rig; /* empty but for glTF 2 */
} gf_model_file;

/* Reads the file of `mesh`, and fills an empty model with the parts that
 * neither move nor have a skin. A material file or a texture that is missing is
 * an error, unless the scene takes placeholders. The caller clears `file` and
 * `model`, even on failure. */
bool gf_model_file_read(gf_model_file *file, const gf_scene *scene,
                        const gf_mesh *mesh, gf_model *model, gf_diags *diags);

/* Adds the other parts, as they are at the scene's time `seconds`. */
bool gf_model_file_pose(gf_model_file *file, const gf_mesh *mesh,
                        double seconds, bool apply_skins, gf_model *model,
                        gf_diags *diags);

void gf_model_file_clear(gf_model_file *file);

#endif
