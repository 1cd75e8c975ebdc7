/* GLSL Sandbox. */
#include "import/code.h"
#include "import/dialects.h"
#include "import/host_pass.h"

#include <string.h>

static const gf_host_uniform host_uniforms[] = {
    {"float", "time", "clock.seconds"},
    {"vec2", "resolution", "pass.size"},
    {"vec2", "mouse", "0.5 0.5"},
    {0},
};

static bool names_last_frame(const char *name)
{
    return strcasestr(name, "back") || strcasestr(name, "buf") ||
           strcasestr(name, "prev") || strcasecmp(name, "bb") == 0;
}

/* The site binds the last frame to texture unit 0, where every sampler starts,
 * so shaders call it what they like. */
static void bind_backbuffer(gf_host_pass *pass, const char *name)
{
    gf_doc *doc = pass->doc;
    const char *previous = gf_arena_format(doc->arena, "%s.previous", name);
    for (size_t i = 0; i < pass->declared.count; i++) {
        const gf_glsl_variable *uniform = &pass->declared.items[i];
        if (uniform->base != GF_GLSL_SAMPLER_2D || !uniform->referenced ||
            gf_doc_given(doc, uniform->name))
            continue;
        gf_host_pass_offer(pass, "sampler2D", uniform->name,
                           gf_doc_sampled(doc, previous, "nearest", "clamp"));
        gf_doc_set(doc, pass->keys, "format", "rgba8");
        if (!names_last_frame(uniform->name)) {
            gf_error(doc->diags, GF_DIAG_WARNING, uniform->span,
                     "'%s' has no image, so it is the last frame, as in GLSL "
                     "Sandbox",
                     uniform->name);
            gf_hint(doc->diags, "give it one with --set %s=FILE",
                    uniform->name);
        }
    }
}

bool gf_import_sandbox(gf_doc *doc)
{
    const gf_source *source = doc->desc->source;
    gf_host_pass pass = {.doc = doc,
                         .web = !gf_code_is_desktop(doc, source),
                         .lenient = true,
                         .owns_images = true};
    gf_host_pass_add_file(&pass, GF_STAGE_VERTEX, "sandbox.vert");
    gf_host_pass_add(&pass, GF_STAGE_FRAGMENT, source);
    if (!gf_host_pass_open(&pass))
        return false;

    const gf_node *surface = gf_doc_value(doc, "%d/%d 1", doc->desc->size.width,
                                          doc->desc->size.height);
    const char *name = gf_host_pass_fresh_name(&pass, "image");
    gf_host_pass_offer_all(&pass, host_uniforms);
    gf_host_pass_offer(&pass, "vec2", "surfaceSize", surface);
    gf_host_pass_offer(&pass, "vec2", "gf_surface_size", surface);
    bind_backbuffer(&pass, name);
    gf_host_pass_close(&pass, name);
    return true;
}
