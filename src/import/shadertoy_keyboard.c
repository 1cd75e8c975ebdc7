/* Shadertoy's keyboard: an image with a column for each JavaScript key code,
 * and rows for "is down", "went down in this frame" and "toggled". */
#include "base/text.h"
#include "import/shadertoy.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char prefix[] = "key_";
static const gf_size keyboard_size = {256, 3};

static const struct {
    const char *name;
    int code;
} named_keys[] = {
    {"backspace", 8}, {"tab", 9},        {"enter", 13},  {"shift", 16},
    {"ctrl", 17},     {"alt", 18},       {"escape", 27}, {"space", 32},
    {"page_up", 33},  {"page_down", 34}, {"end", 35},    {"home", 36},
    {"left", 37},     {"up", 38},        {"right", 39},  {"down", 40},
    {"insert", 45},   {"delete", 46},
};

/* Returns the key code, or -1 with an error. */
static int code_of(gf_doc *doc, const gf_entry *given)
{
    const char *key = given->key + strlen(prefix);
    const size_t length = strlen(key);
    if (length == 1 && isalnum((unsigned char)*key))
        return toupper((unsigned char)*key);
    if (length > 1 && length == strspn(key, "0123456789")) {
        const long code = strtol(key, NULL, 10);
        if (code < keyboard_size.width)
            return (int)code;
    }
    for (size_t i = 0; i < GF_COUNT(named_keys); i++) {
        if (gf_text_equals(key, named_keys[i].name))
            return named_keys[i].code;
    }
    gf_error(doc->diags, GF_DIAG_UNKNOWN_NAME, given->key_span,
             "there is no key '%s'", key);
    gf_hint(doc->diags, "name one as in key_a, key_7, key_left or key_space, "
                        "or by its JavaScript code, as in key_187");
    return -1;
}

static bool add_pass(gf_doc *doc, const char *name, const gf_node *codes,
                     const gf_node *states)
{
    gf_host_pass pass = {.doc = doc};
    *GF_PUSH(doc->arena, &pass.defines) = (gf_define){
        "GF_KEYS", gf_arena_format(doc->arena, "%zu", codes->entries.count)};
    gf_host_pass_add_file(&pass, GF_STAGE_FRAGMENT, "keyboard.frag");
    if (!gf_host_pass_open(&pass))
        return false;
    gf_doc_set(doc, pass.keys, "size", "%dx%d", keyboard_size.width,
               keyboard_size.height);
    gf_doc_set(doc, pass.keys, "format", "rgba8");
    gf_node_put(doc->arena, pass.uniforms, "gf_codes", codes);
    gf_node_put(doc->arena, pass.uniforms, "gf_states", states);
    gf_doc_set(doc, pass.uniforms, "gf_before", "%s.previous", name);
    gf_host_pass_close(&pass, name);
    return true;
}

const char *gf_shadertoy_keyboard(gf_doc *doc)
{
    gf_node *codes = gf_node_list(doc->arena, doc->span);
    gf_node *states = gf_node_list(doc->arena, doc->span);
    const gf_node *given = doc->desc->given;
    for (size_t i = 0; given && i < given->entries.count; i++) {
        const gf_entry *entry = &given->entries.items[i];
        if (!gf_text_starts(entry->key, prefix))
            continue;
        const int code = code_of(doc, entry);
        if (code < 0)
            return NULL;
        gf_doc_set(doc, doc->params, entry->key, "0");
        gf_node_append(doc->arena, codes, gf_doc_value(doc, "%d", code));
        gf_node_append(doc->arena, states, gf_doc_value(doc, "%s", entry->key));
    }

    const char *name = gf_doc_fresh_name(doc, "keyboard_state");
    if (codes->entries.count)
        return add_pass(doc, name, codes, states) ? name : NULL;
    /* A texture has no history, so a frame can be drawn without those before.
     */
    gf_node_put(doc->arena, doc->textures, name,
                gf_doc_color_texture(doc, "0 0 0 1", keyboard_size));
    return name;
}
