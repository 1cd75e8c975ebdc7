#include "render/draw_part.h"

#include "render/alpha.h"
#include "render/model_state.h"
#include "render/resources.h"

static void set_raster(gf_part_drawer *d, const gf_geometry *part)
{
    const gf_draw_call *call = d->call;
    gf_gl_raster raster = call->raster;
    const bool own =
        gf_model_state_apply(call->draw, d->drawable, part, &raster);
    /* The shader has then multiplied by alpha, as for no blending. */
    if (raster.blend != call->raster.blend &&
        gf_alpha_multiplies(d->executor->scene, call->pass))
        raster.blend = GF_BLEND_PREMULTIPLIED;
    if (own || d->own_raster)
        gf_gl_set_raster(d->executor->gl, &raster);
    d->own_raster = own;
}

bool gf_draw_part(gf_part_drawer *drawer, const gf_draw_call *call, size_t part,
                  gf_gl_range indices)
{
    const gf_executor *executor = drawer->executor;
    const gf_geometry *geometry = gf_drawable_part(drawer->drawable, part);
    gf_gl_mesh *mesh = gf_uploads_mesh(executor->uploads, geometry,
                                       call->draw->label.span, drawer->diags);
    if (!mesh)
        return false;
    if (call != drawer->call) {
        gf_gl_program_use(call->program->linked);
        gf_gl_set_raster(executor->gl, &call->raster);
        drawer->call = call;
        drawer->bound = drawer->own_raster = false;
    }
    if (!drawer->bound || part != drawer->part) {
        if (!gf_resources_bind(executor, drawer->context, call, geometry,
                               !drawer->bound, drawer->diags))
            return false;
        set_raster(drawer, geometry);
        drawer->bound = true;
        drawer->part = part;
    }
    const gf_gl_layout layout = gf_vertex_feed_layout(
        call->feed, call->program->locations, executor->buffers);
    gf_gl_draw(executor->gl, mesh, geometry, indices, &layout, drawer->tint,
               call->draw->instances);
    return true;
}
