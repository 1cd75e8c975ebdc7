#include "render/standard_vertex.h"

#include "base/spell.h"
#include "base/text.h"
#include "render/attributes.h"

/* The names start with gf_, so that no input of the next stage has one. */
#define GIVEN "gf_given_"

static const char functions[] =
    "vec3 gf_unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }\n"
    "// A mirroring transform turns the handedness over.\n"
    "vec4 gf_world_tangent(mat3 m) {\n"
    "    return vec4(gf_unit(m * gf_tangent.xyz),\n"
    "                gf_tangent.w * sign(determinant(m)));\n"
    "}\n";

static const char transformed[] =
    "in mat4 " GIVEN "transform;\n"
    "#define gf_to_clip (gf_to_clip * " GIVEN "transform)\n"
    "#define gf_to_world (gf_to_world * " GIVEN "transform)\n"
    "#define gf_normal_to_world "
    "(gf_normal_to_world * transpose(inverse(mat3(" GIVEN "transform))))\n";

static const char *const expressions[GF_ATTRIBUTE_COUNT] = {
    [GF_ATTRIBUTE_POSITION] = "(gf_to_world * gf_position)",
    [GF_ATTRIBUTE_UV] = "gf_uv",
    [GF_ATTRIBUTE_NORMAL] =
        "vec4(gf_unit(gf_normal_to_world * gf_normal), 0.0)",
    [GF_ATTRIBUTE_COLOR] = "gf_color",
    [GF_ATTRIBUTE_TANGENT] = "gf_world_tangent(mat3(gf_to_world))",
    [GF_ATTRIBUTE_DATA] = "gf_data",
    [GF_ATTRIBUTE_BITANGENT] =
        "vec4(gf_unit(mat3(gf_to_world) * gf_bitangent.xyz), 0.0)",
    [GF_ATTRIBUTE_UV1] = "gf_uv1",
    [GF_ATTRIBUTE_JOINTS] = "gf_joints",
    [GF_ATTRIBUTE_WEIGHTS] = "gf_weights",
};

typedef struct {
    const gf_glsl *next;
    const gf_draw *draw;
    gf_diags *diags;
    gf_text outputs, body;
    bool wanted[GF_ATTRIBUTE_COUNT];
} writer;

const gf_uniform *gf_standard_vertex_value(const char *name)
{
    static const gf_uniform values[] = {
        {"gf_to_clip", .kind = GF_UNIFORM_BINDING,
         .binding = GF_BIND_MODEL_VIEW_PROJECTION},
        {"gf_to_world", .kind = GF_UNIFORM_BINDING, .binding = GF_BIND_MODEL},
        {"gf_normal_to_world", .kind = GF_UNIFORM_BINDING,
         .binding = GF_BIND_NORMAL},
    };
    for (size_t i = 0; i < GF_COUNT(values); i++) {
        if (gf_text_equals(name, values[i].name))
            return &values[i];
    }
    return NULL;
}

const char *gf_standard_vertex_key(const char *input)
{
    return gf_text_starts(input, GIVEN) ? input + sizeof GIVEN - 1 : input;
}

static const gf_vertex_input *find_given(const writer *w, const char *name)
{
    return gf_vertex_inputs_find(&w->draw->attributes, name);
}

/* Tells whether `attributes` has a meaning of its own for this name. */
static bool is_reserved(gf_spell *spell)
{
    gf_spell_offer(spell, "transform");
    bool reserved = gf_text_equals(spell->word, "transform");
    for (gf_attribute a = 0; a < GF_ATTRIBUTE_COUNT; a++) {
        gf_spell_offer(spell, gf_attribute_names[a]);
        reserved |= gf_text_equals(spell->word, gf_attribute_names[a]);
    }
    return reserved;
}

static bool check_given(const writer *w, const gf_vertex_input *given)
{
    gf_spell spell = {.word = given->label.name};
    bool known = is_reserved(&spell) || w->draw->lenient;
    for (size_t i = 0; i < w->next->inputs.count; i++) {
        gf_spell_offer(&spell, w->next->inputs.items[i].name);
        known |= gf_text_equals(spell.word, w->next->inputs.items[i].name);
    }
    if (known)
        return true;
    gf_error(w->diags, GF_DIAG_UNKNOWN_NAME, given->name_span,
             "no shader of this draw has an input '%s'", spell.word);
    if (!gf_spell_hint(&spell, w->diags))
        gf_hint(w->diags,
                "with no `vertex` shader, name an input of the %s "
                "shader, `transform`, or an attribute such as `color`",
                gf_stage_names[w->next->stage]);
    return false;
}

static bool want(writer *w, gf_attribute attribute, gf_span span)
{
    const char *name = gf_attribute_names[attribute];
    w->wanted[attribute] = true;
    if (w->draw->kind != GF_DRAW_VERTICES || attribute == GF_ATTRIBUTE_COLOR ||
        find_given(w, name))
        return true;
    gf_error(
        w->diags, GF_DIAG_SHADER, span,
        "nothing supplies the %s of these vertices, since there is no mesh",
        name);
    gf_hint(w->diags,
            "add `attributes: { %s: { per_vertex: [...] } }`, or a `vertex` "
            "shader",
            name);
    return false;
}

static bool is_vec2(const gf_glsl_variable *input)
{
    return input->base == GF_GLSL_FLOAT && input->rows == 2 &&
           input->columns == 1;
}

static size_t count_vec2_inputs(const writer *w)
{
    size_t count = 0;
    for (size_t i = 0; i < w->next->inputs.count; i++) {
        const gf_glsl_variable *input = &w->next->inputs.items[i];
        count +=
            input->referenced && is_vec2(input) && !find_given(w, input->name);
    }
    return count;
}

static bool choose_attribute(const writer *w, const gf_glsl_variable *input,
                             gf_attribute *attribute)
{
    *attribute = GF_ATTRIBUTE_UV;
    if (!input->in_block && ((gf_draw_is_flat(w->draw->kind) &&
                              is_vec2(input) && count_vec2_inputs(w) == 1) ||
                             (gf_attribute_from_name(input->name, attribute) &&
                              *attribute < GF_ATTRIBUTE_JOINTS)))
        return true;
    gf_error(w->diags, GF_DIAG_SHADER, input->span,
             "nothing supplies the %s input '%s'",
             gf_stage_names[w->next->stage], input->name);
    gf_hint(w->diags,
            "give the draw a `vertex` shader that writes it, or name it under "
            "`attributes`; without either there are v_uv, v_uv1, v_color, "
            "v_normal, v_position, v_tangent, v_bitangent and v_data");
    return false;
}

static bool bind_input(writer *w, gf_glsl_variable input)
{
    if (w->next->stage == GF_STAGE_GEOMETRY)
        input.array_length = 0; /* it has one element for each vertex */
    if (input.location >= 0)
        gf_text_format(&w->outputs, "layout(location = %d) ", input.location);
    gf_text_format(&w->outputs, "%sout %s %s;\n", input.flat ? "flat " : "",
                   input.type_name, input.name);
    const gf_vertex_input *given =
        input.array_length || is_reserved(&(gf_spell){.word = input.name})
            ? NULL
            : find_given(w, input.name);
    if (given && given->source != GF_INPUT_MESH) {
        gf_text_format(&w->outputs, "in %s " GIVEN "%s;\n", input.type_name,
                       input.name);
        gf_text_format(&w->body, "    %s = " GIVEN "%s;\n", input.name,
                       input.name);
        return true;
    }
    gf_attribute attribute = given ? given->attribute : 0;
    if (!(given || choose_attribute(w, &input, &attribute)) ||
        !gf_attribute_check_type(attribute, &input, w->diags))
        return false;
    gf_text_format(&w->body, "    %s = %s(%s);\n", input.name, input.type_name,
                   expressions[attribute]);
    return want(w, attribute, input.span);
}

static bool bind_legacy(writer *w, const char *input, const char *output,
                        gf_attribute attribute)
{
    if (!gf_glsl_mentions(w->next, input))
        return true;
    gf_text_format(&w->body, "    %s = %s;\n", output, expressions[attribute]);
    return want(w, attribute, gf_glsl_find(w->next, input));
}

/* What is given replaces the mesh's attribute, but multiplies its colour. */
static void declare(const writer *w, gf_attribute attribute, gf_text *text)
{
    const char *name = gf_attribute_names[attribute];
    const char *type = attribute == GF_ATTRIBUTE_NORMAL ? "vec3" : "vec4";
    const bool given = w->wanted[attribute] && find_given(w, name);
    const bool color = attribute == GF_ATTRIBUTE_COLOR;
    if (w->wanted[attribute] && (!given || color))
        gf_text_format(text, "layout(location = %d) in %s gf_%s;\n",
                       (int)attribute, type, name);
    if (given)
        gf_text_format(text,
                       "in %s " GIVEN "%s;\n#define gf_%s (%s" GIVEN "%s)\n",
                       type, name, name, color ? "gf_color * " : "", name);
    if (!w->wanted[attribute] && attribute == GF_ATTRIBUTE_TANGENT)
        gf_text_add(text, "const vec4 gf_tangent = vec4(0.0);\n");
}

/* Outputs have locations from GLSL 4.10, and from 4.40 their qualifiers need
 * not repeat those of the inputs. */
static bool needs_late_version(const gf_glsl *next)
{
    for (size_t i = 0; i < next->inputs.count; i++) {
        if (next->inputs.items[i].location >= 0)
            return true;
    }
    return gf_glsl_mentions(next, "noperspective") ||
           gf_glsl_mentions(next, "centroid");
}

static const gf_source *assemble(gf_arena *arena, const writer *w)
{
    gf_text text = {0};
    gf_text_format(&text, "#version %d compatibility\n",
                   needs_late_version(w->next) ? 440 : 330);
    gf_text_add_optional(&text, w->outputs.bytes);
    for (gf_attribute a = 0; a < GF_ATTRIBUTE_COUNT; a++)
        declare(w, a, &text);
    gf_text_format(&text,
                   "uniform mat4 gf_to_clip, gf_to_world;\n"
                   "uniform mat3 gf_normal_to_world;\n"
                   "%s%svoid main()\n{\n%s}\n",
                   find_given(w, "transform") ? transformed : "", functions,
                   w->body.bytes);
    const gf_source *source = gf_source_create(
        arena, "<standard vertex shader>", text.bytes, text.length);
    gf_text_clear(&text);
    return source;
}

const gf_source *gf_standard_vertex_write(gf_arena *arena, const gf_glsl *next,
                                          const gf_draw *draw, gf_diags *diags)
{
    writer w = {next, draw, .diags = diags};
    for (size_t i = 0; i < draw->attributes.count; i++) {
        if (!check_given(&w, &draw->attributes.items[i]))
            return NULL;
    }
    gf_text_add(&w.body, "    gl_Position = gf_to_clip * gf_position;\n");
    bool supplied =
        want(&w, GF_ATTRIBUTE_POSITION,
             gf_label_span(&draw->label, "vertices")) &&
        bind_legacy(&w, "gl_TexCoord", "gl_TexCoord[0]", GF_ATTRIBUTE_UV) &&
        bind_legacy(&w, "gl_Color", "gl_FrontColor", GF_ATTRIBUTE_COLOR);
    for (size_t i = 0; i < next->inputs.count; i++) {
        if (next->inputs.items[i].referenced)
            supplied &= bind_input(&w, next->inputs.items[i]);
    }
    const gf_source *source = supplied ? assemble(arena, &w) : NULL;
    gf_text_clear(&w.outputs);
    gf_text_clear(&w.body);
    return source;
}
