#include "world/particles/sprite_merge.h"

#include <stdlib.h>
#include <sys/param.h>

/* Overlap is judged on a grid over the pass, of at most this many cells a side.
 */
enum { MOST_CELLS = 256, CELL_PIXELS = 4 };

void gf_sprite_merge_restart(gf_sprite_merge *merge)
{
    merge->all.vertex_count = merge->draw_count = 0;
    merge->next = merge->last = NULL;
    merge->strict = false;
}

void gf_sprite_merge_clear(gf_sprite_merge *merge)
{
    gf_geometry_clear(&merge->all);
    gf_geometry_clear(&merge->run);
    free(merge->ends);
    free(merge->entries);
    *merge = (gf_sprite_merge){0};
}

static void append(gf_geometry *to, const gf_vertex *vertices, size_t count)
{
    memcpy(&to->vertices[to->vertex_count], vertices, count * sizeof *vertices);
    to->vertex_count += count;
}

bool gf_sprite_merge_add(gf_sprite_merge *merge, const gf_geometry *quads,
                         bool confined, gf_span origin, gf_diags *diags)
{
    const size_t count = quads ? quads->vertex_count : 0;
    merge->run.vertex_count = merge->run.index_count = 0;
    if (!gf_geometry_reserve(&merge->all, (double)count, 0, origin, diags) ||
        !gf_geometry_reserve(&merge->run, (double)count, 1.5 * (double)count,
                             origin, diags))
        return false;
    merge->strict |= count && !confined;
    if (count)
        append(&merge->all, quads->vertices, count);
    merge->ends = gf_memory_require(
        realloc(merge->ends, (merge->draw_count + 1) * sizeof *merge->ends));
    merge->ends[merge->draw_count++] = merge->all.vertex_count / 4;
    return true;
}

static size_t draw_of(const gf_sprite_merge *merge, size_t sprite)
{
    size_t draw = 0;
    while (merge->ends[draw] <= sprite)
        draw++;
    return draw;
}

typedef struct {
    mat4s to_clip;
    int sides[2];     /* in cells */
    float margins[2]; /* a pixel, in normalised device coordinates */
    uint32_t *latest; /* the last turn in which each cell is drawn to */
} overlap_grid;

/* From `low` to before `high`. */
typedef struct {
    int low[2], high[2];
} cell_range;

/* A sprite faces the camera. So one that is not wholly in front of it is not
 * drawn, and any range will do. */
static cell_range cells_under(const overlap_grid *grid,
                              const gf_vertex corners[4])
{
    float low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        const vec4s clip = glms_mat4_mulv(
            grid->to_clip, glms_vec4(gf_vec3_load(corners[i].position), 1));
        for (int axis = 0; axis < 2 && clip.w > 0; axis++) {
            const float at = clip.raw[axis] / clip.w;
            low[axis] = MIN(at, low[axis]);
            high[axis] = MAX(at, high[axis]);
        }
    }
    cell_range range;
    for (int axis = 0; axis < 2; axis++) {
        const float side = (float)grid->sides[axis],
                    margin = grid->margins[axis];
        const float first = (low[axis] - margin + 1) / 2 * side,
                    end = (high[axis] + margin + 1) / 2 * side + 1;
        range.low[axis] = first > 0 ? (int)MIN(first, side) : 0;
        range.high[axis] = end > 0 ? (int)MIN(end, side) : 0;
    }
    return range;
}

/* The draws take turns, round and round. Returns the first turn of `draw` that
 * is not before that of anything under the sprite. */
static uint32_t take_turn(const overlap_grid *grid, cell_range range,
                          uint32_t draw, uint32_t draw_count)
{
    uint32_t turn = 0;
    for (int y = range.low[1]; y < range.high[1]; y++) {
        for (int x = range.low[0]; x < range.high[0]; x++)
            turn = MAX(turn, grid->latest[y * grid->sides[0] + x]);
    }
    turn += (draw + draw_count - turn % draw_count) % draw_count;
    for (int y = range.low[1]; y < range.high[1]; y++) {
        for (int x = range.low[0]; x < range.high[0]; x++)
            grid->latest[y * grid->sides[0] + x] = turn;
    }
    return turn;
}

/* Copies the sorted entries to `merge->entries`, with their turns as keys. */
static void assign_turns(gf_sprite_merge *merge, const gf_depth_entry *sorted,
                         size_t count, const gf_view *view, gf_size size)
{
    overlap_grid grid = {
        .sides = {MIN(howmany(size.width, CELL_PIXELS), MOST_CELLS),
                  MIN(howmany(size.height, CELL_PIXELS), MOST_CELLS)},
        .margins = {2 / (float)size.width, 2 / (float)size.height}};
    gf_view copy = *view;
    glm_mat4_mul(copy.projection, copy.view, grid.to_clip.raw);
    grid.latest = gf_memory_require(calloc(
        (size_t)grid.sides[0] * (size_t)grid.sides[1], sizeof *grid.latest));
    for (size_t i = 0; i < count; i++) {
        const size_t sprite = sorted[i].index;
        const uint32_t turn = take_turn(
            &grid, cells_under(&grid, &merge->all.vertices[4 * sprite]),
            (uint32_t)draw_of(merge, sprite), (uint32_t)merge->draw_count);
        merge->entries[i] = (gf_depth_entry){turn, (uint32_t)sprite};
    }
    free(grid.latest);
}

bool gf_sprite_merge_sort(gf_sprite_merge *merge, const gf_view *view,
                          gf_size size, gf_span origin, gf_diags *diags)
{
    const size_t count = merge->all.vertex_count / 4;
    free(merge->entries);
    merge->entries = malloc((2 * count + 1) * sizeof *merge->entries);
    if (!merge->entries)
        return GF_FAIL(diags, GF_DIAG_LIMIT, origin,
                       "out of memory for %zu sprites", count);
    /* A sprite faces the camera, so any corner gives its depth; the sum of two
     * opposite ones is free of its rotation's rounding. */
    for (size_t i = 0; i < count; i++) {
        const gf_vertex *corners = &merge->all.vertices[4 * i];
        const vec3s sum = glms_vec3_add(gf_vec3_load(corners[0].position),
                                        gf_vec3_load(corners[3].position));
        merge->entries[i] = gf_depth_entry_make(
            -glms_vec3_dot(sum, gf_vec3_load(view->direction)), i);
    }
    merge->next = gf_depth_sort(merge->entries, count);
    if (!merge->strict && count <= UINT32_MAX / merge->draw_count) {
        assign_turns(merge, merge->next, count, view, size);
        merge->next = gf_depth_sort(merge->entries, count);
    }
    merge->last = merge->next + count;
    return true;
}

bool gf_sprite_merge_next(gf_sprite_merge *merge, size_t *draw)
{
    if (merge->next == merge->last)
        return false;
    *draw = draw_of(merge, merge->next->index);
    const size_t first = *draw ? merge->ends[*draw - 1] : 0;
    gf_geometry *run = &merge->run;
    run->vertex_count = run->index_count = 0;
    run->revision++;
    for (; merge->next < merge->last && merge->next->index >= first &&
           merge->next->index < merge->ends[*draw];
         merge->next++) {
        append(run, &merge->all.vertices[4 * (size_t)merge->next->index], 4);
        gf_geometry_add_grid(run, 2, 2);
    }
    return true;
}
