/* scene.h: a scene as plain data: flat, checked, with every name resolved.
 * It lives in the arena of the gf_inputs that it was read through. */
#ifndef GF_SCENE_SCENE_H
#define GF_SCENE_SCENE_H

#include "scene/objects/mesh.h"
#include "scene/objects/particles.h"
#include "scene/objects/path.h"
#include "scene/objects/stream.h"
#include "scene/passes/buffer.h"
#include "scene/passes/pass.h"
#include "scene/shot.h"
#include "scene/test_plan.h"

/* A parameter of the scene itself, which --set can change. */
typedef struct {
    const char *name;
    gf_span span;
    const gf_number *numbers;
    size_t count; /* zero if it is text, such as a file's name */
    bool boolean; /* written as true or false */
} gf_param;

typedef struct gf_formulas gf_formulas;

typedef struct gf_scene {
    gf_label label;
    const char *path;
    gf_inputs *inputs; /* read textures, models and includes through this */

    int version;
    gf_size size;
    gf_rate fps;
    double duration; /* seconds */
    int frame_count; /* derived; at least 1 */
    int seed;
    bool alpha;
    bool loop;         /* frame `frame_count` looks like frame 0 */
    bool placeholders; /* test cards replace images that are not found */
    bool float_output; /* frames are wanted as floats, as they are stored */
    gf_file_ref sound; /* zero with `none`, and without the key */

    GF_LIST(gf_param) params;
    gf_strings include_folders;
    gf_camera camera;
    GF_LIST(gf_texture) textures;
    GF_LIST(gf_buffer) buffers;
    GF_LIST(gf_mesh) meshes;
    GF_LIST(gf_scene_node) nodes;
    GF_LIST(gf_path) paths;
    GF_LIST(gf_particles) particles;
    GF_LIST(gf_stream) streams;
    GF_LIST(gf_pass) passes; /* at least 1 */
    bool only_calls;         /* it has `test.calls`, and one blank pass */
    gf_shots shots;          /* of a film, with its transitions, in order */
    gf_test_plan test;

    gf_formulas *formulas; /* what the numbers hold outside the arena */
} gf_scene;

extern const gf_schema gf_scene_schema;

/* Finds a pass by name. Otherwise adds an error at `origin` with a hint. */
bool gf_scene_find_pass(const gf_scene *scene, const char *name, gf_span origin,
                        size_t *index, gf_diags *diags);

/* One of a draw's own shaders; it has no parts if there is none. */
gf_glsl_desc gf_scene_shader(const gf_scene *scene, const gf_draw *draw,
                             gf_stage stage);

/* Fails with an error if the scene has only calls. */
bool gf_scene_require_picture(const gf_scene *scene, gf_diags *diags);

/* Releases what is not in the arena. NULL is accepted. */
void gf_scene_destroy(gf_scene *scene);

#endif
