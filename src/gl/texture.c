#include "gl/texture.h"

#include "gl/context.h"
#include "gl/memory.h"
#include "gl/mipmaps.h"

#include <math.h>
#include <string.h>

static const struct {
    GLenum target, limit;
} shapes[] = {
    [GF_TEXELS_2D] = {GL_TEXTURE_2D, GL_MAX_TEXTURE_SIZE},
    [GF_TEXELS_CUBE] = {GL_TEXTURE_CUBE_MAP, GL_MAX_CUBE_MAP_TEXTURE_SIZE},
    [GF_TEXELS_3D] = {GL_TEXTURE_3D, GL_MAX_3D_TEXTURE_SIZE},
    [GF_TEXELS_ARRAY] = {GL_TEXTURE_2D_ARRAY, GL_MAX_TEXTURE_SIZE},
};

GLenum gf_gl_internal_format(gf_format format)
{
#define INTERNAL(constant, name, internal, ...) GL_##internal,
    static const GLenum formats[] = {GF_FORMATS(INTERNAL)};
    return formats[format];
}

GLenum gf_gl_sample_type(gf_pixel_format format)
{
    static const GLenum types[] = {[GF_PIXEL_RGBA8] = GL_UNSIGNED_BYTE,
                                   [GF_PIXEL_RGBA16] = GL_UNSIGNED_SHORT,
                                   [GF_PIXEL_RGBA32F] = GL_FLOAT};
    return types[format];
}

static GLenum internal_format(const gf_gl_texture_desc *desc)
{
    if (desc->depth)
        return desc->stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    return gf_gl_internal_format(desc->format);
}

static bool holds_integers(const gf_gl_texture_desc *desc)
{
    return !desc->depth && gf_format_is_integer(desc->format);
}

static bool is_stacked(const gf_gl_texture_desc *desc)
{
    return desc->shape == GF_TEXELS_3D || desc->shape == GF_TEXELS_ARRAY;
}

uint64_t gf_gl_texture_bytes(const gf_gl_texture_desc *desc)
{
    const uint64_t bytes = (uint64_t)desc->width * (uint64_t)desc->height *
                           (uint64_t)desc->layers *
                           (uint64_t)(desc->samples > 1 ? desc->samples : 1) *
                           (desc->stencil ? 8
                            : desc->depth ? 4
                                          : gf_format_bytes(desc->format));
    return desc->mipmaps || desc->levels > 1 ? bytes + bytes / 3 : bytes;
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
    const GLint layers = gf_gl_integer(gl, GL_MAX_ARRAY_TEXTURE_LAYERS);
    if (desc->shape == GF_TEXELS_ARRAY && desc->layers > layers)
        return GF_FAIL(diags, GF_DIAG_LIMIT, origin,
                       "%d layers are past this device's limit of %d",
                       desc->layers, layers);
    const GLint samples = gf_gl_integer(
        gl, holds_integers(desc) ? GL_MAX_INTEGER_SAMPLES : GL_MAX_SAMPLES);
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
    const GLenum channels = desc->stencil          ? GL_DEPTH_STENCIL
                            : desc->depth          ? GL_DEPTH_COMPONENT
                            : holds_integers(desc) ? GL_RGBA_INTEGER
                                                   : GL_RGBA;
    const GLenum type = desc->stencil ? GL_FLOAT_32_UNSIGNED_INT_24_8_REV
                        : desc->depth ? GL_FLOAT
                                      : GL_UNSIGNED_BYTE;
    const int width = side_at(desc->width, level);
    const int height = side_at(desc->height, level);
    if (is_stacked(desc)) {
        gl->TexImage3D(
            shapes[desc->shape].target, level, internal, width, height,
            side_at(desc->layers, desc->shape == GF_TEXELS_3D ? level : 0), 0,
            channels, type, NULL);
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
    int last_level = desc->levels > 1 ? desc->levels - 1 : 0;
    while (desc->mipmaps && longest_side(desc) >> (last_level + 1))
        last_level++;

    gl->GenTextures(1, &texture->name);
    gl->BindTexture(target, texture->name);
    gl->TexParameteri(target, GL_TEXTURE_MAX_LEVEL, last_level);
    /* Samplers override these, but Mesa sizes the storage by them, and an image
     * unit takes no integers that are filtered. */
    gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER,
                      last_level ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST);
    gl->TexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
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
                          int first_row, const gf_image *image)
{
    const gf_gl_texture_desc *desc = &texture->desc;
    const GLenum type = gf_gl_sample_type(image->format);
    /* OpenGL has no negative stride, so such an image goes row by row. */
    const bool packed = image->stride_bytes ==
                        image->width * (ptrdiff_t)gf_pixel_bytes(image->format);
    const int rows = !packed                        ? 1
                     : image->height < desc->height ? image->height
                                                    : desc->height;

    gl->BindTexture(shapes[desc->shape].target, texture->name);
    for (int row = 0; row < image->height; row += rows) {
        const int layer = row / desc->height,
                  y = first_row + row % desc->height;
        const uint8_t *pixels = gf_image_row(image, row);
        if (is_stacked(desc))
            gl->TexSubImage3D(shapes[desc->shape].target, 0, 0, y, layer,
                              desc->width, rows, 1, GL_RGBA, type, pixels);
        else
            gl->TexSubImage2D(layer_target(desc, layer), 0, 0, y, desc->width,
                              rows, GL_RGBA, type, pixels);
    }
    if (first_row + image->height < desc->height || !desc->mipmaps)
        return;
    if (gl->info.software && gf_gl_mipmaps_are_averages(desc))
        gf_gl_mipmaps_average(gl, texture, image->format);
    else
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

static void set_sampling(gf_gl *gl, GLuint sampler, const gf_gl_sampling *state)
{
    gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, state->min_filter);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, state->mag_filter);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, state->wrap);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, state->wrap_v);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_R, state->wrap);
    gl->SamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE,
                          state->compare_mode);
    gl->SamplerParameterf(sampler, GL_TEXTURE_MAX_LOD, state->max_lod);
    if (state->integers)
        gl->SamplerParameterIiv(sampler, GL_TEXTURE_BORDER_COLOR,
                                state->border.integers);
    else
        gl->SamplerParameterfv(sampler, GL_TEXTURE_BORDER_COLOR,
                               state->border.floats);
}

static GLuint sampler_for(gf_gl *gl, const gf_gl_sampling *state)
{
    for (size_t i = 0; i < gl->samplers.count; i++) {
        const gf_gl_sampler *known = &gl->samplers.items[i];
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
        if (memcmp(&known->state, state, sizeof *state) == 0)
            return known->name;
    }
    gf_gl_sampler *sampler = GF_PUSH(&gl->arena, &gl->samplers);
    sampler->state = *state;
    gl->GenSamplers(1, &sampler->name);
    set_sampling(gl, sampler->name, state);
    return sampler->name;
}

bool gf_gl_texture_exceeds(const gf_gl_texture_desc *desc, gf_size frame_size)
{
    return desc->shape == GF_TEXELS_2D &&
           (int64_t)desc->width * desc->height >
               (int64_t)frame_size.width * frame_size.height;
}

static void choose_filters(const gf_gl_texture_desc *desc,
                           const gf_sampling *sampling, gf_size frame_size,
                           gf_gl_sampling *state)
{
    /* Among texels: linear, nearest. Among levels: none, nearest, linear. */
    static const GLint filters[2][3] = {
        {GL_LINEAR, GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR},
        {GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR}};
    const gf_filter filter = sampling->filter;
    const bool downscaled = filter == GF_FILTER_DOWNSCALE &&
                            gf_gl_texture_exceeds(desc, frame_size);
    const bool nearest = filter == GF_FILTER_NEAREST || holds_integers(desc);
    /* Without a filter among levels, only the first could be read. */
    int among_levels = desc->levels > 1;
    if (!nearest && (desc->mipmaps || desc->levels > 1) &&
        (filter == GF_FILTER_MIPMAP || downscaled))
        among_levels = sampling->nearest_level ? 1 : 2;
    state->min_filter =
        filters[nearest || sampling->nearest_minify][among_levels];
    state->mag_filter = filters[nearest || sampling->nearest_magnify][0];
    state->max_lod = 1000; /* OpenGL's default */
    /* The limit keeps a seam in the coordinates from blurring the pixels on it.
     */
    if (downscaled && desc->mipmaps)
        state->max_lod =
            (float)log2(fmax((double)desc->width / frame_size.width,
                             (double)desc->height / frame_size.height));
}

void gf_gl_texture_bind(gf_gl *gl, int unit, const gf_gl_texture *texture,
                        gf_sampling sampling, gf_size frame_size)
{
    static const GLint wraps[] = {[GF_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [GF_WRAP_REPEAT] = GL_REPEAT,
                                  [GF_WRAP_MIRROR] = GL_MIRRORED_REPEAT,
                                  [GF_WRAP_BORDER] = GL_CLAMP_TO_BORDER};
    const gf_gl_texture_desc *desc = &texture->desc;
    const bool bordered = sampling.wrap == GF_WRAP_BORDER;
    /* One texel, such as a material's default, needs one read and not four. */
    if (desc->shape == GF_TEXELS_2D && desc->width == 1 && desc->height == 1 &&
        !bordered) {
        sampling.filter = GF_FILTER_NEAREST;
        sampling.wrap = sampling.wrap_v = GF_WRAP_CLAMP;
    }
    gf_gl_sampling state = {
        .wrap = wraps[sampling.wrap],
        .wrap_v = wraps[sampling.has_wrap_v ? sampling.wrap_v : sampling.wrap],
        .compare_mode = sampling.compare ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE,
        .integers = holds_integers(desc),
    };
    choose_filters(desc, &sampling, frame_size, &state);
    for (int i = 0; bordered && i < 4; i++) {
        if (state.integers)
            state.border.integers[i] =
                gf_gl_integer_bits(desc->format, sampling.border[i]);
        else
            state.border.floats[i] = (float)sampling.border[i];
    }
    gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    gl->BindTexture(shapes[desc->shape].target, texture->name);
    gl->BindSampler((GLuint)unit, sampler_for(gl, &state));
}

void gf_gl_texture_bind_image(gf_gl *gl, int unit, const gf_gl_texture *texture,
                              bool written)
{
    gl->BindImageTexture((GLuint)unit, texture->name, 0,
                         texture->desc.shape != GF_TEXELS_2D, 0,
                         written ? GL_READ_WRITE : GL_READ_ONLY,
                         internal_format(&texture->desc));
}

int32_t gf_gl_integer_bits(gf_format format, double value)
{
    const int bits =
        8 * (int)gf_format_bytes(format) / gf_format_channels(format);
    const double low =
        gf_format_base(format) == GF_GLSL_INT ? -ldexp(1, bits - 1) : 0;
    return (int32_t)(int64_t)fmin(fmax(value, low), low + ldexp(1, bits) - 1);
}
