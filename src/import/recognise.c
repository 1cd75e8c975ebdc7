/* Which host a shader was written for, from what it defines and declares. */
#include "base/text.h"
#include "import/code.h"
#include "import/dialects.h"
#include "import/glslviewer.h"
#include "import/isf_header.h"
#include "import/libretro.h"
#include "import/shadertoy.h"

#include <string.h>

static bool is_among(const char *name, const char *const *names)
{
    while (*names && !gf_text_equals(name, *names))
        names++;
    return *names != NULL;
}

static bool is_glslviewer(const char *name)
{
    static const char *const names[] = {"u_mouse", "u_delta", "u_date",
                                        "u_scene", NULL};
    static const char *const families[] = {
        "u_tex", "u_buffer", "u_doubleBuffer", "u_pyramid", "u_flood"};
    for (size_t i = 0; i < GF_COUNT(families); i++) {
        if (gf_text_starts(name, families[i]) &&
            strspn(name + strlen(families[i]), "0123456789"))
            return true;
    }
    return is_among(name, names);
}

static bool is_sandbox(const char *name)
{
    static const char *const names[] = {"time",       "resolution",  "mouse",
                                        "backbuffer", "surfaceSize", NULL};
    return is_among(name, names);
}

static bool is_shadertoy(const char *name)
{
    static const char *const names[] = {"iResolution", "iTime", "iGlobalTime",
                                        NULL};
    return is_among(name, names);
}

static size_t count_uniforms(const gf_glsl *shader, bool (*test)(const char *))
{
    size_t count = 0;
    for (size_t i = 0; i < shader->uniforms.count; i++)
        count += test(shader->uniforms.items[i].name);
    return count;
}

/* The web hosts leave unknown uniforms at zero, where a plain shader gets an
 * error, so a name as common as `time` is not evidence enough by itself. */
static gf_dialect recognise_main(gf_doc *doc, const gf_glsl *shader)
{
    const gf_source *source = doc->desc->source;
    const bool desktop = gf_code_is_desktop(doc, source);
    const bool guards_es = gf_code_mentions(doc, source, "GL_ES");
    const bool for_web =
        guards_es || gf_code_mentions(doc, source, "precision");
    const size_t automatic =
        count_uniforms(shader, gf_host_uniform_is_automatic);
    const size_t viewer = count_uniforms(shader, is_glslviewer);
    const size_t sandbox = count_uniforms(shader, is_sandbox);

    if (count_uniforms(shader, is_shadertoy) > automatic + viewer + sandbox ||
        (!shader->uniforms.count && gf_glsl_mentions(shader, "iResolution")))
        return GF_DIALECT_SHADERTOY;
    if (sandbox > automatic + viewer &&
        ((for_web && !desktop) || sandbox == shader->uniforms.count))
        return GF_DIALECT_SANDBOX;
    if (gf_glsl_mentions(shader, "surfacePosition") && !desktop)
        return GF_DIALECT_SANDBOX;
    if (viewer || (guards_es && !desktop) ||
        gf_glslviewer_is_canvas(doc, shader))
        return GF_DIALECT_GLSLVIEWER;
    return GF_DIALECT_GLSL;
}

static bool names(gf_doc *doc, const gf_glsl *shader, const char *word)
{
    return gf_code_mentions(doc, doc->desc->source, word) ||
           (shader && gf_glsl_mentions(shader, word));
}

gf_dialect gf_import_recognise(gf_doc *doc)
{
    const gf_import_desc *desc = doc->desc;
    const gf_source *source = desc->source;
    if (gf_shadertoy_is_json(source))
        return GF_DIALECT_SHADERTOY;
    if (gf_isf_find_header(doc).start)
        return GF_DIALECT_ISF;
    if (gf_libretro_recognise(doc))
        return GF_DIALECT_LIBRETRO;

    /* This may fail for want of the host's macros. If the fault is real, the
     * importer meets it again and reports it. */
    const gf_glsl_desc probe = {.stage = GF_STAGE_FRAGMENT,
                                .parts = {.items = &source, .count = 1},
                                .defines = desc->defines,
                                .include_folders = desc->include_folders,
                                .web = !gf_code_is_desktop(doc, source)};
    gf_diags ignored = {0};
    const gf_glsl *shader = gf_glsl_load(doc->files, &probe, &ignored);
    gf_diags_clear(&ignored);

    const bool has_main = shader
                              ? gf_glsl_defines_function(shader, "main")
                              : gf_code_declares(doc, source, "void", "main");
    /* Ports in either direction keep the other host's function as a helper. */
    const bool has_transition =
        gf_code_declares(doc, source, "vec4", "transition") &&
        !gf_code_declares(doc, source, "void", "mainImage");
    if (!has_main && !has_transition && names(doc, shader, "mainImage"))
        return GF_DIALECT_SHADERTOY;
    if (!has_main && names(doc, shader, "transition"))
        return GF_DIALECT_TRANSITION;
    if (shader)
        return recognise_main(doc, shader);
    return gf_code_mentions(doc, source, "GL_ES") ? GF_DIALECT_GLSLVIEWER
                                                  : GF_DIALECT_GLSL;
}
