#include "render/uploads.h"

#include "render/convert.h"
#include "world/textures/texture_source.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    gf_gl_texture as_stored, premultiplied; /* each once it is needed */
} texture_forms;

typedef struct {
    texture_forms forms;
    gf_texture_source *source; /* NULL unless it is animated and read */
    size_t shown;
} scene_texture;

/* The copy of something in the world, found by that thing's address. */
typedef struct {
    const void *original;
    gf_gl_mesh mesh;       /* of a gf_geometry */
    texture_forms forms;   /* of a gf_base_texture */
    gf_gl_texture linear;  /* of the same, decoded from sRGB */
    uint64_t revisions[3]; /* of those three */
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
           a->layers == b->layers && a->format == b->format &&
           a->mipmaps == b->mipmaps;
}

/* `desc` lacks only the format, and `srgb` needs 8 bits. The storage is kept if
 * it fits. */
static bool store(gf_gl *gl, gf_gl_texture *texture, gf_gl_texture_desc desc,
                  int first_row, const gf_image *image, bool srgb,
                  gf_span origin, gf_diags *diags)
{
    desc.format = srgb ? GF_FORMAT_SRGB8 : gf_convert_format_of(image);
    if (!same_layout(&texture->desc, &desc)) {
        gf_gl_texture_clear(gl, texture);
        if (!gf_gl_texture_create(gl, texture, &desc, origin, diags))
            return false;
    }
    gf_gl_texture_upload(gl, texture, first_row, image);
    return gf_gl_check(gl, "storing this image", origin, diags);
}

static bool store_premultiplied(gf_gl *gl, gf_gl_texture *texture,
                                gf_gl_texture_desc desc, int first_row,
                                const gf_image *image, bool srgb,
                                gf_span origin, gf_diags *diags)
{
    if (!gf_image_is_translucent(image))
        return store(gl, texture, desc, first_row, image, srgb, origin, diags);
    gf_image product = {0};
    const bool stored =
        gf_convert_premultiply(image, srgb, &product, origin, diags) &&
        store(gl, texture, desc, first_row, &product, false, origin, diags);
    gf_image_clear(&product);
    return stored;
}

bool gf_uploads_replace(gf_uploads *uploads, size_t index, gf_texels *texels,
                        gf_diags *diags)
{
    const gf_texture *texture = &uploads->scene->textures.items[index];
    const gf_texture_plan *plan = &uploads->plan->textures[index];
    texture_forms *forms = &uploads->textures[index].forms;
    uploads->textures[index].shown = SIZE_MAX;
    /* OpenGL decodes sRGB in 8 bits only. */
    const bool srgb = texture->srgb && texels->image.format == GF_PIXEL_RGBA8;
    if (texture->srgb && !srgb)
        gf_convert_to_linear(&texels->image);

    gf_gl_texture_desc desc = {texels->shape, texels->width, texels->height,
                               .layers = texels->layers};
    desc.mipmaps = gf_filter_needs_mipmaps(&plan->filters, &desc);
    const gf_span origin = texture->label.span;
    return (!plan->as_stored ||
            store(uploads->gl, &forms->as_stored, desc, texels->first_row,
                  &texels->image, srgb, origin, diags)) &&
           (!plan->premultiplied_copy ||
            store_premultiplied(uploads->gl, &forms->premultiplied, desc,
                                texels->first_row, &texels->image, srgb, origin,
                                diags));
}

static bool show(gf_uploads *uploads, size_t index, size_t image,
                 gf_diags *diags)
{
    scene_texture *slot = &uploads->textures[index];
    gf_texels texels;
    int row = 0;
    do {
        if (!gf_texture_source_load_strip(slot->source, image, row, &texels,
                                          diags))
            return false;
        row += texels.image.height;
        const bool stored = gf_uploads_replace(uploads, index, &texels, diags);
        gf_image_clear(&texels.image);
        if (!stored)
            return false;
    } while (row < texels.height);
    slot->shown = image;
    return true;
}

static void clear_forms(gf_gl *gl, texture_forms *forms)
{
    gf_gl_texture_clear(gl, &forms->as_stored);
    gf_gl_texture_clear(gl, &forms->premultiplied);
}

static bool load_texture(gf_uploads *uploads, size_t index, gf_worker *worker,
                         gf_diags *diags)
{
    const gf_texture *texture = &uploads->scene->textures.items[index];
    const gf_texture_plan *plan = &uploads->plan->textures[index];
    const bool read = plan->as_stored || plan->premultiplied_copy;
    /* A bad file is an error whether or not this driver would sample it. */
    if (!read && !gf_texture_is_from_files(texture))
        return true;
    gf_worker_step(worker, "loading the textures");
    scene_texture *slot = &uploads->textures[index];
    slot->source = gf_texture_source_open(uploads->scene, texture, diags);
    if (!slot->source || !show(uploads, index, 0, diags))
        return false;
    if (!read || !gf_texture_source_is_animated(slot->source)) {
        gf_texture_source_close(slot->source);
        slot->source = NULL;
    }
    return true;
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
    for (size_t i = 0; i < scene->textures.count; i++)
        loaded &= load_texture(uploads, i, worker, diags);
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
    for (size_t i = 0; i < uploads->scene->textures.count; i++) {
        clear_forms(uploads->gl, &uploads->textures[i].forms);
        gf_texture_source_close(uploads->textures[i].source);
    }
    for (size_t i = 0; i < uploads->copies.count; i++) {
        gf_gl_mesh_clear(uploads->gl, &uploads->copies.items[i]->mesh);
        clear_forms(uploads->gl, &uploads->copies.items[i]->forms);
        gf_gl_texture_clear(uploads->gl, &uploads->copies.items[i]->linear);
    }
    tdestroy(uploads->copies_by_address, leave_in_arena);
    gf_arena_clear(&uploads->arena);
    free(uploads);
}

bool gf_uploads_seek(gf_uploads *uploads, int frame, double fraction,
                     gf_diags *diags)
{
    const gf_scene *scene = uploads->scene;
    for (size_t i = 0; i < scene->textures.count; i++) {
        const scene_texture *slot = &uploads->textures[i];
        if (!slot->source)
            continue;
        const size_t image =
            gf_texture_source_index_at(slot->source, frame, fraction);
        if (image != slot->shown && !show(uploads, i, image, diags))
            return false;
    }
    return true;
}

bool gf_uploads_texture_is_animated(const gf_uploads *uploads, size_t index)
{
    return uploads->textures[index].source != NULL;
}

const gf_gl_texture *gf_uploads_texture(const gf_uploads *uploads,
                                        const gf_image_ref *image)
{
    const texture_forms *forms = &uploads->textures[image->index].forms;
    return image->premultiplied_copy ? &forms->premultiplied
                                     : &forms->as_stored;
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

static bool store_absent(gf_gl *gl, gf_gl_texture *texture, size_t map,
                         gf_span origin, gf_diags *diags)
{
    /* A flat normal is 0.5, which 8 bits cannot hold. */
    const float *color = gf_material_maps[map].absent;
    float exact[4] = {color[0], color[1], color[2], 1};
    uint8_t white[4] = {255, 255, 255, 255};
    gf_image image = {1, 1, .top_row = white, .stride_bytes = sizeof white};
    if (color[1] < 1)
        image = (gf_image){1, 1, .format = GF_PIXEL_RGBA32F,
                           .top_row = (uint8_t *)exact,
                           .stride_bytes = sizeof exact};
    return store(gl, texture,
                 (gf_gl_texture_desc){GF_TEXELS_2D, 1, 1, .layers = 1}, 0,
                 &image, false, origin, diags);
}

static bool store_map(gf_gl *gl, gf_gl_texture *texture,
                      const gf_base_texture *source, bool srgb,
                      bool premultiplied, gf_span origin, gf_diags *diags)
{
    gf_image image = source->image, decoded = {0};
    gf_image_flip(&image);
    if (srgb && image.format != GF_PIXEL_RGBA8) {
        if (!gf_image_create(&decoded, image.width, image.height, image.format,
                             origin, diags))
            return false;
        for (int y = 0; y < image.height; y++)
            memcpy(gf_image_row(&decoded, y), gf_image_row(&image, y),
                   (size_t)decoded.stride_bytes);
        gf_convert_to_linear(&decoded);
        image = decoded;
        srgb = false;
    }
    const gf_gl_texture_desc desc = {GF_TEXELS_2D, image.width, image.height, 1,
                                     .mipmaps = source->revision == 0};
    const bool stored = (premultiplied ? store_premultiplied : store)(
        gl, texture, desc, 0, &image, srgb, origin, diags);
    gf_image_clear(&decoded);
    return stored;
}

const gf_gl_texture *
gf_uploads_material_texture(gf_uploads *uploads, const gf_geometry *part,
                            gf_material_property property, bool premultiplied,
                            gf_span origin, gf_diags *diags)
{
    const gf_material_map map = gf_material_map_of(part, property.index);
    if (!map.texture) {
        gf_gl_texture *texel =
            &copy_of(uploads, &gf_material_maps[property.index])
                 ->forms.as_stored;
        return texel->name || store_absent(uploads->gl, texel, property.index,
                                           origin, diags)
                   ? texel
                   : NULL;
    }
    if (map.uv_set < 0) {
        gf_error(diags, GF_DIAG_LIMIT, origin,
                 "the model's %s texture needs a third set of texture "
                 "coordinates; at most 2 are allowed in a material",
                 gf_material_maps[property.index].name);
        return NULL;
    }
    const bool srgb = property.kind == GF_PROPERTY_SRGB_TEXTURE;
    const size_t form = srgb ? 2 : premultiplied;
    copy *own = copy_of(uploads, map.texture);
    gf_gl_texture *const forms[] = {&own->forms.as_stored,
                                    &own->forms.premultiplied, &own->linear};
    if (forms[form]->name && own->revisions[form] == map.texture->revision)
        return forms[form];
    own->revisions[form] = map.texture->revision;
    return store_map(uploads->gl, forms[form], map.texture, srgb, form == 1,
                     origin, diags)
               ? forms[form]
               : NULL;
}
