#include "render/render_target.h"

static const float zeros[4];

static bool has_samples(const gf_pass *pass)
{
    return pass->samples > 1;
}

/* One set of buffers: the drawn-into one if `multisampled`, else a read one. */
typedef struct {
    gf_gl_texture_desc colors[GF_MAX_TARGETS], depth;
    bool has_depth;
} buffers_desc;

static buffers_desc describe(const gf_pass *pass, const gf_pass_plan *plan,
                             bool multisampled)
{
    const bool cube = pass->cube && !multisampled;
    const gf_gl_texture_desc common = {
        .shape = cube ? GF_TEXELS_CUBE : GF_TEXELS_2D,
        .width = pass->size.width,
        .height = pass->size.height,
        .layers = cube ? 6 : 1,
        .samples = multisampled ? pass->samples : 1,
    };
    buffers_desc desc = {
        .depth = common,
        .has_depth = plan->depth_read || pass->depth_from.name ||
                     (pass->has_depth && multisampled == has_samples(pass)),
    };
    desc.depth.depth = true;
    for (size_t i = 0; i < pass->target_count; i++) {
        desc.colors[i] = common;
        desc.colors[i].format = pass->targets[i].format;
        desc.colors[i].mipmaps = plan->mipmaps[i] && !multisampled;
    }
    return desc;
}

static uint64_t bytes_of(const gf_pass *pass, const gf_pass_plan *plan,
                         bool multisampled)
{
    const buffers_desc desc = describe(pass, plan, multisampled);
    uint64_t bytes = desc.has_depth ? gf_gl_texture_bytes(&desc.depth) : 0;
    for (size_t i = 0; i < pass->target_count; i++)
        bytes += gf_gl_texture_bytes(&desc.colors[i]);
    return bytes;
}

static gf_gl_texture_desc describe_multiplied(const gf_pass *source)
{
    const bool deep = gf_format_bytes(source->targets[0].format) > 4;
    return (gf_gl_texture_desc){
        GF_TEXELS_2D, source->size.width, source->size.height, 1,
        .format = deep ? GF_FORMAT_RGBA32F : GF_FORMAT_RGBA16F};
}

uint64_t gf_render_target_bytes(const gf_pass *pass, const gf_pass_plan *plan)
{
    const gf_gl_texture_desc multiplied =
        plan->straight_source ? describe_multiplied(plan->straight_source)
                              : (gf_gl_texture_desc){0};
    return gf_gl_texture_bytes(&multiplied) +
           bytes_of(pass, plan, false) * (plan->history ? 2 : 1) +
           (has_samples(pass) ? bytes_of(pass, plan, true) : 0);
}

static bool create_buffers(gf_gl *gl, const gf_render_target *render_target,
                           gf_buffers *buffers, bool multisampled,
                           gf_diags *diags)
{
    const gf_pass *pass = render_target->pass;
    const buffers_desc desc = describe(pass, render_target->plan, multisampled);
    const gf_span origin = multisampled ? gf_label_span(&pass->label, "samples")
                                        : pass->label.span;
    for (size_t i = 0; i < pass->target_count; i++) {
        if (!gf_gl_texture_create(gl, &buffers->colors[i], &desc.colors[i],
                                  origin, diags))
            return false;
    }
    if (desc.has_depth &&
        !gf_gl_texture_create(gl, &buffers->depth, &desc.depth, origin, diags))
        return false;
    for (int face = 0; face < desc.depth.layers; face++) {
        if (!gf_gl_framebuffer_create(gl, &buffers->faces[face],
                                      buffers->colors, pass->target_count,
                                      &buffers->depth, face, origin, diags))
            return false;
    }
    return true;
}

static bool create_multiplied(gf_gl *gl, gf_render_target *render_target,
                              gf_diags *diags)
{
    const gf_gl_texture_desc desc =
        describe_multiplied(render_target->plan->straight_source);
    const gf_span origin = render_target->pass->label.span;
    gf_buffers *buffers = &render_target->multiplied;
    return gf_gl_texture_create(gl, buffers->colors, &desc, origin, diags) &&
           gf_gl_framebuffer_create(gl, buffers->faces, buffers->colors, 1,
                                    &buffers->depth, 0, origin, diags);
}

bool gf_render_target_create(gf_gl *gl, gf_render_target *render_target,
                             const gf_pass *pass, const gf_pass_plan *plan,
                             gf_diags *diags)
{
    *render_target = (gf_render_target){.pass = pass, .plan = plan};
    return create_buffers(gl, render_target, &render_target->current, false,
                          diags) &&
           (!plan->straight_source ||
            create_multiplied(gl, render_target, diags)) &&
           (!plan->history ||
            create_buffers(gl, render_target, &render_target->previous, false,
                           diags)) &&
           (!has_samples(pass) ||
            create_buffers(gl, render_target, &render_target->multisampled,
                           true, diags));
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
    clear_buffers(gl, &render_target->current);
    clear_buffers(gl, &render_target->previous);
    clear_buffers(gl, &render_target->multisampled);
    clear_buffers(gl, &render_target->multiplied);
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
               : &render_target->current.faces[face];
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
           a->size.width == b->size.width && a->size.height == b->size.height;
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

static const gf_gl_framebuffer *multiply(gf_gl *gl,
                                         const gf_render_target *render_target,
                                         const gf_gl_framebuffer *straight)
{
    gf_gl_copy_color(gl, straight, render_target->multiplied.faces, 0);
    gf_gl_multiply_by_alpha(gl);
    return render_target->multiplied.faces;
}

static void start_from_pass(gf_gl *gl, const gf_render_target *render_target,
                            int face, const gf_render_target *source,
                            size_t target)
{
    const gf_pass *pass = render_target->pass;
    if (target >= source->pass->target_count)
        gf_gl_fill_color(gl, target, zeros);
    else if (target == 0 && render_target->plan->straight_source)
        copy_color(gl, render_target, face,
                   multiply(gl, render_target, result_of(source, face)), 0);
    else if (samples_match(source->pass, pass) &&
             source->pass->targets[target].format ==
                 pass->targets[target].format)
        gf_gl_copy_color(gl, drawn_into(source, 0),
                         drawn_into(render_target, face), target);
    else
        copy_color(gl, render_target, face, result_of(source, face), target);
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

void gf_render_target_begin(gf_gl *gl, const gf_render_target *render_target,
                            int face, const gf_render_target *all,
                            const float color[4])
{
    const gf_pass *pass = render_target->pass;
    gf_gl_framebuffer_bind(gl, drawn_into(render_target, face));
    for (size_t i = 0; !render_target->plan->covered && i < pass->target_count;
         i++) {
        if (pass->clear_kind == GF_CLEAR_PREVIOUS)
            copy_color(gl, render_target, face,
                       &render_target->previous.faces[face], i);
        else if (pass->clear_kind == GF_CLEAR_PASS)
            start_from_pass(gl, render_target, face, &all[pass->clear_pass], i);
        else
            gf_gl_fill_color(gl, i, i == 0 ? color : zeros);
    }
    if (pass->depth_from.name)
        start_depth(gl, render_target, face, &all[pass->depth_from.index]);
    else if (pass->has_depth || render_target->plan->depth_read)
        gf_gl_fill_depth(gl, 1);
}

static void reduce(gf_gl *gl, const gf_render_target *render_target,
                   const gf_buffers *buffers)
{
    for (size_t i = 0; i < render_target->pass->target_count; i++)
        gf_gl_texture_reduce(gl, &buffers->colors[i]);
}

void gf_render_target_end(gf_gl *gl, const gf_render_target *render_target,
                          int face)
{
    const gf_gl_framebuffer *result = &render_target->current.faces[face];
    if (has_samples(render_target->pass)) {
        for (size_t i = 0; i < render_target->pass->target_count; i++)
            gf_gl_copy_color(gl, drawn_into(render_target, face), result, i);
        if (render_target->plan->depth_read)
            gf_gl_copy_depth(gl, drawn_into(render_target, face), result);
    }
    if (face + 1 == gf_render_target_face_count(render_target))
        reduce(gl, render_target, &render_target->current);
}

void gf_render_target_advance(gf_render_target *render_target)
{
    if (!render_target->plan->history)
        return;
    const gf_buffers older = render_target->previous;
    render_target->previous = render_target->current;
    render_target->current = older;
}

void gf_render_target_forget(gf_gl *gl, const gf_render_target *render_target)
{
    if (!render_target->plan->history)
        return;
    for (int face = 0; face < gf_render_target_face_count(render_target);
         face++) {
        gf_gl_framebuffer_bind(gl, &render_target->previous.faces[face]);
        for (size_t i = 0; i < render_target->pass->target_count; i++)
            gf_gl_fill_color(gl, i, zeros);
        if (render_target->previous.depth.name)
            gf_gl_fill_depth(gl, 0);
    }
    reduce(gl, render_target, &render_target->previous);
}
