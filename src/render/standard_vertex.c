#include "render/standard_vertex.h"

#include "base/text.h"
#include "render/attributes.h"

/* The names start with gf_, so that no input of the fragment shader has one. */
static const char declarations[] =
    "layout(location = 0) in vec4 gf_position;\n"
    "layout(location = 1) in vec4 gf_uv;\n"
    "layout(location = 2) in vec3 gf_normal;\n"
    "layout(location = 3) in vec4 gf_color;\n"
    "layout(location = 4) in vec4 gf_tangent;\n"
    "layout(location = 5) in vec4 gf_data;\n"
    "uniform mat4 gf_to_clip, gf_to_world;\n"
    "uniform mat3 gf_normal_to_world;\n"
    "vec3 gf_unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }\n"
    "// A mirroring transform turns the handedness over.\n"
    "vec4 gf_world_tangent(mat3 m) {\n"
    "    return vec4(gf_unit(m * gf_tangent.xyz),\n"
    "                gf_tangent.w * sign(determinant(m)));\n"
    "}\n";

static const char *const expressions[GF_ATTRIBUTE_COUNT] = {
    [GF_ATTRIBUTE_POSITION] = "(gf_to_world * gf_position)",
    [GF_ATTRIBUTE_UV] = "gf_uv",
    [GF_ATTRIBUTE_NORMAL] =
        "vec4(gf_unit(gf_normal_to_world * gf_normal), 0.0)",
    [GF_ATTRIBUTE_COLOR] = "gf_color",
    [GF_ATTRIBUTE_TANGENT] = "gf_world_tangent(mat3(gf_to_world))",
    [GF_ATTRIBUTE_DATA] = "gf_data",
};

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

static bool is_vec2(const gf_glsl_variable *input)
{
    return input->base == GF_GLSL_FLOAT && input->rows == 2 &&
           input->columns == 1;
}

static size_t count_vec2_inputs(const gf_glsl *fragment)
{
    size_t count = 0;
    for (size_t i = 0; i < fragment->inputs.count; i++) {
        const gf_glsl_variable *input = &fragment->inputs.items[i];
        count += input->referenced && is_vec2(input);
    }
    return count;
}

static bool choose_attribute(const gf_glsl *fragment,
                             const gf_glsl_variable *input, gf_draw_kind kind,
                             gf_attribute *attribute, gf_diags *diags)
{
    const bool flat = gf_draw_is_flat(kind);
    *attribute = GF_ATTRIBUTE_UV;
    if (!input->in_block &&
        ((flat && is_vec2(input) && count_vec2_inputs(fragment) == 1) ||
         gf_attribute_from_name(input->name, attribute)))
        return gf_attribute_check_type(input, diags);
    gf_error(diags, GF_DIAG_SHADER, input->span,
             "nothing supplies the fragment input '%s'", input->name);
    gf_hint(diags, "give the draw a `vertex` shader that writes it; without "
                   "one there are v_uv, v_color, v_normal, v_position, "
                   "v_tangent and v_data");
    return false;
}

/* Outputs have locations from GLSL 4.10, and from 4.40 their qualifiers need
 * not repeat those of the inputs. */
static bool needs_late_version(const gf_glsl *fragment)
{
    for (size_t i = 0; i < fragment->inputs.count; i++) {
        if (fragment->inputs.items[i].location >= 0)
            return true;
    }
    return gf_glsl_mentions(fragment, "noperspective") ||
           gf_glsl_mentions(fragment, "centroid");
}

static void bind_input(gf_text *head, gf_text *body,
                       const gf_glsl_variable *input, gf_attribute attribute)
{
    if (input->location >= 0)
        gf_text_format(head, "layout(location = %d) ", input->location);
    gf_text_format(head, "%sout %s %s;\n", input->flat ? "flat " : "",
                   input->type_name, input->name);
    gf_text_format(body, "    %s = %s.%.*s;\n", input->name,
                   expressions[attribute], input->rows, "xyzw");
}

const gf_source *gf_standard_vertex_write(gf_arena *arena,
                                          const gf_glsl *fragment,
                                          gf_draw_kind kind, gf_diags *diags)
{
    gf_text head = {0}, body = {0};
    gf_text_format(&head, "#version %d compatibility\n%s",
                   needs_late_version(fragment) ? 440 : 330, declarations);
    gf_text_add(&body, "    gl_Position = gf_to_clip * gf_position;\n");
    if (gf_glsl_mentions(fragment, "gl_TexCoord"))
        gf_text_add(&body, "    gl_TexCoord[0] = gf_uv;\n");
    if (gf_glsl_mentions(fragment, "gl_Color"))
        gf_text_add(&body, "    gl_FrontColor = gf_color;\n");

    bool supplied = true;
    for (size_t i = 0; i < fragment->inputs.count; i++) {
        const gf_glsl_variable *input = &fragment->inputs.items[i];
        gf_attribute attribute;
        if (!input->referenced)
            continue;
        if (choose_attribute(fragment, input, kind, &attribute, diags))
            bind_input(&head, &body, input, attribute);
        else
            supplied = false;
    }
    gf_text_format(&head, "void main()\n{\n%s}\n", body.bytes);
    const gf_source *source =
        supplied ? gf_source_create(arena, "<standard vertex shader>",
                                    head.bytes, head.length)
                 : NULL;
    gf_text_clear(&head);
    gf_text_clear(&body);
    return source;
}
