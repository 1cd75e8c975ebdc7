#include "gl/texture.h"

#include "gl/context.h"
#include "gl/memory.h"

#include <math.h>

static const struct {
    GLenum target, limit;
} shapes[] = {
    [GF_TEXELS_2D] = {GL_TEXTURE_2D, GL_MAX_TEXTURE_SIZE},
    [GF_TEXELS_CUBE] = {GL_TEXTURE_CUBE_MAP, GL_MAX_CUBE_MAP_TEXTURE_SIZE},
    [GF_TEXELS_3D] = {GL_TEXTURE_3D, GL_MAX_3D_TEXTURE_SIZE},
};

static const struct {
    GLenum internal;
    unsigned bytes;
} formats[] = {
    [GF_FORMAT_RGBA8] = {GL_RGBA8, 4},
    [GF_FORMAT_RGBA16F] = {GL_RGBA16F, 8},
    [GF_FORMAT_RGBA32F] = {GL_RGBA32F, 16},
    [GF_FORMAT_RGBA16] = {GL_RGBA16, 8},
    [GF_FORMAT_SRGB8] = {GL_SRGB8_ALPHA8, 4},
};

static GLenum internal_format(const gf_gl_texture_desc *desc)
{
    return desc->depth ? GL_DEPTH_COMPONENT32F : formats[desc->format].internal;
}

size_t gf_format_bytes(gf_format format)
{
    return formats[format].bytes;
}

bool gf_format_is_float(gf_format format)
{
    return format == GF_FORMAT_RGBA16F || format == GF_FORMAT_RGBA32F;
}

uint64_t gf_gl_texture_bytes(const gf_gl_texture_desc *desc)
{
    const uint64_t bytes = (uint64_t)desc->width * (uint64_t)desc->height *
                           (uint64_t)desc->layers *
                           (uint64_t)(desc->samples > 1 ? desc->samples : 1) *
                           (desc->depth ? 4 : formats[desc->format].bytes);
    return desc->mipmaps ? bytes + bytes / 3 : bytes;
}

static int longest_side(const gf_gl_texture_desc *desc)
{
    const int side = desc->width > desc->height ? desc->width : desc->height;
    return desc->shape == GF_TEXELS_3D && desc->layers > side ? desc->layers
                                                              : side;
}

static bool is_supported(gf_gl *gl, const gf_gl_texture_desc *desc,
                         gf_span origin, gf_diags *diags)
{
    const GLint side = gf_gl_integer(gl, shapes[desc->shape].limit);
    if (longest_side(desc) > side)
        return GF_FAIL(diags, GF_DIAG_LIMIT, origin,
                       "an image %d pixels across is past this device's limit "
                       "of %d",
                       longest_side(desc), side);
    const GLint samples = gf_gl_integer(gl, GL_MAX_SAMPLES);
    if (desc->samples > 1 && desc->samples > samples) {
        gf_error(diags, GF_DIAG_LIMIT, origin,
                 "%d samples are past this device's limit of %d", desc->samples,
                 samples);
        gf_hint(diags, "--supersample gives smoother edges on any device");
        return false;
    }
    return gf_gl_require_memory(gl, gf_gl_texture_bytes(desc), "this image",
                                origin, diags);
}

static int side_at(int side, int level)
{
    return side >> level ? side >> level : 1;
}

static GLenum layer_target(const gf_gl_texture_desc *desc, int layer)
{
    return desc->shape == GF_TEXELS_CUBE
               ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)layer
               : GL_TEXTURE_2D;
}

static void allocate_level(gf_gl *gl, const gf_gl_texture_desc *desc, int level)
{
    const GLint internal = (GLint)internal_format(desc);
    const GLenum channels = desc->depth ? GL_DEPTH_COMPONENT : GL_RGBA;
    const GLenum type = desc->depth ? GL_FLOAT : GL_UNSIGNED_BYTE;
    const int width = side_at(desc->width, level);
    const int height = side_at(desc->height, level);
    if (desc->shape == GF_TEXELS_3D) {
        gl->TexImage3D(GL_TEXTURE_3D, level, internal, width, height,
                       side_at(desc->layers, level), 0, channels, type, NULL);
        return;
    }
    for (int layer = 0; layer < desc->layers; layer++)
        gl->TexImage2D(layer_target(desc, layer), level, internal, width,
                       height, 0, channels, type, NULL);
}

static void allocate_texture(gf_gl *gl, gf_gl_texture *texture)
{
    static const GLint grey[] = {GL_RED, GL_RED, GL_RED, GL_ONE};
    const gf_gl_texture_desc *desc = &texture->desc;
    const GLenum target = shapes[desc->shape].target;
    int last_level = 0;
    while (desc->mipmaps && longest_side(desc) >> (last_level + 1))
        last_level++;

    gl->GenTextures(1, &texture->name);
    gl->BindTexture(target, texture->name);
    gl->TexParameteri(target, GL_TEXTURE_MAX_LEVEL, last_level);
    /* Samplers override this, but Mesa sizes the storage by it. */
    gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER,
                      desc->mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    /* Otherwise green and blue depend on the driver and the GLSL version. */
    if (desc->depth)
        gl->TexParameteriv(target, GL_TEXTURE_SWIZZLE_RGBA, grey);
    for (int level = 0; level <= last_level; level++)
        allocate_level(gl, desc, level);
}

static void allocate_multisampled(gf_gl *gl, gf_gl_texture *texture)
{
    const gf_gl_texture_desc *desc = &texture->desc;
    gl->GenRenderbuffers(1, &texture->name);
    gl->BindRenderbuffer(GL_RENDERBUFFER, texture->name);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, desc->samples,
                                       internal_format(desc), desc->width,
                                       desc->height);
}

bool gf_gl_texture_create(gf_gl *gl, gf_gl_texture *texture,
                          const gf_gl_texture_desc *desc, gf_span origin,
                          gf_diags *diags)
{
    *texture = (gf_gl_texture){.desc = *desc};
    if (!is_supported(gl, desc, origin, diags))
        return false;
    if (desc->samples > 1)
        allocate_multisampled(gl, texture);
    else
        allocate_texture(gl, texture);
    if (gf_gl_check(gl, "allocating this image", origin, diags))
        return true;
    gf_gl_texture_clear(gl, texture);
    return false;
}

void gf_gl_texture_clear(gf_gl *gl, gf_gl_texture *texture)
{
    if (texture->name && texture->desc.samples > 1)
        gl->DeleteRenderbuffers(1, &texture->name);
    else if (texture->name)
        gl->DeleteTextures(1, &texture->name);
    *texture = (gf_gl_texture){0};
}

void gf_gl_texture_upload(gf_gl *gl, const gf_gl_texture *texture,
                          const gf_image *image)
{
    static const GLenum types[] = {[GF_PIXEL_RGBA8] = GL_UNSIGNED_BYTE,
                                   [GF_PIXEL_RGBA16] = GL_UNSIGNED_SHORT,
                                   [GF_PIXEL_RGBA32F] = GL_FLOAT};
    const gf_gl_texture_desc *desc = &texture->desc;
    const GLenum type = types[image->format];
    /* OpenGL has no negative stride, so such an image goes row by row. */
    const bool packed = image->stride_bytes ==
                        image->width * (ptrdiff_t)gf_pixel_bytes(image->format);
    const int rows = packed ? desc->height : 1;

    gl->BindTexture(shapes[desc->shape].target, texture->name);
    for (int row = 0; row < image->height; row += rows) {
        const int layer = row / desc->height, y = row % desc->height;
        const uint8_t *pixels = gf_image_row(image, row);
        if (desc->shape == GF_TEXELS_3D)
            gl->TexSubImage3D(GL_TEXTURE_3D, 0, 0, y, layer, desc->width, rows,
                              1, GL_RGBA, type, pixels);
        else
            gl->TexSubImage2D(layer_target(desc, layer), 0, 0, y, desc->width,
                              rows, GL_RGBA, type, pixels);
    }
    gf_gl_texture_generate_mipmaps(gl, texture);
}

void gf_gl_texture_generate_mipmaps(gf_gl *gl, const gf_gl_texture *texture)
{
    if (!texture->desc.mipmaps)
        return;
    const GLenum target = shapes[texture->desc.shape].target;
    gl->BindTexture(target, texture->name);
    gl->GenerateMipmap(target);
}

static void set_sampling(gf_gl *gl, GLuint sampler, gf_sampling sampling)
{
    static const GLint filters[] = {
        [GF_FILTER_LINEAR] = GL_LINEAR,
        [GF_FILTER_NEAREST] = GL_NEAREST,
        [GF_FILTER_MIPMAP] = GL_LINEAR_MIPMAP_LINEAR,
        [GF_FILTER_DOWNSCALE] = GL_LINEAR_MIPMAP_LINEAR};
    static const GLint wraps[] = {[GF_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [GF_WRAP_REPEAT] = GL_REPEAT,
                                  [GF_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                          filters[sampling.filter]);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER,
                          sampling.filter == GF_FILTER_NEAREST ? GL_NEAREST
                                                               : GL_LINEAR);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[sampling.wrap]);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[sampling.wrap]);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_R, wraps[sampling.wrap]);
}

static GLuint sampler_for(gf_gl *gl, gf_sampling sampling, float max_lod)
{
    for (size_t i = 0; i < gl->samplers.count; i++) {
        const gf_gl_sampler *known = &gl->samplers.items[i];
        if (known->sampling.filter == sampling.filter &&
            known->sampling.wrap == sampling.wrap && known->max_lod == max_lod)
            return known->name;
    }
    gf_gl_sampler *sampler = GF_PUSH(&gl->arena, &gl->samplers);
    *sampler = (gf_gl_sampler){.sampling = sampling, .max_lod = max_lod};
    gl->GenSamplers(1, &sampler->name);
    set_sampling(gl, sampler->name, sampling);
    gl->SamplerParameterf(sampler->name, GL_TEXTURE_MAX_LOD, max_lod);
    return sampler->name;
}

bool gf_gl_texture_exceeds(const gf_gl_texture_desc *desc, gf_size frame_size)
{
    return desc->shape == GF_TEXELS_2D &&
           (int64_t)desc->width * desc->height >
               (int64_t)frame_size.width * frame_size.height;
}

void gf_gl_texture_bind(gf_gl *gl, int unit, const gf_gl_texture *texture,
                        gf_sampling sampling, gf_size frame_size)
{
    const gf_gl_texture_desc *desc = &texture->desc;
    float max_lod = 1000; /* OpenGL's default */
    /* The limit keeps a seam in the coordinates from blurring the pixels on it.
     */
    if (sampling.filter == GF_FILTER_DOWNSCALE && desc->mipmaps &&
        gf_gl_texture_exceeds(desc, frame_size))
        max_lod = (float)log2(fmax((double)desc->width / frame_size.width,
                                   (double)desc->height / frame_size.height));
    else if (sampling.filter == GF_FILTER_DOWNSCALE ||
             (sampling.filter == GF_FILTER_MIPMAP && !desc->mipmaps))
        sampling.filter = GF_FILTER_LINEAR;
    /* One texel, such as a material's default, needs one read and not four. */
    if (desc->shape == GF_TEXELS_2D && desc->width == 1 && desc->height == 1)
        sampling = (gf_sampling){.filter = GF_FILTER_NEAREST};
    gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    gl->BindTexture(shapes[desc->shape].target, texture->name);
    gl->BindSampler((GLuint)unit, sampler_for(gl, sampling, max_lod));
}
