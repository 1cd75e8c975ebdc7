#include "world/particles/sprites.h"

#include "world/depth_sort.h"

#include <stdlib.h>

/* Keys at whole thousandths of a life are then met exactly. */
enum { APPEARANCE_STEPS = 1000 };

bool gf_sprites_init(gf_sprites *sprites, const gf_particles *desc,
                     gf_arena *arena, gf_diags *diags)
{
    const gf_number numbers[] = {desc->color[0], desc->color[1], desc->color[2],
                                 desc->color[3], desc->opacity,  desc->size};
    sprites->appearances =
        GF_NEW_ARRAY(arena, gf_appearance, APPEARANCE_STEPS + 2);
    for (int i = 0; i <= APPEARANCE_STEPS; i++) {
        double at[GF_COUNT(numbers)];
        if (!gf_numbers_at(numbers, GF_COUNT(numbers),
                           (double)i / APPEARANCE_STEPS, at, diags))
            return false;
        sprites->appearances[i] =
            (gf_appearance){{(float)at[0], (float)at[1], (float)at[2],
                             (float)fmax(at[3] * at[4], 0)},
                            (float)fmax(at[5], 0)};
    }
    sprites->appearances[APPEARANCE_STEPS + 1] =
        sprites->appearances[APPEARANCE_STEPS];
    return true;
}

static gf_appearance appearance_at(const gf_sprites *sprites, float fraction)
{
    float place = fraction * APPEARANCE_STEPS;
    int index = (int)place;
    float share = place - (float)index;
    const gf_appearance *from = &sprites->appearances[index], *to = from + 1;
    gf_appearance appearance = {.size = glm_lerp(from->size, to->size, share)};
    for (size_t i = 0; i < 4; i++)
        appearance.color[i] = glm_lerp(from->color[i], to->color[i], share);
    return appearance;
}

/* A particle that is alive at the time asked for. */
typedef struct {
    vec3s centre;
    float age; /* ticks */
    int32_t life;
    uint32_t id;
    float streak[2]; /* across the view: to the right, and up */
} live_particle;

typedef struct {
    vec3s right, up, back;
    float scale;
} view_axes;

static view_axes view_axes_of(const gf_sprites_desc *desc)
{
    const vec4 *view = desc->view->view;
    return (view_axes){
        .right = gf_vec3(view[0][0], view[1][0], view[2][0]),
        .up = gf_vec3(view[0][1], view[1][1], view[2][1]),
        .back = gf_vec3(view[0][2], view[1][2], view[2][2]),
        .scale = cbrtf(fabsf(glms_mat4_det(desc->matrix))),
    };
}

static size_t gather(const gf_sprites_desc *desc, const view_axes *axes,
                     live_particle *items, gf_depth_entry *entries)
{
    const gf_particle_type *type = &desc->system->type;
    const gf_particle_pool *pool = &desc->system->pool;
    size_t count = 0;
    for (size_t i = 0; i < pool->count; i++) {
        gf_particle particle = gf_particle_pool_get(pool, i);
        float age = (float)particle.age - desc->ticks_ahead;
        if (age < 0 || age >= (float)particle.life)
            continue;
        vec3s centre = glms_mat4_mulv3(
            desc->matrix,
            gf_particle_before(&particle, &type->forces, desc->ticks_ahead), 1);
        items[count] =
            (live_particle){centre, age, particle.life, particle.id, {0, 0}};
        if (type->desc->stretch > 0) {
            vec3s way =
                glms_mat4_mulv3(desc->matrix,
                                glms_vec3_scale(gf_vec3_load(particle.velocity),
                                                (float)type->desc->stretch),
                                0);
            items[count].streak[0] = glms_vec3_dot(way, axes->right);
            items[count].streak[1] = glms_vec3_dot(way, axes->up);
        }
        entries[count] =
            gf_depth_entry_make(glms_vec3_dot(centre, axes->back), count);
        count++;
    }
    return count;
}

/* The cosine and sine of a sprite's rotation, and what a streak adds to its
 * height.
 */
typedef struct {
    float cosine, sine, longer;
} orientation;

static orientation orientation_of(const gf_particles *desc,
                                  const live_particle *item, gf_random_key key)
{
    float longer = sqrtf(item->streak[0] * item->streak[0] +
                         item->streak[1] * item->streak[1]);
    if (longer > 0)
        return (orientation){item->streak[1] / longer,
                             -item->streak[0] / longer, longer};
    double degrees =
        gf_random_within(key, GF_RANDOM_CHANNEL_ANGLE, desc->angle) +
        gf_random_within(key, GF_RANDOM_CHANNEL_SPIN, desc->spin) * item->age /
            GF_TICKS_PER_SECOND;
    float radians = (float)(degrees * GF_RADIANS);
    return (orientation){cosf(radians), sinf(radians), 0};
}

static void add_quad(gf_sprites *sprites, const gf_particle_type *type,
                     const view_axes *axes, const live_particle *item)
{
    gf_random_key key = gf_particle_type_key(type, item->id);
    float fraction = item->age / (float)item->life;
    gf_appearance appearance = appearance_at(sprites, fraction);
    float size = appearance.size *
                 (float)gf_random_within(key, GF_RANDOM_CHANNEL_SIZE,
                                         type->desc->size_range) *
                 axes->scale;
    orientation rotation = orientation_of(type->desc, item, key);
    vec3s right = gf_vec3_along(glms_vec3_scale(axes->right, rotation.cosine),
                                axes->up, rotation.sine);
    vec3s up = gf_vec3_along(glms_vec3_scale(axes->up, rotation.cosine),
                             axes->right, -rotation.sine);
    const gf_vertex common = {
        .normal = {axes->back.x, axes->back.y, axes->back.z},
        .color = {appearance.color[0], appearance.color[1], appearance.color[2],
                  appearance.color[3]},
        .tangent = {right.x, right.y, right.z, 1},
        .data = {fraction, (float)gf_random_unit(key, GF_RANDOM_CHANNEL_SHADER),
                 size, item->age / GF_TICKS_PER_SECOND},
    };
    gf_geometry *quads = &sprites->quads;
    for (int corner = 0; corner < 4; corner++) {
        gf_vertex *vertex = &quads->vertices[quads->vertex_count++];
        float u = (float)(corner & 1), v = (float)(corner >> 1);
        *vertex = common;
        vertex->uv[0] = u;
        vertex->uv[1] = v;
        gf_vec3_store(
            vertex->position,
            gf_vec3_along(gf_vec3_along(item->centre, right, (u - 0.5F) * size),
                          up, (v - 0.5F) * (size + rotation.longer)));
    }
    gf_geometry_add_grid(quads, 2, 2);
}

bool gf_sprites_build(gf_sprites *sprites, const gf_sprites_desc *desc,
                      gf_diags *diags)
{
    const gf_particle_type *type = &desc->system->type;
    gf_geometry *quads = &sprites->quads;
    size_t most = desc->system->pool.count;
    quads->vertex_count = quads->index_count = 0;
    quads->revision++;
    if (!gf_geometry_reserve(quads, 4.0 * (double)most, 6.0 * (double)most,
                             type->desc->label.span, diags))
        return false;
    live_particle *items = malloc(
        (most + 1) * (sizeof(live_particle) + 2 * sizeof(gf_depth_entry)));
    if (!items)
        return GF_FAIL(diags, GF_DIAG_LIMIT, type->desc->label.span,
                       "out of memory for %zu sprites", most);

    view_axes axes = view_axes_of(desc);
    gf_depth_entry *entries = (gf_depth_entry *)(items + most);
    size_t count = gather(desc, &axes, items, entries);
    if (desc->sorted)
        entries = gf_depth_sort(entries, count);
    for (size_t i = 0; i < count; i++) {
        if (i + 8 < count)
            __builtin_prefetch(&items[entries[i + 8].index]);
        add_quad(sprites, type, &axes, &items[entries[i].index]);
    }
    free(items);
    return true;
}
