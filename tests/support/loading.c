#include "support/loading.h"

#include "base/text.h"

static gf_inputs inputs;
static gf_diags diags;
static gf_scene *loaded;

static void load(const char *yaml, const gf_load_options *options)
{
    gf_scene_destroy(loaded);
    gf_inputs_clear(&inputs);
    gf_diags_clear(&diags);
    test_write("scene.yaml", yaml);
    test_write("a.frag", "void main() {}\n");
    loaded = gf_load(&inputs, "scene.yaml",
                     options ? options : &(gf_load_options){0}, &diags);
}

const gf_scene *test_load(const char *yaml, const gf_load_options *options)
{
    load(yaml, options);
    ck_assert_msg(loaded, "%.1000s\n%s", yaml, diags.items[0].message);
    return loaded;
}

const gf_diag *test_load_error(const char *yaml, const gf_load_options *options)
{
    load(yaml, options);
    ck_assert_msg(!loaded && diags.count, "no error in:\n%.1000s", yaml);
    return &diags.items[0];
}

const gf_uniform *test_uniform(const gf_scene *scene, size_t pass,
                               const char *name)
{
    const gf_uniforms *uniforms =
        &scene->passes.items[pass].draws.items[0].uniforms;
    for (size_t i = 0; i < uniforms->count; i++) {
        if (gf_text_equals(uniforms->items[i].name, name))
            return &uniforms->items[i];
    }
    ck_abort_msg("there is no uniform %s", name);
    return NULL;
}

double test_number_at(const gf_number *number, double seconds)
{
    double value = 0;
    ck_assert(gf_numbers_at(number, 1, seconds, &value, &diags));
    return value;
}
