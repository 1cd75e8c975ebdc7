#include "world/particles/emitter.h"

/* A shorter move in one step is never taken for a jump. */
#define SHORTEST_JUMP 0.25F

static double seconds_at(double step)
{
    return step / GF_STEPS_PER_SECOND;
}

static mat4s stream_end(const gf_flow *flow)
{
    gf_pose end = gf_curve_at(flow->curve, flow->curve->length);
    end.position = gf_vec3_along(end.position, end.up, flow->stream->lift);
    return gf_pose_matrix(end);
}

/* `mount` is the space that the emitter's own placement is in. */
static bool locate(const gf_emitter *emitter, double seconds, mat4s *mount,
                   mat4s *matrix, gf_diags *diags)
{
    const gf_placement *placement = &emitter->desc->placement;
    *mount = emitter->flow ? stream_end(emitter->flow) : GLMS_MAT4_IDENTITY;
    if (!gf_pose_local(placement, seconds, matrix, diags) ||
        !gf_pose_within(emitter->pose_context, placement->parent, seconds,
                        mount, diags))
        return false;
    *matrix = glms_mat4_mul(*mount, *matrix);
    return true;
}

static bool move_to(gf_emitter *emitter, int64_t step, gf_diags *diags)
{
    mat4s mount;
    if (!locate(emitter, seconds_at((double)step), &mount, &emitter->after,
                diags))
        return false;
    double speed = emitter->flow ? emitter->flow->stream->speed : 0;
    emitter->velocity = glms_mat4_mulv3(mount, gf_vec3(0, 0, -speed), 0);
    return true;
}

bool gf_emitter_start(gf_emitter *emitter, const gf_particles *desc,
                      gf_pose_context pose_context, gf_flow *flows,
                      gf_diags *diags)
{
    *emitter = (gf_emitter){
        .desc = desc,
        .pose_context = pose_context,
        .flow = desc->stream.name ? &flows[desc->stream.index] : NULL,
        .moves = gf_pose_placement_moves(pose_context.scene, &desc->placement),
        .first_step = -llround(desc->warm_up * GF_STEPS_PER_SECOND),
    };
    if (!gf_pose_local(&desc->placement, 0, &emitter->local, diags) ||
        !move_to(emitter, emitter->first_step, diags))
        return false;
    emitter->before = emitter->after;
    return true;
}

static vec3s way_between(mat4s from, mat4s to)
{
    return glms_vec3_sub(glms_vec3(to.col[3]), glms_vec3(from.col[3]));
}

/* A node that starts its path again has not travelled the distance back. Such a
 * jump shows as nearly the whole move falling in one half of the step. */
static bool forget_jump(gf_emitter *emitter, int64_t step, gf_diags *diags)
{
    float whole = glms_vec3_norm(way_between(emitter->before, emitter->after));
    mat4s mount, halfway;
    if (whole < SHORTEST_JUMP)
        return true;
    if (!locate(emitter, seconds_at((double)step - 0.5), &mount, &halfway,
                diags))
        return false;
    float first = glms_vec3_norm(way_between(emitter->before, halfway)),
          second = glms_vec3_norm(way_between(halfway, emitter->after));
    if (fmaxf(first, second) > 0.9F * whole)
        emitter->before = emitter->after;
    return true;
}

static double density_at_end(gf_flow *flow, double seconds)
{
    gf_flow_seek(flow, seconds);
    return gf_flow_density(flow, flow->curve->length);
}

bool gf_emitter_advance(gf_emitter *emitter, int64_t step, gf_diags *diags)
{
    const gf_particles *desc = emitter->desc;
    double middle = seconds_at((double)step - 0.5), rate, per_distance,
           travelled = 0;
    if (emitter->moves) {
        emitter->before = emitter->after;
        if (!move_to(emitter, step, diags) ||
            !forget_jump(emitter, step, diags))
            return false;
        vec3s way = way_between(emitter->before, emitter->after);
        emitter->velocity =
            gf_vec3_along(emitter->velocity, way, GF_STEPS_PER_SECOND);
        travelled = glms_vec3_norm(way);
    }
    if (!gf_numbers_at(&desc->rate, 1, middle, &rate, diags) ||
        !gf_numbers_at(&desc->per_distance, 1, middle, &per_distance, diags))
        return false;
    if (emitter->flow)
        rate *= density_at_end(emitter->flow, middle);
    double amount =
        fmax(rate, 0) / GF_STEPS_PER_SECOND + fmax(per_distance * travelled, 0);
    if (amount > GF_MAX_PARTICLES)
        return GF_FAIL(
            diags, GF_DIAG_LIMIT,
            gf_label_span(&desc->label,
                          rate > per_distance ? "rate" : "per_distance"),
            "%.3g particles are due at once at t = %.3g; the limit is %d",
            amount, middle, GF_MAX_PARTICLES);
    emitter->due_before = emitter->due;
    emitter->due += amount;
    return true;
}

gf_spawn_transform gf_emitter_spawn_transform(const gf_emitter *emitter,
                                              int32_t age)
{
    gf_spawn_transform spawn = {emitter->after, emitter->velocity};
    for (size_t i = 0; emitter->moves && i < 4; i++)
        spawn.matrix.col[i] =
            glms_vec4_lerp(emitter->after.col[i], emitter->before.col[i],
                           (float)age / GF_STEP_TICKS);
    return spawn;
}
