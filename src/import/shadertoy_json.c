/* The two JSON forms of a Shadertoy shader. */
#include "base/path.h"
#include "base/spell.h"
#include "base/text.h"
#include "import/json.h"
#include "import/shadertoy.h"

#include <string.h>

bool gf_shadertoy_is_json(const gf_source *source)
{
    return strspn(gf_skip_space(source->text), "{[") ||
           gf_path_has_extension(source->path, ".json");
}

static const gf_node *unwrap(const gf_node *shader)
{
    const gf_node *inner = gf_node_get(shader, "Shader");
    return inner ? inner : shader;
}

static const char *info(const gf_node *shader, const char *key)
{
    return gf_json_text(gf_node_get(unwrap(shader), "info"), key);
}

static const gf_node *choose_shader(gf_doc *doc, const gf_node *list)
{
    const gf_node *wanted = gf_doc_option(doc, "shader", "");
    if (!wanted)
        return NULL;
    if (list->entries.count == 1 && !*wanted->text)
        return unwrap(list->entries.items[0].value);

    gf_spell spell = {.word = wanted->text};
    for (size_t i = 0; *wanted->text && i < list->entries.count; i++) {
        const gf_node *shader = list->entries.items[i].value;
        if (gf_text_equals(info(shader, "id"), wanted->text) ||
            gf_text_equals(info(shader, "name"), wanted->text))
            return unwrap(shader);
        gf_spell_offer(&spell, info(shader, "id"));
        gf_spell_offer(&spell, info(shader, "name"));
    }
    if (*wanted->text)
        gf_error(doc->diags, GF_DIAG_UNKNOWN_NAME, wanted->span,
                 "'%s' holds no shader '%s'", doc->desc->source->path,
                 wanted->text);
    else
        gf_error(doc->diags, GF_DIAG_BAD_VALUE, GF_NOWHERE,
                 "'%s' holds %zu shaders", doc->desc->source->path,
                 list->entries.count);
    if (!gf_spell_hint(&spell, doc->diags) && list->entries.count)
        gf_hint(doc->diags, "choose by id or name, as in --set shader=%s",
                info(list->entries.items[0].value, "id"));
    return NULL;
}

static const gf_node *find_shader(gf_doc *doc, const gf_node *root)
{
    if (*gf_json_text(root, "Error")) {
        gf_error(doc->diags, GF_DIAG_BAD_VALUE, root->span,
                 "this is an error from Shadertoy's API, not a shader: %s",
                 gf_json_text(root, "Error"));
        return NULL;
    }
    /* The profile page exports all of a user's shaders under one key. */
    const gf_node *all = gf_node_get(root, "shaders");
    if (all && all->kind == GF_NODE_LIST)
        return choose_shader(doc, all);
    return root->kind == GF_NODE_LIST ? choose_shader(doc, root) : unwrap(root);
}

static const char *either_text(const gf_node *map, const char *api_key,
                               const char *export_key)
{
    return gf_json_text(map, gf_node_get(map, api_key) ? api_key : export_key);
}

static bool read_kind(gf_doc *doc, const gf_node *input, gf_toy_kind *kind)
{
    static const char *const names[] = {
        "texture", "cubemap", "volume", "keyboard", "music", "musicstream",
        "mic",     "video",   "webcam", "buffer",   NULL};
    static const gf_toy_kind kinds[] = {
        GF_TOY_TEXTURE, GF_TOY_CUBEMAP, GF_TOY_VOLUME, GF_TOY_KEYBOARD,
        GF_TOY_AUDIO,   GF_TOY_AUDIO,   GF_TOY_AUDIO,  GF_TOY_VIDEO,
        GF_TOY_WEBCAM,  GF_TOY_BUFFER};
    const int index =
        gf_spell_choose(either_text(input, "ctype", "type"), names,
                        "input type", input->span, doc->diags);
    if (index >= 0)
        *kind = kinds[index];
    return index >= 0;
}

/* The API and the export name the same passes differently. */
static const char *common_id(const char *id)
{
    static const char *const pairs[][2] = {
        {"4dXGR8", "257"}, {"XsXGR8", "258"}, {"4sXGR8", "259"},
        {"XdfGR8", "260"}, {"4dX3Rr", "41"},
    };
    for (size_t i = 0; i < GF_COUNT(pairs); i++) {
        if (gf_text_equals(id, pairs[i][0]))
            return pairs[i][1];
    }
    return id;
}

static const char *wrap_of(const gf_node *sampler)
{
    return gf_text_equals(gf_json_text(sampler, "wrap"), "clamp") ? "clamp"
                                                                  : "repeat";
}

/* The site saves "srgb" and "internal" too, but never reads them. */
static void read_sampler(const gf_node *sampler, gf_toy_channel *channel)
{
    const char *filter = gf_json_text(sampler, "filter");
    const bool smooth =
        gf_text_equals(filter, "linear") || gf_text_equals(filter, "mipmap");
    channel->filter = smooth ? filter : "nearest";
    channel->wrap = wrap_of(sampler);
    channel->vflip = gf_json_flag(sampler, "vflip");
}

static bool read_input(gf_doc *doc, const gf_node *input, gf_toy_pass *pass)
{
    const gf_node *number =
        gf_json_required(input, "channel", GF_NODE_TEXT, doc->diags);
    if (!number)
        return false;
    if (strlen(number->text) != 1 || !strspn(number->text, "0123"))
        return GF_FAIL(doc->diags, GF_DIAG_BAD_VALUE, number->span,
                       "a channel is 0, 1, 2 or 3, not '%s'", number->text);

    gf_toy_channel *channel = &pass->channels[number->text[0] - '0'];
    *channel = (gf_toy_channel){.span = input->span,
                                .path = either_text(input, "src", "filepath"),
                                .id = common_id(gf_json_text(input, "id"))};
    read_sampler(gf_node_get(input, "sampler"), channel);
    return read_kind(doc, input, &channel->kind);
}

/* Errors then name the tab, and count lines as the site's editor does. */
static const gf_source *read_code(gf_doc *doc, const gf_node *json,
                                  const char *tab)
{
    const gf_node *code =
        gf_json_required(json, "code", GF_NODE_TEXT, doc->diags);
    if (!code)
        return NULL;
    const char *path =
        gf_arena_format(doc->arena, "%s[%s]", doc->desc->source->path, tab);
    return gf_source_create(doc->arena, path, code->text, strlen(code->text));
}

static const char *output_id(const gf_node *json)
{
    const gf_node *outputs = gf_node_get(json, "outputs");
    if (!outputs || !outputs->entries.count)
        return "";
    return common_id(gf_json_text(outputs->entries.items[0].value, "id"));
}

/* Saved names are unreliable: "Buf A", "Buffer @", "none" and "" all occur. */
static const char *name_pass(gf_doc *doc, gf_toy_pass *pass, size_t index)
{
    if (pass->kind != GF_TOY_BUFFER_PASS) {
        const bool cube = pass->kind == GF_TOY_CUBE_PASS;
        pass->name = cube ? "cube_a" : "image";
        if (cube && !*pass->id)
            pass->id = "41";
        return cube ? "Cube A" : "Image";
    }
    static const char *const ids[] = {"257", "258", "259", "260"};
    for (size_t i = 0; i < GF_COUNT(ids); i++) {
        if (gf_text_equals(pass->id, ids[i]))
            index = i;
    }
    if (!*pass->id && index < GF_COUNT(ids))
        pass->id = ids[index];
    pass->name = gf_arena_format(doc->arena, "buffer_%c", 'a' + (int)index);
    return gf_arena_format(doc->arena, "Buffer %c", 'A' + (int)index);
}

static bool read_pass(gf_doc *doc, const gf_node *json, gf_toy_pass_kind kind,
                      gf_toy *toy)
{
    if (toy->pass_count == GF_TOY_MAX_PASSES)
        return GF_FAIL(doc->diags, GF_DIAG_LIMIT, json->span,
                       "more than %d passes", GF_TOY_MAX_PASSES);
    gf_toy_pass *pass = &toy->passes[toy->pass_count];
    *pass = (gf_toy_pass){.kind = kind, .id = output_id(json)};
    const char *tab = name_pass(doc, pass, toy->pass_count);
    for (size_t i = 0; i < toy->pass_count; i++) {
        if (gf_text_equals(toy->passes[i].name, pass->name))
            return GF_FAIL(doc->diags, GF_DIAG_BAD_VALUE, json->span,
                           "this is a second %s pass", tab);
    }
    toy->pass_count++;

    const gf_node *inputs =
        gf_json_optional(json, "inputs", GF_NODE_LIST, doc->diags);
    for (size_t i = 0; inputs && i < inputs->entries.count; i++) {
        if (!read_input(doc, inputs->entries.items[i].value, pass))
            return false;
    }
    pass->code = inputs ? read_code(doc, json, tab) : NULL;
    return pass->code != NULL;
}

/* The first three are gf_toy_pass_kind. Sound draws nothing. */
static const char *const pass_types[] = {"buffer", "cubemap", "image",
                                         "common", "sound",   NULL};
enum { COMMON = 3 };

static bool same_text(const gf_node *a, const gf_node *b, const char *key)
{
    return gf_node_get(a, key) &&
           gf_text_equals(gf_json_text(a, key), gf_json_text(b, key));
}

/* The site has saved some shaders with their tabs listed twice. */
static bool is_repeat(const gf_node *passes, size_t index)
{
    const gf_node *pass = passes->entries.items[index].value;
    /* Buffers with no id are told apart by their place. */
    if (!*output_id(pass) &&
        gf_text_equals(gf_json_text(pass, "type"), "buffer"))
        return false;
    for (size_t i = 0; i < index && i < GF_TOY_MAX_PASSES; i++) {
        const gf_node *other = passes->entries.items[i].value;
        if (same_text(pass, other, "type") && same_text(pass, other, "code") &&
            gf_text_equals(output_id(pass), output_id(other)))
            return true;
    }
    return false;
}

static bool read_passes_of(gf_doc *doc, const gf_node *passes, int wanted,
                           gf_toy *toy)
{
    for (size_t i = 0; i < passes->entries.count; i++) {
        const gf_node *json = passes->entries.items[i].value;
        const int type = gf_spell_choose(gf_json_text(json, "type"), pass_types,
                                         "pass type", json->span, doc->diags);
        if (type < 0)
            return false;
        if (type != wanted || is_repeat(passes, i))
            continue;
        if (type == COMMON) {
            const gf_source *code = read_code(doc, json, "Common");
            if (!code)
                return false;
            *GF_PUSH(doc->arena, &toy->common) = code;
        } else if (!read_pass(doc, json, (gf_toy_pass_kind)type, toy)) {
            return false;
        }
    }
    return true;
}

static void set_buffer_wrap(gf_toy *toy, const char *id, const char *wrap)
{
    for (size_t p = 0; p < toy->pass_count; p++) {
        for (int i = 0; i < GF_TOY_CHANNELS; i++) {
            gf_toy_channel *channel = &toy->passes[p].channels[i];
            if (channel->kind == GF_TOY_BUFFER &&
                gf_text_equals(channel->id, id))
                channel->wrap = wrap;
        }
    }
}

/* The site sets a wrap mode on the buffer itself as it loads each input, so the
 * last in the file holds for all readers. */
static void share_buffer_wraps(const gf_node *passes, gf_toy *toy)
{
    for (size_t p = 0; p < passes->entries.count; p++) {
        const gf_node *inputs =
            gf_node_get(passes->entries.items[p].value, "inputs");
        for (size_t i = 0; inputs && i < inputs->entries.count; i++) {
            const gf_node *input = inputs->entries.items[i].value;
            if (gf_text_equals(either_text(input, "ctype", "type"), "buffer"))
                set_buffer_wrap(toy, common_id(gf_json_text(input, "id")),
                                wrap_of(gf_node_get(input, "sampler")));
        }
    }
}

bool gf_shadertoy_read_json(gf_doc *doc, gf_toy *toy)
{
    const gf_source *source = doc->desc->source;
    const gf_node *root = gf_json_parse(
        doc->arena, source, (gf_slice){source->text, source->length},
        GF_JSON_STRICT, doc->diags);
    const gf_node *shader = root ? find_shader(doc, root) : NULL;
    if (!shader)
        return false;
    const gf_node *passes =
        gf_json_required(shader, "renderpass", GF_NODE_LIST, doc->diags);
    if (!passes) {
        gf_hint(doc->diags, "JSON is read as a Shadertoy shader; a scene is "
                            "named *.yaml or *.yml");
        return false;
    }
    for (int type = 0; type <= COMMON; type++) {
        if (!read_passes_of(doc, passes, type, toy))
            return false;
    }
    if (!toy->pass_count ||
        toy->passes[toy->pass_count - 1].kind != GF_TOY_IMAGE_PASS)
        return GF_FAIL(doc->diags, GF_DIAG_BAD_VALUE, passes->span,
                       "this shader has no Image pass");
    share_buffer_wraps(passes, toy);
    return true;
}
