/* coverage.h: which lines and branches of shaders the tests ran. */
#ifndef GF_HARNESS_RESULTS_COVERAGE_H
#define GF_HARNESS_RESULTS_COVERAGE_H

#include "base/arena.h"

#include <jansson.h>

/* A line that has code, or one way out of a condition on it. */
typedef struct {
    int line;
    int column; /* of the condition; zero for the line itself */
    int branch; /* from 0, among those of the condition */
    bool ran;
} gf_line_point;

typedef struct {
    const char *path;              /* from the working folder */
    GF_LIST(gf_line_point) points; /* sorted, and each listed once */
} gf_file_coverage;

/* Sorted by path. Zero is empty. */
typedef GF_LIST(gf_file_coverage) gf_coverage;

/* A point has run if it has in any addition. `path` is copied. */
void gf_coverage_add(gf_arena *arena, gf_coverage *coverage, const char *path,
                     gf_line_point point);
void gf_coverage_add_all(gf_arena *arena, gf_coverage *coverage,
                         const gf_coverage *more);

/* As in "coverage: 412 of 430 lines (95.8%), 88 of 100 branches". */
const char *gf_coverage_describe(gf_arena *arena, const gf_coverage *coverage);

/* As in "lines 12-15, 40; a branch on line 7". NULL if all of it ran. */
const char *gf_coverage_gaps(gf_arena *arena, const gf_file_coverage *file);

/* Returns a tracefile for lcov and genhtml. */
const char *gf_coverage_lcov(gf_arena *arena, const gf_coverage *coverage);

json_t *gf_coverage_to_json(const gf_coverage *coverage);

/* Returns false if it is malformed. */
bool gf_coverage_from_json(gf_arena *arena, json_t *json,
                           gf_coverage *coverage);

#endif
