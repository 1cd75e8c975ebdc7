#include "scene/passes/uniform.h"

#include "base/text.h"
#include "scene/passes/binding_name.h"
#include "scene/passes/image_name.h"
#include "scene/values/value.h"

#include <string.h>
#include <strings.h>

static bool has_point(const gf_node *node)
{
    return node && node->kind == GF_NODE_TEXT && strchr(node->text, '.');
}

static bool read_numbers(gf_reader *reader, gf_term term, gf_uniform *uniform)
{
    const char *outer_name = reader->random_name;
    reader->random_name = uniform->name;
    gf_numbers numbers;
    const bool read = gf_value_read(reader, term, &numbers);
    reader->random_name = outer_name;
    /* A misspelt binding fails as an expression; this gives the better hint. */
    if (!read && has_point(term.node) && reader->diags->count)
        gf_binding_name_suggest(reader, term.node->text);
    uniform->kind = GF_UNIFORM_NUMBERS;
    uniform->numbers = numbers.items;
    uniform->count = numbers.count;
    uniform->colors = numbers.colors;
    size_t index = 0;
    uniform->hides_image =
        term.node->text &&
        (gf_scope_find(term.scope, GF_SECTION_TEXTURES, term.node->text,
                       &index) ||
         gf_scope_find(term.scope, GF_SECTION_PASSES, term.node->text, &index));
    return read;
}

/* An image that does not fit an effect is the fault of whoever gave it. */
static gf_span origin_of(gf_term term)
{
    term = gf_term_follow(term);
    const gf_variable *input =
        term.node->kind == GF_NODE_TEXT
            ? gf_scope_variable(term.scope, term.node->text)
            : NULL;
    return input && input->input && input->value.node &&
                   input->value.scope != term.scope
               ? origin_of(input->value)
               : term.node->span;
}

static bool read_uniform(gf_reader *reader, const char *name, gf_span span,
                         gf_term term, gf_uniforms *uniforms);

static bool read_members(gf_reader *reader, const char *owner, gf_term map,
                         gf_uniforms *uniforms)
{
    for (size_t i = 0; i < map.node->entries.count; i++) {
        const gf_entry *entry = &map.node->entries.items[i];
        const char *name = gf_arena_format(reader->arena, "%s%s%s", owner,
                                           owner[0] ? "." : "", entry->key);
        if (!read_uniform(reader, name, entry->key_span, gf_term_item(map, i),
                          uniforms))
            return false;
    }
    return true;
}

/* An array of numbers is one uniform; any other is one for each element. */
static bool read_array(gf_reader *reader, gf_uniform *whole, gf_term term,
                       gf_uniforms *uniforms)
{
    gf_diags *diags = reader->diags, ignored = {0};
    reader->diags = &ignored;
    const bool numeric = read_numbers(reader, term, whole);
    reader->diags = diags;
    gf_diags_clear(&ignored);
    if (numeric) {
        *GF_PUSH(reader->arena, uniforms) = *whole;
        return true;
    }
    const gf_term list = gf_term_follow(term);
    for (size_t i = 0; i < list.node->entries.count; i++) {
        const gf_term item = gf_term_item(list, i);
        const char *name =
            gf_arena_format(reader->arena, "%s[%zu]", whole->name, i);
        if (!read_uniform(reader, name, item.node->span, item, uniforms))
            return false;
    }
    return gf_reader_spend(reader, 0, term.node->span);
}

static bool find_buffer(gf_term value, gf_uniform *uniform)
{
    uniform->kind = GF_UNIFORM_BUFFER;
    return value.node->kind == GF_NODE_TEXT &&
           gf_scope_find(value.scope, GF_SECTION_BUFFERS, value.node->text,
                         &uniform->buffer);
}

static bool read_any(gf_reader *reader, gf_uniform *uniform, gf_term term,
                     gf_uniforms *uniforms)
{
    const gf_term value = gf_term_follow(term);
    if (value.node->kind == GF_NODE_LIST)
        return read_array(reader, uniform, term, uniforms);

    if (!gf_binding_name_read(reader, value, uniform) &&
        !find_buffer(value, uniform)) {
        uniform->kind = GF_UNIFORM_BINDING;
        uniform->binding = GF_BIND_IMAGE_SIZE;
        const gf_naming naming =
            gf_image_name_read(reader, term, &uniform->image);
        if (naming == GF_NAMES_ERROR)
            return false;
        if (naming == GF_NAMES_IMAGE)
            uniform->kind = GF_UNIFORM_IMAGE;
        if (naming == GF_NAMES_SAMPLER)
            uniform->kind = GF_UNIFORM_SAMPLER;
        uniform->image.frame_size = term.scope->size;
        uniform->asks_straight = naming == GF_NAMES_IMAGE_STRAIGHT;
        if (naming == GF_NAMES_NO_IMAGE) {
            if (value.node->kind == GF_NODE_MAP &&
                !gf_value_is_generator(value.node))
                return read_members(reader, uniform->name, value, uniforms);
            if (!read_numbers(reader, term, uniform))
                return false;
        }
    }
    *GF_PUSH(reader->arena, uniforms) = *uniform;
    return true;
}

static bool read_uniform(gf_reader *reader, const char *name, gf_span span,
                         gf_term term, gf_uniforms *uniforms)
{
    gf_uniform uniform = {
        .name = name,
        .span = span,
        .value_span = origin_of(term),
    };
    if (!gf_reader_spend(reader, sizeof uniform / 4 + strlen(name) / 4, span) ||
        !gf_reader_enter(reader, span))
        return false;
    const bool read = read_any(reader, &uniform, term, uniforms);
    gf_reader_leave(reader);
    return read;
}

bool gf_uniforms_read(gf_reader *reader, gf_term map, gf_uniforms *uniforms)
{
    map = gf_term_follow(map);
    return gf_reader_expect(reader, map.node, GF_NODE_MAP, "'uniforms'") &&
           read_members(reader, "", map, uniforms);
}

/* Keeps a point in a number that was written with one, as GLSL tells 1.0 from
 * 1. A vector becomes the arguments of a constructor. */
static const char *spell_numbers(gf_arena *arena, const gf_numbers *numbers,
                                 bool floating)
{
    gf_text text = {0};
    for (size_t i = 0; i < numbers->count; i++) {
        const char *number =
            gf_arena_format(arena, "%.10g", numbers->items[i].constant);
        gf_text_format(&text, "%s%s%s", i ? ", " : "", number,
                       floating && !strpbrk(number, ".e") ? ".0" : "");
    }
    return gf_text_finish(&text, arena);
}

static bool read_replacement(gf_reader *reader, gf_term term, const char **text)
{
    gf_variable *param = term.node->kind == GF_NODE_TEXT
                             ? gf_scope_variable(term.scope, term.node->text)
                             : NULL;
    if (param && !param->input && gf_param_is_numeric(reader, param)) {
        gf_numbers numbers;
        if (!gf_value_read_constant(reader, term, &numbers))
            return false;
        *text = spell_numbers(reader->arena, &numbers,
                              has_point(param->declared) ||
                                  has_point(gf_term_follow(term).node));
        return true;
    }
    if (!gf_reader_text(reader, &term, "a macro's value"))
        return false;
    /* To a preprocessor, `#if true` is false. */
    *text = strcasecmp(term.node->text, "true") == 0    ? "1"
            : strcasecmp(term.node->text, "false") == 0 ? "0"
                                                        : term.node->text;
    return true;
}

bool gf_defines_read(gf_reader *reader, gf_term term, gf_defines *defines)
{
    term = gf_term_follow(term);
    if (term.node->kind != GF_NODE_LIST &&
        !gf_reader_expect(reader, term.node, GF_NODE_MAP, "'defines'"))
        return false;
    for (size_t i = 0; i < term.node->entries.count; i++) {
        const gf_term item = gf_term_item(term, i);
        gf_define define = {term.node->entries.items[i].key, "1"};
        if (!gf_reader_spend(reader, 4, item.node->span) ||
            !(define.name ? read_replacement(reader, item, &define.value)
                          : gf_reader_expect(reader, item.node, GF_NODE_TEXT,
                                             "a macro's name")))
            return false;
        define.name = define.name ? define.name : item.node->text;
        *GF_PUSH(reader->arena, defines) = define;
    }
    return true;
}
