#include "import/host_pass.h"

#include "base/builtin.h"
#include "base/text.h"

#include <assert.h>
#include <string.h>

void gf_host_pass_add(gf_host_pass *pass, gf_stage stage, const gf_source *part)
{
    *GF_PUSH(pass->doc->arena, &pass->parts[stage]) = part;
}

void gf_host_pass_add_file(gf_host_pass *pass, gf_stage stage, const char *name)
{
    gf_doc *doc = pass->doc;
    const char *path =
        gf_arena_format(doc->arena, GF_BUILTIN "shaders/hosts/%s", name);
    const gf_source *part =
        gf_inputs_text(doc->files, path, doc->span, doc->diags);
    assert(part);
    gf_host_pass_add(pass, stage, part);
}

static const gf_glsl *read_stage(gf_host_pass *pass, gf_stage stage)
{
    gf_doc *doc = pass->doc;
    gf_glsl_desc desc = {.stage = stage,
                         .parts = pass->parts[stage],
                         .include_folders = doc->desc->include_folders,
                         .web = pass->web};
    for (size_t i = 0; i < pass->defines.count; i++)
        *GF_PUSH(doc->arena, &desc.defines) = pass->defines.items[i];
    for (size_t i = 0; i < doc->desc->defines.count; i++)
        *GF_PUSH(doc->arena, &desc.defines) = doc->desc->defines.items[i];

    const gf_glsl *shader = gf_glsl_load(doc->files, &desc, doc->diags);
    for (size_t i = 0; shader && i < shader->uniforms.count; i++) {
        const gf_glsl_variable *uniform = &shader->uniforms.items[i];
        *GF_PUSH(doc->arena, &pass->declared) = *uniform;
        *GF_PUSH(doc->arena, &doc->uniform_names) = uniform->name;
    }
    return shader;
}

bool gf_host_pass_open(gf_host_pass *pass)
{
    if (pass->define)
        *GF_PUSH(pass->doc->arena, &pass->defines) =
            (gf_define){pass->define, "1"};
    pass->keys = gf_doc_map(pass->doc);
    pass->uniforms = gf_doc_map(pass->doc);
    pass->fragment = read_stage(pass, GF_STAGE_FRAGMENT);
    return pass->fragment && (!pass->parts[GF_STAGE_VERTEX].count ||
                              read_stage(pass, GF_STAGE_VERTEX));
}

gf_host_pass gf_host_pass_again(const gf_host_pass *pass)
{
    gf_host_pass again = *pass;
    again.keys = gf_node_merge(pass->doc->arena, pass->keys, NULL, 0);
    again.uniforms = gf_node_merge(pass->doc->arena, pass->uniforms, NULL, 0);
    return again;
}

const gf_glsl_variable *gf_host_pass_find(const gf_host_pass *pass,
                                          const char *name)
{
    const gf_glsl_variable *found = NULL;
    for (size_t i = 0; i < pass->declared.count; i++) {
        const gf_glsl_variable *uniform = &pass->declared.items[i];
        if (gf_text_equals(uniform->name, name) &&
            (!found || !found->referenced))
            found = uniform;
    }
    return found;
}

bool gf_host_pass_uses(const gf_host_pass *pass, const char *name)
{
    const gf_glsl_variable *uniform = gf_host_pass_find(pass, name);
    return uniform && uniform->referenced;
}

void gf_host_pass_offer(gf_host_pass *pass, const char *type, const char *name,
                        const gf_node *value)
{
    const gf_glsl_variable *uniform = gf_host_pass_find(pass, name);
    if (uniform && uniform->referenced && !uniform->array_length &&
        gf_text_equals(uniform->type_name, type))
        gf_node_put(pass->doc->arena, pass->uniforms, name, value);
}

void gf_host_pass_offer_all(gf_host_pass *pass, const gf_host_uniform *table)
{
    for (const gf_host_uniform *row = table; row->name; row++)
        gf_host_pass_offer(pass, row->type, row->name,
                           gf_doc_value(pass->doc, "%s", row->value));
}

const char *gf_host_pass_fresh_name(const gf_host_pass *pass, const char *name)
{
    while (gf_host_pass_find(pass, name))
        name = gf_arena_format(pass->doc->arena, "%s_pass", name);
    return gf_doc_fresh_name(pass->doc, name);
}

/* Tells whether `part` is `whole`, or a member or an element of it. */
static bool is_within(const char *part, const char *whole)
{
    return gf_text_starts(part, whole) && strchr(".[", part[strlen(whole)]);
}

/* Returns the first key of `map` that sets the uniform or a part of it. */
static const char *key_for(const gf_node *map, const gf_glsl_variable *uniform,
                           size_t *index)
{
    while (map && *index < map->entries.count) {
        const char *key = map->entries.items[(*index)++].key;
        if (is_within(uniform->name, key) || is_within(key, uniform->name))
            return key;
    }
    return NULL;
}

static bool has_value(const gf_host_pass *pass, const gf_glsl_variable *uniform)
{
    size_t index = 0;
    return key_for(pass->uniforms, uniform, &index) != NULL;
}

static void take_input(gf_host_pass *pass, const char *name, gf_span span)
{
    gf_doc_input(pass->doc, name, span);
    gf_doc_set(pass->doc, pass->uniforms, name, "%s", name);
}

static void take_images(gf_host_pass *pass, const gf_glsl_variable *uniform)
{
    if (has_value(pass, uniform))
        return;
    const bool needed = uniform->referenced && !pass->owns_images;
    if (!uniform->array_length &&
        (needed || gf_doc_given(pass->doc, uniform->name)))
        take_input(pass, uniform->name, uniform->span);

    enum { MOST_SAMPLERS = 64 }; /* more than any driver has */
    for (int i = 0; i < uniform->array_length && i < MOST_SAMPLERS; i++) {
        const char *element =
            gf_arena_format(pass->doc->arena, "%s[%d]", uniform->name, i);
        if (needed || gf_doc_given(pass->doc, element))
            take_input(pass, element, uniform->span);
    }
}

static void take_numbers(gf_host_pass *pass, const gf_glsl_variable *uniform)
{
    gf_doc *doc = pass->doc;
    size_t index = 0;
    for (const char *key; (key = key_for(doc->desc->given, uniform, &index));) {
        if (!gf_node_get(doc->params, key))
            gf_doc_set(doc, doc->params, key, "0");
        const gf_node *value = gf_node_get(pass->labelled, key);
        gf_node_put(doc->arena, pass->uniforms, key,
                    value
                        ? value
                        : gf_node_text(doc->arena, gf_doc_given(doc, key)->span,
                                       "%s", key));
    }
}

bool gf_host_uniform_is_automatic(const char *name)
{
    return gf_text_equals(name, "u_time") || gf_text_equals(name, "u_frame") ||
           gf_text_equals(name, "u_resolution");
}

/* The host's silence would hide a value that the user meant to give. */
static void warn_if_zero(gf_host_pass *pass, const gf_glsl_variable *uniform)
{
    gf_doc *doc = pass->doc;
    if (!uniform->referenced || uniform->initialised ||
        gf_host_uniform_is_automatic(uniform->name) || has_value(pass, uniform))
        return;
    const char *root =
        gf_arena_copy(doc->arena, uniform->name, strcspn(uniform->name, ".["));
    for (size_t i = 0; i < doc->warned_names.count; i++) {
        if (gf_text_equals(doc->warned_names.items[i], root))
            return;
    }
    *GF_PUSH(doc->arena, &doc->warned_names) = root;
    gf_error(doc->diags, GF_DIAG_WARNING, uniform->span,
             "uniform '%s' has no value, so it is zero, as in its own host",
             uniform->name);
    gf_hint(doc->diags, "give it one with --set %s=VALUE", uniform->name);
}

static void put_parts(gf_host_pass *pass, const char *key, gf_stage stage)
{
    gf_doc *doc = pass->doc;
    gf_node *list = gf_node_list(doc->arena, doc->span);
    for (size_t i = 0; i < pass->parts[stage].count; i++)
        gf_node_append(doc->arena, list,
                       gf_node_source(doc->arena, pass->parts[stage].items[i]));
    if (list->entries.count)
        gf_node_put(doc->arena, pass->keys, key, list);
}

static void put_defines(gf_host_pass *pass)
{
    gf_node *defines = gf_doc_map(pass->doc);
    for (size_t i = 0; i < pass->defines.count; i++)
        gf_doc_set(pass->doc, defines, pass->defines.items[i].name, "%s",
                   pass->defines.items[i].value);
    gf_node_put(pass->doc->arena, pass->keys, "defines", defines);
}

void gf_host_pass_close(gf_host_pass *pass, const char *name)
{
    gf_doc *doc = pass->doc;
    for (size_t i = 0; i < pass->declared.count; i++) {
        const gf_glsl_variable *uniform = &pass->declared.items[i];
        if (gf_glsl_is_sampler(uniform->base))
            take_images(pass, uniform);
        else
            take_numbers(pass, uniform);
        if (pass->lenient)
            warn_if_zero(pass, uniform);
    }
    gf_doc_set(doc, pass->keys, "name", "%s", name);
    put_parts(pass, "vertex", GF_STAGE_VERTEX);
    put_parts(pass, "fragment", GF_STAGE_FRAGMENT);
    put_defines(pass);
    gf_doc_set(doc, pass->keys, "web", "%s", pass->web ? "true" : "false");
    gf_doc_set(doc, pass->keys, "lenient", "%s",
               pass->lenient ? "true" : "false");
    gf_node_put(doc->arena, pass->keys, "uniforms", pass->uniforms);
    gf_node_append(doc->arena, doc->passes, pass->keys);
}
