#include "world/particles/sprite_merge.h"

#include <stdlib.h>

void gf_sprite_merge_restart(gf_sprite_merge *merge)
{
    merge->all.vertex_count = merge->draw_count = 0;
    merge->next = merge->last = NULL;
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
                         gf_span origin, gf_diags *diags)
{
    const size_t count = quads ? quads->vertex_count : 0;
    merge->run.vertex_count = merge->run.index_count = 0;
    if (!gf_geometry_reserve(&merge->all, (double)count, 0, origin, diags) ||
        !gf_geometry_reserve(&merge->run, (double)count, 1.5 * (double)count,
                             origin, diags))
        return false;
    if (count)
        append(&merge->all, quads->vertices, count);
    merge->ends = gf_memory_require(
        realloc(merge->ends, (merge->draw_count + 1) * sizeof *merge->ends));
    merge->ends[merge->draw_count++] = merge->all.vertex_count / 4;
    return true;
}

bool gf_sprite_merge_sort(gf_sprite_merge *merge, const gf_view *view,
                          gf_span origin, gf_diags *diags)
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
    merge->last = merge->next + count;
    return true;
}

bool gf_sprite_merge_next(gf_sprite_merge *merge, size_t *draw)
{
    if (merge->next == merge->last)
        return false;
    for (*draw = 0; merge->ends[*draw] <= merge->next->index;)
        ++*draw;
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
