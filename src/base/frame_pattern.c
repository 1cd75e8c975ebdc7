#include "base/frame_pattern.h"

#include "base/text.h"
#include "base/units.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum { MAX_DIGITS = 20 };

static bool is_place(const char *percent)
{
    const size_t length = strspn(percent + 1, DIGITS);
    if (percent[1 + length] != 'd')
        return false;
    if (percent[1] == '0')
        return strtol(percent + 1, NULL, 10) <= MAX_DIGITS;
    return length <= 1 && !isalpha((unsigned char)percent[2 + length]);
}

static const char *next_place(const char *text)
{
    while ((text = strchr(text, '%')) && !is_place(text))
        text += text[1] == '%' ? 2 : 1;
    return text;
}

size_t gf_frame_pattern_places(const char *text)
{
    size_t count = 0;
    for (; (text = next_place(text)); text++)
        count++;
    return count;
}

/* The first `verbatim` bytes are copied as they are. */
static const char *unescape(gf_arena *arena, const char *text, size_t verbatim,
                            size_t length)
{
    char *plain = GF_NEW_ARRAY(arena, char, length + 1);
    for (size_t from = 0, to = 0; from < length; from++) {
        plain[to++] = text[from];
        from += from >= verbatim && text[from] == '%' && text[from + 1] == '%';
    }
    return plain;
}

bool gf_frame_pattern_parse(gf_arena *arena, const char *path,
                            gf_frame_pattern *pattern)
{
    const char *place = NULL;
    for (const char *at = path; (at = next_place(at)); at++)
        place = at;
    if (!place)
        return false;
    const size_t length = (size_t)(place - path);
    const char *slash = memrchr(path, '/', length);
    const char *suffix = strchr(place, 'd') + 1;
    *pattern = (gf_frame_pattern){
        .prefix =
            unescape(arena, path, slash ? (size_t)(slash - path) : 0, length),
        .suffix = unescape(arena, suffix, 0, strlen(suffix)),
        .digits = (int)strtol(place + 1, NULL, 10),
    };
    return true;
}

const char *gf_frame_pattern_path(gf_arena *arena,
                                  const gf_frame_pattern *pattern, int number)
{
    return gf_arena_format(arena, "%s%0*d%s", pattern->prefix, pattern->digits,
                           number, pattern->suffix);
}

int gf_frame_pattern_number(const gf_frame_pattern *pattern, const char *path)
{
    if (!gf_text_starts(path, pattern->prefix) ||
        !gf_text_ends(path, pattern->suffix))
        return -1;
    const char *number = path + strlen(pattern->prefix);
    const int length = (int)strlen(number) - (int)strlen(pattern->suffix);
    if (length < 1 || length < pattern->digits ||
        (int)strspn(number, DIGITS) < length ||
        (length > pattern->digits && length > 1 && number[0] == '0'))
        return -1;
    int value = 0;
    for (int i = 0; i < length && value < GF_MAX_FRAMES; i++)
        value = value * 10 + (number[i] - '0');
    return value < GF_MAX_FRAMES ? value : -1;
}
