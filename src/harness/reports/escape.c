#include "harness/reports/escape.h"

#include "base/text.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

#define REPLACEMENT "\xEF\xBF\xBD"

/* Returns the length of the character that is not ASCII at `at`, or 0 if it is
 * malformed, a control character, or one that XML forbids. */
static size_t character_bytes(const unsigned char *at)
{
    static const uint32_t least[] = {0, 0, 0xA0, 0x800, 0x10000};
    if (*at < 0xC0 || *at >= 0xF8)
        return 0;
    const size_t length = *at < 0xE0 ? 2 : *at < 0xF0 ? 3 : 4;
    uint32_t code = *at & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3FU);
    }
    const bool valid = code >= least[length] && code <= 0x10FFFF &&
                       (code < 0xD800 || code > 0xDFFF) && code != 0xFFFE &&
                       code != 0xFFFF;
    return valid ? length : 0;
}

/* Returns false if the character stands for itself. */
static bool add_special(gf_text *out, gf_escape_style style, char c)
{
    if (style == GF_AS_XML && strchr("&<>\"\t\r", c))
        gf_text_format(out, "&#%d;", c);
    else if (style == GF_AS_MARKDOWN && strchr("&<>", c))
        gf_text_add(out, c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&gt;");
    else if ((style == GF_AS_MARKDOWN && strchr("\\`*_[]|~#!$@:", c)) ||
             (style == GF_AS_PATTERN && strchr("\\*?[", c)))
        gf_text_format(out, "\\%c", c);
    else if ((style == GF_AS_COMMAND && strchr("%\r\n", c)) ||
             (style == GF_AS_PROPERTY && strchr("%\r\n:,", c)))
        gf_text_format(out, "%%%02X", (unsigned)c);
    else if (style == GF_AS_WORD && c == '\'')
        gf_text_add(out, "'\\''");
    else if (iscntrl(c) && style != GF_AS_UTF8 &&
             !(style == GF_AS_XML && c == '\n'))
        gf_text_add(out, "?");
    else
        return false;
    return true;
}

static bool is_plain_word(const char *text)
{
    for (const char *at = text; *at; at++) {
        if (!isalnum((unsigned char)*at) && !strchr("_-./+@", *at))
            return false;
    }
    return *text;
}

const char *gf_escape(gf_arena *arena, gf_escape_style style, const char *text)
{
    const char *quote = style == GF_AS_WORD && !is_plain_word(text) ? "'" : "";
    gf_text out = {0};
    gf_text_add(&out, quote);
    for (const char *at = text; *at;) {
        const bool ascii = (unsigned char)*at < 0x80;
        const size_t length =
            ascii ? 1 : character_bytes((const unsigned char *)at);
        if (!length)
            gf_text_add(&out, REPLACEMENT);
        else if (!ascii || !add_special(&out, style, *at))
            gf_text_append(&out, at, length);
        at += length ? length : 1;
    }
    gf_text_add(&out, quote);
    return gf_text_finish(&out, arena);
}
