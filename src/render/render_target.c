#include "render/render_target.h"

static const double zeros[4];

static bool has_samples(const gf_pass *pass)
{
    return pass->samples > 1;
}

typedef enum {
    SAMPLED,
    MULTISAMPLED,
    PREMULTIPLIED_COPY,
    STILL_LAYER,
} buffers_role;

typedef struct {
    gf_gl_texture_desc colors[GF_MAX_TARGETS], depth;
    bool has_depth;
} buffers_desc;

static buffers_desc describe(const gf_pass *pass, const gf_pass_plan *plan,
                             buffers_role role)
{
    const bool multisampled =
        role == MULTISAMPLED || (role == STILL_LAYER && has_samples(pass));
    const bool cube = pass->cube && !multisampled;
    const gf_gl_texture_desc common = {
        .shape = cube           ? GF_TEXELS_CUBE
                 : pass->volume ? GF_TEXELS_3D
                 : pass->layers ? GF_TEXELS_ARRAY
                                : GF_TEXELS_2D,
        .width = pass->size.width,
        .height = pass->size.height,
        .layers = cube           ? 6
                  : pass->layers ? pass->layers
                                 : 1,
        .samples = multisampled ? pass->samples : 1,
    };
    buffers_desc desc = {
        .depth = common,
        .has_depth = role != PREMULTIPLIED_COPY &&
                     (plan->depth_read || pass->depth_from.name ||
                      (pass->has_depth && multisampled == has_samples(pass))),
    };
    desc.depth.depth = true;
    desc.depth.stencil = pass->has_stencil;
    for (size_t i = 0; i < pass->target_count; i++) {
        gf_format format = pass->targets[i].format;
        /* The product needs more bits than its factors. */
        if (role == PREMULTIPLIED_COPY)
            format = gf_format_bytes(gf_format_widened(format)) > 4
                         ? GF_FORMAT_RGBA32F
                         : GF_FORMAT_RGBA16F;
        desc.colors[i] = common;
        desc.colors[i].format = format;
        desc.colors[i].levels = pass->levels;
        desc.colors[i].mipmaps =
            !pass->levels && !multisampled && role != STILL_LAYER &&
            !gf_format_is_integer(format) &&
            gf_filter_needs_mipmaps(&plan->filters[i], &common);
    }
    return desc;
}

static uint64_t buffers_bytes(const gf_pass *pass, const gf_pass_plan *plan,
                              buffers_role role)
{
    const buffers_desc desc = describe(pass, plan, role);
    uint64_t bytes = desc.has_depth ? gf_gl_texture_bytes(&desc.depth) : 0;
    for (size_t i = 0; i < pass->target_count; i++)
        bytes += gf_gl_texture_bytes(&desc.colors[i]);
    return bytes;
}

/* A huge pass is usually one picture, for which memory is the limit. */
static bool needs_still_layer(const gf_pass *pass, const gf_pass_plan *plan)
{
    enum { MOST_BYTES = 128 << 20 };
    return plan->still_draws && !plan->still && !pass->cube &&
           buffers_bytes(pass, plan, STILL_LAYER) <= MOST_BYTES;
}

typedef struct {
    gf_buffers *buffers;
    buffers_role role;
    bool needed;
} buffers_slot;

enum { SLOT_COUNT = 7 };

typedef struct {
    buffers_slot items[SLOT_COUNT];
} buffers_slots;

static buffers_slots slots_of(gf_render_target *target)
{
    const gf_pass_plan *plan = target->plan;
    return (buffers_slots){{
        {&target->current, SAMPLED, true},
        {&target->previous, SAMPLED, plan->history},
        {&target->before_previous, SAMPLED,
         target->pass->clear_kind == GF_CLEAR_BEFORE_PREVIOUS &&
             !plan->covered},
        {&target->multisampled, MULTISAMPLED, has_samples(target->pass)},
        {&target->current_copy, PREMULTIPLIED_COPY, plan->premultiplied_copy},
        {&target->previous_copy, PREMULTIPLIED_COPY,
         plan->premultiplied_copy && plan->history},
        {&target->still_layer, STILL_LAYER,
         needs_still_layer(target->pass, plan)},
    }};
}

uint64_t gf_render_target_bytes(const gf_pass *pass, const gf_pass_plan *plan)
{
    gf_render_target empty = {.pass = pass, .plan = plan};
    const buffers_slots slots = slots_of(&empty);
    uint64_t bytes = 0;
    for (size_t slot = 0; slot < SLOT_COUNT; slot++) {
        if (slots.items[slot].needed)
            bytes += buffers_bytes(pass, plan, slots.items[slot].role);
    }
    return bytes;
}

static bool create_buffers(gf_gl *gl, const gf_render_target *render_target,
                           gf_buffers *buffers, buffers_role role,
                           gf_diags *diags)
{
    const gf_pass *pass = render_target->pass;
    const buffers_desc desc = describe(pass, render_target->plan, role);
    const gf_span origin = role == MULTISAMPLED
                               ? gf_label_span(&pass->label, "samples")
                               : pass->label.span;
    for (size_t i = 0; i < pass->target_count; i++) {
        if (!gf_gl_texture_create(gl, &buffers->colors[i], &desc.colors[i],
                                  origin, diags))
            return false;
    }
    if (desc.has_depth &&
        !gf_gl_texture_create(gl, &buffers->depth, &desc.depth, origin, diags))
        return false;
    const int last_face =
        desc.depth.shape != GF_TEXELS_2D ? GF_GL_ALL_FACES : 0;
    /* Layers are filled all at once, and only the first is read back. */
    const int step = pass->layers ? GF_GL_ALL_FACES : 1;
    for (int face = 0; face <= last_face; face += step) {
        if (!gf_gl_framebuffer_create(gl, &buffers->faces[face],
                                      buffers->colors, pass->target_count,
                                      &buffers->depth, face, origin, diags))
            return false;
    }
    return true;
}

bool gf_render_target_create(gf_gl *gl, gf_render_target *render_target,
                             const gf_pass *pass, const gf_pass_plan *plan,
                             gf_diags *diags)
{
    *render_target = (gf_render_target){.pass = pass, .plan = plan};
    const buffers_slots slots = slots_of(render_target);
    for (size_t i = 0; i < SLOT_COUNT; i++) {
        const buffers_slot *slot = &slots.items[i];
        if (slot->needed && !create_buffers(gl, render_target, slot->buffers,
                                            slot->role, diags))
            return false;
    }
    return true;
}

static void clear_buffers(gf_gl *gl, gf_buffers *buffers)
{
    for (size_t i = 0; i < GF_COUNT(buffers->faces); i++)
        gf_gl_framebuffer_clear(gl, &buffers->faces[i]);
    for (size_t i = 0; i < GF_COUNT(buffers->colors); i++)
        gf_gl_texture_clear(gl, &buffers->colors[i]);
    gf_gl_texture_clear(gl, &buffers->depth);
}

void gf_render_target_clear(gf_gl *gl, gf_render_target *render_target)
{
    if (!render_target->pass)
        return;
    const buffers_slots slots = slots_of(render_target);
    for (size_t i = 0; i < SLOT_COUNT; i++)
        clear_buffers(gl, slots.items[i].buffers);
}

int gf_render_target_face_count(const gf_render_target *render_target)
{
    return render_target->pass->cube ? 6 : 1;
}

static const gf_gl_framebuffer *
drawn_into(const gf_render_target *render_target, int face)
{
    return has_samples(render_target->pass)
               ? render_target->multisampled.faces
               : &render_target->current
                      .faces[render_target->pass->layers ? GF_GL_ALL_FACES
                                                         : face];
}

static const gf_gl_framebuffer *result_of(const gf_render_target *source,
                                          int face)
{
    return &source->current.faces[source->pass->cube ? face : 0];
}

/* Then each sample can be copied, and edges come out as in a single pass. */
static bool samples_match(const gf_pass *a, const gf_pass *b)
{
    return has_samples(a) && a->samples == b->samples && !a->cube &&
           gf_pass_has_size(a, b->size);
}

/* OpenGL neither scales nor converts into several samples, so such a copy goes
 * through the buffers that the samples are later resolved into. */
static void copy_color(gf_gl *gl, const gf_render_target *render_target,
                       int face, const gf_gl_framebuffer *from, size_t target)
{
    const gf_gl_framebuffer *single = &render_target->current.faces[face];
    gf_gl_copy_color(gl, from, single, target);
    if (has_samples(render_target->pass))
        gf_gl_copy_color(gl, single, drawn_into(render_target, face), target);
}

static void start_from_pass(gf_gl *gl, const gf_render_target *render_target,
                            int face, const gf_render_target *source,
                            size_t target)
{
    const gf_pass *pass = render_target->pass;
    if (target >= source->pass->target_count)
        gf_gl_fill_color(gl, drawn_into(render_target, face), target, zeros);
    else if (target == 0 && render_target->plan->starts_premultiplied)
        copy_color(gl, render_target, face,
                   &source->current_copy.faces[source->pass->cube ? face : 0],
                   0);
    else if (samples_match(source->pass, pass) &&
             source->pass->targets[target].format ==
                 pass->targets[target].format)
        gf_gl_copy_color(gl, drawn_into(source, 0),
                         drawn_into(render_target, face), target);
    else
        copy_color(gl, render_target, face, result_of(source, face), target);
}

static void start_from_color(gf_gl *gl, const gf_render_target *render_target,
                             int face, size_t target, const float color[4])
{
    const gf_pass *pass = render_target->pass;
    /* A float has too few digits for 32 bits. */
    const bool exact = gf_format_is_integer(pass->targets[target].format) &&
                       gf_numbers_are_constant(pass->clear, 4);
    double values[4];
    for (int i = 0; i < 4; i++)
        values[i] = exact ? pass->clear[i].constant : color[i];
    gf_gl_fill_color(gl, drawn_into(render_target, face), target, values);
}

static void start_depth(gf_gl *gl, const gf_render_target *render_target,
                        int face, const gf_render_target *source)
{
    const gf_gl_framebuffer *single = &render_target->current.faces[face];
    if (samples_match(source->pass, render_target->pass)) {
        gf_gl_copy_depth(gl, drawn_into(source, 0),
                         drawn_into(render_target, face));
        return;
    }
    gf_gl_copy_depth(gl, result_of(source, face), single);
    if (has_samples(render_target->pass))
        gf_gl_copy_depth(gl, single, drawn_into(render_target, face));
}

static void gather_levels(gf_gl *gl, const gf_render_target *render_target,
                          int face, const gf_render_target *levels)
{
    const gf_pass *pass = render_target->pass;
    for (int level = 1; level < pass->levels; level++) {
        for (size_t i = 0; i < pass->target_count; i++) {
            gf_gl_copy_to_level(gl, &levels[level].current.faces[face], i,
                                &render_target->current.colors[i], face, level);
            if (render_target->plan->premultiplied_copy)
                gf_gl_copy_to_level(gl, &levels[level].current_copy.faces[face],
                                    i, &render_target->current_copy.colors[i],
                                    face, level);
        }
    }
}

void gf_render_target_begin(gf_gl *gl, const gf_render_target *render_target,
                            int face, const gf_render_target *all,
                            const float color[4], const float first_color[4])
{
    const gf_pass *pass = render_target->pass;
    gather_levels(gl, render_target, face, &all[pass->clear_pass]);
    gf_gl_framebuffer_bind(gl, drawn_into(render_target, face));
    for (size_t i = 0; !render_target->plan->covered && i < pass->target_count;
         i++) {
        if (pass->clear_kind == GF_CLEAR_PREVIOUS)
            copy_color(gl, render_target, face,
                       &render_target->previous.faces[face], i);
        else if (pass->clear_kind == GF_CLEAR_BEFORE_PREVIOUS)
            copy_color(gl, render_target, face,
                       &render_target->before_previous.faces[face], i);
        else if (pass->clear_kind == GF_CLEAR_PASS)
            start_from_pass(gl, render_target, face, &all[pass->clear_pass], i);
        else
            start_from_color(gl, render_target, face, i,
                             i == 0 ? first_color : color);
    }
    if (pass->depth_from.name)
        start_depth(gl, render_target, face, &all[pass->depth_from.index]);
    else if (pass->has_depth || render_target->plan->depth_read)
        gf_gl_fill_depth(gl, drawn_into(render_target, face), pass->clear_depth,
                         pass->clear_stencil);
}

void gf_render_target_bind(gf_gl *gl, const gf_render_target *render_target,
                           int face)
{
    gf_gl_framebuffer_bind(gl, drawn_into(render_target, face));
}

size_t gf_render_target_kept_draws(const gf_render_target *render_target)
{
    return render_target->still_layer.colors->name
               ? render_target->plan->still_draws
               : 0;
}

void gf_render_target_keep(gf_gl *gl, const gf_render_target *render_target)
{
    const gf_buffers *layer = &render_target->still_layer;
    gf_gl_copy_rect(gl, drawn_into(render_target, 0), layer->faces,
                    gf_gl_rect_whole(render_target->pass->size),
                    layer->depth.name);
    gf_gl_framebuffer_bind(gl, drawn_into(render_target, 0));
}

void gf_render_target_restore(gf_gl *gl, const gf_render_target *render_target)
{
    const gf_buffers *layer = &render_target->still_layer;
    gf_gl_copy_rect(gl, layer->faces, drawn_into(render_target, 0),
                    render_target->damage, layer->depth.name);
}

/* Starting from another pass may go through the resolved buffers. */
bool gf_render_target_tracks_damage(const gf_render_target *render_target)
{
    const gf_pass *pass = render_target->pass;
    return gf_render_target_kept_draws(render_target) ||
           (render_target->plan->starts_still && has_samples(pass) &&
            !pass->cube && pass->clear_kind == GF_CLEAR_COLOR &&
            !pass->depth_from.name);
}

static void generate_mipmaps(gf_gl *gl, const gf_render_target *render_target,
                             const gf_buffers *buffers)
{
    for (size_t i = 0; i < render_target->pass->target_count; i++)
        gf_gl_texture_generate_mipmaps(gl, &buffers->colors[i]);
}

void gf_render_target_end(gf_gl *gl, const gf_render_target *render_target,
                          int face, gf_gl_rect changed)
{
    const gf_gl_framebuffer *result = &render_target->current.faces[face];
    if (has_samples(render_target->pass))
        gf_gl_copy_rect(gl, drawn_into(render_target, face), result, changed,
                        render_target->plan->depth_read);
    const bool copied = render_target->plan->premultiplied_copy;
    for (size_t i = 0; copied && i < render_target->pass->target_count; i++) {
        if (!gf_format_is_integer(result->formats[i]))
            gf_gl_copy_color(gl, result,
                             &render_target->current_copy.faces[face], i);
    }
    if (copied)
        gf_gl_multiply_by_alpha(gl);
    if (face + 1 == gf_render_target_face_count(render_target)) {
        generate_mipmaps(gl, render_target, &render_target->current);
        generate_mipmaps(gl, render_target, &render_target->current_copy);
    }
}

static void swap(gf_buffers *a, gf_buffers *b)
{
    const gf_buffers kept = *a;
    *a = *b;
    *b = kept;
}

void gf_render_target_advance(gf_render_target *render_target)
{
    if (!render_target->plan->history)
        return;
    if (render_target->before_previous.colors->name)
        swap(&render_target->before_previous, &render_target->previous);
    swap(&render_target->previous, &render_target->current);
    swap(&render_target->previous_copy, &render_target->current_copy);
}

static void fill_with_zeros(gf_gl *gl, const gf_render_target *render_target,
                            const gf_buffers *buffers)
{
    if (!buffers->colors->name)
        return;
    for (int face = 0; face < gf_render_target_face_count(render_target);
         face++) {
        gf_gl_framebuffer_bind(
            gl, &buffers->faces[render_target->pass->layers ? GF_GL_ALL_FACES
                                                            : face]);
        for (size_t i = 0; i < render_target->pass->target_count; i++)
            gf_gl_fill_color(gl, &buffers->faces[face], i, zeros);
        if (buffers->depth.name)
            gf_gl_fill_depth(gl, &buffers->faces[face], 0, 0);
        for (int level = 1; level < render_target->pass->levels; level++) {
            for (size_t i = 0; i < render_target->pass->target_count; i++)
                gf_gl_copy_to_level(gl, &buffers->faces[face], i,
                                    &buffers->colors[i], face, level);
        }
    }
    generate_mipmaps(gl, render_target, buffers);
}

void gf_render_target_forget(gf_gl *gl, const gf_render_target *render_target)
{
    fill_with_zeros(gl, render_target, &render_target->previous);
    fill_with_zeros(gl, render_target, &render_target->before_previous);
    fill_with_zeros(gl, render_target, &render_target->previous_copy);
}
