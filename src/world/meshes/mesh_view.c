#include "world/meshes/mesh_view.h"

#include "world/depth_sort.h"
#include "world/models/material.h"

#include <stdlib.h>
#include <string.h>

struct gf_part_view {
    gf_geometry copy;  /* if its colours or its order are not the mesh's */
    uint64_t revision; /* of the mesh's part, as it is shown */
    vec3s ahead;       /* for which it is sorted */
    float depth;       /* of its middle */
};

static const gf_geometry *source_of(const gf_mesh_pose *pose, size_t index)
{
    const size_t from_end = pose->model->count - index;
    return pose->unskinned && from_end <= pose->unskinned->count
               ? &pose->unskinned->parts[pose->unskinned->count - from_end]
               : &pose->model->parts[index];
}

static bool needs_copy(const gf_mesh_view_desc *desc, const gf_geometry *part)
{
    return part->index_count && part->material &&
           (desc->plain_colors || gf_material_blends(part));
}

/* Where a vertex will be, once the shader has skinned it. */
static vec3s posed_position(const gf_geometry *part, size_t vertex)
{
    float *position = part->vertices[vertex].position;
    if (!part->joints)
        return gf_vec3_load(position);
    const gf_vertex_extra *extra = &part->extras[vertex];
    vec3s sum = GLMS_VEC3_ZERO_INIT, moved;
    for (size_t i = 0; i < 4; i++) {
        glm_mat4_mulv3(part->joints[(size_t)extra->joints[i]], position, 1,
                       moved.raw);
        sum = gf_vec3_along(sum, moved, extra->weights[i]);
    }
    return sum;
}

/* It starts from the mesh's order each time, so that ties do not depend on the
 * views before. */
static bool sort_primitives(gf_part_view *own, const gf_geometry *source,
                            gf_span origin, gf_diags *diags)
{
    const size_t corners = 3 - (size_t)source->primitive;
    const size_t count = source->index_count / corners;
    gf_depth_entry *entries = malloc(2 * count * sizeof *entries);
    if (!entries)
        return GF_FAIL(diags, GF_DIAG_LIMIT, origin,
                       "out of memory for sorting %zu triangles", count);
    float nearest = INFINITY, farthest = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        float sum = 0;
        for (size_t c = 0; c < corners; c++) {
            const float depth = glms_vec3_dot(
                own->ahead,
                posed_position(source, source->indices[corners * i + c]));
            nearest = fminf(nearest, depth);
            farthest = fmaxf(farthest, depth);
            sum += depth;
        }
        entries[i] = gf_depth_entry_make(-sum, i);
    }
    own->depth = (nearest + farthest) / 2;
    const gf_depth_entry *sorted = gf_depth_sort(entries, count);
    for (size_t i = 0; i < count; i++)
        memcpy(&own->copy.indices[corners * i],
               &source->indices[corners * sorted[i].index],
               corners * sizeof(uint32_t));
    free(entries);
    return true;
}

static bool renew_copy(gf_part_view *own, const gf_geometry *source,
                       const gf_mesh_view_desc *desc, gf_diags *diags)
{
    gf_geometry_clear(&own->copy);
    if (!gf_geometry_copy(&own->copy, source, desc->origin, diags))
        return false;
    for (size_t i = 0; desc->plain_colors && i < source->vertex_count; i++)
        memcpy(own->copy.vertices[i].color, source->vertices[i].data,
               sizeof source->vertices[i].data);
    return true;
}

static bool show_part(gf_mesh_view *view, size_t index,
                      const gf_mesh_view_desc *desc, gf_diags *diags)
{
    const gf_geometry *source = source_of(&desc->pose, index);
    gf_geometry *part = &view->parts[index];
    gf_part_view *own = &view->own[index];
    if (!needs_copy(desc, source)) {
        *part = *source;
        return true;
    }
    const bool blends = gf_material_blends(source);
    const bool changed = own->revision != source->revision;
    if (!changed && (!blends || glms_vec3_eqv(own->ahead, desc->ahead)))
        return true;
    own->revision = 0;
    own->ahead = desc->ahead;
    if ((changed && !renew_copy(own, source, desc, diags)) ||
        (blends && !sort_primitives(own, source, desc->origin, diags)))
        return false;
    own->revision = source->revision;
    const uint64_t revision = part->revision + 1;
    *part = own->copy;
    part->revision = revision;
    part->joints = source->joints;
    part->joint_count = source->joint_count;
    return true;
}

static void order_parts(gf_mesh_view *view)
{
    gf_depth_entry *entries =
        gf_memory_require(malloc((2 * view->count + 1) * sizeof *entries));
    for (size_t i = 0; i < view->count; i++)
        entries[i] = gf_depth_entry_make(gf_material_blends(&view->parts[i])
                                             ? -view->own[i].depth
                                             : -INFINITY,
                                         i);
    const gf_depth_entry *sorted = gf_depth_sort(entries, view->count);
    for (size_t i = 0; i < view->count; i++)
        view->order[i] = sorted[i].index;
    free(entries);
}

bool gf_mesh_view_show(gf_mesh_view *view, const gf_mesh_view_desc *desc,
                       gf_drawable *drawable, gf_diags *diags)
{
    const gf_model *model = desc->pose.model;
    drawable->parts = model->parts;
    drawable->part_count = model->count;
    bool differs = desc->pose.unskinned != NULL;
    for (size_t i = 0; !differs && i < model->count; i++)
        differs = needs_copy(desc, &model->parts[i]);
    if (!differs)
        return true;
    if (!view->count)
        *view = (gf_mesh_view){
            gf_memory_require(calloc(model->count, sizeof *view->parts)),
            gf_memory_require(calloc(model->count, sizeof *view->own)),
            gf_memory_require(calloc(model->count, sizeof *view->order)),
            model->count};
    for (size_t i = 0; i < view->count; i++) {
        if (!show_part(view, i, desc, diags))
            return false;
    }
    order_parts(view);
    drawable->parts = view->parts;
    drawable->order = view->order;
    return true;
}

void gf_mesh_view_clear(gf_mesh_view *view)
{
    for (size_t i = 0; i < view->count; i++)
        gf_geometry_clear(&view->own[i].copy);
    free(view->parts);
    free(view->own);
    free(view->order);
    *view = (gf_mesh_view){0};
}
