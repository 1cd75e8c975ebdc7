#include "glsl/preprocess/vulkan.h"

/* A draw starts at vertex 0 and instance 0, has one view, and shades each
 * pixel. */
const char *const gf_vulkan_macros[] = {
    "gl_VertexIndex gl_VertexID",
    "gl_InstanceIndex gl_InstanceID",
    "gl_BaseVertex 0",
    "gl_BaseInstance 0",
    "gl_DrawID 0",
    "gl_ViewIndex 0",
    "gl_ShadingRateEXT 0",
    "gl_ShadingRateFlag2VerticalPixelsEXT 1",
    "gl_ShadingRateFlag4VerticalPixelsEXT 2",
    "gl_ShadingRateFlag2HorizontalPixelsEXT 4",
    "gl_ShadingRateFlag4HorizontalPixelsEXT 8",
    "nonuniformEXT",
    "subpassInput sampler2D",
    "isubpassInput isampler2D",
    "usubpassInput usampler2D",
    "subpassLoad(image) texelFetch(image, ivec2(gl_FragCoord.xy), 0)",
    NULL,
};

static const struct {
    const char *extensions, *feature, *hint;
} lacking[] = {
    {"GL_EXT_buffer_reference GL_EXT_buffer_reference2 "
     "GL_EXT_buffer_reference_uvec2",
     "pointers to buffers", "read the data from a uniform or storage block"},
    {"GL_EXT_descriptor_heap", "descriptor heaps",
     "declare each resource with `set` and `binding`"},
    {"GL_EXT_ray_query GL_EXT_ray_tracing", "ray tracing",
     "test the variant of the shader that does without it"},
    {"GL_EXT_fragment_shader_barycentric", "barycentric coordinates",
     "pass each corner's coordinate from the vertex or the geometry shader"},
    {"GL_EXT_debug_printf", "printing from a shader",
     "remove the calls; `goldframe inspect --trace` shows a pixel's values"},
};

static size_t find_lacking(const gf_token *name)
{
    size_t row = 0;
    while (row < GF_COUNT(lacking) &&
           !gf_token_in(name, lacking[row].extensions))
        row++;
    return row;
}

bool gf_vulkan_check_extension(const gf_token *name, gf_diags *diags)
{
    const size_t row = find_lacking(name);
    if (row == GF_COUNT(lacking))
        return true;
    gf_error(diags, GF_DIAG_SHADER, name->span,
             "%s needs Vulkan: goldframe draws with OpenGL, which lacks %s",
             name->word->text, lacking[row].feature);
    gf_hint(diags, "%s", lacking[row].hint);
    return false;
}

/* `token` follows a layout's opening bracket. */
static bool has_vulkan_layout(const gf_token *token)
{
    for (; token->kind != GF_TOKEN_END && !gf_token_in(token, "; { layout") &&
           !gf_token_is(token - 1, ")");
         token++) {
        if (gf_token_in(token - 1, "( ,") &&
            gf_token_in(token, "set push_constant constant_id local_size_x_id "
                               "local_size_y_id local_size_z_id "
                               "input_attachment_index"))
            return true;
    }
    return false;
}

/* `type` follows `uniform`. A struct may have such a name in OpenGL. */
static bool is_separate_type(const gf_token *type, const gf_token *first)
{
    const char *name = type->word->text;
    name += *name == 'i' || *name == 'u';
    if (!gf_words_listed("sampler samplerShadow texture2D texture2DArray "
                         "texture3D textureCube textureCubeArray",
                         name) ||
        type[1].kind != GF_TOKEN_NAME)
        return false;
    while (first < type &&
           !(gf_token_is(first, "struct") && first[1].word == type->word))
        first++;
    return first == type;
}

size_t gf_vulkan_attribute_length(const gf_token *tokens, size_t count)
{
    if (count < 4 || !gf_token_is(tokens, "[") || !gf_token_is(tokens + 1, "["))
        return 0;
    for (size_t i = 3; i < count && !gf_token_is(tokens + i, "["); i++) {
        if (gf_token_is(tokens + i - 1, "]") && gf_token_is(tokens + i, "]"))
            return i + 1;
    }
    return 0;
}

bool gf_vulkan_is_needed(const gf_preprocessed *text)
{
    if (text->version.number < (text->version.es ? 310 : 140))
        return false;
    for (size_t i = 0; i < text->extensions.count; i++) {
        const gf_token *name = &text->extensions.items[i].name;
        if (gf_token_in(name, GF_VULKAN_EXTENSIONS) ||
            find_lacking(name) < GF_COUNT(lacking))
            return true;
    }
    if (!text->tokens || !text->tokens[text->count].word)
        return false; /* the preprocessor did not get to the end */
    for (const gf_token *token = text->tokens; token->kind != GF_TOKEN_END;
         token++) {
        if (token->kind == GF_TOKEN_NAME &&
            (gf_token_in(token, "gl_VertexIndex gl_InstanceIndex") ||
             (gf_token_is(token, "layout") && gf_token_is(token + 1, "(") &&
              has_vulkan_layout(token + 2)) ||
             (gf_token_is(token, "uniform") &&
              is_separate_type(token + 1, text->tokens))))
            return true;
    }
    return false;
}
