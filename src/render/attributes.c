#include "render/attributes.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

const char *const gf_attribute_names[GF_ATTRIBUTE_COUNT] = {
    "position", "uv", "normal", "color", "tangent", "data"};

static const char *const spellings[GF_ATTRIBUTE_COUNT][10] = {
    [GF_ATTRIBUTE_POSITION] = {"position", "pos", "vertex", "vert",
                               "worldposition", "worldpos"},
    [GF_ATTRIBUTE_UV] = {"uv", "uvs", "texcoord", "texcoords", "texturecoord",
                         "texturecoords", "texturecoordinate", "st", "tc"},
    [GF_ATTRIBUTE_NORMAL] = {"normal", "norm", "worldnormal"},
    [GF_ATTRIBUTE_COLOR] = {"color", "colour", "col"},
    [GF_ATTRIBUTE_TANGENT] = {"tangent"},
    [GF_ATTRIBUTE_DATA] = {"data"},
};

static const char *const prefixes[] = {
    "",     "a",      "v",       "i",       "f",  "in", "attr", "attrib",
    "vert", "vertex", "avertex", "varying", "vs", "fs", "frag", "out",
};

static const char *const suffixes[] = {"",       "in",      "out",   "attr",
                                       "attrib", "varying", "var",   "vs",
                                       "fs",     "interp",  "world", "ws"};

static bool is_suffix(const char *text)
{
    for (size_t i = 0; i < GF_COUNT(suffixes); i++) {
        if (gf_text_equals(text, suffixes[i]))
            return true;
    }
    return false;
}

static bool find_spelling(const char *word, gf_attribute *attribute)
{
    for (gf_attribute a = 0; a < GF_ATTRIBUTE_COUNT; a++) {
        for (const char *const *stem = spellings[a]; *stem; stem++) {
            if (gf_text_starts(word, *stem) &&
                is_suffix(word + strlen(*stem))) {
                *attribute = a;
                return true;
            }
        }
    }
    return false;
}

bool gf_attribute_from_name(const char *name, gf_attribute *attribute)
{
    char word[40] = {0};
    if (strlen(name) >= sizeof word)
        return false;
    for (char *end = word; *name; name++) {
        /* A zero stands for the first of several sets: uv0, texcoord0_in. */
        if (*name != '_' && *name != '0')
            *end++ = (char)tolower((unsigned char)*name);
    }
    for (size_t i = 0; i < GF_COUNT(prefixes); i++) {
        if (gf_text_starts(word, prefixes[i]) &&
            find_spelling(word + strlen(prefixes[i]), attribute))
            return true;
    }
    return false;
}

bool gf_attribute_check_type(const gf_glsl_variable *input, gf_diags *diags)
{
    if (input->base == GF_GLSL_FLOAT && input->columns == 1 &&
        !input->array_length)
        return true;
    gf_error(diags, GF_DIAG_SHADER, input->span,
             "vertex data cannot fill '%s', which is %s %s", input->name,
             input->array_length ? "an array of" : "of type", input->type_name);
    gf_hint(diags, "declare it as float, vec2, vec3 or vec4");
    return false;
}

bool gf_attribute_for_input(const gf_glsl_variable *input,
                            gf_attribute *attribute, gf_diags *diags)
{
    if (gf_attribute_from_name(input->name, attribute))
        return gf_attribute_check_type(input, diags);
    if (input->location >= 0 && input->location < GF_ATTRIBUTE_COUNT) {
        *attribute = (gf_attribute)input->location;
        return gf_attribute_check_type(input, diags);
    }
    gf_error(diags, GF_DIAG_SHADER, input->span,
             "nothing supplies the vertex input '%s'", input->name);
    gf_hint(diags, "name it a_position, a_uv, a_normal, a_color, a_tangent or "
                   "a_data, or give it one of their locations, 0 to 5");
    return false;
}
