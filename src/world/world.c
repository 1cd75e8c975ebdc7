#include "world/world.h"

#include "scene/passes/caption.h"
#include "world/meshes/mesh_view.h"
#include "world/meshes/shapes.h"
#include "world/particles/sprites.h"
#include "world/text/captions.h"

#include <stdlib.h>
#include <string.h>

struct gf_world {
    gf_pose_context pose_context;
    gf_geometry_cache *cache;
    gf_arena arena;
    double seconds;
    mat4s *nodes;
    gf_geometry quad;
    gf_mesh_view (*views)[GF_SHADER_WORK_SETS]; /* of each mesh */
    gf_flow *flows;
    gf_sprites *sprites;
    gf_sprite_merge merge;
    gf_captions *captions;
    gf_simulation simulation;
};

static gf_ref node_ref(const gf_world *world, size_t node)
{
    return (gf_ref){.name =
                        world->pose_context.scene->nodes.items[node].label.name,
                    .index = node};
}

static bool place_nodes(gf_world *world, gf_diags *diags)
{
    for (size_t i = 0; i < world->pose_context.scene->nodes.count; i++) {
        world->nodes[i] = GLMS_MAT4_IDENTITY;
        if (!gf_pose_within(world->pose_context, node_ref(world, i),
                            world->seconds, &world->nodes[i], diags))
            return false;
    }
    return true;
}

static bool prepare(gf_world *world, gf_diags *diags)
{
    const gf_scene *scene = world->pose_context.scene;
    if (!gf_shape_build(&(gf_mesh){.shape = GF_SHAPE_QUAD}, &world->quad,
                        diags))
        return false;
    gf_geometry_find_tangents(&world->quad);
    world->quad.revision = 1;
    for (size_t i = 0; i < scene->streams.count; i++) {
        const gf_stream *stream = &scene->streams.items[i];
        if (!gf_flow_init(
                &world->flows[i], stream,
                gf_geometry_cache_curve(world->cache, stream->path.index),
                &world->arena, diags))
            return false;
    }
    for (size_t i = 0; i < scene->particles.count; i++) {
        if (!gf_sprites_init(&world->sprites[i], &scene->particles.items[i],
                             &world->arena, diags))
            return false;
    }
    world->captions = gf_captions_create(scene, diags);
    return world->captions && place_nodes(world, diags) &&
           gf_simulation_init(&world->simulation, world->pose_context,
                              world->flows, &world->arena, diags);
}

gf_world *gf_world_create(const gf_scene *scene, gf_diags *diags)
{
    gf_geometry_cache *cache = gf_pose_check_nodes(scene, diags)
                                   ? gf_geometry_cache_create(scene, diags)
                                   : NULL;
    if (!cache)
        return NULL;
    gf_world *world = gf_memory_require(calloc(1, sizeof *world));
    world->cache = cache;
    world->pose_context = (gf_pose_context){scene, cache};
    world->nodes = GF_NEW_ARRAY(&world->arena, mat4s, scene->nodes.count);
    world->views = gf_arena_alloc(&world->arena, scene->meshes.count,
                                  sizeof *world->views);
    world->flows = GF_NEW_ARRAY(&world->arena, gf_flow, scene->streams.count);
    world->sprites =
        GF_NEW_ARRAY(&world->arena, gf_sprites, scene->particles.count);
    if (prepare(world, diags))
        return world;
    gf_world_destroy(world);
    return NULL;
}

void gf_world_destroy(gf_world *world)
{
    if (!world)
        return;
    for (size_t i = 0; i < world->pose_context.scene->streams.count; i++)
        gf_geometry_clear(&world->flows[i].strip);
    for (size_t i = 0; i < world->pose_context.scene->particles.count; i++)
        gf_geometry_clear(&world->sprites[i].quads);
    for (size_t i = 0; i < world->pose_context.scene->meshes.count; i++) {
        for (size_t work = 0; work < GF_SHADER_WORK_SETS; work++)
            gf_mesh_view_clear(&world->views[i][work]);
    }
    gf_sprite_merge_clear(&world->merge);
    gf_captions_destroy(world->captions);
    gf_simulation_clear(&world->simulation);
    gf_geometry_clear(&world->quad);
    gf_geometry_cache_destroy(world->cache);
    gf_arena_clear(&world->arena);
    free(world);
}

bool gf_world_seek(gf_world *world, double seconds, gf_diags *diags)
{
    world->seconds = seconds;
    return place_nodes(world, diags) &&
           gf_simulation_seek(&world->simulation, seconds, diags);
}

bool gf_world_view(gf_world *world, const gf_camera *camera, gf_size size,
                   gf_view *view, gf_diags *diags)
{
    return gf_pose_view(world->pose_context, camera, world->seconds, size, view,
                        diags);
}

/* A sprite moves by fractions of the pass, but turns in pixels so that it keeps
 * its shape. */
static bool place_sprite(const gf_world *world, const gf_draw *draw,
                         gf_size size, mat4s *matrix, gf_diags *diags)
{
    double box[4];
    if (!gf_numbers_at(draw->sprite, 4, world->seconds, box, diags))
        return false;
    const double pixels[2] = {size.width, size.height};
    for (size_t column = 0; column < 2; column++) {
        float *axis = matrix->raw[column];
        for (size_t row = 0; row < 2; row++)
            axis[row] = (float)(axis[row] * box[2 + column] * pixels[column] /
                                pixels[row]);
        axis[2] = 0;
        matrix->raw[3][column] =
            (float)(2 * (matrix->raw[3][column] + box[column]) +
                    box[2 + column] - 1);
    }
    matrix->raw[3][2] *= -1;
    return true;
}

static bool build_sprites(gf_world *world, const gf_draw *draw,
                          const gf_view *view, mat4s matrix, gf_diags *diags)
{
    size_t index = draw->particles.index;
    const gf_sprites_desc desc = {
        .system = &world->simulation.systems[index],
        .ticks_ahead = world->simulation.ticks_ahead,
        .view = view,
        .matrix = matrix,
        .sorted = draw->blend != GF_BLEND_ADD && draw->blend != GF_BLEND_SUM &&
                  draw->blend != GF_BLEND_MULTIPLY &&
                  draw->blend != GF_BLEND_MAX,
    };
    return gf_sprites_build(&world->sprites[index], &desc, diags);
}

static bool show_mesh(gf_world *world, const gf_draw *draw, unsigned work,
                      const gf_view *view, mat4s matrix, gf_drawable *drawable,
                      gf_diags *diags)
{
    gf_mesh_view_desc desc = {.plain_colors = work & GF_SHADER_COLORS,
                              .origin = draw->label.span};
    for (size_t axis = 0; axis < 3; axis++)
        desc.ahead.raw[axis] = glms_vec3_dot(glms_vec3(matrix.col[axis]),
                                             gf_vec3_load(view->direction));
    return gf_geometry_cache_pose(world->cache, draw->mesh.index,
                                  world->seconds, !(work & GF_SHADER_SKINS),
                                  &desc.pose, diags) &&
           gf_mesh_view_show(&world->views[draw->mesh.index][work], &desc,
                             drawable, diags);
}

bool gf_world_drawable(gf_world *world, const gf_draw *draw,
                       const gf_view *view, gf_size size, gf_drawable *drawable,
                       gf_diags *diags)
{
    return gf_world_drawable_for(world, draw, 0, view, size, drawable, diags);
}

bool gf_world_drawable_for(gf_world *world, const gf_draw *draw, unsigned work,
                           const gf_view *view, gf_size size,
                           gf_drawable *drawable, gf_diags *diags)
{
    *drawable = (gf_drawable){.parts = &world->quad,
                              .part_count = 1,
                              .model = GLM_MAT4_IDENTITY_INIT};
    if (draw->kind == GF_DRAW_SCREEN)
        return true;
    mat4s matrix;
    if (!gf_pose_local(&draw->placement, world->seconds, &matrix, diags))
        return false;
    if (draw->placement.parent.name)
        matrix =
            glms_mat4_mul(world->nodes[draw->placement.parent.index], matrix);

    bool built = true;
    if (draw->kind == GF_DRAW_MESH) {
        built = show_mesh(world, draw, work, view, matrix, drawable, diags);
    } else if (draw->kind == GF_DRAW_SPRITE) {
        built = place_sprite(world, draw, size, &matrix, diags);
    } else if (draw->kind == GF_DRAW_TEXT) {
        glm_mat4_copy(matrix.raw, drawable->model);
        return gf_captions_drawable(world->captions, draw, world->seconds, size,
                                    drawable, diags);
    } else if (draw->kind == GF_DRAW_STREAM) {
        drawable->parts = &world->flows[draw->stream.index].strip;
        built = gf_flow_build(&world->flows[draw->stream.index], world->seconds,
                              diags);
    } else if (draw->kind == GF_DRAW_PARTICLES) {
        drawable->parts = &world->sprites[draw->particles.index].quads;
        return build_sprites(world, draw, view, matrix, diags);
    }
    glm_mat4_copy(matrix.raw, drawable->model);
    return built;
}

gf_sprite_merge *gf_world_sprite_merge(gf_world *world)
{
    return &world->merge;
}

void gf_world_node_matrix(const gf_world *world, size_t node, mat4 matrix)
{
    memcpy(matrix, &world->nodes[node], sizeof(mat4));
}

bool gf_world_draw_moves(const gf_world *world, const gf_draw *draw)
{
    return draw->kind == GF_DRAW_PARTICLES || draw->kind == GF_DRAW_STREAM ||
           (draw->kind == GF_DRAW_MESH &&
            gf_geometry_cache_moves(world->cache, draw->mesh.index)) ||
           !gf_numbers_are_constant(draw->sprite, 4) ||
           gf_caption_changes(&draw->caption) ||
           gf_pose_placement_moves(world->pose_context.scene, &draw->placement);
}

bool gf_world_camera_moves(const gf_world *world, const gf_camera *camera)
{
    return gf_pose_camera_moves(world->pose_context.scene, camera);
}

bool gf_world_node_moves(const gf_world *world, size_t node)
{
    return gf_pose_node_moves(world->pose_context.scene, node_ref(world, node));
}
