#include "world/meshes/geometry_cache.h"

#include "world/meshes/shapes.h"
#include "world/meshes/sweep.h"
#include "world/models/model_file.h"
#include "world/paths/trace.h"

#include <stdlib.h>

enum { MAX_NESTING = 64, MAX_SCENE_VERTICES = 2 * GF_MAX_VERTICES };

typedef enum { NOT_BUILT, BUILDING, BUILT } progress;

typedef struct {
    progress state;
    gf_curve curve;
} path_slot;

typedef struct {
    progress state;
    gf_model model;
    gf_ground ground;   /* of a terrain */
    gf_model_file file; /* of a file */
    gf_fit fit;         /* at time 0 */
    bool moves;
    gf_model unskinned;                /* once a draw has asked for it */
    double seconds, unskinned_seconds; /* that the two models show */
} mesh_slot;

struct gf_geometry_cache {
    const gf_scene *scene;
    gf_arena arena;
    path_slot *paths;
    mesh_slot *meshes;
    size_t nesting, vertex_count;
    double seconds;    /* for which meshes are being built */
    bool needs_motion; /* the mesh being built has needed one that moves */
};

static const mesh_slot *need_mesh(gf_geometry_cache *cache, gf_ref ref,
                                  gf_diags *diags);

static bool begin(gf_geometry_cache *cache, progress *state, gf_ref ref,
                  gf_diags *diags)
{
    if (*state == BUILDING)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, ref.span,
                       "'%s' is built from itself", ref.name);
    if (cache->nesting == MAX_NESTING)
        return GF_FAIL(
            diags, GF_DIAG_LIMIT, ref.span,
            "meshes and paths are built from each other more than %d deep",
            MAX_NESTING);
    *state = BUILDING;
    cache->nesting++;
    return true;
}

static void end(gf_geometry_cache *cache, progress *state)
{
    *state = BUILT;
    cache->nesting--;
}

/* Leaves `*ground` NULL if none is named. */
static bool need_ground(gf_geometry_cache *cache, gf_ref ref,
                        const gf_ground **ground, gf_diags *diags)
{
    *ground = NULL;
    if (!ref.name)
        return true;
    if (cache->scene->meshes.items[ref.index].kind != GF_MESH_TERRAIN)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, ref.span,
                       "mesh '%s' is not a terrain", ref.name);
    if (cache->scene->meshes.items[ref.index].fit) {
        gf_error(diags, GF_DIAG_BAD_VALUE, ref.span,
                 "nothing can stand on '%s', because 'fit' moves its surface",
                 ref.name);
        gf_hint(diags, "set the terrain's 'size' and 'height' instead");
        return false;
    }
    const mesh_slot *slot = need_mesh(cache, ref, diags);
    if (slot)
        *ground = &slot->ground;
    return slot != NULL;
}

static const gf_curve *need_curve(gf_geometry_cache *cache, gf_ref ref,
                                  gf_diags *diags)
{
    const gf_path *path = &cache->scene->paths.items[ref.index];
    path_slot *slot = &cache->paths[ref.index];
    const gf_ground *ground;
    if (slot->state == BUILT)
        return &slot->curve;
    if (!begin(cache, &slot->state, ref, diags) ||
        !need_ground(cache, path->ground, &ground, diags) ||
        !gf_trace_path(path, ground, &cache->arena, &slot->curve, diags))
        return NULL;
    end(cache, &slot->state);
    return &slot->curve;
}

static bool add_part(gf_geometry_cache *cache, const gf_mesh_part *part,
                     gf_model *model, gf_diags *diags)
{
    const mesh_slot *source = need_mesh(cache, part->mesh, diags);
    size_t copies = part->at.rows ? part->at.rows : 1;
    const double *color = part->color;
    if (!source || !gf_model_reserve(model, &source->model, (double)copies,
                                     part->label.span, diags))
        return false;
    for (size_t i = 0; i < copies; i++) {
        double position[3];
        for (size_t axis = 0; axis < 3; axis++)
            position[axis] =
                part->position[axis] +
                (part->at.rows ? part->at.values[3 * i + axis] : 0);
        gf_model_add(model, &source->model,
                     gf_matrix_place(position, part->rotate, part->scale),
                     color);
    }
    return true;
}

static bool build_parts(gf_geometry_cache *cache, const gf_mesh *mesh,
                        gf_model *model, gf_diags *diags)
{
    for (size_t i = 0; i < mesh->parts.count; i++) {
        if (!add_part(cache, &mesh->parts.items[i], model, diags))
            return false;
    }
    return true;
}

static bool build_sweep(gf_geometry_cache *cache, const gf_sweep *sweep,
                        gf_geometry *geometry, gf_diags *diags)
{
    const gf_curve *curve = need_curve(cache, sweep->stations.path, diags);
    return curve && gf_sweep_build(sweep, curve, geometry, diags);
}

static bool build_repeat(gf_geometry_cache *cache, const gf_repeat *repeat,
                         gf_model *model, gf_diags *diags)
{
    const gf_curve *curve = need_curve(cache, repeat->stations.path, diags);
    const mesh_slot *source =
        curve ? need_mesh(cache, repeat->mesh, diags) : NULL;
    return source &&
           gf_repeat_build(repeat, curve, &source->model, model, diags);
}

static bool build_scatter(gf_geometry_cache *cache, const gf_mesh *mesh,
                          gf_model *model, gf_diags *diags)
{
    const mesh_slot *source = need_mesh(cache, mesh->scatter.mesh, diags);
    const gf_ground *ground;
    return source && need_ground(cache, mesh->scatter.ground, &ground, diags) &&
           gf_scatter_build(&mesh->scatter, ground, mesh->label.random_key,
                            &source->model, model, diags);
}

static bool build_terrain(gf_geometry_cache *cache, const gf_mesh *mesh,
                          gf_terrain_builder builder, gf_diags *diags)
{
    if (!gf_terrain_build_heights(builder, cache->scene, mesh, diags))
        return false;
    for (size_t i = 0; i < mesh->terrain.roadbeds.count; i++) {
        const gf_roadbed *roadbed = &mesh->terrain.roadbeds.items[i];
        const gf_curve *curve = need_curve(cache, roadbed->path, diags);
        if (!curve || !gf_terrain_add_roadbed(builder, roadbed, curve, diags))
            return false;
    }
    gf_terrain_finish(builder);
    return true;
}

/* Builds one of the kinds that are a single geometry. */
static bool build_surface(gf_geometry_cache *cache, const gf_mesh *mesh,
                          mesh_slot *slot, gf_diags *diags)
{
    gf_geometry *geometry = gf_model_part(
        &slot->model, &(gf_geometry){.primitive = mesh->primitive});
    bool built;
    if (mesh->kind == GF_MESH_SHAPE)
        built = gf_shape_build(mesh, geometry, diags);
    else if (mesh->kind == GF_MESH_POSITIONS)
        built = gf_shape_from_positions(mesh, geometry, diags);
    else if (mesh->kind == GF_MESH_SWEEP)
        built = build_sweep(cache, &mesh->sweep, geometry, diags);
    else
        built = build_terrain(
            cache, mesh, (gf_terrain_builder){&slot->ground, geometry}, diags);
    if (built)
        gf_geometry_find_tangents(geometry);
    return built;
}

/* Builds the parts that may differ from one time to the next: all those of a
 * mesh that is made of others, and the live ones of a file. */
static bool build_live(gf_geometry_cache *cache, const gf_mesh *mesh,
                       mesh_slot *slot, bool apply_skins, gf_model *model,
                       gf_diags *diags)
{
    switch (mesh->kind) {
    case GF_MESH_FILE:
        return gf_model_file_pose(&slot->file, mesh, cache->seconds,
                                  apply_skins, model, diags);
    case GF_MESH_PARTS:
        return build_parts(cache, mesh, model, diags);
    case GF_MESH_REPEAT:
        return build_repeat(cache, &mesh->repeat, model, diags);
    case GF_MESH_SCATTER:
        return build_scatter(cache, mesh, model, diags);
    default:
        return true;
    }
}

static bool build_still(gf_geometry_cache *cache, const gf_mesh *mesh,
                        mesh_slot *slot, gf_diags *diags)
{
    if (mesh->kind == GF_MESH_FILE)
        return gf_model_file_read(&slot->file, cache->scene, mesh, &slot->model,
                                  diags);
    return mesh->kind == GF_MESH_PARTS || mesh->kind == GF_MESH_REPEAT ||
           mesh->kind == GF_MESH_SCATTER ||
           build_surface(cache, mesh, slot, diags);
}

/* Applies the keys that every kind of mesh takes. */
static bool apply_modifiers(const gf_mesh *mesh, gf_fit fit, gf_model *model,
                            gf_diags *diags)
{
    if (mesh->kind != GF_MESH_TERRAIN && gf_label_has(&mesh->label, "color"))
        gf_model_tint(model, mesh->color);
    if (mesh->fit)
        gf_model_fit(model, fit);
    for (size_t i = 0; i < model->count; i++) {
        if (mesh->roughen > 0)
            gf_geometry_roughen(&model->parts[i], mesh->roughen,
                                mesh->label.random_key);
        if ((mesh->flat || mesh->roughen > 0) &&
            !gf_geometry_flatten(&model->parts[i], mesh->label.span, diags))
            return false;
        model->parts[i].revision = 1;
    }
    return true;
}

static bool build_mesh(gf_geometry_cache *cache, const gf_mesh *mesh,
                       mesh_slot *slot, gf_diags *diags)
{
    const bool outer = cache->needs_motion;
    cache->needs_motion = false;
    gf_model live = {0};
    const bool built = build_still(cache, mesh, slot, diags) &&
                       build_live(cache, mesh, slot, true, &live, diags);
    gf_model_append(&slot->model, &live);
    slot->moves = cache->needs_motion || slot->file.rig.moves;
    cache->needs_motion = outer;
    if (!built)
        return false;
    if (mesh->roughen > 0 && (slot->moves || slot->file.rig.skinned))
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE,
                       gf_label_span(&mesh->label, "roughen"),
                       "a mesh with animation or a skin cannot be roughened");
    if (mesh->fit)
        slot->fit = gf_model_find_fit(&slot->model);
    return apply_modifiers(mesh, slot->fit, &slot->model, diags);
}

/* Brings the slot's model, or else its unskinned one, to the cache's time. */
static bool update_mesh(gf_geometry_cache *cache, const gf_mesh *mesh,
                        mesh_slot *slot, bool apply_skins, gf_diags *diags)
{
    gf_model *model = apply_skins ? &slot->model : &slot->unskinned;
    double *shown = apply_skins ? &slot->seconds : &slot->unskinned_seconds;
    if (model->count && (!slot->moves || *shown == cache->seconds))
        return true;
    gf_model live = {0};
    if (!build_live(cache, mesh, slot, apply_skins, &live, diags) ||
        !apply_modifiers(mesh, slot->fit, &live, diags)) {
        gf_model_clear(&live);
        return false;
    }
    (model->count ? gf_model_renew : gf_model_append)(model, &live);
    *shown = cache->seconds;
    return true;
}

static const mesh_slot *need_mesh(gf_geometry_cache *cache, gf_ref ref,
                                  gf_diags *diags)
{
    const gf_mesh *mesh = &cache->scene->meshes.items[ref.index];
    mesh_slot *slot = &cache->meshes[ref.index];
    cache->needs_motion |= slot->moves;
    if (slot->state == BUILT)
        return !slot->moves || update_mesh(cache, mesh, slot, true, diags)
                   ? slot
                   : NULL;
    if (!begin(cache, &slot->state, ref, diags) ||
        !build_mesh(cache, mesh, slot, diags))
        return NULL;
    end(cache, &slot->state);
    cache->needs_motion |= slot->moves;
    cache->vertex_count += gf_model_vertex_count(&slot->model);
    if (cache->vertex_count <= MAX_SCENE_VERTICES)
        return slot;
    gf_error(diags, GF_DIAG_LIMIT, mesh->label.span,
             "the scene's meshes have more than %d vertices in all",
             MAX_SCENE_VERTICES);
    return NULL;
}

static gf_ref ref_to(const gf_label *label, size_t index)
{
    return (gf_ref){label->name, label->span, index};
}

gf_geometry_cache *gf_geometry_cache_create(const gf_scene *scene,
                                            gf_diags *diags)
{
    gf_geometry_cache *cache = gf_memory_require(calloc(1, sizeof *cache));
    cache->scene = scene;
    cache->paths = GF_NEW_ARRAY(&cache->arena, path_slot, scene->paths.count);
    cache->meshes = GF_NEW_ARRAY(&cache->arena, mesh_slot, scene->meshes.count);
    bool built = true;
    for (size_t i = 0; built && i < scene->paths.count; i++)
        built =
            need_curve(cache, ref_to(&scene->paths.items[i].label, i), diags);
    for (size_t i = 0; built && i < scene->meshes.count; i++)
        built =
            need_mesh(cache, ref_to(&scene->meshes.items[i].label, i), diags);
    if (built)
        return cache;
    gf_geometry_cache_destroy(cache);
    return NULL;
}

void gf_geometry_cache_destroy(gf_geometry_cache *cache)
{
    if (!cache)
        return;
    for (size_t i = 0; i < cache->scene->meshes.count; i++) {
        gf_model_clear(&cache->meshes[i].model);
        gf_ground_clear(&cache->meshes[i].ground);
        gf_model_clear(&cache->meshes[i].unskinned);
        gf_model_file_clear(&cache->meshes[i].file);
    }
    gf_arena_clear(&cache->arena);
    free(cache);
}

const gf_curve *gf_geometry_cache_curve(const gf_geometry_cache *cache,
                                        size_t path)
{
    return &cache->paths[path].curve;
}

bool gf_geometry_cache_pose(gf_geometry_cache *cache, size_t mesh,
                            double seconds, bool apply_skins,
                            gf_mesh_pose *pose, gf_diags *diags)
{
    mesh_slot *slot = &cache->meshes[mesh];
    apply_skins |= !slot->file.rig.skinned;
    *pose = (gf_mesh_pose){&slot->model, apply_skins ? NULL : &slot->unskinned};
    cache->seconds = seconds;
    return (apply_skins && !slot->moves) ||
           update_mesh(cache, &cache->scene->meshes.items[mesh], slot,
                       apply_skins, diags);
}

bool gf_geometry_cache_moves(const gf_geometry_cache *cache, size_t mesh)
{
    return cache->meshes[mesh].moves;
}
