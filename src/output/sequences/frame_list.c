#include "output/sequences/frame_list.h"

#include "base/text.h"
#include "base/units.h"

#include <stdlib.h>
#include <string.h>

enum { DESCRIBED_RUNS = 5 };

typedef struct {
    long first, end, step;
} frame_range;

/* Moves past a whole number and the spaces around it; -1 if there is none. */
static long read_number(const char **text)
{
    *text += strspn(*text, " ");
    const long long value = gf_whole_take(text);
    *text += strspn(*text, " ");
    return value > GF_MAX_FRAMES ? GF_MAX_FRAMES + 1 : (long)value;
}

static bool read_mark(const char **text, char mark)
{
    const bool found = **text == mark;
    *text += found;
    return found;
}

static bool read_range(const char **text, frame_range *range)
{
    range->first = read_number(text);
    range->end = read_mark(text, ':') ? read_number(text) : range->first + 1;
    range->step = read_mark(text, ':') ? read_number(text) : 1;
    return range->first >= 0 && range->end >= 0 && range->step > 0 &&
           (**text == ',' || **text == '\0');
}

static bool add_range(gf_arena *arena, frame_range range, gf_frame_list *list,
                      gf_diags *diags)
{
    const long count = (range.end - range.first + range.step - 1) / range.step;
    if (range.end > GF_MAX_FRAMES || (long)list->count + count > GF_MAX_FRAMES)
        return GF_FAIL(diags, GF_DIAG_LIMIT, GF_NOWHERE,
                       "--frames is over the limit of %d frames",
                       GF_MAX_FRAMES);
    if (range.end <= range.first) {
        gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE,
                 "the range %ld:%ld has no frames", range.first, range.end);
        gf_hint(diags, "the end is excluded: 0:60 is frames 0 to 59");
        return false;
    }
    for (long frame = range.first; frame < range.end; frame += range.step)
        *GF_PUSH(arena, list) = (int)frame;
    return true;
}

bool gf_frame_list_parse(gf_arena *arena, const char *text, gf_frame_list *list,
                         gf_diags *diags)
{
    const char *at = text;
    do {
        frame_range range;
        if (!read_range(&at, &range)) {
            gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE,
                     "'%s' is not a list of frames", text);
            gf_hint(diags, "write 7, 0,30,59, 0:60 (end excluded) or 0:60:2");
            return false;
        }
        if (!add_range(arena, range, list, diags))
            return false;
    } while (read_mark(&at, ','));
    return true;
}

gf_frame_list gf_frame_list_spread(gf_arena *arena, int count, int end)
{
    gf_frame_list list = {GF_NEW_ARRAY(arena, int, (size_t)count),
                          (size_t)count, (size_t)count};
    for (int i = 0; i < count; i++)
        list.items[i] = (int)((long long)i * end / count);
    return list;
}

static int compare_frames(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

void gf_frame_list_sort(gf_frame_list *list)
{
    if (!list->count)
        return;
    qsort(list->items, list->count, sizeof(int), compare_frames);
    size_t kept = 1;
    for (size_t i = 1; i < list->count; i++) {
        if (list->items[i] != list->items[kept - 1])
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
}

bool gf_frame_list_has(const gf_frame_list *list, int frame)
{
    return list->count && bsearch(&frame, list->items, list->count, sizeof(int),
                                  compare_frames);
}

gf_frame_list gf_frame_list_shard(gf_arena *arena, const gf_frame_list *list,
                                  gf_shard shard, size_t offset)
{
    if (shard.count <= 1)
        return *list;
    gf_frame_list part = {0};
    for (size_t i = 0; i < list->count; i++) {
        if (gf_shard_owns(shard, offset + i))
            *GF_PUSH(arena, &part) = list->items[i];
    }
    return part;
}

const char *gf_frame_list_describe(gf_arena *arena, const gf_frame_list *list)
{
    gf_text text = {0};
    size_t i = 0;
    for (int run = 0; run < DESCRIBED_RUNS && i < list->count; run++, i++) {
        const size_t first = i;
        while (i + 1 < list->count && list->items[i + 1] == list->items[i] + 1)
            i++;
        gf_text_format(&text, "%s%d", run ? ", " : "", list->items[first]);
        if (i > first)
            gf_text_format(&text, " to %d", list->items[i]);
    }
    gf_text_add(&text, i < list->count ? ", ..." : "");
    return gf_text_finish(&text, arena);
}
