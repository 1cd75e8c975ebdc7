/* libretro's GLSL shaders, and its presets of one pass. Both stages are in one
 * file. Most cores give their picture with v = 0 at the top, and so does an
 * image file here. A pass has it at the bottom, as a core that uses OpenGL
 * does.
 */
#include "import/libretro.h"
#include "base/path.h"
#include "base/text.h"
#include "import/code.h"
#include "import/host_pass.h"

#include <string.h>

#define BLANKS " \t"

typedef struct {
    gf_doc *doc;
    gf_host_pass pass;
    const gf_source *shader;
    bool top_down;
    const gf_node *preset; /* a map; NULL for a shader alone */
} importer;

static const gf_host_uniform host_uniforms[] = {
    {"mat4", "MVPMatrix", "2 0 0 0 0 2 0 0 0 0 -1 0 -1 -1 0 1"},
    {"vec2", "OutputSize", "pass.size"},
    {"vec2", "FinalViewportSize", "pass.size"},
    {"int", "FrameCount", "clock.frame"},
    {"int", "FrameDirection", "1"},
    {"int", "Rotation", "0"},
    {0},
};

static const char *next_line(const char *at)
{
    at += strcspn(at, "\r\n");
    return at + strspn(at, "\r\n");
}

static gf_span span_at(const gf_source *source, const char *at)
{
    return (gf_span){.source = source, .offset = (size_t)(at - source->text)};
}

/* Lines of `key = value`, where the value may be in quotes. */
static gf_node *read_preset(gf_doc *doc)
{
    const gf_source *source = doc->desc->source;
    gf_node *map = gf_doc_map(doc);
    for (const char *line = source->text; *line; line = next_line(line)) {
        const char *key = line + strspn(line, BLANKS);
        const size_t length = strcspn(key, BLANKS "=#/\r\n");
        const char *at = key + length + strspn(key + length, BLANKS);
        if (!length || *at != '=')
            continue;
        at += 1 + strspn(at + 1, BLANKS);
        const bool quoted = *at == '"';
        at += quoted;
        const int size = (int)strcspn(at, quoted ? "\"\r\n" : BLANKS "#\r\n");
        *GF_PUSH(doc->arena, &map->entries) = (gf_entry){
            gf_arena_copy(doc->arena, key, length), span_at(source, key),
            gf_node_text(doc->arena, span_at(source, at), "%.*s", size, at)};
    }
    return map;
}

static bool is_preset(const gf_source *source)
{
    const char *start = source->text + strspn(source->text, BLANKS "\r\n");
    return gf_path_has_extension(source->path, ".glslp") ||
           (gf_text_starts(start, "shaders") && strstr(start, "shader0"));
}

bool gf_libretro_recognise(gf_doc *doc)
{
    const gf_source *source = doc->desc->source;
    return is_preset(source) || (gf_code_tests_macro(doc, source, "VERTEX") &&
                                 gf_code_mentions(doc, source, "VertexCoord"));
}

static const gf_node *setting(const importer *m, const char *start,
                              const char *end)
{
    return gf_node_get(m->preset,
                       gf_arena_format(m->doc->arena, "%s%s", start, end));
}

static bool is_on(const gf_node *value)
{
    return value && (gf_text_equals(value->text, "true") ||
                     gf_text_equals(value->text, "1"));
}

static bool is_one(const gf_node *value)
{
    double number = 0;
    return gf_real_parse(value->text, &number) && number == 1;
}

static bool refuse_preset(const importer *m, gf_span span, const char *problem)
{
    gf_error(m->doc->diags, GF_DIAG_BAD_VALUE, span, "this preset %s", problem);
    gf_hint(m->doc->diags, "a preset can have one shader, drawn at the frame's "
                           "size; in a scene, each shader can be an `effect` "
                           "with its own `size`");
    return false;
}

static bool open_preset(importer *m)
{
    gf_doc *doc = m->doc;
    m->preset = read_preset(doc);
    const gf_node *count = setting(m, "shaders", "");
    const gf_node *name = setting(m, "shader0", "");
    if (!count || !name)
        return refuse_preset(m, doc->span, "lacks 'shaders' or 'shader0'");
    if (!is_one(count))
        return refuse_preset(m, count->span, "has several passes");
    static const char *const axes[] = {"0", "_x0", "_y0"};
    for (size_t i = 0; i < GF_COUNT(axes); i++) {
        const gf_node *type = setting(m, "scale_type", axes[i]);
        const gf_node *scale = setting(m, "scale", axes[i]);
        if (type && (!gf_text_equals(type->text, "viewport") ||
                     (scale && !is_one(scale))))
            return refuse_preset(m, type->span, "draws at a size of its own");
    }
    m->shader = gf_inputs_text(
        doc->files,
        gf_path_beside(doc->arena, doc->desc->source->path, name->text),
        name->span, doc->diags);
    return m->shader != NULL;
}

static bool is_image_file(const gf_node *given)
{
    const gf_node *file = gf_node_get(given, "file");
    if (file && !gf_node_get(given, "flip"))
        return true;
    return given && given->kind == GF_NODE_TEXT &&
           gf_path_is_image(given->text) &&
           !gf_path_has_extension(given->text, ".hdr"); /* a pass's target? */
}

static void set_sampling(const importer *m, gf_node *map, bool linear,
                         bool mipmap, const gf_node *wrap)
{
    gf_doc *doc = m->doc;
    gf_doc_set(doc, map, "flip", "%d", m->top_down);
    const char *mode = wrap ? wrap->text : "";
    gf_doc_set(doc, map, "filter", "%s",
               mipmap   ? "mipmap"
               : linear ? "linear"
                        : "nearest");
    gf_doc_set(doc, map, "wrap", "%s",
               gf_text_equals(mode, "clamp_to_edge")     ? "clamp"
               : gf_text_equals(mode, "repeat")          ? "repeat"
               : gf_text_equals(mode, "mirrored_repeat") ? "mirror"
                                                         : "border");
}

/* With one pass, the original picture and the pass's input are the same. */
static void bind_picture(importer *m)
{
    static const gf_host_uniform names[] = {
        {"sampler2D", "Texture", "Texture"},
        {"sampler2D", "OrigTexture", "Texture"},
        {"vec2", "TextureSize", "Texture.size"},
        {"vec2", "InputSize", "Texture.size"},
        {"vec2", "OrigTextureSize", "Texture.size"},
        {"vec2", "OrigInputSize", "Texture.size"},
        {0},
    };
    const size_t before = m->pass.uniforms->entries.count;
    gf_host_pass_offer_all(&m->pass, names);
    /* It is on texture unit 0, where every sampler starts. */
    for (size_t i = 0;
         !gf_host_pass_uses(&m->pass, "Texture") && i < m->pass.declared.count;
         i++) {
        const char *name = m->pass.declared.items[i].name;
        if (!setting(m, name, "") && !gf_text_ends(name, "Texture"))
            gf_host_pass_offer(&m->pass, "sampler2D", name,
                               gf_doc_value(m->doc, "Texture"));
    }
    if (m->pass.uniforms->entries.count > before)
        set_sampling(m, gf_doc_input(m->doc, "Texture", m->doc->span),
                     is_on(setting(m, "filter_linear0", "")),
                     is_on(setting(m, "mipmap_input0", "")),
                     setting(m, "wrap_mode0", ""));
}

/* A sampler that the preset names a file for. */
static void bind_lookup(importer *m, const gf_glsl_variable *sampler)
{
    const char *name = sampler->name;
    const gf_node *file = setting(m, name, "");
    if (!file || sampler->base != GF_GLSL_SAMPLER_2D || !sampler->referenced ||
        gf_doc_given(m->doc, name))
        return;
    gf_node *texture = gf_doc_map(m->doc);
    gf_node_put(m->doc->arena, texture, "file", file);
    const gf_node *linear = setting(m, name, "_linear");
    set_sampling(m, texture, !linear || is_on(linear),
                 is_on(setting(m, name, "_mipmap")),
                 setting(m, name, "_wrap_mode"));
    const char *own = gf_doc_fresh_name(m->doc, "lookup");
    gf_node_put(m->doc->arena, m->doc->textures, own, texture);
    gf_host_pass_offer(&m->pass, "sampler2D", name,
                       gf_doc_value(m->doc, "%s", own));
}

/* `at` is the NAME of: #pragma parameter NAME "label" default min max step */
static bool declare_parameter(importer *m, const gf_lexeme *at)
{
    gf_doc *doc = m->doc;
    const char *text = m->shader->text + at->span.offset;
    for (int quotes = 0; quotes < 2; quotes++) {
        text += strcspn(text, "\"\r\n");
        text += *text == '"';
    }
    text += strspn(text, BLANKS);
    double value = 0;
    if (!gf_real_parse(
            gf_arena_copy(doc->arena, text, strspn(text, "+-.0123456789eE")),
            &value)) {
        gf_error(doc->diags, GF_DIAG_SYNTAX, at->span,
                 "the parameter '%s' has no default", at->text);
        gf_hint(doc->diags,
                "write #pragma parameter NAME \"label\" DEFAULT MIN MAX STEP");
        return false;
    }
    const gf_node *preset = setting(m, at->text, "");
    gf_node_put(doc->arena, doc->params, at->text,
                preset ? preset : gf_node_number(doc->arena, at->span, value));
    gf_host_pass_offer(&m->pass, "float", at->text,
                       gf_doc_value(doc, "%s", at->text));
    return true;
}

static bool declare_parameters(importer *m)
{
    for (const gf_lexeme *at = gf_code_tokens(m->doc, m->shader);
         at->kind != GF_TOKEN_END; at++) {
        if (at->starts_line && gf_text_equals(at->text, "#") &&
            gf_text_equals(at[1].text, "pragma") &&
            gf_text_equals(at[2].text, "parameter") &&
            at[3].kind == GF_TOKEN_NAME &&
            gf_host_pass_uses(&m->pass, at[3].text) &&
            !declare_parameter(m, &at[3]))
            return false;
    }
    return true;
}

static void add_stage(importer *m, gf_stage stage, const char *prelude)
{
    gf_host_pass_add(&m->pass, stage,
                     gf_source_create(m->doc->arena, "<libretro>", prelude,
                                      strlen(prelude)));
    gf_host_pass_add(&m->pass, stage, m->shader);
}

/* The corners run from 0 to 1, as a quad's UVs do. Alpha is never shown. */
static void set_draw(importer *m)
{
    gf_doc *doc = m->doc;
    gf_node *attributes = gf_doc_map(doc), *uvs = gf_doc_map(doc);
    gf_doc_set(doc, attributes, "VertexCoord", "uv");
    gf_node *corners = gf_node_list(doc->arena, doc->span);
    for (int i = 0; i < 4; i++)
        gf_node_append(
            doc->arena, corners,
            gf_doc_value(doc, "%d %d", i % 2, (i / 2) ^ m->top_down));
    gf_node_put(doc->arena, uvs, "per_vertex", corners);
    static const char *const inputs[] = {"TexCoord", "OrigTexCoord",
                                         "LUTTexCoord"};
    for (size_t i = 0; i < GF_COUNT(inputs); i++)
        gf_node_put(doc->arena, attributes, inputs[i], uvs);
    gf_node_put(doc->arena, m->pass.keys, "attributes", attributes);
    gf_doc_set(doc, m->pass.keys, "clear", "0 0 0 1");
    gf_doc_set(doc, m->pass.keys, "color_mask", "rgb");
}

bool gf_import_libretro(gf_doc *doc)
{
    importer m = {doc,
                  {.doc = doc, .define = "PARAMETER_UNIFORM", .lenient = true},
                  .shader = doc->desc->source,
                  .top_down = is_image_file(gf_doc_given(doc, "Texture"))};
    if (is_preset(m.shader) && !open_preset(&m))
        return false;
    add_stage(&m, GF_STAGE_VERTEX, "#define VERTEX\n");
    add_stage(&m, GF_STAGE_FRAGMENT, "#define FRAGMENT\n");
    if (!gf_host_pass_open(&m.pass) || !declare_parameters(&m))
        return false;
    gf_host_pass_offer_all(&m.pass, host_uniforms);
    const gf_node *given = setting(&m, "frame_count_mod0", "");
    double period = 0;
    if (given && gf_real_parse(given->text, &period) && period >= 1)
        gf_host_pass_offer(&m.pass, "int", "FrameCount",
                           gf_doc_value(doc, "mod(floor(frame),%.0f)", period));
    bind_picture(&m);
    for (size_t i = 0; i < m.pass.declared.count; i++)
        bind_lookup(&m, &m.pass.declared.items[i]);
    set_draw(&m);
    gf_host_pass_close(&m.pass, gf_host_pass_fresh_name(&m.pass, "image"));
    return true;
}
