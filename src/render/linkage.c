#include "render/linkage.h"

#include "base/path.h"
#include "base/spell.h"
#include "base/text.h"

#include <dirent.h>
#include <limits.h>
#include <string.h>

/* Fixed-function state that a scene has no way to set. */
static const char *const unsupported_state[] = {
    "gl_LightSource",
    "gl_LightModel",
    "gl_FrontMaterial",
    "gl_BackMaterial",
    "gl_FrontLightProduct",
    "gl_BackLightProduct",
    "gl_FrontLightModelProduct",
    "gl_BackLightModelProduct",
    "gl_Fog",
    "gl_FogCoord",
    "gl_TextureEnvColor",
    "gl_ClipPlane",
    "gl_MultiTexCoord1",
    "gl_MultiTexCoord2",
    "gl_MultiTexCoord3",
    "gl_MultiTexCoord4",
    "gl_MultiTexCoord5",
    "gl_MultiTexCoord6",
    "gl_MultiTexCoord7",
};

/* Built-in inputs of the fragment stage, with the outputs that write them. */
static const struct {
    const char *input, *output;
} legacy_varyings[] = {
    {"gl_TexCoord", "gl_TexCoord"},
    {"gl_Color", "gl_FrontColor"},
    {"gl_SecondaryColor", "gl_FrontSecondaryColor"},
    {"gl_FogFragCoord", "gl_FogFragCoord"},
};

gf_span gf_linkage_fragment_span(const gf_draw *draw)
{
    const gf_stage stage =
        draw->kind == GF_DRAW_COMPUTE ? GF_STAGE_COMPUTE : GF_STAGE_FRAGMENT;
    const gf_span span = gf_label_span(&draw->label, gf_stage_names[stage]);
    const gf_sources *parts = &draw->stages[stage];
    return span.source ? span
                       : (gf_span){.source = parts->items[parts->count - 1]};
}

static bool check_state(const gf_glsl *shader, gf_diags *diags)
{
    for (size_t i = 0; i < GF_COUNT(unsupported_state); i++) {
        if (!gf_glsl_mentions(shader, unsupported_state[i]))
            continue;
        gf_error(diags, GF_DIAG_SHADER,
                 gf_glsl_find(shader, unsupported_state[i]),
                 "this shader reads %s, which nothing supplies",
                 unsupported_state[i]);
        gf_hint(diags, "declare a uniform instead, and give it a value under "
                       "`uniforms`");
        return false;
    }
    return true;
}

static bool check_stage(const gf_glsl *fragment, gf_diags *diags)
{
    if (!gf_glsl_mentions(fragment, "gl_Position"))
        return true;
    if (gf_glsl_explain_foreign(fragment, diags))
        return false;
    gf_error(diags, GF_DIAG_SHADER, gf_glsl_find(fragment, "gl_Position"),
             "a fragment shader cannot use gl_Position");
    gf_hint(diags,
            "if this is a vertex shader, name it under `vertex` in a scene");
    return false;
}

static bool report_legacy_varying(const gf_glsl *fragment, const char *input,
                                  const char *output, const char *subscript,
                                  gf_diags *diags)
{
    gf_error(diags, GF_DIAG_SHADER, gf_glsl_find(fragment, input),
             "this shader reads %s%s, which nothing supplies", input,
             subscript);
    gf_hint(diags, "write %s%s in the draw's `vertex` shader", output,
            subscript);
    return false;
}

static bool check_legacy_varyings(gf_stages shaders, gf_diags *diags)
{
    for (size_t i = 0; i < GF_COUNT(legacy_varyings); i++) {
        const char *input = legacy_varyings[i].input,
                   *output = legacy_varyings[i].output;
        if (gf_glsl_mentions(shaders.fragment, input) &&
            !gf_glsl_mentions(gf_stages_placing(shaders), output))
            return report_legacy_varying(shaders.fragment, input, output, "",
                                         diags);
    }
    /* With a subscript that is not constant, there is no telling. */
    const unsigned read = gf_glsl_subscripts(shaders.fragment, "gl_TexCoord");
    const unsigned missing =
        read & ~gf_glsl_subscripts(gf_stages_placing(shaders), "gl_TexCoord");
    if (!missing || read == UINT_MAX)
        return true;
    char subscript[16];
    snprintf(subscript, sizeof subscript, "[%d]", __builtin_ctz(missing));
    return report_legacy_varying(shaders.fragment, "gl_TexCoord", "gl_TexCoord",
                                 subscript, diags);
}

/* Returns a file beside a vertex shader that is named as a stage which could
 * follow it; or NULL. Nothing is read from it. */
static const char *find_middle_stage(gf_arena *arena, gf_span vertex,
                                     bool *tessellates)
{
    static const char *const extensions[] = {".tese", ".tes", ".geom", ".gs"};
    DIR *folder = vertex.source
                      ? opendir(gf_path_folder(arena, vertex.source->path))
                      : NULL;
    const char *found = NULL;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        for (size_t i = 0; i < GF_COUNT(extensions); i++) {
            if (!gf_text_ends(entry->d_name, extensions[i]) ||
                (found && strcmp(found, entry->d_name) < 0))
                continue;
            found = gf_arena_format(arena, "%s", entry->d_name);
            *tessellates = extensions[i][1] == 't';
        }
    }
    if (folder)
        closedir(folder);
    return found;
}

static void explain_missing_output(const gf_glsl *from, const gf_glsl *to,
                                   gf_diags *diags)
{
    gf_arena arena = {0};
    bool tessellates = false;
    const char *middle =
        from->stage == GF_STAGE_VERTEX && to->stage == GF_STAGE_FRAGMENT
            ? find_middle_stage(&arena, gf_glsl_find(from, "main"),
                                &tessellates)
            : NULL;
    if (!middle)
        gf_hint(diags, "the %s shader has no output of that name",
                gf_stage_names[from->stage]);
    else if (tessellates)
        gf_hint(
            diags,
            "the vertex shader has no such output. If %s writes it, this needs "
            "tessellation, which goldframe lacks",
            middle);
    else
        gf_hint(
            diags,
            "the vertex shader has no such output. If %s writes it, name that "
            "under `geometry`",
            middle);
    gf_arena_clear(&arena);
}

static bool check_varying(const gf_glsl *from, const gf_glsl *to,
                          const gf_glsl_variable *input, gf_diags *diags)
{
    gf_spell spell = {.word = input->name};
    for (size_t i = 0; i < from->outputs.count; i++) {
        const gf_glsl_variable *output = &from->outputs.items[i];
        /* Locations decide where both have one. */
        if (input->location >= 0 && output->location >= 0
                ? output->location != input->location
                : !gf_text_equals(output->name, input->name)) {
            gf_spell_offer(&spell, output->name);
            continue;
        }
        if (output->referenced)
            return true;
        return GF_FAIL(
            diags, GF_DIAG_SHADER, output->span,
            "the %s shader reads '%s', but the %s shader never writes it",
            gf_stage_names[to->stage], output->name,
            gf_stage_names[from->stage]);
    }
    gf_error(diags, GF_DIAG_SHADER, input->span,
             "nothing supplies the %s input '%s'", gf_stage_names[to->stage],
             input->name);
    if (spell.best && gf_text_equals(spell.best, input->name))
        gf_hint(diags, "the %s shader has it at another location",
                gf_stage_names[from->stage]);
    else if (!gf_spell_hint(&spell, diags))
        explain_missing_output(from, to, diags);
    return false;
}

/* Blocks, and the members of structs, are left to the linker. */
static bool check_varyings(const gf_glsl *from, const gf_glsl *to,
                           gf_diags *diags)
{
    bool supplied = true;
    for (size_t i = 0; i < to->inputs.count; i++) {
        const gf_glsl_variable *input = &to->inputs.items[i];
        if (input->referenced && !input->in_block &&
            (to->stage != GF_STAGE_GEOMETRY || !strchr(input->name, '[')))
            supplied &= check_varying(from, to, input, diags);
    }
    return supplied;
}

bool gf_linkage_check_inputs(gf_stages shaders, const gf_draw *draw,
                             gf_diags *diags)
{
    if (shaders.compute)
        return true;
    if (!check_stage(shaders.fragment, diags))
        return false;
    bool supplied =
        check_state(shaders.vertex, diags) &&
        (!shaders.geometry || check_state(shaders.geometry, diags)) &&
        check_state(shaders.fragment, diags) &&
        check_legacy_varyings(shaders, diags);
    if (draw->vertex.count)
        supplied &= check_varyings(
            shaders.vertex,
            shaders.geometry ? shaders.geometry : shaders.fragment, diags);
    if (shaders.geometry)
        supplied &= check_varyings(shaders.geometry, shaders.fragment, diags);
    return supplied;
}

/* Returns GF_MAX_TARGETS if no target has the output's name. */
static size_t named_target(const gf_pass *pass, const gf_glsl_variable *output)
{
    for (size_t i = 0; i < pass->target_count; i++) {
        const char *name = pass->targets[i].name;
        if (name && gf_text_equals(name, output->name))
            return i;
    }
    return GF_MAX_TARGETS;
}

static void place(gf_arena *arena, gf_outputs *outputs, unsigned *taken,
                  const gf_glsl_variable *output, size_t target)
{
    const size_t count =
        output->array_length ? (size_t)output->array_length : 1;
    for (size_t i = 0; i < count && target + i < GF_MAX_TARGETS; i++) {
        *taken |= 1U << (target + i);
        if (!output->referenced)
            continue;
        outputs->written_targets |= 1U << (target + i);
        outputs->declared[target + i] = output;
        if (output->base == GF_GLSL_FLOAT && output->rows == 4)
            outputs->colors[target + i] =
                output->array_length
                    ? gf_arena_format(arena, "%s[%zu]", output->driver_name, i)
                    : output->driver_name;
    }
    if (output->location < 0 && outputs->placed_count < GF_MAX_TARGETS)
        outputs->placed[outputs->placed_count++] =
            (gf_gl_output){output->driver_name, target};
}

static void place_declared(gf_arena *arena, const gf_glsl_variables *declared,
                           const gf_pass *pass, gf_outputs *outputs)
{
    unsigned taken = 0;
    for (size_t i = 0; i < declared->count; i++) {
        const gf_glsl_variable *output = &declared->items[i];
        if (output->location >= 0)
            place(arena, outputs, &taken, output, (size_t)output->location);
        else if (named_target(pass, output) < GF_MAX_TARGETS)
            place(arena, outputs, &taken, output, named_target(pass, output));
    }
    for (size_t i = 0; i < declared->count; i++) {
        const gf_glsl_variable *output = &declared->items[i];
        if (output->location >= 0 ||
            named_target(pass, output) < GF_MAX_TARGETS)
            continue;
        size_t target = 0;
        while (target + 1 < GF_MAX_TARGETS && taken >> target & 1)
            target++;
        place(arena, outputs, &taken, output, target);
    }
}

/* `output` is NULL for a built-in one, which is a vec4. */
static bool check_base(const gf_pass *pass, size_t target,
                       const gf_glsl_variable *output, const gf_draw *draw,
                       gf_diags *diags)
{
    static const char *const holds[] = {[GF_GLSL_FLOAT] = "colours",
                                        [GF_GLSL_INT] = "signed integers",
                                        [GF_GLSL_UINT] = "unsigned integers"};
    static const char *const formats[] = {[GF_GLSL_FLOAT] = "rgba8",
                                          [GF_GLSL_INT] = "rgba32i",
                                          [GF_GLSL_UINT] = "rgba32ui"};
    const gf_glsl_base has = gf_format_base(pass->targets[target].format);
    const gf_glsl_base writes = output ? output->base : GF_GLSL_FLOAT;
    if (has == writes)
        return true;
    gf_error(diags, GF_DIAG_SHADER,
             output ? output->span : gf_linkage_fragment_span(draw),
             "its target holds %s, so '%s' cannot be of type %s", holds[has],
             output ? output->name : "gl_FragColor",
             output ? output->type_name : "vec4");
    if (writes < GF_COUNT(formats) && formats[writes])
        gf_hint(diags, "give the target a format such as %s", formats[writes]);
    return false;
}

bool gf_linkage_place_outputs(gf_arena *arena, const gf_glsl *fragment,
                              const gf_pass *pass, const gf_draw *draw,
                              gf_outputs *outputs, gf_diags *diags)
{
    *outputs = (gf_outputs){0};
    place_declared(arena, &fragment->outputs, pass, outputs);
    if (gf_glsl_mentions(fragment, "gl_FragColor"))
        outputs->colors[0] = "gl_FragColor";
    const unsigned data = gf_glsl_subscripts(fragment, "gl_FragData");
    for (size_t i = 0; i < pass->target_count; i++) {
        if (data >> i & 1)
            outputs->colors[i] = gf_arena_format(arena, "gl_FragData[%zu]", i);
        if (outputs->colors[i])
            outputs->written_targets |= 1U << i;
    }

    outputs->written_targets &= (1U << pass->target_count) - 1;
    for (size_t i = 0; i < pass->target_count; i++) {
        if (outputs->written_targets >> i & 1 &&
            !check_base(pass, i, outputs->declared[i], draw, diags))
            return false;
    }
    return true;
}
