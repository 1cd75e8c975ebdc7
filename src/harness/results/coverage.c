#include "harness/results/coverage.h"

#include "base/text.h"
#include "harness/results/results_json.h"

#include <math.h>
#include <string.h>

static gf_file_coverage *file_of(gf_arena *arena, gf_coverage *coverage,
                                 const char *path)
{
    size_t at = coverage->count;
    for (; at > 0; at--) {
        const int order = strcmp(coverage->items[at - 1].path, path);
        if (order == 0)
            return &coverage->items[at - 1];
        if (order < 0)
            break;
    }
    (void)GF_PUSH(arena, coverage);
    gf_file_coverage *file = &coverage->items[at];
    memmove(file + 1, file, (coverage->count - 1 - at) * sizeof *file);
    *file = (gf_file_coverage){.path = gf_arena_format(arena, "%s", path)};
    return file;
}

static bool precedes(const gf_line_point *a, const gf_line_point *b)
{
    if (a->line != b->line)
        return a->line < b->line;
    return a->column != b->column ? a->column < b->column
                                  : a->branch < b->branch;
}

static void add_point(gf_arena *arena, gf_file_coverage *file,
                      gf_line_point point)
{
    size_t low = 0;
    for (size_t high = file->points.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (precedes(&file->points.items[middle], &point))
            low = middle + 1;
        else
            high = middle;
    }
    if (low < file->points.count &&
        !precedes(&point, &file->points.items[low])) {
        file->points.items[low].ran |= point.ran;
        return;
    }
    (void)GF_PUSH(arena, &file->points);
    gf_line_point *slot = &file->points.items[low];
    memmove(slot + 1, slot, (file->points.count - 1 - low) * sizeof *slot);
    *slot = point;
}

void gf_coverage_add(gf_arena *arena, gf_coverage *coverage, const char *path,
                     gf_line_point point)
{
    add_point(arena, file_of(arena, coverage, path), point);
}

void gf_coverage_add_all(gf_arena *arena, gf_coverage *coverage,
                         const gf_coverage *more)
{
    for (size_t f = 0; f < more->count; f++) {
        gf_file_coverage *file = file_of(arena, coverage, more->items[f].path);
        for (size_t i = 0; i < more->items[f].points.count; i++)
            add_point(arena, file, more->items[f].points.items[i]);
    }
}

typedef struct {
    size_t lines, lines_run, branches, branches_run;
} totals;

static void count_points(const gf_file_coverage *file, totals *sum)
{
    for (size_t i = 0; i < file->points.count; i++) {
        const gf_line_point *point = &file->points.items[i];
        ++*(point->column ? &sum->branches : &sum->lines);
        *(point->column ? &sum->branches_run : &sum->lines_run) += point->ran;
    }
}

const char *gf_coverage_describe(gf_arena *arena, const gf_coverage *coverage)
{
    totals sum = {0};
    for (size_t i = 0; i < coverage->count; i++)
        count_points(&coverage->items[i], &sum);
    if (!sum.lines)
        return "coverage: the scenes have no shaders of their own";
    /* Rounded down, so that 100% means all. */
    const double share =
        floor(1000.0 * (double)sum.lines_run / (double)sum.lines) / 10;
    return gf_arena_format(
        arena, "coverage: %zu of %zu lines (%.1f%%), %zu of %zu branches",
        sum.lines_run, sum.lines, share, sum.branches_run, sum.branches);
}

/* A range goes on over lines that have no code. */
static void describe_lines(const gf_file_coverage *file, gf_text *text)
{
    totals sum = {0};
    count_points(file, &sum);
    int first = 0, last = 0;
    for (size_t i = 0; i <= file->points.count; i++) {
        const gf_line_point point = i < file->points.count
                                        ? file->points.items[i]
                                        : (gf_line_point){.ran = true};
        if (point.column)
            continue;
        if (!point.ran) {
            first = first ? first : point.line;
            last = point.line;
        } else if (first) {
            const char *noun =
                sum.lines - sum.lines_run > 1 ? "lines " : "line ";
            gf_text_format(text, "%s%d", text->length ? ", " : noun, first);
            if (last > first)
                gf_text_format(text, "-%d", last);
            first = 0;
        }
    }
}

/* Those on a line that never ran go without saying. */
static void describe_branches(const gf_file_coverage *file, gf_text *text)
{
    gf_text lines = {0};
    int unrun_line = 0, listed_line = 0, count = 0;
    for (size_t i = 0; i < file->points.count; i++) {
        const gf_line_point *point = &file->points.items[i];
        if (!point->column && !point->ran)
            unrun_line = point->line;
        if (point->ran || point->line == unrun_line ||
            point->line == listed_line)
            continue;
        gf_text_format(&lines, "%s%d", count++ ? ", " : "", point->line);
        listed_line = point->line;
    }
    if (count)
        gf_text_format(text, "%s%s %s", text->length ? "; " : "",
                       count > 1 ? "branches on lines" : "a branch on line",
                       lines.bytes);
    gf_text_clear(&lines);
}

const char *gf_coverage_gaps(gf_arena *arena, const gf_file_coverage *file)
{
    gf_text text = {0};
    describe_lines(file, &text);
    describe_branches(file, &text);
    return text.length ? gf_text_finish(&text, arena) : NULL;
}

/* lcov numbers the conditions of a line, and has '-' for one never reached. */
static void write_branches(const gf_file_coverage *file, gf_text *text)
{
    const gf_line_point *points = file->points.items;
    int block = 0;
    for (size_t start = 0, end = 0; start < file->points.count; start = end) {
        bool reached = false;
        while (end < file->points.count &&
               points[end].line == points[start].line &&
               points[end].column == points[start].column)
            reached |= points[end++].ran;
        if (!start || points[start].line != points[start - 1].line)
            block = 0;
        if (!points[start].column)
            continue;
        for (size_t i = start; i < end; i++)
            gf_text_format(text, "BRDA:%d,%d,%d,%c\n", points[i].line, block,
                           points[i].branch,
                           reached ? '0' + points[i].ran : '-');
        block++;
    }
}

const char *gf_coverage_lcov(gf_arena *arena, const gf_coverage *coverage)
{
    gf_text text = {0};
    gf_text_add(&text, "TN:goldframe\n");
    for (size_t f = 0; f < coverage->count; f++) {
        const gf_file_coverage *file = &coverage->items[f];
        totals sum = {0};
        count_points(file, &sum);
        /* The format has no way to escape a line break. */
        gf_text_add(&text, "SF:");
        for (const char *at = file->path; *at; at++)
            gf_text_append(&text, strchr("\r\n", *at) ? "?" : at, 1);
        gf_text_add(&text, "\n");
        write_branches(file, &text);
        gf_text_format(&text, "BRF:%zu\nBRH:%zu\n", sum.branches,
                       sum.branches_run);
        for (size_t i = 0; i < file->points.count; i++) {
            const gf_line_point *point = &file->points.items[i];
            if (!point->column)
                gf_text_format(&text, "DA:%d,%d\n", point->line, point->ran);
        }
        gf_text_format(&text, "LF:%zu\nLH:%zu\nend_of_record\n", sum.lines,
                       sum.lines_run);
    }
    return gf_text_finish(&text, arena);
}

json_t *gf_coverage_to_json(const gf_coverage *coverage)
{
    json_t *files = json_array();
    for (size_t f = 0; f < coverage->count; f++) {
        const gf_file_coverage *file = &coverage->items[f];
        json_t *points = json_array();
        for (size_t i = 0; i < file->points.count; i++) {
            const gf_line_point *point = &file->points.items[i];
            json_array_append_new(points, json_pack("[iiib]", point->line,
                                                    point->column,
                                                    point->branch, point->ran));
        }
        json_array_append_new(files, json_pack("{so so}", "path",
                                               gf_results_text(file->path),
                                               "points", points));
    }
    return files;
}

bool gf_coverage_from_json(gf_arena *arena, json_t *json, gf_coverage *coverage)
{
    for (size_t f = 0; f < json_array_size(json); f++) {
        const char *path = NULL;
        json_t *points = NULL;
        if (json_unpack(json_array_get(json, f), "{ss so}", "path", &path,
                        "points", &points) ||
            !json_is_array(points))
            return false;
        gf_file_coverage *file = file_of(arena, coverage, path);
        for (size_t i = 0; i < json_array_size(points); i++) {
            gf_line_point point = {0};
            int ran = 0;
            if (json_unpack(json_array_get(points, i), "[iiib]", &point.line,
                            &point.column, &point.branch, &ran) ||
                point.line < 1 || point.column < 0 || point.branch < 0)
                return false;
            point.ran = ran;
            add_point(arena, file, point);
        }
    }
    return json_is_array(json);
}
