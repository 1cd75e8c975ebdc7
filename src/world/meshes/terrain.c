#include "world/meshes/terrain.h"

#include "world/textures/texture_source.h"

#include <stdlib.h>
#include <string.h>

/* Two neighbours among `count` samples, and the second one's weight. */
typedef struct {
    size_t low, high;
    double share;
} neighbours;

static neighbours neighbours_of(double fraction, size_t count)
{
    double at = gf_clamp(fraction, 0, 1) * (double)(count - 1);
    size_t low = (size_t)at;
    return (neighbours){low, low + 1 < count ? low + 1 : low, at - (double)low};
}

static double red_at(const gf_image *image, size_t x, size_t y)
{
    const uint8_t *pixel =
        gf_image_row(image, (int)y) + x * gf_pixel_bytes(image->format);
    uint16_t wide;
    float real;
    switch (image->format) {
    case GF_PIXEL_RGBA16:
        memcpy(&wide, pixel, sizeof wide);
        return wide / 65535.0;
    case GF_PIXEL_RGBA32F:
        memcpy(&real, pixel, sizeof real);
        return real;
    case GF_PIXEL_RGBA8:
        break;
    }
    return *pixel / 255.0;
}

static double sample_red(const gf_texels *texels, const float uv[2])
{
    neighbours x = neighbours_of(uv[0], (size_t)texels->width),
               y = neighbours_of(uv[1], (size_t)texels->height);
    const gf_image *image = &texels->image;
    return gf_mix(gf_mix(red_at(image, x.low, y.low),
                         red_at(image, x.high, y.low), x.share),
                  gf_mix(red_at(image, x.low, y.high),
                         red_at(image, x.high, y.high), x.share),
                  y.share);
}

static size_t points_along(const gf_terrain *terrain, size_t axis)
{
    double longer = fmax(terrain->size[0], terrain->size[1]);
    return 1 + (size_t)fmax(
                   1, round(terrain->cells * terrain->size[axis] / longer));
}

static bool lay_grid(gf_terrain_builder builder, const gf_terrain *terrain,
                     gf_diags *diags)
{
    size_t columns = points_along(terrain, 0), rows = points_along(terrain, 1);
    double count = (double)(columns * rows);
    *builder.ground =
        (gf_ground){calloc(columns * rows, sizeof(gf_ground_sample)),
                    columns,
                    rows,
                    {terrain->size[0], terrain->size[1]}};
    if (!builder.ground->samples)
        return GF_FAIL(diags, GF_DIAG_LIMIT, terrain->label.span,
                       "out of memory for a terrain");
    if (!gf_geometry_reserve(builder.geometry, count, 6 * count,
                             terrain->label.span, diags))
        return false;
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            double u = (double)column / (double)(columns - 1),
                   v = (double)row / (double)(rows - 1);
            gf_geometry_add_vertex(builder.geometry,
                                   gf_vec3((u - 0.5) * terrain->size[0], 0,
                                           (0.5 - v) * terrain->size[1]),
                                   GF_UP, u, v);
        }
    }
    gf_geometry_add_grid(builder.geometry, columns, rows);
    return true;
}

static bool read_heights(gf_terrain_builder builder, const gf_scene *scene,
                         const gf_terrain *terrain, gf_diags *diags)
{
    gf_texels texels = {0};
    if (terrain->texture.name &&
        !gf_texture_load_data(scene,
                              &scene->textures.items[terrain->texture.index],
                              &texels, diags))
        return false;
    const char *fault = texels.shape != GF_TEXELS_2D ? "is not flat" : NULL;
    for (size_t i = 0; !fault && i < builder.geometry->vertex_count; i++) {
        double red = terrain->texture.name
                         ? sample_red(&texels, builder.geometry->vertices[i].uv)
                         : 0;
        const double height =
            gf_mix(terrain->height[0], terrain->height[1], red);
        if (fabs(height) < 1e30)
            builder.ground->samples[i].height = (float)height;
        else
            fault = "gives a height that is not a finite number";
    }
    gf_image_clear(&texels.image);
    return !fault || GF_FAIL(diags, GF_DIAG_BAD_VALUE, terrain->texture.span,
                             "the terrain's texture %s", fault);
}

static void paint(gf_vertex *vertex, const double color[4], double weight)
{
    for (size_t i = 0; i < 3; i++)
        vertex->color[i] =
            (float)gf_mix(vertex->color[i], color[i], weight * color[3]);
}

/* The share of its height that a hill has, `inward` of the way up its slope. */
static double hill_profile(const gf_hill *hill, double inward)
{
    if (hill->steps == 0)
        return gf_ease(inward);
    double steps = fmin(inward, 1) * hill->steps, whole = floor(steps);
    return (whole + gf_ease(2 * (steps - whole))) / hill->steps;
}

/* From 0 to 1 around a hill, as waves of seeded phase. */
static double wander(gf_random_key key, double angle)
{
    static const double waves[][2] = {
        {2, 0.14}, {3, 0.14}, {5, 0.1}, {8, 0.07}, {13, 0.05}};
    double sum = 0.5;
    for (size_t i = 0; i < GF_COUNT(waves); i++)
        sum += waves[i][1] *
               sin(waves[i][0] * angle + 2 * M_PI * gf_random_unit(key, i));
    return sum;
}

static void add_hill(gf_terrain_builder builder, const gf_hill *hill,
                     gf_random_key key)
{
    for (size_t i = 0; i < builder.geometry->vertex_count; i++) {
        gf_vertex *vertex = &builder.geometry->vertices[i];
        double x = (vertex->position[0] - hill->at[0]) / hill->radius[0],
               z = (vertex->position[2] - hill->at[1]) / hill->radius[1];
        if (x * x + z * z >= 1)
            continue;
        double outline =
            hill->ragged > 0 ? 1 - hill->ragged * wander(key, atan2(z, x)) : 1;
        double inward =
            fmax(0, 1 - sqrt(x * x + z * z) / outline) / (1 - hill->plateau);
        builder.ground->samples[i].height +=
            (float)(hill->height * hill_profile(hill, inward));
        paint(vertex, hill->color, gf_ease(3 * inward));
    }
}

bool gf_terrain_build_heights(gf_terrain_builder builder, const gf_scene *scene,
                              const gf_mesh *mesh, gf_diags *diags)
{
    const gf_terrain *terrain = &mesh->terrain;
    if (!lay_grid(builder, terrain, diags) ||
        !read_heights(builder, scene, terrain, diags))
        return false;
    gf_model_tint(&(gf_model){builder.geometry, 1}, mesh->color);
    const gf_random_key key = mesh->label.random_key;
    for (size_t i = 0; i < terrain->hills.count; i++)
        add_hill(builder, &terrain->hills.items[i], gf_random_bits(key, i));
    return true;
}

/* The place on a path that is nearest to a vertex, seen from above. */
typedef struct {
    float closeness; /* the reach less the distance; zero if out of reach */
    float height;
} nearest;

static void approach(nearest *best, const float position[3], gf_pose from,
                     gf_pose to, double reach)
{
    double way_x = to.position.x - from.position.x,
           way_z = to.position.z - from.position.z;
    double x = position[0] - from.position.x, z = position[2] - from.position.z;
    double share = gf_clamp((x * way_x + z * way_z) /
                                fmax(way_x * way_x + way_z * way_z, 1e-12),
                            0, 1);
    x -= share * way_x;
    z -= share * way_z;
    float closeness = (float)(reach - sqrt(x * x + z * z));
    if (closeness <= best->closeness)
        return;
    vec3s right = gf_pose_right(from);
    double bank = right.y * (x * right.x + z * right.z);
    *best = (nearest){
        closeness,
        (float)(gf_mix(from.position.y, to.position.y, share) + bank)};
}

static neighbours column_of(const gf_ground *ground, double x)
{
    return neighbours_of(0.5 + x / ground->size[0], ground->columns);
}

static neighbours row_of(const gf_ground *ground, double z)
{
    return neighbours_of(0.5 - z / ground->size[1], ground->rows);
}

/* Visits only the vertices that this piece of the path can reach. */
static void approach_piece(gf_terrain_builder builder, nearest *best,
                           gf_pose from, gf_pose to, double reach)
{
    vec3s low = glms_vec3_minv(from.position, to.position),
          high = glms_vec3_maxv(from.position, to.position);
    size_t left = column_of(builder.ground, low.x - reach).low,
           right = column_of(builder.ground, high.x + reach).high;
    size_t last_row = row_of(builder.ground, low.z - reach).high;
    for (size_t row = row_of(builder.ground, high.z + reach).low;
         row <= last_row; row++) {
        for (size_t column = left; column <= right; column++) {
            size_t i = row * builder.ground->columns + column;
            approach(&best[i], builder.geometry->vertices[i].position, from, to,
                     reach);
        }
    }
}

bool gf_terrain_add_roadbed(gf_terrain_builder builder,
                            const gf_roadbed *roadbed, const gf_curve *curve,
                            gf_diags *diags)
{
    const double *color = roadbed->color,
                 reach = roadbed->width / 2 + roadbed->shoulder;
    nearest *best = calloc(builder.geometry->vertex_count, sizeof *best);
    if (!best)
        return GF_FAIL(diags, GF_DIAG_LIMIT, roadbed->label.span,
                       "out of memory for a roadbed");
    for (size_t i = 1; i < curve->knots.count; i++)
        approach_piece(builder, best, curve->knots.items[i - 1].pose,
                       curve->knots.items[i].pose, reach);
    for (size_t i = 0; i < builder.geometry->vertex_count; i++) {
        gf_ground_sample *sample = &builder.ground->samples[i];
        double weight = gf_ease(best[i].closeness / roadbed->shoulder);
        sample->height = (float)gf_mix(sample->height,
                                       best[i].height - roadbed->depth, weight);
        sample->paved = fmaxf(sample->paved, (float)weight);
        paint(&builder.geometry->vertices[i], color, weight * weight);
    }
    free(best);
    return true;
}

void gf_terrain_finish(gf_terrain_builder builder)
{
    for (size_t i = 0; i < builder.geometry->vertex_count; i++) {
        builder.geometry->vertices[i].position[1] =
            builder.ground->samples[i].height;
        builder.geometry->vertices[i].data[0] =
            builder.ground->samples[i].paved;
    }
    gf_geometry_find_normals(builder.geometry);
}

static gf_ground_sample mix_samples(gf_ground_sample from, gf_ground_sample to,
                                    double share)
{
    return (gf_ground_sample){(float)gf_mix(from.height, to.height, share),
                              (float)gf_mix(from.paved, to.paved, share)};
}

gf_ground_sample gf_ground_at(const gf_ground *ground, double x, double z)
{
    neighbours column = column_of(ground, x), row = row_of(ground, z);
    const gf_ground_sample *low = &ground->samples[row.low * ground->columns],
                           *high = &ground->samples[row.high * ground->columns];
    return mix_samples(
        mix_samples(low[column.low], low[column.high], column.share),
        mix_samples(high[column.low], high[column.high], column.share),
        row.share);
}

void gf_ground_clear(gf_ground *ground)
{
    free(ground->samples);
    *ground = (gf_ground){0};
}

static double slope_degrees(const gf_ground *ground, double x, double z)
{
    double half = ground->size[0] / (double)(ground->columns - 1) / 2;
    double rise_x = gf_ground_at(ground, x + half, z).height -
                    gf_ground_at(ground, x - half, z).height;
    double rise_z = gf_ground_at(ground, x, z + half).height -
                    gf_ground_at(ground, x, z - half).height;
    return atan2(hypot(rise_x, rise_z), 2 * half) / GF_RADIANS;
}

/* Sets the height of a place, unless nothing may stand there. */
static bool stand(const gf_ground *ground, double steepest, double position[3])
{
    gf_ground_sample sample = gf_ground_at(ground, position[0], position[2]);
    position[1] = sample.height;
    return sample.paved < 0.5F &&
           slope_degrees(ground, position[0], position[2]) <= steepest &&
           fabs(position[0]) <= ground->size[0] / 2 &&
           fabs(position[2]) <= ground->size[1] / 2;
}

bool gf_scatter_build(const gf_scatter *scatter, const gf_ground *ground,
                      gf_random_key key, const gf_model *source,
                      gf_model *model, gf_diags *diags)
{
    if (!gf_model_reserve(model, source, scatter->count, scatter->label.span,
                          diags))
        return false;
    for (int i = 0; i < scatter->count; i++) {
        gf_random_key own = gf_random_bits(key, (uint64_t)i);
        double angle = 2 * M_PI * gf_random_unit(own, 0),
               reach = sqrt(gf_random_unit(own, 1));
        double position[3] = {
            scatter->at[0] + scatter->radius[0] * reach * cos(angle), 0,
            scatter->at[1] + scatter->radius[1] * reach * sin(angle)};
        if (ground && !stand(ground, scatter->steepest, position))
            continue;
        double scale = gf_mix(scatter->scale[0], scatter->scale[1],
                              gf_random_unit(own, 2));
        double shade = gf_mix(scatter->shade[0], scatter->shade[1],
                              gf_random_unit(own, 3));
        const double rotate[3] = {0, 360 * gf_random_unit(own, 4), 0};
        gf_model_add(model, source,
                     gf_matrix_place(position, rotate,
                                     (const double[]){scale, scale, scale}),
                     (const double[]){shade, shade, shade, 1});
    }
    return true;
}
