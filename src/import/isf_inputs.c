/* The inputs of an ISF file, as parameters and images of a document. */
#include "base/text.h"
#include "import/isf_header.h"
#include "import/json.h"

#include <math.h>

static double number_or(const gf_node *json, const char *key, double fallback)
{
    double value;
    return gf_real_parse(gf_json_text(json, key), &value) ? value : fallback;
}

/* Hosts differ where there is no DEFAULT; this is the allowed value nearest to
 * the web renderer's zero. */
static const gf_node *implied_scalar(gf_doc *doc, const gf_node *json)
{
    const gf_node *values = gf_node_get(json, "VALUES");
    if (values && values->entries.count)
        return values->entries.items[0].value;
    return gf_node_number(doc->arena, json->span,
                          fmin(fmax(0, number_or(json, "MIN", 0)),
                               number_or(json, "MAX", INFINITY)));
}

static const gf_node *scalar_default(gf_doc *doc, const gf_isf_input *input)
{
    const gf_node *json = input->json;
    const gf_node *value =
        gf_json_optional(json, "DEFAULT", GF_NODE_TEXT, doc->diags);
    if (!value)
        return NULL;
    if (input->type == GF_ISF_BOOL || input->type == GF_ISF_EVENT)
        return gf_doc_value(doc, "%d",
                            input->type == GF_ISF_BOOL &&
                                gf_json_flag(json, "DEFAULT"));
    double number;
    if (input->type == GF_ISF_LONG && gf_real_parse(value->text, &number))
        return gf_node_number(doc->arena, value->span, trunc(number));
    return *value->text ? value : implied_scalar(doc, json);
}

static const gf_node *vector_default(gf_doc *doc, const gf_isf_input *input)
{
    const gf_node *given =
        gf_json_optional(input->json, "DEFAULT", GF_NODE_LIST, doc->diags);
    if (!given)
        return NULL;
    const size_t count = given->entries.count;
    gf_node *list = gf_node_list(doc->arena, input->json->span);
    for (size_t i = 0; i < (input->type == GF_ISF_COLOR ? 4u : 2u); i++) {
        const bool opaque = i == 3 && count == 3;
        gf_node_append(doc->arena, list,
                       i < count ? given->entries.items[i].value
                                 : gf_doc_value(doc, "%d", opaque));
    }
    return list;
}

static bool declare_parameter(gf_doc *doc, const gf_isf_input *input)
{
    const gf_node *value =
        input->type == GF_ISF_POINT || input->type == GF_ISF_COLOR
            ? vector_default(doc, input)
            : scalar_default(doc, input);
    if (value)
        gf_node_put(doc->arena, doc->params, input->name, value);
    return value != NULL;
}

/* MAX asks for a number of samples. */
static void declare_sound(gf_doc *doc, const gf_isf_input *input)
{
    gf_node *settings = gf_doc_sound_input(
        doc, input->name, input->type == GF_ISF_AUDIO ? "wave" : "spectrum",
        input->json->span);
    const double samples =
        fmin(fmax(number_or(input->json, "MAX", 512), 1), GF_MAX_SIDE);
    if (settings)
        gf_doc_set(doc, settings, "samples", "%d", (int)samples);
}

static void declare_with_default(gf_doc *doc, const gf_isf_input *input,
                                 const gf_node *texture)
{
    gf_node *settings = gf_node_map(doc->arena, input->json->span);
    gf_node_put(doc->arena, settings, "default", texture);
    gf_node_put(doc->arena, doc->inputs, input->name, settings);
}

bool gf_isf_declare(gf_doc *doc, const gf_isf_input *input, bool used)
{
    if (input->type < GF_ISF_IMAGE)
        return declare_parameter(doc, input);
    if (!used && !gf_doc_given(doc, input->name))
        return true;
    if (input->path) {
        gf_node *texture = gf_node_map(doc->arena, input->path->span);
        gf_node_put(doc->arena, texture,
                    input->type == GF_ISF_CUBE ? "cube" : "file", input->path);
        declare_with_default(doc, input, texture);
    } else if (input->type == GF_ISF_AUDIO || input->type == GF_ISF_SPECTRUM) {
        declare_sound(doc, input);
    } else {
        gf_doc_input(doc, input->name, input->json->span);
    }
    return true;
}
