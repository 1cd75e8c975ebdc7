/* Loads a scene, and evaluates its uniforms. */
#include "load/load.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void evaluate(const gf_draw *draw, gf_diags *diags)
{
    for (size_t u = 0; u < draw->uniforms.count; u++) {
        const gf_uniform *uniform = &draw->uniforms.items[u];
        double value = 0;
        for (size_t i = 0; i < uniform->count; i++)
            gf_numbers_at(&uniform->numbers[i], 1, 1.25, &value, diags);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    /* As a built-in scene, it finds the shaders and scenes that seeds name. */
    const char *path = "builtin:scenes/fuzz.yaml";
    gf_inputs inputs = {0};
    *GF_PUSH(&inputs.arena, &inputs.files) =
        (gf_input){path, .source = gf_source_create(&inputs.arena, path,
                                                    (const char *)bytes, size)};
    gf_diags diags = {0};
    const gf_load_options options = {.placeholders = size & 1,
                                     .for_test = true};
    gf_scene *scene = gf_load(&inputs, path, &options, &diags);
    if (!scene != gf_diags_failed(&diags))
        abort(); /* a failure without a message, or the reverse */
    for (size_t p = 0; scene && p < scene->passes.count; p++) {
        const gf_pass *pass = &scene->passes.items[p];
        for (size_t d = 0; d < pass->draws.count; d++)
            evaluate(&pass->draws.items[d], &diags);
    }
    gf_scene_destroy(scene);
    gf_diags_clear(&diags);
    gf_inputs_clear(&inputs);
    return 0;
}
