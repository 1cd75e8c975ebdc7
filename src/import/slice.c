#include "import/slice.h"

#include "base/text.h"

#include <string.h>

const char *gf_skip_space(const char *text)
{
    for (;; text += strlen(GF_NO_BREAK_SPACE)) {
        text += strspn(text, " \t\n\f\v");
        if (!gf_text_starts(text, GF_NO_BREAK_SPACE))
            return text;
    }
}

char *gf_slice_trim(gf_arena *arena, gf_slice slice)
{
    char *text = gf_arena_copy(arena, slice.start, slice.length);
    for (char *at = text; (at = strstr(at, GF_NO_BREAK_SPACE));)
        memset(at, ' ', strlen(GF_NO_BREAK_SPACE));
    for (size_t end = slice.length; end && strchr(" \t\n", text[end - 1]);)
        text[--end] = '\0';
    return text + strspn(text, " \t\n");
}
