/* glslViewer, glslCanvas and glsl-canvas: one shader, compiled again for each
 * buffer with a macro such as BUFFER_0 defined. */
#include "import/glslviewer.h"

#include "base/text.h"
#include "import/code.h"
#include "import/date.h"
#include "import/dialects.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define IDENTITY "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1"

static const gf_host_uniform host_uniforms[] = {
    {"float", "u_delta", "clock.delta"},
    {"vec2", "u_mouse", "0 0"},
    {"float", "u_pixelDensity", "1"},
    {"int", "u_play", "1"},
    {"mat3", "u_view2d", "1 0 0 0 1 0 0 0 1"},
    {"mat4", "u_modelMatrix", IDENTITY},
    {"mat4", "u_viewMatrix", IDENTITY},
    {"mat4", "u_projectionMatrix", IDENTITY},
    {"mat4", "u_modelViewMatrix", IDENTITY},
    {"mat4", "u_normalMatrix", IDENTITY},
    {"mat3", "u_normalMatrix", "1 0 0 0 1 0 0 0 1"},
    {"mat4", "u_modelViewProjectionMatrix", IDENTITY},
    {"vec3", "u_camera", "camera.position"},
    {"float", "u_cameraNearClip", "camera.near"},
    {"float", "u_cameraFarClip", "camera.far"},
    {"vec3", "u_light", "light.direction"},
    {"sampler2D", "u_sceneDepth", "white"},
    {0},
};

/* In the order that they run. */
typedef struct {
    const char *macro, *uniform, *pass; /* each is followed by a number */
    /* If the host works on the buffer further: how, the macro under which a
     * shader has its own step, and the standard one. */
    void (*add_steps)(const gf_host_pass *step, const char *seed,
                      const char *name, gf_size size);
    const char *own_step, *standard_step;
} buffer_kind;

static const buffer_kind kinds[] = {
    {.macro = "BUFFER_", "u_buffer", "buffer"},
    {.macro = "DOUBLE_BUFFER_", "u_doubleBuffer", "double_buffer"},
    {"PYRAMID_", "u_pyramid", "pyramid", gf_glslviewer_pyramid,
     "PYRAMID_ALGORITHM", "poisson_fill.frag"},
    {"FLOOD_", "u_flood", "flood", gf_glslviewer_flood, "FLOOD_ALGORITHM",
     "jump_flood.frag"},
};

enum { MOST_OF_A_KIND = 32 };

typedef struct {
    const buffer_kind *kind;
    const char *uniform, *name;
    gf_host_pass pass;
} buffer;

typedef struct {
    gf_doc *doc;
    gf_defines defines; /* of every pass */
    GF_LIST(buffer) buffers;
    gf_host_pass main;
    bool canvas; /* it was written for glsl-canvas */
} builder;

static const gf_glsl_variable *find_input(const gf_glsl *shader,
                                          const char *name)
{
    for (size_t i = 0; i < shader->inputs.count; i++) {
        if (gf_text_equals(shader->inputs.items[i].name, name))
            return &shader->inputs.items[i];
    }
    return NULL;
}

/* Tells the host's vertex shader the type of each varying. */
static void define_varying_types(gf_host_pass *pass)
{
    static const char *const names[] = {"v_position", "v_color", "v_normal",
                                        "v_texcoord"};
    gf_arena *arena = pass->doc->arena;
    for (size_t i = 0; i < GF_COUNT(names); i++) {
        const gf_glsl_variable *input = find_input(pass->fragment, names[i]);
        if (input && input->base == GF_GLSL_FLOAT && input->columns == 1)
            *GF_PUSH(arena, &pass->defines) =
                (gf_define){gf_arena_format(arena, "GF_TYPE_%s", names[i]),
                            input->type_name};
    }
}

static bool open_pass(const builder *b, const char *macro, gf_host_pass *pass)
{
    gf_doc *doc = b->doc;
    const gf_source *source = doc->desc->source;
    *pass = (gf_host_pass){.doc = doc,
                           .define = macro,
                           .web = !gf_code_is_desktop(doc, source),
                           .lenient = true};
    for (size_t i = 0; i < b->defines.count; i++)
        *GF_PUSH(doc->arena, &pass->defines) = b->defines.items[i];
    /* glsl-canvas draws its buffers with its own vertex shader. */
    if (!macro && gf_glslviewer_has_vertex_stage(doc)) {
        gf_host_pass_add_file(pass, GF_STAGE_VERTEX, "glsl_canvas_vertex.glsl");
        gf_host_pass_add(pass, GF_STAGE_VERTEX, source);
    } else {
        gf_host_pass_add_file(pass, GF_STAGE_VERTEX, "glslviewer.vert");
    }
    gf_host_pass_add(pass, GF_STAGE_FRAGMENT, source);
    if (!gf_host_pass_open(pass))
        return false;
    define_varying_types(pass);
    return true;
}

static bool mentions(const builder *b, const char *word)
{
    return gf_code_mentions(b->doc, b->doc->desc->source, word);
}

/* The hosts search the text with its includes pasted in. Includes are read once
 * for a whole scene, so they are sought among all of its files, though only for
 * a buffer that this shader declares. */
static bool tests_macro(const builder *b, const char *macro,
                        const char *uniform)
{
    const gf_inputs *files = b->doc->files;
    const bool declared = gf_host_pass_find(&b->main, uniform) != NULL;
    for (size_t i = 0; declared && i < files->files.count; i++) {
        const gf_source *source = files->files.items[i].source;
        if (source && gf_code_mentions(b->doc, source, macro))
            return true;
    }
    return mentions(b, macro);
}

static const gf_glsl_variable *find_anywhere(const builder *b, const char *name)
{
    const gf_glsl_variable *found = gf_host_pass_find(&b->main, name);
    for (size_t i = 0; !found && i < b->buffers.count; i++)
        found = gf_host_pass_find(&b->buffers.items[i].pass, name);
    return found;
}

static bool find_buffers(builder *b, const buffer_kind *kind)
{
    gf_arena *arena = b->doc->arena;
    for (int i = 0; i < MOST_OF_A_KIND; i++) {
        const char *macro = gf_arena_format(arena, "%s%d", kind->macro, i);
        const char *uniform = gf_arena_format(arena, "%s%d", kind->uniform, i);
        if (!tests_macro(b, macro, uniform))
            continue;
        buffer *next = GF_PUSH(arena, &b->buffers);
        next->kind = kind;
        next->uniform = uniform;
        next->name = gf_host_pass_fresh_name(
            &b->main, gf_arena_format(arena, "%s%d", kind->pass, i));
        if (!open_pass(b, macro, &next->pass))
            return false;
    }
    return true;
}

static int scaled(int side, double scale)
{
    return (int)fmin(fmax(side * scale, 1), GF_MAX_SIDE + 1);
}

/* `// 512x512` after the sampler gives a size, and `// 0.25` a scale. */
static gf_size buffer_size(const builder *b, const buffer *target)
{
    const char *word =
        gf_glslviewer_comment_word(b->doc, find_anywhere(b, target->uniform));
    gf_size size = b->doc->desc->size;
    const char *cross = word + strspn(word, "0123456789");
    double scale;
    if (cross > word && *cross == 'x' && strspn(cross + 1, "0123456789"))
        return (gf_size){scaled(1, (double)strtol(word, NULL, 10)),
                         scaled(1, (double)strtol(cross + 1, NULL, 10))};
    if (gf_real_parse(word, &scale) && scale > 0)
        return (gf_size){scaled(size.width, scale), scaled(size.height, scale)};
    return size;
}

static bool is_buffer_name(const char *name)
{
    for (size_t i = 0; i < GF_COUNT(kinds); i++) {
        if (gf_text_starts(name, kinds[i].uniform))
            return true;
    }
    return false;
}

static void offer_about(gf_host_pass *pass, const char *type, const char *image,
                        const char *suffix, const gf_node *value)
{
    gf_host_pass_offer(pass, type,
                       gf_arena_format(pass->doc->arena, "%s%s", image, suffix),
                       value);
}

/* Any image may be a sequence, which plays as a video of the scene's length. */
static bool bind_texture(const builder *b, gf_host_pass *pass,
                         const gf_glsl_variable *sampler)
{
    static const gf_host_uniform about[] = {
        {"float", "Time", "clock.seconds"},
        {"float", "Duration", "clock.duration"},
        {"float", "CurrentFrame", "clock.seconds/clock.delta"},
        {"float", "TotalFrames", "clock.duration/clock.delta"},
        {"float", "Fps", "1/clock.delta"},
    };
    gf_doc *doc = pass->doc;
    const char *name = sampler->name;
    const char *size = gf_arena_format(doc->arena, "%sResolution", name);
    const bool used = sampler->referenced || gf_doc_given(doc, name) ||
                      gf_host_pass_uses(pass, size);
    if (used && !gf_glslviewer_declare_texture(doc, sampler, b->canvas))
        return false;
    gf_host_pass_offer(pass, "vec2", size, gf_doc_value(doc, "%s.size", name));
    for (size_t i = 0; i < GF_COUNT(about); i++)
        offer_about(pass, about[i].type, name, about[i].name,
                    gf_doc_value(doc, "%s", about[i].value));
    return true;
}

/* `position` counts the buffers that have run before this pass. */
static bool bind(const builder *b, gf_host_pass *pass, size_t position)
{
    gf_doc *doc = b->doc;
    const gf_size frame = doc->desc->size;
    gf_host_pass_offer_all(pass, host_uniforms);
    gf_host_pass_offer(
        pass, "vec4", "u_viewport",
        gf_doc_value(doc, "0 0 %d %d", frame.width, frame.height));
    for (size_t i = 0; i < pass->declared.count; i++) {
        const gf_glsl_variable *uniform = &pass->declared.items[i];
        if (uniform->base != GF_GLSL_SAMPLER_2D || uniform->array_length ||
            gf_node_get(pass->uniforms, uniform->name))
            continue;
        if (is_buffer_name(uniform->name) && !gf_doc_given(doc, uniform->name))
            gf_host_pass_offer(pass, "sampler2D", uniform->name,
                               gf_doc_value(doc, "black"));
        else if (!bind_texture(b, pass, uniform))
            return false;
    }
    for (size_t i = 0; i < b->buffers.count; i++) {
        const buffer *other = &b->buffers.items[i];
        gf_host_pass_offer(pass, "sampler2D", other->uniform,
                           gf_doc_value(doc, "%s%s", other->name,
                                        i < position ? "" : ".previous"));
        offer_about(pass, "vec2", other->uniform, "Resolution",
                    gf_doc_value(doc, "%s.size", other->name));
    }
    return gf_date_offer(pass, "u_date", 0);
}

static bool open_step(const builder *b, size_t position, gf_host_pass *step)
{
    const buffer_kind *kind = b->buffers.items[position].kind;
    if (mentions(b, kind->own_step))
        return open_pass(b, kind->own_step, step) && bind(b, step, position);
    *step = (gf_host_pass){.doc = b->doc};
    gf_host_pass_add_file(step, GF_STAGE_FRAGMENT, kind->standard_step);
    return gf_host_pass_open(step);
}

static bool add_buffer(builder *b, size_t position)
{
    buffer *target = &b->buffers.items[position];
    const gf_size size = buffer_size(b, target);
    if (!bind(b, &target->pass, position))
        return false;
    gf_glslviewer_target(&target->pass, size, "linear", "repeat");
    if (!target->kind->add_steps) {
        gf_host_pass_close(&target->pass, target->name);
        return true;
    }
    const char *seed = gf_arena_format(b->doc->arena, "%s_seed", target->name);
    gf_host_pass_close(&target->pass, seed);
    gf_host_pass step;
    if (!open_step(b, position, &step))
        return false;
    target->kind->add_steps(&step, seed, target->name, size);
    return true;
}

static bool add_picture(builder *b)
{
    const char *name = gf_host_pass_fresh_name(&b->main, "image");
    gf_host_pass *last = &b->main, post;
    if (mentions(b, "POSTPROCESSING")) {
        const char *scene = gf_host_pass_fresh_name(&b->main, "scene");
        gf_host_pass_offer(last, "sampler2D", "u_scene",
                           gf_doc_value(b->doc, "%s.previous", scene));
        if (!bind(b, last, b->buffers.count) ||
            !open_pass(b, "POSTPROCESSING", &post))
            return false;
        gf_host_pass_close(last, scene);
        last = &post;
        gf_host_pass_offer(last, "sampler2D", "u_scene",
                           gf_doc_value(b->doc, "%s", scene));
    }
    if (!bind(b, last, b->buffers.count))
        return false;
    gf_host_pass_close(last, name);
    return true;
}

/* A shader for models declares its normal under a macro that comes with one. */
static bool open_main(builder *b)
{
    static const char with_model[] = "MODEL_VERTEX_NORMAL";
    gf_doc *doc = b->doc;
    *GF_PUSH(doc->arena, &b->defines) = (gf_define){"GLSLVIEWER", "300"};
    *GF_PUSH(doc->arena, &b->defines) = (gf_define){"PLATFORM_LINUX", "1"};
    if (!open_pass(b, NULL, &b->main))
        return false;
    if (find_input(b->main.fragment, "v_normal") ||
        !gf_glsl_mentions(b->main.fragment, "v_normal") ||
        !mentions(b, with_model))
        return true;
    gf_error(doc->diags, GF_DIAG_WARNING, GF_NOWHERE,
             "'%s' is for a model, and is drawn on a flat quad",
             doc->desc->source->path);
    gf_hint(doc->diags, "to draw it on a mesh, name it as a draw's `fragment`");
    *GF_PUSH(doc->arena, &b->defines) = (gf_define){with_model, "1"};
    return open_pass(b, NULL, &b->main);
}

bool gf_import_glslviewer(gf_doc *doc)
{
    builder b = {.doc = doc};
    bool ok = open_main(&b);
    b.canvas = ok && gf_glslviewer_is_canvas(doc, b.main.fragment);
    for (size_t i = 0; ok && i < GF_COUNT(kinds); i++)
        ok = find_buffers(&b, &kinds[i]);
    for (size_t i = 0; ok && i < b.buffers.count; i++)
        ok = add_buffer(&b, i);
    return ok && add_picture(&b);
}
