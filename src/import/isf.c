/* The Interactive Shader Format: one program, run once for each of PASSES. */
#include "base/path.h"
#include "base/text.h"
#include "import/date.h"
#include "import/dialects.h"
#include "import/isf_header.h"

#include <string.h>

static const gf_host_uniform host_uniforms[] = {
    {"vec2", "RENDERSIZE", "pass.size"},
    {"float", "TIME", "clock.seconds"},
    {"float", "TIMEDELTA", "min(clock.seconds,clock.delta)"},
    {"int", "FRAMEINDEX", "clock.frame"},
    {0},
};

static const char *const glsl_types[] = {
    [GF_ISF_EVENT] = "bool",         [GF_ISF_BOOL] = "bool",
    [GF_ISF_LONG] = "int",           [GF_ISF_FLOAT] = "float",
    [GF_ISF_POINT] = "vec2",         [GF_ISF_COLOR] = "vec4",
    [GF_ISF_IMAGE] = "sampler2D",    [GF_ISF_AUDIO] = "sampler2D",
    [GF_ISF_SPECTRUM] = "sampler2D", [GF_ISF_CUBE] = "samplerCube",
};

typedef struct {
    gf_doc *doc;
    gf_isf_header header;
    gf_host_pass program;   /* with the values that all passes share */
    const char **names;     /* of each pass */
    const gf_node **sizes;  /* of each buffer, in pixels */
    const char *blank_name; /* of a transparent texture */
} builder;

static void declare_image(gf_text *text, const char *type, const char *name)
{
    gf_text_format(text, "uniform %s %s;\n", type, name);
    gf_text_format(text, "uniform vec2 _%s_imgSize;\n", name);
    gf_text_format(text, "#define _%s_imgRect vec4(0.0, 0.0, 1.0, 1.0)\n",
                   name);
    gf_text_format(text, "#define _%s_flip false\n", name);
    gf_text_format(text, "#define _%s_normTexCoord isf_FragNormCoord\n", name);
}

static const gf_source *declarations(const builder *b)
{
    gf_text text = {0};
    gf_text_add(&text, "\n");
    for (size_t i = 0; i < b->header.inputs.count; i++) {
        const gf_isf_input *input = &b->header.inputs.items[i];
        if (input->type >= GF_ISF_IMAGE)
            declare_image(&text, glsl_types[input->type], input->name);
        else
            gf_text_format(&text, "uniform %s %s;\n", glsl_types[input->type],
                           input->name);
    }
    for (size_t i = 0; i < b->header.buffers.count; i++)
        declare_image(&text, "sampler2D", b->header.buffers.items[i].name);
    const char *lines = gf_text_finish(&text, b->doc->arena);
    return gf_source_create(b->doc->arena, "<ISF's uniforms>", lines,
                            strlen(lines));
}

/* Returns the path of the vertex shader beside the file, or NULL. */
static const char *find_vertex_shader(gf_doc *doc)
{
    static const char *const endings[] = {".vs", ".VS", ".vert", ".VERT"};
    const char *own = doc->desc->source->path;
    for (size_t i = 0; i < GF_COUNT(endings); i++) {
        const char *path = gf_arena_format(doc->arena, "%.*s%s",
                                           (int)(gf_path_extension(own) - own),
                                           own, endings[i]);
        if (gf_inputs_exists(doc->files, path))
            return path;
    }
    return NULL;
}

static bool open_program(builder *b)
{
    gf_doc *doc = b->doc;
    gf_host_pass *pass = &b->program;
    *pass = (gf_host_pass){.doc = doc,
                           .web = true,
                           .lenient = true,
                           .owns_images = true,
                           .labelled = gf_doc_map(doc)};
    const gf_source *uniforms = declarations(b);
    for (int stage = 0; stage < 2; stage++) {
        gf_host_pass_add_file(pass, (gf_stage)stage,
                              stage == GF_STAGE_VERTEX ? "isf_vertex.glsl"
                                                       : "isf_fragment.glsl");
        gf_host_pass_add(pass, (gf_stage)stage, uniforms);
    }
    gf_host_pass_add(pass, GF_STAGE_FRAGMENT, doc->desc->source);

    const char *path = find_vertex_shader(doc);
    if (path) {
        const gf_source *vertex =
            gf_inputs_text(doc->files, path, doc->span, doc->diags);
        if (!vertex)
            return false;
        gf_host_pass_add(pass, GF_STAGE_VERTEX, vertex);
    } else {
        gf_host_pass_add_file(pass, GF_STAGE_VERTEX, "isf_plain.vert");
    }
    return gf_host_pass_open(pass);
}

static const char *size_uniform(const builder *b, const char *image)
{
    return gf_arena_format(b->doc->arena, "_%s_imgSize", image);
}

/* Returns the value of the menu entry whose label was given, or NULL. */
static const gf_node *labelled_value(gf_doc *doc, const gf_isf_input *input)
{
    const gf_node *given = gf_doc_given(doc, input->name);
    const gf_node *labels = gf_node_get(input->json, "LABELS");
    const gf_node *values = gf_node_get(input->json, "VALUES");
    double number;
    if (!given || given->kind != GF_NODE_TEXT || !labels || !values ||
        gf_real_parse(given->text, &number))
        return NULL;
    for (size_t i = 0; i < labels->entries.count && i < values->entries.count;
         i++) {
        const gf_node *label = labels->entries.items[i].value;
        if (label->kind == GF_NODE_TEXT &&
            gf_text_equals(label->text, given->text))
            return values->entries.items[i].value;
    }
    return NULL;
}

static bool bind_input(builder *b, const gf_isf_input *input)
{
    gf_host_pass *pass = &b->program;
    const char *size = size_uniform(b, input->name);
    const bool used =
        gf_host_pass_uses(pass, input->name) || gf_host_pass_uses(pass, size);
    if (!gf_isf_declare(b->doc, input, used))
        return false;
    const gf_node *labelled = labelled_value(b->doc, input);
    if (labelled)
        gf_node_put(b->doc->arena, pass->labelled, input->name, labelled);
    gf_host_pass_offer(pass, glsl_types[input->type], input->name,
                       gf_doc_value(b->doc, "%s", input->name));
    gf_host_pass_offer(pass, "vec2", size,
                       gf_doc_value(b->doc, "%s.size", input->name));
    return true;
}

/* The first image declared takes the preceding pass, so those that filters and
 * transitions are named for go first. */
static bool bind_inputs(builder *b)
{
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < b->header.inputs.count; i++) {
            const gf_isf_input *input = &b->header.inputs.items[i];
            const bool main = gf_text_equals(input->name, "inputImage") ||
                              gf_text_equals(input->name, "startImage");
            if (main == (round == 0) && !bind_input(b, input))
                return false;
        }
    }
    return true;
}

static bool size_buffers(builder *b)
{
    gf_doc *doc = b->doc;
    b->sizes =
        GF_NEW_ARRAY(doc->arena, const gf_node *, b->header.buffers.count);
    for (size_t i = 0; i < b->header.buffers.count; i++) {
        const gf_isf_buffer *buffer = &b->header.buffers.items[i];
        b->sizes[i] = gf_isf_buffer_size(doc, buffer);
        if (!b->sizes[i])
            return false;
        gf_host_pass_offer(&b->program, "vec2", size_uniform(b, buffer->name),
                           b->sizes[i]);
    }
    return true;
}

/* Returns the last pass before `end` that draws to the buffer, or `end`. */
static size_t last_writer(const builder *b, int buffer, size_t end)
{
    for (size_t i = end; i-- > 0;) {
        if (b->header.targets.items[i] == buffer)
            return i;
    }
    return end;
}

/* A buffer's last pass has its name, so that --pass shows the buffer. */
static void name_passes(builder *b)
{
    const size_t count = b->header.targets.count;
    b->names = GF_NEW_ARRAY(b->doc->arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        const int target = b->header.targets.items[i];
        if (target < 0)
            b->names[i] = gf_host_pass_fresh_name(&b->program, "image");
        else if (last_writer(b, target, count) == i)
            b->names[i] = b->header.buffers.items[target].name;
        else
            b->names[i] = gf_host_pass_fresh_name(
                &b->program, gf_arena_format(b->doc->arena, "pass_%zu", i));
    }
}

static const gf_node *buffer_as_seen(builder *b, int buffer, size_t reader)
{
    gf_doc *doc = b->doc;
    const size_t count = b->header.targets.count;
    const size_t earlier = last_writer(b, buffer, reader);
    const size_t last = last_writer(b, buffer, count);
    if (earlier < reader)
        return gf_doc_value(doc, "%s", b->names[earlier]);
    if (last < count && b->header.buffers.items[buffer].persistent)
        return gf_doc_value(doc, "%s.previous", b->names[last]);
    if (!b->blank_name) {
        b->blank_name = gf_host_pass_fresh_name(&b->program, "blank");
        gf_node_put(doc->arena, doc->textures, b->blank_name,
                    gf_doc_color_texture(doc, "0 0 0 0", (gf_size){1, 1}));
    }
    return gf_doc_value(doc, "%s", b->blank_name);
}

static void add_pass(builder *b, size_t index)
{
    gf_doc *doc = b->doc;
    gf_host_pass pass = gf_host_pass_again(&b->program);
    gf_host_pass_offer(&pass, "int", "PASSINDEX",
                       gf_doc_value(doc, "%zu", index));
    for (size_t i = 0; i < b->header.buffers.count; i++) {
        const char *name = b->header.buffers.items[i].name;
        if (gf_host_pass_uses(&pass, name))
            gf_host_pass_offer(&pass, "sampler2D", name,
                               buffer_as_seen(b, (int)i, index));
    }
    const int target = b->header.targets.items[index];
    if (target >= 0) {
        gf_node_put(doc->arena, pass.keys, "size", b->sizes[target]);
        gf_doc_set(doc, pass.keys, "format",
                   b->header.buffers.items[target].is_float ? "rgba32f"
                                                            : "rgba8");
    }
    gf_host_pass_close(&pass, b->names[index]);
}

/* The last pass is the picture, whatever the size of its buffer. */
static bool add_output(builder *b)
{
    const size_t last = b->header.targets.count - 1;
    const int target = b->header.targets.items[last];
    if (target < 0 || (!b->header.buffers.items[target].sides[0] &&
                       !b->header.buffers.items[target].sides[1]))
        return true;
    gf_host_pass pass = {.doc = b->doc};
    gf_host_pass_add_file(&pass, GF_STAGE_FRAGMENT, "stretch.frag");
    if (!gf_host_pass_open(&pass))
        return false;
    gf_doc_set(b->doc, pass.uniforms, "gf_source", "%s", b->names[last]);
    gf_host_pass_close(&pass, gf_host_pass_fresh_name(&b->program, "image"));
    return true;
}

bool gf_import_isf(gf_doc *doc)
{
    builder b = {.doc = doc};
    if (!gf_isf_read_header(doc, &b.header) || !open_program(&b) ||
        !bind_inputs(&b) || !gf_date_offer(&b.program, "DATE", 1) ||
        !size_buffers(&b))
        return false;
    gf_host_pass_offer_all(&b.program, host_uniforms);
    name_passes(&b);

    const size_t count = b.header.targets.count;
    for (size_t i = 0; i < count; i++) {
        /* Nothing can see an earlier pass that has no target. */
        if (b.header.targets.items[i] >= 0 || i + 1 == count)
            add_pass(&b, i);
    }
    return add_output(&b);
}
