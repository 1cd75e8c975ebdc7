#include "harness/run/collect_coverage.h"

#include "base/builtin.h"
#include "base/real_path.h"
#include "base/text.h"

#include <string.h>

typedef struct {
    const gf_source *source;
    const char *path; /* NULL if it is left out */
    GF_LIST(size_t) line_starts;
} file;

typedef GF_LIST(file) file_list;

static bool holds_text(const char *path, const gf_source *source)
{
    gf_diags ignored = {0};
    gf_blob blob = {0};
    const bool same =
        gf_file_read(path, GF_SOURCE_MAX_BYTES, GF_NOWHERE, &blob, &ignored) &&
        gf_text_equals((const char *)blob.bytes, source->text);
    gf_blob_clear(&blob);
    gf_diags_clear(&ignored);
    return same;
}

static const char *path_of(gf_arena *arena, const gf_source *source)
{
    const char *path = source->path;
    if (gf_builtin_is_path(path)) {
        path += strlen(GF_BUILTIN);
        path = gf_real_path(arena, path);
        if (!holds_text(path, source))
            return NULL;
    }
    return gf_file_exists(path)
               ? gf_real_path_relative(arena, gf_real_path(arena, "."),
                                       gf_real_path(arena, path))
               : NULL;
}

static const file *file_of(gf_arena *arena, file_list *files,
                           const gf_source *source)
{
    for (size_t i = files->count; i-- > 0;) {
        if (files->items[i].source == source)
            return &files->items[i];
    }
    file *added = GF_PUSH(arena, files);
    *added = (file){source, .path = path_of(arena, source)};
    for (size_t i = 0; added->path && i <= source->length; i++) {
        if (!i || source->text[i - 1] == '\n')
            *GF_PUSH(arena, &added->line_starts) = i;
    }
    return added;
}

static gf_line_point place(const file *in, const gf_coverage_point *point)
{
    size_t line = 0;
    for (size_t end = in->line_starts.count; line + 1 < end;) {
        const size_t middle = line + (end - line) / 2;
        if (in->line_starts.items[middle] <= point->span.offset)
            line = middle;
        else
            end = middle;
    }
    gf_line_point placed = {.line = (int)line + 1, .ran = point->draws > 0};
    if (point->branch >= 0) {
        placed.column =
            (int)(point->span.offset - in->line_starts.items[line]) + 1;
        placed.branch = point->branch;
    }
    return placed;
}

void gf_collect_coverage(const gf_scene_test *test, gf_renderer *renderer)
{
    if (!test->options->coverage)
        return;
    gf_arena scratch = {0};
    file_list files = {0};
    const gf_coverage_points points = gf_renderer_coverage(renderer);
    for (size_t i = 0; i < points.count; i++) {
        const gf_coverage_point *point = &points.items[i];
        const file *in = point->span.source
                             ? file_of(&scratch, &files, point->span.source)
                             : NULL;
        if (in && in->path)
            gf_coverage_add(test->arena, &test->result->coverage, in->path,
                            place(in, point));
    }
    gf_arena_clear(&scratch);
}
