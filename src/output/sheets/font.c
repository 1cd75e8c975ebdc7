#include "output/sheets/font.h"

#include <ctype.h>
#include <string.h>

enum { COLUMNS = 3, ROWS = 5, DOT = GF_FONT_HEIGHT / ROWS };
enum { INK = 220 };

/* Each octal digit is a row of three dots, from the top. */
static const uint16_t glyphs[128] = {
    ['0'] = 075557, ['1'] = 026227, ['2'] = 071747, ['3'] = 071717,
    ['4'] = 055711, ['5'] = 074717, ['6'] = 074757, ['7'] = 071122,
    ['8'] = 075757, ['9'] = 075717, ['A'] = 025755, ['B'] = 065656,
    ['C'] = 034443, ['D'] = 065556, ['E'] = 074647, ['F'] = 074644,
    ['G'] = 034553, ['H'] = 055755, ['I'] = 072227, ['J'] = 011152,
    ['K'] = 055655, ['L'] = 044447, ['M'] = 057755, ['N'] = 065555,
    ['O'] = 025552, ['P'] = 065644, ['Q'] = 025563, ['R'] = 065655,
    ['S'] = 034216, ['T'] = 072222, ['U'] = 055557, ['V'] = 055552,
    ['W'] = 055775, ['X'] = 055255, ['Y'] = 055222, ['Z'] = 071247,
    ['.'] = 000002, [','] = 000024, ['-'] = 000700, ['+'] = 002720,
    ['='] = 007070, ['_'] = 000007, ['/'] = 011244, ['*'] = 005250,
    ['('] = 012221, [')'] = 042224, ['['] = 032223, [']'] = 062226,
    ['#'] = 057575, [':'] = 002020, ['"'] = 055000, ['\''] = 022000,
    ['?'] = 061202,
};

static unsigned glyph_for(unsigned char character)
{
    if (character == ' ')
        return 0;
    const unsigned glyph = character < 128 ? glyphs[toupper(character)] : 0;
    return glyph ? glyph : glyphs['?'];
}

static void draw_glyph(gf_image *image, int left, int top, unsigned glyph)
{
    for (int y = 0; y < ROWS * DOT; y++) {
        uint8_t *pixel = gf_image_row(image, top + y) + (ptrdiff_t)4 * left;
        for (int x = 0; x < COLUMNS * DOT; x++, pixel += 4) {
            if (glyph >> (ROWS * COLUMNS - 1 - y / DOT * COLUMNS - x / DOT) & 1)
                memset(pixel, INK, 3);
        }
    }
}

void gf_font_draw(gf_image *image, int left, int top, int width,
                  const char *text)
{
    const size_t length = strlen(text), room = (size_t)width / GF_FONT_ADVANCE;
    for (text += length > room ? length - room : 0; *text; text++) {
        draw_glyph(image, left, top, glyph_for((unsigned char)*text));
        left += GF_FONT_ADVANCE;
    }
}
