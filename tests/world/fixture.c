#include "fixture.h"

#include "load/load.h"

#include <stdlib.h>

static test_world loaded[8];
static size_t loaded_count;

static void release_all(void)
{
    for (size_t i = 0; i < loaded_count; i++) {
        gf_world_destroy(loaded[i].world);
        gf_scene_destroy(loaded[i].scene);
        gf_inputs_clear(&loaded[i].inputs);
        gf_diags_clear(&loaded[i].diags);
    }
}

static test_world *try_load(const char *sections, const char *draw)
{
    ck_assert_uint_lt(loaded_count, GF_COUNT(loaded));
    if (loaded_count == 0)
        atexit(release_all);
    test_world *fixture = &loaded[loaded_count++];
    test_write("scene.yaml",
               test_format("%s\npasses: [{draws: [{%s}]}]\n", sections, draw));
    fixture->scene = gf_load(&fixture->inputs, "scene.yaml",
                             &(gf_load_options){0}, &fixture->diags);
    if (fixture->scene)
        fixture->world = gf_world_create(fixture->scene, &fixture->diags);
    return fixture;
}

static void require(const test_world *fixture, bool valid)
{
    if (!valid)
        ck_abort_msg("%s", fixture->diags.items[0].message);
}

test_world *world_load(const char *sections, const char *draw)
{
    test_world *fixture = try_load(sections, draw);
    require(fixture, fixture->world != NULL);
    return fixture;
}

static bool try_draw(test_world *fixture, double seconds)
{
    const gf_pass *pass = &fixture->scene->passes.items[0];
    return gf_world_seek(fixture->world, seconds, &fixture->diags) &&
           gf_world_view(fixture->world, &pass->camera, pass->size,
                         &fixture->view, &fixture->diags) &&
           gf_world_drawable(fixture->world, &pass->draws.items[0],
                             &fixture->view, pass->size, &fixture->drawable,
                             &fixture->diags);
}

const gf_geometry *world_geometry(test_world *fixture, double seconds)
{
    require(fixture, try_draw(fixture, seconds));
    return fixture->drawable.parts;
}

gf_pose world_node(test_world *fixture, size_t node, double seconds)
{
    mat4 matrix;
    require(fixture, gf_world_seek(fixture->world, seconds, &fixture->diags));
    gf_world_node_matrix(fixture->world, node, matrix);
    return (gf_pose){gf_vec3_load(matrix[3]),
                     glms_vec3_negate(gf_vec3_load(matrix[2])),
                     gf_vec3_load(matrix[1])};
}

void world_expect_error(const char *sections, const char *culprit,
                        const char *message)
{
    test_world *fixture = try_load(sections, "mesh: cube");
    ck_assert_msg(!fixture->world || !try_draw(fixture, 2), "no error in %s",
                  sections);
    const gf_diag *diag = &fixture->diags.items[0];
    ASSERT_CONTAINS(diag->message, message);
    ck_assert_str_eq(diag->path, "scene.yaml");
    ck_assert_str_eq(test_format("%.*s", (int)strlen(culprit),
                                 diag->excerpt + diag->caret_bytes),
                     culprit);
}

static vec3s corner(const gf_geometry *geometry, size_t index)
{
    return gf_vec3_load(geometry->vertices[geometry->indices[index]].position);
}

double geometry_volume(const gf_geometry *geometry)
{
    double sum = 0;
    for (size_t i = 0; i < geometry->index_count; i += 3)
        sum += glms_vec3_dot(
            corner(geometry, i),
            glms_vec3_cross(corner(geometry, i + 1), corner(geometry, i + 2)));
    return sum / 6;
}

void geometry_expect_valid(const gf_geometry *geometry)
{
    size_t faults = 0;
    for (size_t i = 0; i < geometry->index_count; i++) {
        size_t first = i - i % 3;
        vec3s face = glms_vec3_cross(
            glms_vec3_sub(corner(geometry, first + 1), corner(geometry, first)),
            glms_vec3_sub(corner(geometry, first + 2),
                          corner(geometry, first)));
        const gf_vertex *vertex = &geometry->vertices[geometry->indices[i]];
        vec3s normal = gf_vec3_load(vertex->normal),
              tangent = gf_vec3_load(vertex->tangent);
        if (glms_vec3_norm(face) > 1e-7)
            faults += !(glms_vec3_dot(gf_vec3_unit(face), normal) > 0.7 &&
                        fabsf(glms_vec3_norm(normal) - 1) < 1e-4 &&
                        fabsf(glms_vec3_norm(tangent) - 1) < 1e-4 &&
                        fabsf(glms_vec3_dot(normal, tangent)) < 1e-3);
    }
    ck_assert_uint_gt(geometry->index_count, 0);
    ck_assert_uint_eq(faults, 0);
}
