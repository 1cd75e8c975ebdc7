/* Reads the input as the words of a text draw, and paints them. */
#include "load/load.h"
#include "world/text/captions.h"

#include <cglm/mat4.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static gf_scene *load(gf_inputs *inputs, const uint8_t *bytes, size_t size,
                      gf_diags *diags)
{
    const char *path = "builtin:scenes/fuzz.yaml";
    const char *text = gf_arena_format(
        &inputs->arena,
        "params: { title: Dusk, place: [1, t] }\n"
        "passes: [{ draws: [{ wrap: 0.5, height: 0.2, outline: {}, box: {},\n"
        "  font: [mono, sans], text: \"%.*s\" }] }]\n",
        (int)size, (const char *)bytes);
    *GF_PUSH(&inputs->arena, &inputs->files) =
        (gf_input){path, .source = gf_source_create(&inputs->arena, path, text,
                                                    strlen(text))};
    return gf_load(inputs, path, &(gf_load_options){0}, diags);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    gf_inputs inputs = {0};
    gf_diags diags = {0};
    gf_scene *scene = load(&inputs, bytes, size, &diags);
    gf_captions *captions = scene ? gf_captions_create(scene, &diags) : NULL;
    const gf_draw *draw = captions ? scene->passes.items->draws.items : NULL;
    gf_drawable drawable = {.model = GLM_MAT4_IDENTITY_INIT};
    const bool drawn =
        draw && (draw->kind != GF_DRAW_TEXT ||
                 gf_captions_drawable(captions, draw, 1.25, (gf_size){96, 64},
                                      &drawable, &diags));
    if (drawn == gf_diags_failed(&diags))
        abort(); /* a failure without a message, or the reverse */
    gf_captions_destroy(captions);
    gf_scene_destroy(scene);
    gf_diags_clear(&diags);
    gf_inputs_clear(&inputs);
    return 0;
}
