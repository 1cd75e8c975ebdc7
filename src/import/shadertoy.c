/* Shadertoy's passes, uniforms and channels. */
#include "import/shadertoy.h"

#include "base/text.h"
#include "import/code.h"
#include "import/date.h"
#include "import/dialects.h"

#include <string.h>

static const gf_host_uniform host_uniforms[] = {
    {"vec3", "iResolution", "pass.size"},
    {"float", "iTime", "clock.seconds"},
    {"float", "iTimeDelta", "clock.delta"},
    {"float", "iFrameRate", "1/clock.delta"},
    {"int", "iFrame", "clock.frame"},
    {"vec4", "iMouse", "0 0 0 0"},
    {"float", "iSampleRate", "44100"},
    {"float", "iGlobalTime", "clock.seconds"},
    {"float", "iGlobalDelta", "clock.delta"},
    {"int", "iGlobalFrame", "clock.frame"},
    {0},
};

/* Files that were saved for other players declare the site's uniforms for
 * themselves, or have a main() of their own. */
static void read_own_declarations(gf_toy *toy)
{
    gf_diags ignored = {0};
    gf_doc quiet = gf_doc_start(toy->doc->files, toy->doc->desc, &ignored);
    gf_host_pass probe = {.doc = &quiet, .web = true};
    gf_host_pass_add_file(&probe, GF_STAGE_FRAGMENT, "shadertoy.glsl");
    gf_host_pass_add(&probe, GF_STAGE_FRAGMENT, quiet.desc->source);
    toy->has_main = gf_host_pass_open(&probe) &&
                    gf_glsl_defines_function(probe.fragment, "main");
    toy->own_uniforms = probe.declared;
    gf_diags_clear(&ignored);
}

/* A single file says nothing of its channels, so the user does. */
static bool read_file(gf_doc *doc, gf_toy *toy)
{
    static const char *const types[] = {"texture",  "cubemap", "volume",
                                        "keyboard", "music",   NULL};
    gf_toy_pass *pass = &toy->passes[toy->pass_count++];
    *pass = (gf_toy_pass){.kind = GF_TOY_IMAGE_PASS,
                          .name = "image",
                          .id = "",
                          .code = doc->desc->source};
    for (int i = 0; i < GF_TOY_CHANNELS; i++) {
        const int type = gf_doc_choice(
            doc, gf_arena_format(doc->arena, "iChannel%dType", i), types);
        if (type < 0)
            return false;
        gf_toy_channel *channel = &pass->channels[i];
        channel->kind = (gf_toy_kind)(GF_TOY_TEXTURE + type);
        channel->span = doc->span;
        /* An input's test card is flat, but a missing file's has its shape. */
        if (doc->desc->placeholders &&
            (channel->kind == GF_TOY_CUBEMAP || channel->kind == GF_TOY_VOLUME))
            channel->path = gf_toy_channel_name(i);
    }
    /* Only a buffer has a use for floats; st_assert() is the Image tab's. */
    if (doc->desc->float_result &&
        !gf_code_mentions(doc, pass->code, "st_assert"))
        pass->kind = GF_TOY_BUFFER_PASS;
    read_own_declarations(toy);
    return true;
}

/* Looks in a pass and in Common for a word, after `type` if there is one. */
static bool code_has(const gf_toy *toy, const gf_toy_pass *pass,
                     const char *type, const char *word)
{
    for (size_t i = 0; i <= toy->common.count; i++) {
        const gf_source *code = i ? toy->common.items[i - 1] : pass->code;
        if (type ? gf_code_declares(toy->doc, code, type, word)
                 : gf_code_mentions(toy->doc, code, word))
            return true;
    }
    return false;
}

static void declare(gf_text *text, const gf_glsl_variables *own,
                    const char *type, const char *name, const char *suffix)
{
    for (size_t i = 0; i < own->count; i++) {
        if (gf_text_equals(own->items[i].name, name))
            return;
    }
    /* A port may have no default precision yet. */
    gf_text_format(text, "uniform highp %s %s%s;\n", type, name, suffix);
}

static const gf_source *declarations(gf_toy *toy, const gf_toy_pass *pass)
{
    const gf_glsl_variables *own = &toy->own_uniforms;
    gf_text text = {0};
    for (const gf_host_uniform *row = host_uniforms; row->name; row++) {
        /* The site has dropped the old names, so shaders may have their own. */
        const bool optional =
            toy->has_main || gf_text_starts(row->name, "iGlobal");
        if (!optional || !code_has(toy, pass, row->type, row->name))
            declare(&text, own, row->type, row->name, "");
    }
    declare(&text, own, "vec4", "iDate", "");
    declare(&text, own, "float", "iChannelTime", "[4]");
    declare(&text, own, "vec3", "iChannelResolution", "[4]");
    for (int i = 0; i < GF_TOY_CHANNELS; i++) {
        const char *type = gf_toy_sampler_type(&pass->channels[i]);
        declare(&text, own, type, gf_toy_channel_name(i), "");
        if (code_has(toy, pass, NULL,
                     gf_arena_format(toy->doc->arena, "iCh%d", i)))
            gf_text_format(&text,
                           "struct gf_channel%d { highp %s sampler; highp vec3 "
                           "size; highp float time; int loaded; };\n"
                           "uniform gf_channel%d iCh%d;\n",
                           i, type, i, i);
    }
    const char *lines = gf_text_finish(&text, toy->doc->arena);
    return gf_source_create(toy->doc->arena, "<Shadertoy's uniforms>", lines,
                            strlen(lines));
}

static void describe_target(gf_host_pass *pass, gf_toy_pass_kind kind)
{
    gf_doc *doc = pass->doc;
    /* The site never clears, so a discarded pixel keeps its colour. A buffer is
     * two textures that take turns, so there it is that of two frames before.
     */
    const bool keeps = gf_glsl_mentions(pass->fragment, "discard");
    if (keeps)
        gf_doc_set(doc, pass->keys, "clear",
                   kind == GF_TOY_IMAGE_PASS ? "previous" : "before_previous");
    if (kind == GF_TOY_BUFFER_PASS) {
        gf_doc_set(doc, pass->keys, "format", "rgba32f");
    } else if (kind == GF_TOY_CUBE_PASS) {
        gf_doc_set(doc, pass->keys, "format", "rgba16f");
        gf_doc_set(doc, pass->keys, "cube", "true");
        gf_doc_set(doc, pass->keys, "size", "%d", GF_TOY_CUBE_SIDE);
        gf_doc_set(doc, pass->uniforms, "gf_face", "pass.face");
    } else if (keeps) {
        gf_doc_set(doc, pass->keys, "format", "rgba8");
    }
}

static void add_parts(gf_toy *toy, const gf_toy_pass *toy_pass,
                      gf_host_pass *pass)
{
    static const char *const mains[] = {
        [GF_TOY_BUFFER_PASS] = "shadertoy_buffer.glsl",
        [GF_TOY_CUBE_PASS] = "shadertoy_cube.glsl",
        [GF_TOY_IMAGE_PASS] = "shadertoy_image.glsl",
    };
    if (toy->has_main) {
        pass->web = !gf_code_is_desktop(toy->doc, toy_pass->code);
        gf_host_pass_add(pass, GF_STAGE_FRAGMENT, declarations(toy, toy_pass));
        gf_host_pass_add(pass, GF_STAGE_FRAGMENT, toy_pass->code);
        return;
    }
    /* On the site, main() comes before any macro of the author's. It used to
     * come last, and some older shaders make mainImage itself a macro. */
    const bool main_last = code_has(toy, toy_pass, "define", "mainImage") &&
                           !code_has(toy, toy_pass, "void", "mainImage");
    gf_host_pass_add_file(pass, GF_STAGE_FRAGMENT, "shadertoy.glsl");
    gf_host_pass_add(pass, GF_STAGE_FRAGMENT, declarations(toy, toy_pass));
    if (!main_last)
        gf_host_pass_add_file(pass, GF_STAGE_FRAGMENT, mains[toy_pass->kind]);
    gf_host_pass_add_file(pass, GF_STAGE_FRAGMENT, "shadertoy_lines.glsl");
    for (size_t i = 0; i < toy->common.count; i++)
        gf_host_pass_add(pass, GF_STAGE_FRAGMENT, toy->common.items[i]);
    gf_host_pass_add(pass, GF_STAGE_FRAGMENT, toy_pass->code);
    if (main_last)
        gf_host_pass_add_file(pass, GF_STAGE_FRAGMENT, mains[toy_pass->kind]);
}

static bool add_pass(gf_toy *toy, const gf_toy_pass *toy_pass)
{
    gf_host_pass pass = {.doc = toy->doc,
                         .web = true,
                         .lenient = !toy->has_main,
                         .owns_images = !toy->has_main};
    if (code_has(toy, toy_pass, NULL, "st_assert"))
        pass.define = "GF_ASSERTS";
    add_parts(toy, toy_pass, &pass);
    if (!gf_host_pass_open(&pass) || !gf_date_offer(&pass, "iDate", 0))
        return false;

    gf_host_pass_offer_all(&pass, host_uniforms);
    gf_host_pass_offer(&pass, "vec2", "iResolution",
                       gf_doc_value(toy->doc, "pass.size"));
    for (int i = 0; i < GF_TOY_CHANNELS; i++) {
        if (!gf_shadertoy_bind(toy, toy_pass, i, &pass))
            return false;
    }
    describe_target(&pass, toy_pass->kind);
    gf_host_pass_close(&pass,
                       toy_pass == &toy->passes[toy->pass_count - 1]
                           ? gf_host_pass_fresh_name(&pass, toy_pass->name)
                           : toy_pass->name);
    return true;
}

static bool check_given_channels(gf_doc *doc)
{
    for (int i = 0; i < GF_TOY_CHANNELS; i++) {
        const char *name = gf_toy_channel_name(i);
        const gf_node *given = gf_doc_given(doc, name);
        if (given && !gf_node_get(doc->inputs, name))
            return GF_FAIL(doc->diags, GF_DIAG_BAD_VALUE, given->span,
                           "%s shows a buffer in every pass, so it cannot be "
                           "given an image",
                           name);
    }
    return true;
}

bool gf_import_shadertoy(gf_doc *doc)
{
    gf_toy toy = {.doc = doc};
    if (!(gf_shadertoy_is_json(doc->desc->source)
              ? gf_shadertoy_read_json(doc, &toy)
              : read_file(doc, &toy)))
        return false;
    for (size_t i = 0; i < toy.pass_count; i++) {
        if (!add_pass(&toy, &toy.passes[i]))
            return false;
    }
    return check_given_channels(doc) &&
           gf_doc_option(doc, "media", "media") != NULL;
}
