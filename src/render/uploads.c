#include "render/uploads.h"

#include "render/convert.h"
#include "world/textures/texture_source.h"

#include <search.h>
#include <stdlib.h>

typedef struct {
    gf_gl_texture texture;
    size_t image_count, shown;
} scene_texture;

/* The copy of something in the world, found by that thing's address. */
typedef struct {
    const void *original;
    gf_gl_mesh mesh;       /* of a gf_geometry */
    gf_gl_texture texture; /* of a gf_image */
} copy;

struct gf_uploads {
    gf_gl *gl;
    const gf_scene *scene;
    const gf_plan *plan;
    scene_texture *textures;
    GF_LIST(copy *) copies;
    void *copies_by_address; /* a tsearch() tree */
    gf_arena arena;
};

static bool same_layout(const gf_gl_texture_desc *a,
                        const gf_gl_texture_desc *b)
{
    return a->width == b->width && a->height == b->height &&
           a->layers == b->layers && a->format == b->format;
}

/* `desc` lacks only the format. The storage is kept if it fits. */
static bool store(gf_gl *gl, gf_gl_texture *texture, gf_gl_texture_desc desc,
                  const gf_image *image, bool srgb, gf_span origin,
                  gf_diags *diags)
{
    desc.format = image->format == GF_PIXEL_RGBA32F  ? GF_FORMAT_RGBA32F
                  : image->format == GF_PIXEL_RGBA16 ? GF_FORMAT_RGBA16
                  : srgb                             ? GF_FORMAT_SRGB8
                                                     : GF_FORMAT_RGBA8;
    if (!same_layout(&texture->desc, &desc)) {
        gf_gl_texture_clear(gl, texture);
        if (!gf_gl_texture_create(gl, texture, &desc, origin, diags))
            return false;
    }
    gf_gl_texture_upload(gl, texture, image);
    return gf_gl_check(gl, "storing this image", origin, diags);
}

static bool show(gf_uploads *uploads, size_t index, size_t image,
                 gf_diags *diags)
{
    const gf_texture *source = &uploads->scene->textures.items[index];
    const gf_texture_plan *plan = &uploads->plan->textures[index];
    scene_texture *slot = &uploads->textures[index];
    gf_texels texels;
    if (!gf_texels_load(uploads->scene, source, image, &texels, diags))
        return false;
    /* OpenGL decodes sRGB in 8 bits only. */
    if (source->srgb && texels.image.format != GF_PIXEL_RGBA8)
        gf_convert_to_linear(&texels.image);
    const gf_gl_texture_desc desc = {texels.shape, texels.width, texels.height,
                                     texels.layers, .mipmaps = plan->mipmaps};
    const bool stored =
        !plan->used || store(uploads->gl, &slot->texture, desc, &texels.image,
                             source->srgb, source->label.span, diags);
    gf_image_clear(&texels.image);
    slot->shown = stored ? image : SIZE_MAX;
    return stored;
}

static bool comes_from_files(const gf_texture *texture)
{
    return texture->kind == GF_TEXTURE_FILE ||
           texture->kind == GF_TEXTURE_SEQUENCE ||
           texture->kind == GF_TEXTURE_CUBE ||
           texture->kind == GF_TEXTURE_VOLUME;
}

gf_uploads *gf_uploads_create(gf_gl *gl, const gf_scene *scene,
                              const gf_plan *plan, gf_worker *worker,
                              gf_diags *diags)
{
    gf_uploads *uploads = gf_memory_require(malloc(sizeof *uploads));
    *uploads = (gf_uploads){.gl = gl, .scene = scene, .plan = plan};
    uploads->textures =
        GF_NEW_ARRAY(&uploads->arena, scene_texture, scene->textures.count);
    bool loaded = true;
    for (size_t i = 0; i < scene->textures.count; i++) {
        const gf_texture *texture = &scene->textures.items[i];
        /* A bad file is an error whether or not this driver would sample it. */
        if (!plan->textures[i].used && !comes_from_files(texture))
            continue;
        gf_worker_step(worker, "loading the textures");
        loaded &= gf_texels_count(scene, texture,
                                  &uploads->textures[i].image_count, diags) &&
                  show(uploads, i, 0, diags);
    }
    if (loaded)
        return uploads;
    gf_uploads_destroy(uploads);
    return NULL;
}

static void leave_in_arena(void *item)
{
    (void)item;
}

void gf_uploads_destroy(gf_uploads *uploads)
{
    if (!uploads)
        return;
    for (size_t i = 0; i < uploads->scene->textures.count; i++)
        gf_gl_texture_clear(uploads->gl, &uploads->textures[i].texture);
    for (size_t i = 0; i < uploads->copies.count; i++) {
        gf_gl_mesh_clear(uploads->gl, &uploads->copies.items[i]->mesh);
        gf_gl_texture_clear(uploads->gl, &uploads->copies.items[i]->texture);
    }
    tdestroy(uploads->copies_by_address, leave_in_arena);
    gf_arena_clear(&uploads->arena);
    free(uploads);
}

bool gf_uploads_seek(gf_uploads *uploads, double seconds, gf_diags *diags)
{
    const gf_scene *scene = uploads->scene;
    for (size_t i = 0; i < scene->textures.count; i++) {
        const scene_texture *slot = &uploads->textures[i];
        if (slot->image_count < 2 || !uploads->plan->textures[i].used)
            continue;
        const size_t image = gf_texels_index_at(
            scene, &scene->textures.items[i], slot->image_count, seconds);
        if (image != slot->shown && !show(uploads, i, image, diags))
            return false;
    }
    return true;
}

const gf_gl_texture *gf_uploads_texture(const gf_uploads *uploads, size_t index)
{
    return &uploads->textures[index].texture;
}

static int compare_addresses(const void *a, const void *b)
{
    const uintptr_t x = (uintptr_t)((const copy *)a)->original;
    const uintptr_t y = (uintptr_t)((const copy *)b)->original;
    return (x > y) - (x < y);
}

static copy *copy_of(gf_uploads *uploads, const void *original)
{
    const copy key = {.original = original};
    copy *const *found =
        tfind(&key, &uploads->copies_by_address, compare_addresses);
    if (found)
        return *found;
    copy *made = GF_NEW(&uploads->arena, copy);
    *made = key;
    *GF_PUSH(&uploads->arena, &uploads->copies) = made;
    (void)gf_memory_require(
        tsearch(made, &uploads->copies_by_address, compare_addresses));
    return made;
}

gf_gl_mesh *gf_uploads_mesh(gf_uploads *uploads, const gf_geometry *geometry,
                            gf_span origin, gf_diags *diags)
{
    gf_gl_mesh *mesh = &copy_of(uploads, geometry)->mesh;
    return gf_gl_mesh_update(uploads->gl, mesh, geometry, origin, diags) ? mesh
                                                                         : NULL;
}

const gf_gl_texture *gf_uploads_base_texture(gf_uploads *uploads,
                                             const gf_geometry *geometry,
                                             gf_span origin, gf_diags *diags)
{
    gf_gl_texture *texture = &copy_of(uploads, geometry->texture)->texture;
    if (texture->name)
        return texture;
    uint8_t white[4] = {255, 255, 255, 255};
    gf_image image = {1, 1, .top_row = white, .stride_bytes = sizeof white};
    if (geometry->texture)
        image = *geometry->texture;
    gf_image_flip(&image);
    const gf_gl_texture_desc desc = {GF_TEXELS_2D, image.width, image.height, 1,
                                     .mipmaps = geometry->texture != NULL};
    return store(uploads->gl, texture, desc, &image, false, origin, diags)
               ? texture
               : NULL;
}
