#include "scene/passes/pass.h"

#include "base/text.h"
#include "scene/reader/object.h"

static bool read_targets(gf_reader *reader, const gf_node *node, void *field)
{
    gf_target_desc *targets = field;
    if (!gf_reader_expect(reader, node, GF_NODE_MAP, "'targets'"))
        return false;
    if (node->entries.count < 1 || node->entries.count > GF_MAX_TARGETS)
        return GF_FAIL(reader->diags, GF_DIAG_LIMIT, node->span,
                       "a pass has 1 to %d targets", GF_MAX_TARGETS);
    for (size_t i = 0; i < node->entries.count; i++) {
        const gf_entry *entry = &node->entries.items[i];
        if (gf_text_equals(entry->key, "previous") ||
            gf_text_equals(entry->key, "depth") ||
            gf_text_equals(entry->key, "size") ||
            gf_text_equals(entry->key, "straight"))
            return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, entry->key_span,
                           "a target cannot be named '%s': every pass has that",
                           entry->key);
        int format = 0;
        if (!gf_reader_choice(reader, (gf_term){entry->value, reader->scope},
                              gf_format_names, "a target's format", &format))
            return false;
        targets[i] = (gf_target_desc){entry->key, (gf_format)format};
    }
    return true;
}

static const char as_in_draw[] = "as for a draw";

#define AS_IN_DRAW(name)                                                       \
    GF_LOADED_FIELD(name), .type_doc = as_in_draw,                             \
                           .doc = "For a pass without `draws`."

static const gf_field fields[] = {
    {GF_LOADED_FIELD(name), .type_doc = "name",
     .doc = "For samplers and `--pass`; `pass1`, `pass2`, ... unless given."},
    {.key = "format",
     .type = GF_FIELD_ENUM,
     .offset = offsetof(gf_pass, targets[0].format),
     .choices = gf_format_names,
     .doc = "That of a compute shader's image; `rgba16f` for a pass that is "
            "blended into or read through "
            "`.previous`, since 8 bits make trails stick and faint sprites "
            "change hue; that of the pass it is cleared to; else `rgba8`."},
    {GF_FIELD(gf_pass, targets, CUSTOM), .read = read_targets,
     .type_doc = "map of name to format",
     .doc =
         "Several colour targets, in the order of the shader's outputs. Read "
         "one as `PASS.NAME`."},
    {GF_FIELD(gf_pass, size, SIZE),
     .doc = "The frame's size unless given. A last pass of another size is "
            "scaled to the frame."},
    {GF_FIELD(gf_pass, scale, REAL), .fallback = "1", .above_min = true,
     .max = 64, .doc = "Multiplies the size."},
    {GF_FIELD(gf_pass, samples, INT), .fallback = "1", .min = 1, .max = 32,
     .doc = "For MSAA; software rendering has 1 and 4."},
    {GF_FIELD(gf_pass, cube, BOOL), .fallback = "false",
     .doc = "Draw six square faces, and be sampled as a cube map."},
    {GF_FIELD(gf_pass, layers, INT), .min = 1, .max = GF_MAX_SIDE,
     .doc = "The depth of a compute shader's `image3D` or `image2DArray`."},
    {GF_FIELD(gf_pass, levels, INT), .min = 1, .max = 16,
     .doc = "Draw this many mip levels, each at half the size of the one "
            "before. Its values can use the number `mip_level` and the image "
            "`previous_level`."},
    GF_SAMPLING_FIELDS(gf_pass),
    {GF_LOADED_FIELD(clear),
     .type_doc = "colour, `previous`, `before_previous` or a pass",
     .doc = "What every target starts each frame from: zeros unless given, the "
            "pass's own last frame or the one before that, or the colour and "
            "depth of an earlier pass."},
    {GF_FIELD(gf_pass, depth_from, REF), .section = GF_SECTION_PASSES,
     .doc = "Start with the depth and the stencil of this earlier pass."},
    {GF_FIELD(gf_pass, clear_depth, REAL), .fallback = "1", .max = 1,
     .doc = "The depth that it starts with otherwise: 0 for "
            "`depth_test: greater`."},
    {GF_FIELD(gf_pass, clear_stencil, INT), .fallback = "0", .max = 255,
     .doc = "The stencil that it starts with otherwise."},
    {GF_LOADED_FIELD(premultiplied), .type_doc = "boolean or image",
     .doc = "Whether its colour is multiplied by its alpha, or is so if that "
            "image is. Unless given, true for a pass that is blended into, and "
            "with `alpha` for one that has samples or scales another."},
    {GF_LOADED_FIELD(camera), .schema = &gf_camera_schema,
     .doc = "The scene's unless given."},
    {GF_LOADED_FIELD(draws), .schema = &gf_draw_schema, .type_doc = "list",
     .doc = "Drawn in order. Without it, the pass is one "
            "full-screen `fragment` shader."},
    {AS_IN_DRAW(vertex)},
    {AS_IN_DRAW(geometry)},
    {AS_IN_DRAW(fragment)},
    {AS_IN_DRAW(compute)},
    {AS_IN_DRAW(workgroups)},
    {AS_IN_DRAW(defines)},
    {AS_IN_DRAW(uniforms)},
    {AS_IN_DRAW(web)},
    {AS_IN_DRAW(lenient)},
    {AS_IN_DRAW(blend)},
    {AS_IN_DRAW(vertices)},
    {AS_IN_DRAW(primitive)},
    {AS_IN_DRAW(instances)},
    {AS_IN_DRAW(attributes)},
    {AS_IN_DRAW(depth_test)},
    {AS_IN_DRAW(depth_write)},
    {AS_IN_DRAW(stencil)},
    {AS_IN_DRAW(color_mask)},
    {GF_LOADED_FIELD(effect), .schema = &gf_effect_schema,
     .doc = "Makes this the use of an effect, which has other keys."},
    {0},
};

bool gf_pass_require_picture(const gf_pass *pass, gf_span origin,
                             gf_diags *diags)
{
    if (!pass->has_no_picture)
        return true;
    gf_error(diags, GF_DIAG_BAD_VALUE, origin, "the pass '%s' has no picture",
             pass->label.name);
    gf_hint(diags, "a compute pass's picture is the one image2D that has no "
                   "value; a later pass can draw a buffer");
    return false;
}

bool gf_pass_key_is_for_draw(const char *key)
{
    const gf_field *field = fields;
    while (field->key && !gf_text_equals(field->key, key))
        field++;
    return field->type_doc == as_in_draw;
}

static bool check_pass(void *object, gf_diags *diags)
{
    gf_pass *pass = object;
    const gf_node *targets = gf_node_get(pass->label.node, "targets");
    pass->target_count = targets ? targets->entries.count : 1;
    if (targets && gf_label_has(&pass->label, "format"))
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, targets->span,
                       "a pass cannot have both 'format' and 'targets'");
    return true;
}

const gf_schema gf_pass_schema = {
    .title = "pass",
    .doc = "Passes run in order, each into its own image; the last one is the "
           "picture.",
    .size_bytes = sizeof(gf_pass),
    .fields = fields,
    .check = check_pass,
};

static const gf_field effect_fields[] = {
    {GF_LOADED_FIELD(effect), .required = true, .type_doc = "name or file",
     .doc = "A built-in effect, a scene file, or a shader of any dialect."},
    {GF_LOADED_FIELD(with), .type_doc = "map",
     .doc = "Values for its parameters and inputs."},
    {GF_LOADED_FIELD(name), .type_doc = "name",
     .doc = "Of its result; the effect's own name unless given. Its other "
            "passes are `NAME/PASS`."},
    {GF_LOADED_FIELD(dialect), .type_doc = "name",
     .doc = "Of a shader, if it is not to be recognised."},
    {GF_LOADED_FIELD(lenient), .type_doc = "true or false",
     .doc = "Do not hold its shaders to their `#version`."},
    {GF_LOADED_FIELD(size), .type_doc = "size",
     .doc = "The frame's size as the effect sees it."},
    {GF_LOADED_FIELD(scale), .type_doc = "number",
     .doc = "Multiplies that size."},
    {GF_LOADED_FIELD(camera), .schema = &gf_camera_schema,
     .doc = "Its own, else the caller's, unless given."},
    {GF_LOADED_FIELD(format), .type_doc = "as for a pass",
     .doc = "For its result."},
    {GF_LOADED_FIELD(filter), .type_doc = "as for a pass",
     .doc = "For its result."},
    {GF_LOADED_FIELD(wrap), .type_doc = "as for a pass",
     .doc = "For its result."},
    {0},
};

const gf_schema gf_effect_schema = {
    .title = "effect",
    .doc = "An item of `passes` that stands for all the passes of another "
           "file, whose names stay its own.",
    .size_bytes = sizeof(gf_label),
    .fields = effect_fields,
};
