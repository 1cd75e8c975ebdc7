#include "render/attributes.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

static const char *const spellings[GF_ATTRIBUTE_COUNT][13] = {
    [GF_ATTRIBUTE_POSITION] = {"position", "pos", "vertex", "vert",
                               "worldposition", "worldpos", "vertexcoord",
                               "positions"},
    [GF_ATTRIBUTE_UV] = {"uv", "uvs", "texcoord", "texcoords", "texturecoord",
                         "texturecoords", "texturecoordinate", "st", "tc",
                         "texturecoordinates", "uvcoord"},
    [GF_ATTRIBUTE_NORMAL] = {"normal", "norm", "worldnormal", "normals", "nrm"},
    [GF_ATTRIBUTE_COLOR] = {"color", "colour", "col", "colors"},
    [GF_ATTRIBUTE_TANGENT] = {"tangent", "tangents"},
    [GF_ATTRIBUTE_DATA] = {"data"},
    [GF_ATTRIBUTE_BITANGENT] = {"bitangent", "bitangents", "binormal"},
    /* To some engines uv2 is the second set, and to others the third. */
    [GF_ATTRIBUTE_UV1] = {"uv1", "texcoord1", "texcoords1", "texturecoord1"},
    [GF_ATTRIBUTE_JOINTS] = {"joints", "jointindices", "jointindex", "jointids",
                             "bones", "boneids", "boneid", "boneindices",
                             "boneindex", "blendindices", "skinindex"},
    [GF_ATTRIBUTE_WEIGHTS] = {"weights", "jointweights", "jointweight",
                              "boneweights", "boneweight", "blendweights",
                              "blendweight", "skinweights", "skinweight"},
};

static const char *const prefixes[] = {
    "",     "a",      "v",    "i",      "f",       "in",
    "attr", "attrib", "vert", "vertex", "avertex", "varying",
    "vs",   "fs",     "frag", "out",    "invar",
};

static const char *const suffixes[] = {
    "",   "in", "out",    "attr",  "attrib", "varying",    "var",
    "vs", "fs", "interp", "world", "ws",     "modelspace", "os"};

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
        const bool first =
            *name == '0' && (end == word || !isdigit((unsigned char)end[-1]));
        if (*name != '_' && !first)
            *end++ = (char)tolower((unsigned char)*name);
    }
    for (size_t i = 0; i < GF_COUNT(prefixes); i++) {
        if (gf_text_starts(word, prefixes[i]) &&
            find_spelling(word + strlen(prefixes[i]), attribute))
            return true;
    }
    return false;
}

bool gf_attribute_from_location(const gf_glsl_variable *input,
                                gf_attribute *attribute)
{
    *attribute = input->location ? GF_ATTRIBUTE_UV : GF_ATTRIBUTE_POSITION;
    return gf_attribute_fits(*attribute, input) &&
           ((input->location == 0 && input->rows > 1) ||
            (input->location == 1 && input->rows == 2));
}

bool gf_attribute_fits(gf_attribute attribute, const gf_glsl_variable *input)
{
    const bool whole =
        input->base == GF_GLSL_INT || input->base == GF_GLSL_UINT;
    return input->columns == 1 && !input->array_length &&
           (input->base == GF_GLSL_FLOAT ||
            (whole && attribute == GF_ATTRIBUTE_JOINTS));
}

bool gf_attribute_check_type(gf_attribute attribute,
                             const gf_glsl_variable *input, gf_diags *diags)
{
    if (gf_attribute_fits(attribute, input))
        return true;
    gf_error(diags, GF_DIAG_SHADER, input->span,
             "vertex data cannot fill '%s', which is %s %s", input->name,
             input->array_length ? "an array of" : "of type", input->type_name);
    gf_hint(diags, "for a mesh's %s, declare it as float, vec2, vec3 or vec4",
            gf_attribute_names[attribute]);
    return false;
}
