#include "world/text/paragraph.h"

#include "world/text/libraries.h"

enum {
    ZERO_WIDTH_SPACE = 0x200B,
    ZERO_WIDTH_JOINER = 0x200D,
    EMOJI_STYLE = 0xFE0F,
};

static hb_unicode_general_category_t category_of(uint32_t code_point)
{
    return gf_text_api.hb_unicode_general_category(
        gf_text_api.hb_unicode_funcs_get_default(), code_point);
}

static bool is_among(uint32_t code_point, const uint_least32_t *set)
{
    while (*set && *set != code_point)
        set++;
    return *set != 0;
}

bool gf_code_point_attaches(uint32_t code_point)
{
    const hb_unicode_general_category_t category = category_of(code_point);
    const bool skin_tone = code_point >= 0x1F3FB && code_point <= 0x1F3FF;
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_FORMAT || skin_tone;
}

gf_font *gf_font_stack_find(const gf_font_stack *fonts, uint32_t code_point)
{
    for (size_t i = 0; i < fonts->count; i++) {
        if (gf_text_api.FT_Get_Char_Index(fonts->items[i]->face, code_point))
            return fonts->items[i];
    }
    return NULL;
}

/* A letter and what is attached to it come from one font, so that they can be
 * shaped together. If no font has them all, the shaper may yet compose them. */
static gf_font *choose_font(const gf_font_stack *fonts, const uint32_t *cluster,
                            size_t count)
{
    gf_font *best = fonts->items[0];
    size_t best_score = 0;
    for (size_t f = 0; fonts->count > 1 && f < fonts->count; f++) {
        FT_Face face = fonts->items[f]->face;
        size_t score = 0;
        for (size_t i = 0; i < count; i++) {
            if (cluster[i] == EMOJI_STYLE)
                score += FT_HAS_COLOR(face);
            else if (gf_text_api.FT_Get_Char_Index(face, cluster[i]))
                score += i ? 1 : count;
        }
        if (score > best_score) {
            best = fonts->items[f];
            best_score = score;
        }
    }
    return best;
}

static void assign_fonts(const gf_paragraph *paragraph,
                         const gf_font_stack *fonts)
{
    gf_character *characters = paragraph->characters;
    for (size_t start = 0, end = 0; start < paragraph->count; start = end) {
        do
            end++;
        while (end < paragraph->count && characters[end].attached);
        gf_font *font =
            choose_font(fonts, paragraph->code_points + start, end - start);
        for (size_t i = start; i < end; i++)
            characters[i].font = font;
    }
}

/* Spaces, digits and accents take the script of the letters before them, or at
 * the start, of those after. */
static void assign_scripts(const gf_paragraph *paragraph)
{
    hb_script_t current = HB_SCRIPT_COMMON;
    for (size_t i = 0; i < paragraph->count; i++) {
        const hb_script_t script = gf_text_api.hb_unicode_script(
            gf_text_api.hb_unicode_funcs_get_default(),
            paragraph->code_points[i]);
        if (script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED) {
            for (size_t j = 0; current == HB_SCRIPT_COMMON && j < i; j++)
                paragraph->characters[j].script = script;
            current = script;
        }
        paragraph->characters[i].script = current;
    }
}

static void assign_levels(gf_arena *arena, gf_paragraph *paragraph)
{
    const size_t count = paragraph->count;
    const FriBidiStrIndex length = (FriBidiStrIndex)count;
    FriBidiCharType *types = GF_NEW_ARRAY(arena, FriBidiCharType, count);
    FriBidiBracketType *brackets =
        GF_NEW_ARRAY(arena, FriBidiBracketType, count);
    FriBidiLevel *levels = GF_NEW_ARRAY(arena, FriBidiLevel, count);
    FriBidiParType direction = FRIBIDI_PAR_ON;
    gf_text_api.fribidi_get_bidi_types(paragraph->code_points, length, types);
    gf_text_api.fribidi_get_bracket_types(paragraph->code_points, length, types,
                                          brackets);
    if (!gf_text_api.fribidi_get_par_embedding_levels_ex(
            types, brackets, length, &direction, levels))
        gf_out_of_memory();
    paragraph->right_to_left = FRIBIDI_IS_RTL(direction);
    for (size_t i = 0; i < count; i++)
        paragraph->characters[i].level = (unsigned char)levels[i];
}

/* Chinese and Japanese, which have no spaces between words. */
static bool is_ideographic(uint32_t c)
{
    return (c >= 0x2E80 && c <= 0x9FFF) || (c >= 0xF900 && c <= 0xFAFF) ||
           (c >= 0xFF00 && c <= 0xFFEF) || (c >= 0x20000 && c <= 0x3FFFF);
}

static bool starts_no_line(uint32_t code_point)
{
    const hb_unicode_general_category_t category = category_of(code_point);
    return category == HB_UNICODE_GENERAL_CATEGORY_CLOSE_PUNCTUATION ||
           category == HB_UNICODE_GENERAL_CATEGORY_FINAL_PUNCTUATION ||
           category == HB_UNICODE_GENERAL_CATEGORY_OTHER_PUNCTUATION ||
           category == HB_UNICODE_GENERAL_CATEGORY_MODIFIER_LETTER;
}

static bool may_break_before(const gf_paragraph *paragraph, size_t i)
{
    const gf_character *characters = paragraph->characters;
    const uint32_t before = paragraph->code_points[i - 1];
    const uint32_t after = paragraph->code_points[i];
    if (characters[i].attached || characters[i].space)
        return false;
    if (characters[i - 1].space || before == ZERO_WIDTH_SPACE)
        return true;
    /* After a hyphen or a dash within a word, which a minus sign is not. */
    if (is_among(before, U"-\u2010\u2013\u2014"))
        return i > 1 && !characters[i - 2].space &&
               category_of(after) != HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER;
    return (is_ideographic(before) || is_ideographic(after)) &&
           !starts_no_line(after) &&
           category_of(before) != HB_UNICODE_GENERAL_CATEGORY_OPEN_PUNCTUATION;
}

gf_paragraph gf_paragraph_analyse(gf_arena *arena, const gf_font_stack *fonts,
                                  const uint32_t *code_points, size_t count)
{
    gf_paragraph paragraph = {
        code_points, GF_NEW_ARRAY(arena, gf_character, count), .count = count};
    for (size_t i = 0; i < count; i++) {
        gf_character *character = &paragraph.characters[i];
        character->attached = i && (gf_code_point_attaches(code_points[i]) ||
                                    code_points[i - 1] == ZERO_WIDTH_JOINER);
        character->space = category_of(code_points[i]) ==
                               HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR &&
                           !is_among(code_points[i], U"\u00A0\u2007\u202F");
        character->may_break = i && may_break_before(&paragraph, i);
    }
    assign_fonts(&paragraph, fonts);
    assign_scripts(&paragraph);
    if (count)
        assign_levels(arena, &paragraph);
    return paragraph;
}
