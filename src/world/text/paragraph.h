/* paragraph.h: what Unicode says about the characters of one paragraph: their
 * direction and script, where a line may break, and which font has them. */
#ifndef GF_WORLD_TEXT_PARAGRAPH_H
#define GF_WORLD_TEXT_PARAGRAPH_H

#include "world/text/font.h"

typedef struct {
    gf_font *font;
    uint32_t script; /* an hb_script_t */
    int level;       /* of embedding; odd ones run from right to left */
    bool attached;   /* to the one before it, as an accent is */
    bool space;      /* it may hang past the end of a line */
    bool may_break;  /* before it */
} gf_character;

typedef struct {
    const uint32_t *code_points;
    gf_character *characters;
    size_t count;
    bool right_to_left;
} gf_paragraph;

/* Tells whether the character is drawn with the one before it, or not at all.
 */
bool gf_code_point_attaches(uint32_t code_point);

/* Returns the first font that has the character, or NULL. */
gf_font *gf_font_stack_find(const gf_font_stack *fonts, uint32_t code_point);

/* Keeps `code_points`. */
gf_paragraph gf_paragraph_analyse(gf_arena *arena, const gf_font_stack *fonts,
                                  const uint32_t *code_points, size_t count);

#endif
