/* The images of glslViewer and its kin, and the comments that name them. */
#include "base/text.h"
#include "image/formats.h"
#include "import/code.h"
#include "import/glslviewer.h"
#include "media/names.h"

#include <string.h>

const char *gf_glslviewer_comment_word(gf_doc *doc,
                                       const gf_glsl_variable *uniform)
{
    const gf_slice comment =
        uniform ? gf_code_trailing_comment(doc, uniform->span) : (gf_slice){0};
    if (!comment.start)
        return "";
    char *word = gf_slice_trim(doc->arena, comment);
    word += strspn(word, "/ \t");
    word[strcspn(word, " \t\n")] = '\0';
    return word;
}

/* As in `// tiles.png?repeat=true`. Both are NULL if there is no such part. */
typedef struct {
    const char *path, *query;
} image_comment;

static image_comment read_comment(gf_doc *doc, const gf_glsl_variable *sampler)
{
    const char *word = gf_glslviewer_comment_word(doc, sampler);
    const char *path = gf_arena_copy(doc->arena, word, strcspn(word, "?"));
    return gf_has_picture_extension(path) || gf_path_is_media(path)
               ? (image_comment){path, strchr(word, '?')}
               : (image_comment){0};
}

bool gf_glslviewer_is_canvas(gf_doc *doc, const gf_glsl *fragment)
{
    const gf_source *source = doc->desc->source;
    if (gf_code_is_desktop(doc, source))
        return false;
    for (size_t i = 0; i < fragment->inputs.count; i++) {
        const gf_glsl_variable *input = &fragment->inputs.items[i];
        if (gf_text_equals(input->name, "v_normal") && input->rows == 4)
            return true;
    }
    for (size_t i = 0; i < fragment->uniforms.count; i++) {
        const gf_glsl_variable *uniform = &fragment->uniforms.items[i];
        if (uniform->base == GF_GLSL_SAMPLER_2D &&
            read_comment(doc, uniform).query)
            return true;
    }
    return gf_glslviewer_has_vertex_stage(doc);
}

bool gf_glslviewer_has_vertex_stage(gf_doc *doc)
{
    const gf_source *source = doc->desc->source;
    return gf_code_tests_macro(doc, source, "VERTEX") &&
           !gf_code_is_desktop(doc, source);
}

/* Returns the value of a key in a query such as "?a=1&b=2", or "". */
static const char *query_value(gf_doc *doc, const char *query, const char *key)
{
    for (const char *at = query; at; at = strchr(at, '&')) {
        if (gf_text_starts(++at, key) && at[strlen(key)] == '=') {
            at += strlen(key) + 1;
            return gf_arena_copy(doc->arena, at, strcspn(at, "&"));
        }
    }
    return "";
}

/* Returns one axis's wrap mode, which a query gives as OpenGL's number. */
static const char *query_wrap(gf_doc *doc, const char *query, const char *key)
{
    static const char *const modes[][2] = {
        {"10497", "repeat"}, {"33071", "clamp"}, {"33648", "mirror"}};
    for (size_t i = 0; i < GF_COUNT(modes); i++) {
        if (gf_text_equals(query_value(doc, query, key), modes[i][0]))
            return modes[i][1];
    }
    const char *repeat = query_value(doc, query, "repeat");
    const bool off = !*repeat || gf_text_equals(repeat, "false") ||
                     gf_text_equals(repeat, "0");
    return off ? "clamp" : "repeat";
}

static bool apply_query(gf_doc *doc, const gf_glsl_variable *sampler,
                        const char *query, gf_node *input)
{
    const char *filter = query_value(doc, query, "filtering");
    if (*filter)
        gf_node_put(doc->arena, input, "filter",
                    gf_node_text(doc->arena, sampler->span, "%s", filter));
    const char *wrap = query_wrap(doc, query, "TEXTURE_WRAP_S");
    gf_doc_set(doc, input, "wrap", "%s", wrap);

    const bool premultiplies = gf_text_equals(
        query_value(doc, query, "UNPACK_PREMULTIPLY_ALPHA_WEBGL"), "1");
    if (!premultiplies &&
        gf_text_equals(wrap, query_wrap(doc, query, "TEXTURE_WRAP_T")))
        return true;
    return GF_FAIL(doc->diags, GF_DIAG_BAD_VALUE, sampler->span,
                   "the comment of '%s' asks for %s, which a texture cannot "
                   "have",
                   sampler->name,
                   premultiplies ? "premultiplied alpha" : "two wrap modes");
}

bool gf_glslviewer_declare_texture(gf_doc *doc, const gf_glsl_variable *sampler,
                                   bool canvas)
{
    gf_node *input = gf_doc_input(doc, sampler->name, sampler->span);
    if (!input)
        return true;
    gf_doc_set(doc, input, "wrap", canvas ? "clamp" : "repeat");
    const image_comment comment = read_comment(doc, sampler);
    if (comment.path && !strstr(comment.path, "://")) {
        gf_node *texture = gf_node_map(doc->arena, sampler->span);
        gf_node_put(
            doc->arena, texture, "file",
            gf_node_text(doc->arena, sampler->span, "%s", comment.path));
        gf_node_put(doc->arena, input, "default", texture);
    }
    return !comment.query || apply_query(doc, sampler, comment.query, input);
}
