#include "scene/passes/image_name.h"

#include "base/frame_pattern.h"
#include "base/path.h"
#include "base/text.h"
#include "media/names.h"
#include "scene/reader/object.h"
#include "scene/values/sound.h"
#include "scene/values/value.h"

#include <string.h>

typedef struct {
    gf_label label;
    gf_sampling sampling;
    gf_premultiply premultiply;
} sampler;

static const char *const premultiply_names[] = {"false", "true", "auto", NULL};

static const gf_field sampler_fields[] = {
    {GF_LOADED_FIELD(texture), .type_doc = "image or texture",
     .doc = "A texture, a pass or a file; or a texture's map, in place. "
            "Vulkan's separate `sampler` has none."},
    GF_SAMPLING_FIELDS(sampler),
    {GF_FIELD(sampler, premultiply, ENUM), .choices = premultiply_names,
     .doc = "Give the shader colour that is multiplied by alpha before it is "
            "filtered, so that transparent pixels leave no fringe. `auto` is "
            "true in a scene with `alpha`."},
    {0},
};

const gf_schema gf_sampler_schema = {
    .title = "sampler",
    .doc = "A sampler's value, with options that replace the image's own.",
    .size_bytes = sizeof(sampler),
    .fields = sampler_fields,
};

static const gf_field input_fields[] = {
    {GF_LOADED_FIELD(default), .required = true, .type_doc = "image or texture",
     .doc = "`last` (the pass before the effect), `last.depth` (the latest "
            "depth before it), `required`, or any image."},
    {GF_LOADED_FIELD(filter), .type_doc = "as for a texture",
     .doc = "For a file that is given; `downscale` also for a texture or a "
            "pass that names no filter."},
    {GF_LOADED_FIELD(wrap), .type_doc = "as for a texture",
     .doc = "For a file that is given."},
    {GF_LOADED_FIELD(border), .type_doc = "as for a texture",
     .doc = "For a file that is given."},
    {GF_LOADED_FIELD(flip), .type_doc = "as for a texture",
     .doc = "For a file that is given."},
    {GF_LOADED_FIELD(data), .type_doc = "as for a texture",
     .doc = "For a file that is given."},
    {GF_LOADED_FIELD(srgb), .type_doc = "as for a texture",
     .doc = "For a file that is given."},
    {GF_LOADED_FIELD(listen), .type_doc = "as for a texture",
     .doc = "For a sound that is given."},
    {GF_LOADED_FIELD(samples), .type_doc = "as for a texture",
     .doc = "For a sound that is given."},
    {0},
};

const gf_schema gf_input_schema = {
    .title = "input",
    .doc = "An image that `with` or `--set` can replace. Any value but a map "
           "with `default` is short for that key.",
    .size_bytes = sizeof(gf_label),
    .fields = input_fields,
};

static gf_naming use_texture(gf_reader *reader, size_t index,
                             gf_image_ref *image)
{
    const gf_texture *texture =
        gf_member_read(reader, GF_SECTION_TEXTURES, index);
    if (!texture)
        return GF_NAMES_ERROR;
    *image =
        (gf_image_ref){GF_IMAGE_TEXTURE, index, .sampling = texture->sampling};
    return GF_NAMES_IMAGE;
}

static gf_naming use_pass(gf_reader *reader, size_t index, gf_image_ref *image)
{
    const gf_pass *pass = gf_member_read(reader, GF_SECTION_PASSES, index);
    if (!pass)
        return GF_NAMES_ERROR;
    *image = (gf_image_ref){GF_IMAGE_PASS, index, .sampling = pass->sampling};
    return GF_NAMES_IMAGE;
}

static void take_depth(gf_image_ref *image)
{
    image->kind = GF_IMAGE_PASS_DEPTH;
    image->target = 0;
    image->sampling = (gf_sampling){.filter = GF_FILTER_NEAREST};
}

/* Declares a texture that has no name of its own. An input's `options` fill in
 * what its map leaves out. */
static gf_naming use_new_texture(gf_reader *reader, const char *name,
                                 gf_term map, const gf_node *options,
                                 gf_image_ref *image)
{
    gf_node *whole = gf_node_merge(reader->arena, NULL, map.node, 0);
    for (size_t i = 0; options && i < options->entries.count; i++) {
        const gf_entry *entry = &options->entries.items[i];
        if (!gf_text_equals(entry->key, "default") &&
            !gf_node_get(whole, entry->key))
            *GF_PUSH(reader->arena, &whole->entries) = *entry;
    }
    const size_t index = reader->members[GF_SECTION_TEXTURES].count;
    *GF_PUSH(reader->arena, &reader->members[GF_SECTION_TEXTURES]) =
        (gf_member){.name = name, .own_name = name, .term = {whole, map.scope}};
    return use_texture(reader, index, image);
}

/* Other formats are taken for files too, so that the decoder can say what is
 * wrong with them. But `world.hdr` may also be a target of a pass. */
static bool is_file_name(const gf_reader *reader, gf_term term)
{
    static const char *const other_formats[] = {
        ".apng", ".avif", ".bmp",  ".cube", ".dds", ".exr", ".gif",
        ".hdr",  ".heic", ".ico",  ".jfif", ".jpe", ".jxl", ".ktx",
        ".ktx2", ".pfm",  ".pgm",  ".ppm",  ".psd", ".qoi", ".svg",
        ".tga",  ".tif",  ".tiff", ".webp"};
    if (term.node->kind != GF_NODE_TEXT || !strchr(term.node->text, '.'))
        return false;
    const char *text = term.node->text;
    bool other = gf_path_is_media(text);
    for (size_t i = 0; i < GF_COUNT(other_formats); i++)
        other |= gf_path_has_extension(text, other_formats[i]);
    if (!other)
        return gf_path_is_image(text);
    const char *head = gf_arena_copy(reader->arena, text, strcspn(text, "."));
    const gf_variable *variable = gf_scope_variable(term.scope, head);
    size_t index = 0;
    return (!variable || variable->busy) &&
           !gf_scope_find(term.scope, GF_SECTION_PASSES, head, &index);
}

static gf_naming use_file(gf_reader *reader, gf_term file,
                          const gf_node *options, gf_image_ref *image)
{
    gf_node *map = gf_node_map(reader->arena, file.node->span);
    gf_node_put(reader->arena, map,
                gf_frame_pattern_places(file.node->text) ? "sequence" : "file",
                file.node);
    return use_new_texture(reader, file.node->text, (gf_term){map, file.scope},
                           options, image);
}

static gf_naming refuse_non_image(gf_reader *reader, gf_term term)
{
    if (!gf_reader_expect(reader, term.node, GF_NODE_TEXT, "an image's name"))
        return GF_NAMES_ERROR;
    gf_error(reader->diags, GF_DIAG_UNKNOWN_NAME, term.node->span,
             "'%s' is not a texture, a pass, or an image, video or sound file",
             term.node->text);
    gf_spell spell = {.word = term.node->text};
    gf_scope_offer(term.scope, GF_SECTION_TEXTURES, &spell);
    gf_scope_offer(term.scope, GF_SECTION_PASSES, &spell);
    gf_spell_hint(&spell, reader->diags);
    return GF_NAMES_ERROR;
}

static gf_naming require_image(gf_reader *reader, gf_term term,
                               gf_image_ref *image)
{
    const gf_naming naming = gf_image_name_read(reader, term, image);
    return naming == GF_NAMES_IMAGE || naming == GF_NAMES_ERROR
               ? naming
               : refuse_non_image(reader, term);
}

/* For an input with nothing to take: a test card, or an error. */
static gf_naming use_placeholder(gf_reader *reader, gf_scope *scope,
                                 const gf_variable *input,
                                 const gf_node *options, gf_image_ref *image)
{
    if (!reader->scene->placeholders) {
        gf_error(reader->diags, GF_DIAG_BAD_VALUE, input->span,
                 "the input '%s' needs %s", input->name,
                 gf_node_get(options, "listen") ? "a sound" : "an image");
        if (scope == reader->root)
            gf_hint(reader->diags,
                    "give one with --set %s=FILE, or use --placeholders",
                    input->name);
        else
            gf_hint(reader->diags, "give one in the pass: with: { %s: IMAGE }",
                    input->name);
        return GF_NAMES_ERROR;
    }
    int card = 0;
    for (const gf_variable *v = scope->variables.items; v < input; v++)
        card += v->input != NULL;
    gf_node *map = gf_node_map(reader->arena, input->span);
    gf_node_put(reader->arena, map, "placeholder",
                gf_node_number(reader->arena, input->span, card % 1000));
    return use_new_texture(reader, input->name, (gf_term){map, scope}, options,
                           image);
}

static bool is_word(const gf_node *node, const char *word)
{
    return node->kind == GF_NODE_TEXT && gf_text_equals(node->text, word);
}

static gf_naming use_last_depth(gf_reader *reader, const gf_scope *scope,
                                const gf_variable *input, gf_image_ref *image)
{
    for (size_t index = scope->first_pass; index-- > 0;) {
        const gf_pass *pass = gf_reader_pass(reader, index);
        if (pass && pass->has_depth) {
            *image = (gf_image_ref){.index = index};
            take_depth(image);
            return GF_NAMES_IMAGE;
        }
    }
    gf_error(reader->diags, GF_DIAG_BAD_VALUE,
             scope->origin.source ? scope->origin : input->span,
             "the input '%s' needs depth, and no earlier pass has any",
             input->name);
    gf_hint(reader->diags, "a pass has depth once it draws a mesh");
    return GF_NAMES_ERROR;
}

static gf_naming resolve_input(gf_reader *reader, gf_scope *scope,
                               const gf_variable *input, gf_image_ref *image)
{
    const gf_node *fallback = gf_node_get(input->input, "default");
    const gf_node *options = fallback ? input->input : NULL;
    if (options && !gf_object_check_keys(reader, options, &gf_input_schema))
        return GF_NAMES_ERROR;

    gf_term value = input->value;
    if (!value.node) {
        value = (gf_term){fallback ? fallback : input->input, scope};
        if (is_word(value.node, "last.depth"))
            return use_last_depth(reader, scope, input, image);
        if (is_word(value.node, "last") && scope->first_pass)
            return use_pass(reader, scope->first_pass - 1, image);
        if (is_word(value.node, "last") || is_word(value.node, "required"))
            return use_placeholder(reader, scope, input, options, image);
    }
    const gf_term followed = gf_term_follow(value);
    if (is_file_name(reader, followed))
        return use_file(reader, followed, options, image);
    if (followed.node->kind == GF_NODE_MAP &&
        !gf_node_get(followed.node, "texture"))
        return use_new_texture(reader, input->name, followed, options, image);
    if (require_image(reader, value, image) != GF_NAMES_IMAGE)
        return GF_NAMES_ERROR;
    /* An input that listens lays a sound out in its own way. */
    const gf_texture *named = gf_image_texture(reader, image);
    if (!named || named->kind != GF_TEXTURE_FILE ||
        !gf_node_get(options, "listen") || !gf_path_is_media(named->file.path))
        return GF_NAMES_IMAGE;
    const gf_node *file =
        gf_node_text(reader->arena, GF_NOWHERE, "%s", named->file.path);
    return use_file(reader, (gf_term){file, scope}, options, image);
}

/* An image that is too large would alias however it was given, so an input's
 * `downscale` also applies to a texture or a pass that names no filter. */
static void inherit_downscale(const gf_reader *reader, const gf_variable *input,
                              gf_image_ref *image)
{
    const gf_node *filter = gf_node_get(input->input, "filter");
    const gf_texture *texture = gf_image_texture(reader, image);
    const gf_label *source = texture ? &texture->label
                             : image->kind == GF_IMAGE_PASS
                                 ? &gf_reader_pass(reader, image->index)->label
                                 : NULL;
    /* Mipmaps would blend the two rows of a sound. */
    if (!(texture && gf_texture_listens(texture)) && filter &&
        is_word(filter, gf_filter_names[GF_FILTER_DOWNSCALE]) && source &&
        !gf_label_has(source, "filter") && !image->filter_given)
        image->sampling.filter = GF_FILTER_DOWNSCALE;
}

static gf_naming use_input(gf_reader *reader, gf_scope *scope,
                           gf_variable *input, gf_image_ref *image)
{
    if (!input->known && !input->failed) {
        input->known = resolve_input(reader, scope, input, &input->image) ==
                       GF_NAMES_IMAGE;
        input->failed = !input->known;
        if (input->known)
            inherit_downscale(reader, input, &input->image);
    }
    *image = input->image;
    return input->known ? GF_NAMES_IMAGE : GF_NAMES_ERROR;
}

static gf_naming use_name(gf_reader *reader, gf_scope *scope, const char *name,
                          gf_image_ref *image)
{
    /* Within its own value, a variable's name means the image of that name. */
    gf_variable *variable = gf_scope_variable(scope, name);
    if (variable && !variable->busy) {
        if (!variable->input && gf_param_is_numeric(reader, variable))
            return GF_NAMES_NO_IMAGE;
        variable->busy = true;
        const gf_naming naming =
            variable->input
                ? use_input(reader, scope, variable, image)
                : gf_image_name_read(reader, variable->value, image);
        variable->busy = false;
        return naming;
    }
    size_t index = 0;
    if (gf_scope_find(scope, GF_SECTION_PASSES, name, &index))
        return use_pass(reader, index, image);
    if (gf_reader_find(reader, scope, GF_SECTION_TEXTURES, name, &index))
        return use_texture(reader, index, image);
    return GF_NAMES_NO_IMAGE;
}

static bool take_part(gf_reader *reader, const char *part, gf_span span,
                      gf_image_ref *image)
{
    if (image->kind == GF_IMAGE_TEXTURE || image->kind == GF_IMAGE_MESH_TEXTURE)
        return GF_FAIL(reader->diags, GF_DIAG_UNKNOWN_NAME, span,
                       "a texture has '.size', but no '.%s'", part);
    const gf_pass *pass = gf_reader_pass(reader, image->index);
    const char *parts[GF_MAX_TARGETS + 4] = {"previous", "depth", "size"};
    for (size_t i = 0; i < pass->target_count; i++)
        parts[3 + i] = pass->targets[i].name;
    const int choice =
        gf_spell_choose(part, parts, "the part of a pass", span, reader->diags);
    if (choice == 0)
        image->previous = true;
    else if (choice == 1)
        take_depth(image);
    else if (choice > 2)
        image->target = (size_t)choice - 3;
    return choice >= 0;
}

/* Materials use light.color and its like, so an image named `light` must not
 * hide them. Only a target of that very name does. */
static bool starts_with_light(const gf_reader *reader, gf_term term)
{
    static const char prefix[] = "light.";
    if (!gf_text_starts(term.node->text, prefix))
        return false;
    const char *rest = term.node->text + strlen(prefix);
    const char *key = gf_arena_copy(
        reader->arena, rest, strspn(rest, "abcdefghijklmnopqrstuvwxyz_"));
    size_t index = 0;
    const gf_node *pass =
        gf_scope_find(term.scope, GF_SECTION_PASSES, "light", &index)
            ? reader->members[GF_SECTION_PASSES].items[index].term.node
            : NULL;
    return !gf_node_get(gf_node_get(pass, "targets"), key) &&
           gf_scope_variable(
               term.scope, gf_arena_format(reader->arena, "%s%s", prefix, key));
}

/* Nor does an image named `clock` hide the time. */
static bool starts_with_clock(const char *text)
{
    return gf_text_starts(text, "clock.seconds") ||
           gf_text_starts(text, "clock.delta") ||
           gf_text_starts(text, "clock.duration");
}

/* Returns the length of "mesh.normal_texture" or its like at the start of the
 * text, or 0. */
static size_t read_mesh_texture(gf_reader *reader, const char *text,
                                gf_image_ref *image)
{
    static const char prefix[] = "mesh.";
    if (!gf_text_starts(text, prefix))
        return 0;
    const char *name = text + strlen(prefix);
    name = gf_arena_copy(reader->arena, name, strcspn(name, "."));
    gf_material_property property;
    if (!gf_material_property_find(reader->arena, name, &property, NULL) ||
        !gf_material_property_is_texture(property))
        return 0;
    *image = (gf_image_ref){
        GF_IMAGE_MESH_TEXTURE, .property = property,
        .sampling = {.filter = GF_FILTER_MIPMAP, .wrap = GF_WRAP_REPEAT}};
    return strlen(prefix) + strlen(name);
}

static gf_naming read_dotted(gf_reader *reader, gf_term term,
                             gf_image_ref *image)
{
    const char *at = term.node->text;
    size_t length = read_mesh_texture(reader, at, image);
    gf_naming naming = GF_NAMES_IMAGE;
    if (!length) {
        length = strcspn(at, ".");
        naming = use_name(reader, term.scope,
                          gf_arena_copy(reader->arena, at, length), image);
    }
    for (at += length; *at && naming == GF_NAMES_IMAGE; at += length) {
        length = strcspn(++at, ".");
        const char *part = gf_arena_copy(reader->arena, at, length);
        if (gf_text_equals(at, "size"))
            naming = GF_NAMES_IMAGE_SIZE;
        else if (gf_text_equals(at, "straight"))
            naming = GF_NAMES_IMAGE_STRAIGHT;
        else if (!take_part(reader, part, term.node->span, image))
            naming = GF_NAMES_ERROR;
    }
    return naming;
}

/* A struct may have a member `filter` or `wrap` too, but of numbers. */
static bool has_choice(gf_term map, const char *key, const char *const *choices)
{
    gf_term value = gf_term_get(map, key);
    if (!value.node)
        return false;
    value = gf_term_follow(value);
    while (*choices && !is_word(value.node, *choices))
        choices++;
    return *choices != NULL;
}

static gf_naming read_sampler(gf_reader *reader, gf_term map,
                              gf_image_ref *image)
{
    const gf_term texture = gf_term_get(map, "texture");
    if (texture.node &&
        (texture.node->kind == GF_NODE_MAP
             ? use_new_texture(reader, "texture", texture, NULL, image)
             : require_image(reader, texture, image)) != GF_NAMES_IMAGE)
        return GF_NAMES_ERROR;
    sampler options = {.sampling = image->sampling,
                       .premultiply = image->premultiply};
    if (!gf_object_read(reader, map, &gf_sampler_schema, &options))
        return GF_NAMES_ERROR;
    image->sampling = options.sampling;
    image->premultiply = options.premultiply;
    image->filter_given |= gf_label_has(&options.label, "filter");
    image->wrap_given |= gf_label_has(&options.label, "wrap");
    return texture.node ? GF_NAMES_IMAGE : GF_NAMES_SAMPLER;
}

gf_naming gf_image_name_read(gf_reader *reader, gf_term term,
                             gf_image_ref *image)
{
    if (!gf_reader_enter(reader, term.node->span))
        return GF_NAMES_ERROR;
    gf_naming naming = GF_NAMES_NO_IMAGE;
    if (is_file_name(reader, term))
        naming = use_file(reader, term, NULL, image);
    else if (term.node->kind == GF_NODE_TEXT &&
             !starts_with_light(reader, term) &&
             !starts_with_clock(term.node->text))
        naming = read_dotted(reader, term, image);
    else if (gf_node_get(term.node, "texture") ||
             has_choice(term, "filter", gf_filter_names) ||
             has_choice(term, "wrap", gf_wrap_names))
        naming = read_sampler(reader, term, image);
    gf_reader_leave(reader);
    return naming;
}

bool gf_image_name_find_pass(gf_reader *reader, gf_scope *scope,
                             const char *name, size_t *index)
{
    gf_image_ref image = {0};
    const bool found =
        use_name(reader, scope, name, &image) == GF_NAMES_IMAGE &&
        (image.kind == GF_IMAGE_PASS || image.kind == GF_IMAGE_PASS_DEPTH);
    *index = image.index;
    return found;
}

const gf_texture *gf_image_texture(const gf_reader *reader,
                                   const gf_image_ref *image)
{
    return image->kind == GF_IMAGE_TEXTURE
               ? reader->members[GF_SECTION_TEXTURES].items[image->index].object
               : NULL;
}
