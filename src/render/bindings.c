#include "render/bindings.h"

#include "world/models/material.h"

#include <cglm/cam.h>
#include <cglm/mat4.h>

typedef struct {
    int rows, columns;
} shape;

static shape shape_of(const gf_uniform *value)
{
    switch (value->binding) {
    case GF_BIND_FRAME:
    case GF_BIND_CUBE_FACE:
    case GF_BIND_CAMERA_NEAR:
    case GF_BIND_CAMERA_FAR:
        return (shape){1, 1};
    case GF_BIND_RESOLUTION:
    case GF_BIND_IMAGE_SIZE:
    case GF_BIND_CAMERA_POSITION:
    case GF_BIND_CAMERA_DIRECTION:
    case GF_BIND_NODE_POSITION:
        return (shape){3, 1};
    case GF_BIND_MATERIAL:
        return (shape){gf_material_property_rows(value->property),
                       gf_material_property_columns(value->property)};
    default:
        return (shape){4, 4};
    }
}

/* Engines keep a position in a vec4, since blocks pad a vec3. */
static bool is_point(gf_binding binding)
{
    return binding == GF_BIND_CAMERA_POSITION ||
           binding == GF_BIND_NODE_POSITION;
}

bool gf_binding_fits(const gf_uniform *value, const gf_glsl_variable *variable)
{
    const shape own = shape_of(value);
    const bool padded =
        is_point(value->binding) || value->binding == GF_BIND_CAMERA_DIRECTION;
    return variable->rows <= own.rows + padded &&
           variable->columns <= own.columns &&
           (variable->columns > 1) == (own.columns > 1);
}

const char *gf_binding_type(const gf_uniform *value)
{
    static const char *const vectors[] = {"one number", "a vec2", "a vec3",
                                          "a vec4"};
    const shape own = shape_of(value);
    return own.columns == 1   ? vectors[own.rows - 1]
           : own.columns == 3 ? "a mat3"
                              : "a mat4";
}

bool gf_binding_follows_camera(gf_binding binding, gf_draw_kind kind)
{
    switch (binding) {
    case GF_BIND_CAMERA_POSITION:
    case GF_BIND_CAMERA_DIRECTION:
    case GF_BIND_CAMERA_NEAR:
    case GF_BIND_CAMERA_FAR:
        return true;
    /* A screen's shader needs these to turn a pixel back into a ray. */
    case GF_BIND_VIEW:
    case GF_BIND_PROJECTION:
    case GF_BIND_VIEW_PROJECTION:
        return kind != GF_DRAW_SPRITE && kind != GF_DRAW_TEXT;
    case GF_BIND_MODEL_VIEW:
    case GF_BIND_MODEL_VIEW_PROJECTION:
    case GF_BIND_VIEW_NORMAL:
        return !gf_draw_is_flat(kind);
    default:
        return false;
    }
}

bool gf_binding_follows_face(gf_binding binding)
{
    return gf_binding_follows_camera(binding, GF_DRAW_MESH) &&
           binding != GF_BIND_PROJECTION &&
           binding != GF_BIND_CAMERA_POSITION &&
           binding != GF_BIND_CAMERA_NEAR && binding != GF_BIND_CAMERA_FAR;
}

bool gf_binding_moves(const gf_world *world, const gf_scene *scene,
                      const gf_pass *pass, const gf_draw *draw,
                      const gf_uniform *value)
{
    if (value->binding == GF_BIND_NODE_POSITION ||
        value->binding == GF_BIND_NODE_MATRIX)
        return gf_world_node_moves(world, value->node);
    if (value->other_camera)
        return gf_world_camera_moves(
            world, &scene->passes.items[value->camera_pass].camera);
    if (gf_binding_follows_camera(value->binding, draw->kind))
        return gf_world_camera_moves(world, &pass->camera);
    return value->binding == GF_BIND_FRAME;
}

/* The inverse transpose; for a flattened mesh, which has none, its limit. */
static void make_normal_matrix(mat4 matrix)
{
    mat4 cofactors = GLM_MAT4_IDENTITY_INIT;
    for (int i = 0; i < 3; i++)
        glm_vec3_cross(matrix[(i + 1) % 3], matrix[(i + 2) % 3], cofactors[i]);
    const float determinant = glm_vec3_dot(matrix[0], cofactors[0]);
    for (int i = 0; determinant != 0 && i < 3; i++)
        glm_vec3_divs(cofactors[i], determinant, cofactors[i]);
    glm_mat4_copy(cofactors, matrix);
}

static bool projects(gf_binding binding)
{
    return binding == GF_BIND_PROJECTION ||
           binding == GF_BIND_VIEW_PROJECTION ||
           binding == GF_BIND_MODEL_VIEW_PROJECTION;
}

void gf_binding_matrix(gf_draw_context *context, gf_binding binding,
                       mat4 matrix)
{
    const bool camera = gf_binding_follows_camera(binding, context->kind);
    if (binding == GF_BIND_VIEW || binding == GF_BIND_PROJECTION ||
        binding == GF_BIND_VIEW_PROJECTION)
        glm_mat4_identity(matrix);
    else
        glm_mat4_copy(context->model, matrix);

    mat4 product;
    if (camera && binding != GF_BIND_PROJECTION) {
        glm_mat4_mul(context->view.view, matrix, product);
        glm_mat4_copy(product, matrix);
    }
    if (camera && projects(binding)) {
        glm_mat4_mul(context->view.projection, matrix, product);
        glm_mat4_copy(product, matrix);
    }
    if (binding == GF_BIND_NORMAL || binding == GF_BIND_VIEW_NORMAL)
        make_normal_matrix(matrix);
}

/* cglm's vector code divides by an estimate on some processors, and in single
 * precision a projection's inverse loses the far distance. */
static void invert(double m[4][4])
{
    double inverse[4][4], determinant = 0;
    for (int i = 0; i < 4; i++) {
        const double *a = m[(i + 1) % 4], *b = m[(i + 2) % 4],
                     *c = m[(i + 3) % 4];
        for (int j = 0; j < 4; j++) {
            const int x = (j + 1) % 4, y = (j + 2) % 4, z = (j + 3) % 4;
            const double minor = a[x] * (b[y] * c[z] - b[z] * c[y]) -
                                 a[y] * (b[x] * c[z] - b[z] * c[x]) +
                                 a[z] * (b[x] * c[y] - b[y] * c[x]);
            inverse[j][i] = (i + j) % 2 ? -minor : minor;
        }
        determinant += m[i][0] * inverse[0][i];
    }
    for (int i = 0; i < 16; i++)
        m[i / 4][i % 4] =
            determinant != 0 ? inverse[i / 4][i % 4] / determinant : 0;
}

static void evaluate_matrix(gf_draw_context *context, const gf_uniform *value,
                            bool vulkan, size_t element, double result[4][4])
{
    mat4 matrix = GLM_MAT4_IDENTITY_INIT;
    const gf_geometry *part = context->part;
    if (value->binding == GF_BIND_NODE_MATRIX)
        gf_world_node_matrix(context->world, value->node, matrix);
    else if (value->binding == GF_BIND_JOINTS && element < part->joint_count)
        glm_mat4_copy(part->joints[element], matrix);
    else if (value->binding != GF_BIND_JOINTS)
        gf_binding_matrix(context, value->binding, matrix);
    for (int i = 0; i < 16; i++)
        result[i / 4][i % 4] = matrix[i / 4][i % 4];
    /* Vulkan's clip space has z from 0 to w. */
    for (int i = 0; vulkan && projects(value->binding) && i < 4; i++)
        result[i][2] = (result[i][2] + result[i][3]) / 2;
    if (value->inverse)
        invert(result);
}

static void put(double *result, double x, double y, double z)
{
    result[0] = x;
    result[1] = y;
    result[2] = z;
}

static void evaluate_vector(const gf_draw_context *context,
                            const gf_uniform *value,
                            const gf_gl_texture_desc *image, double *result)
{
    const gf_view *view = &context->view;
    const float *point = view->position;
    mat4 node;
    switch (value->binding) {
    case GF_BIND_RESOLUTION:
        put(result, context->size.width, context->size.height, 1);
        return;
    case GF_BIND_IMAGE_SIZE:
        put(result, image->width, image->height,
            image->shape == GF_TEXELS_3D ? image->layers : 1);
        return;
    case GF_BIND_FRAME:
        *result = context->frame;
        return;
    case GF_BIND_CUBE_FACE:
        *result = context->face;
        return;
    case GF_BIND_CAMERA_NEAR:
        *result = view->near;
        return;
    case GF_BIND_CAMERA_FAR:
        *result = view->far;
        return;
    case GF_BIND_CAMERA_DIRECTION:
        point = view->direction;
        break;
    case GF_BIND_NODE_POSITION:
        gf_world_node_matrix(context->world, value->node, node);
        point = node[3];
        break;
    default:
        break;
    }
    put(result, point[0], point[1], point[2]);
    result[3] = is_point(value->binding);
}

void gf_binding_evaluate(gf_draw_context *context, const gf_uniform *value,
                         const gf_gl_texture_desc *image,
                         const gf_glsl_variable *variable, int element,
                         double *values)
{
    double result[4][4] = {{0}};
    if (value->binding == GF_BIND_MATERIAL)
        gf_material_evaluate(context->part, value->property, result);
    else if (shape_of(value).columns > 1)
        evaluate_matrix(context, value, variable->vulkan, (size_t)element,
                        result);
    else
        evaluate_vector(context, value, image, result[0]);
    for (int column = 0; column < variable->columns; column++) {
        for (int row = 0; row < variable->rows; row++)
            *values++ = result[column][row];
    }
}

void gf_view_turn_to_face(gf_view *view, int face)
{
    /* OpenGL's order and orientation of faces: ahead, then up. */
    vec3 axes[6][2] = {
        {{1, 0, 0}, {0, -1, 0}}, {{-1, 0, 0}, {0, -1, 0}},
        {{0, 1, 0}, {0, 0, 1}},  {{0, -1, 0}, {0, 0, -1}},
        {{0, 0, 1}, {0, -1, 0}}, {{0, 0, -1}, {0, -1, 0}},
    };
    glm_vec3_copy(axes[face][0], view->direction);
    glm_look(view->position, axes[face][0], axes[face][1], view->view);
    glm_frustum(-view->near, view->near, -view->near, view->near, view->near,
                view->far, view->projection);
}
