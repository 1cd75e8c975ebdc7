/* ISF's size expressions, such as "floor($WIDTH / $blur)". */
#include "base/spell.h"
#include "base/text.h"
#include "import/isf_header.h"

static const char *substitute(gf_doc *doc, const char *name, gf_span span)
{
    if (gf_text_equals(name, "WIDTH"))
        return gf_arena_format(doc->arena, "%d", doc->desc->size.width);
    if (gf_text_equals(name, "HEIGHT"))
        return gf_arena_format(doc->arena, "%d", doc->desc->size.height);
    if (gf_node_get(doc->params, name))
        return name;

    gf_error(doc->diags, GF_DIAG_UNKNOWN_NAME, span,
             "'$%s' is not $WIDTH, $HEIGHT or a numeric input", name);
    gf_spell spell = {.word = name};
    gf_spell_offer(&spell, "WIDTH");
    gf_spell_offer(&spell, "HEIGHT");
    for (size_t i = 0; i < doc->params->entries.count; i++)
        gf_spell_offer(&spell, doc->params->entries.items[i].key);
    gf_spell_hint(&spell, doc->diags);
    return NULL;
}

static const gf_node *translate(gf_doc *doc, const gf_node *formula)
{
    gf_text text = {0};
    gf_text_add(&text, "max(1, floor(");
    for (const char *at = formula->text; *at;) {
        if (*at != '$') {
            gf_text_append(&text, at++, 1);
            continue;
        }
        gf_slice word;
        gf_code_next_word(&at, &word);
        const char *value =
            substitute(doc, gf_arena_copy(doc->arena, word.start, word.length),
                       formula->span);
        if (!value) {
            gf_text_clear(&text);
            return NULL;
        }
        gf_text_add(&text, value);
    }
    return gf_node_text(doc->arena, formula->span, "%s))",
                        gf_text_finish(&text, doc->arena));
}

const gf_node *gf_isf_buffer_size(gf_doc *doc, const gf_isf_buffer *buffer)
{
    const int frame[] = {doc->desc->size.width, doc->desc->size.height};
    const gf_node *written = buffer->sides[buffer->sides[0] ? 0 : 1];
    gf_node *size =
        gf_node_list(doc->arena, written ? written->span : doc->span);
    for (size_t i = 0; i < GF_COUNT(frame); i++) {
        const gf_node *side = buffer->sides[i]
                                  ? translate(doc, buffer->sides[i])
                                  : gf_doc_value(doc, "%d", frame[i]);
        if (!side)
            return NULL;
        gf_node_append(doc->arena, size, side);
    }
    return size;
}
