#include "world/particles/simulation.h"

#define LATEST_SECONDS 1e6

static size_t system_count(const gf_simulation *simulation)
{
    return simulation->pose_context.scene->particles.count;
}

static bool check_rate(const gf_particles *desc, gf_diags *diags)
{
    double alive = desc->rate.constant * (desc->life[0] + desc->life[1]) / 2;
    if (gf_numbers_are_constant(&desc->rate, 1) && alive > GF_MAX_PARTICLES) {
        gf_error(diags, GF_DIAG_LIMIT, gf_label_span(&desc->label, "rate"),
                 "this rate keeps %.3g particles alive; the limit is %d", alive,
                 GF_MAX_PARTICLES);
        gf_hint(diags, "lower 'rate' or shorten 'life'");
        return false;
    }
    for (size_t i = 0; i < desc->bursts.rows; i++) {
        if (desc->bursts.values[2 * i + 1] > GF_MAX_PARTICLES)
            return GF_FAIL(diags, GF_DIAG_LIMIT,
                           gf_label_span(&desc->label, "bursts"),
                           "burst %zu has more than %d particles", i + 1,
                           GF_MAX_PARTICLES);
    }
    return true;
}

static bool is_a_child(const gf_scene *scene, size_t index)
{
    for (size_t i = 0; i < scene->particles.count; i++) {
        const gf_particles *parent = &scene->particles.items[i];
        for (size_t j = 0; i != index && j < parent->children.count; j++) {
            if (parent->children.items[j].particles.index == index)
                return true;
        }
    }
    return false;
}

/* An empty system would go unnoticed into a golden. */
static bool check_births(const gf_scene *scene, size_t index, gf_diags *diags)
{
    const gf_label *label = &scene->particles.items[index].label;
    if (gf_label_has(label, "rate") || gf_label_has(label, "bursts") ||
        gf_label_has(label, "per_distance") || is_a_child(scene, index))
        return true;
    gf_error(diags, GF_DIAG_BAD_VALUE, label->span,
             "'%s' never has any particles", label->name);
    gf_hint(diags, "give it 'rate', 'bursts' or 'per_distance', or name it in "
                   "another system's 'children'");
    return false;
}

/* Each round allows for at least one more generation. */
static void find_horizons(gf_simulation *simulation)
{
    int rounds = 0;
    for (size_t i = 0; i < system_count(simulation); i++) {
        gf_system *system = &simulation->systems[i];
        const gf_particles *desc = system->type.desc;
        system->horizon_ticks = desc->life[1] * GF_TICKS_PER_SECOND + 1;
        rounds = desc->generations > rounds ? desc->generations : rounds;
    }
    for (int round = 0; round < rounds; round++) {
        for (size_t i = 0; i < system_count(simulation); i++) {
            gf_system *system = &simulation->systems[i];
            const gf_particles *desc = system->type.desc;
            for (size_t j = 0; j < desc->children.count; j++) {
                const gf_particle_child *child = &desc->children.items[j];
                double born =
                    child->at * desc->life[1] * GF_TICKS_PER_SECOND + 1;
                system->horizon_ticks =
                    fmax(system->horizon_ticks,
                         born + simulation->systems[child->particles.index]
                                    .horizon_ticks);
            }
        }
    }
}

bool gf_simulation_init(gf_simulation *simulation, gf_pose_context pose_context,
                        gf_flow *flows, gf_arena *arena, gf_diags *diags)
{
    const gf_scene *scene = pose_context.scene;
    *simulation = (gf_simulation){
        .pose_context = pose_context,
        .flows = flows,
        .systems = GF_NEW_ARRAY(arena, gf_system, scene->particles.count),
        .step_pool = gf_particle_pool_step_select(gf_cpu_detect()),
    };
    for (size_t i = 0; i < scene->particles.count; i++) {
        if (!check_births(scene, i, diags) ||
            !check_rate(&scene->particles.items[i], diags))
            return false;
        simulation->systems[i].type =
            gf_particle_type_of(&scene->particles.items[i]);
    }
    find_horizons(simulation);
    return true;
}

void gf_simulation_clear(gf_simulation *simulation)
{
    for (size_t i = 0; simulation->systems && i < system_count(simulation); i++)
        gf_particle_pool_clear(&simulation->systems[i].pool);
    *simulation = (gf_simulation){0};
}

static bool add(gf_simulation *simulation, gf_system *system,
                gf_particle particle, gf_diags *diags)
{
    const gf_label *label = &system->type.desc->label;
    if (simulation->alive == GF_MAX_PARTICLES) {
        gf_error(diags, GF_DIAG_LIMIT, label->span,
                 "'%s' takes the scene past %d live particles at t = %.3g",
                 label->name, GF_MAX_PARTICLES,
                 (double)simulation->step / GF_STEPS_PER_SECOND);
        gf_hint(diags, "make fewer particles or children, or shorten 'life'");
        return false;
    }
    if (!gf_particle_pool_add(&system->pool, &particle))
        return GF_FAIL(diags, GF_DIAG_LIMIT, label->span,
                       "out of memory for %zu particles", system->pool.count);
    simulation->alive++;
    return true;
}

static bool emit(gf_simulation *simulation, gf_system *system, uint32_t id,
                 int32_t age, gf_diags *diags)
{
    gf_spawn_transform spawn =
        gf_emitter_spawn_transform(&system->emitter, age);
    return add(simulation, system,
               gf_particle_spawn(&system->type, &spawn, id, age), diags);
}

/* Particle n is born as the amount due passes n + 0.5. */
static bool emit_steadily(gf_simulation *simulation, gf_system *system,
                          gf_diags *diags)
{
    double from = system->emitter.due_before, to = system->emitter.due;
    for (uint64_t n = (uint64_t)(from + 0.5); n < (uint64_t)(to + 0.5); n++) {
        double age = (to - ((double)n + 0.5)) / (to - from) * GF_STEP_TICKS;
        if (!emit(simulation, system, (uint32_t)n,
                  (int32_t)gf_clamp(age, 0, GF_STEP_TICKS - 1), diags))
            return false;
    }
    return true;
}

/* Ids count down from the top, away from those of the steady births. */
static bool emit_burst(gf_simulation *simulation, gf_system *system,
                       double seconds, double count, bool shows,
                       gf_diags *diags)
{
    double age = (double)simulation->step * GF_STEP_TICKS -
                 round(seconds * GF_TICKS_PER_SECOND);
    if (age < 0 || age >= GF_STEP_TICKS)
        return true;
    uint64_t first = system->burst_count;
    system->burst_count += (uint64_t)llround(count);
    for (uint64_t n = first; shows && n < system->burst_count; n++) {
        if (!emit(simulation, system, ~(uint32_t)n, (int32_t)age, diags))
            return false;
    }
    return true;
}

static bool emit_bursts(gf_simulation *simulation, gf_system *system,
                        bool shows, gf_diags *diags)
{
    const gf_particles *desc = system->type.desc;
    double step = 1.0 / GF_STEPS_PER_SECOND,
           start = (double)(simulation->step - 1) * step;
    int repeats = desc->period > 0 ? (int)(step / desc->period) + 3 : 1;
    for (size_t i = 0; i < desc->bursts.rows; i++) {
        const double *burst = &desc->bursts.values[2 * i];
        double first =
            desc->period > 0 ? floor((start - burst[0]) / desc->period) : 0;
        for (int j = 0; j < repeats; j++) {
            if (!emit_burst(simulation, system,
                            burst[0] + (first + j) * desc->period, burst[1],
                            shows, diags))
                return false;
        }
    }
    return true;
}

static bool run_emitter(gf_simulation *simulation, gf_system *system,
                        int64_t last_step, gf_diags *diags)
{
    int64_t step = simulation->step;
    bool shows =
        (double)(last_step - 1 - step) * GF_STEP_TICKS <= system->horizon_ticks;
    if (step < system->emitter.first_step)
        return true;
    if (step > system->emitter.first_step &&
        !gf_emitter_advance(&system->emitter, step, diags))
        return false;
    return (!shows || emit_steadily(simulation, system, diags)) &&
           emit_bursts(simulation, system, shows, diags);
}

/* `age` is how many ticks ago the parent reached its time for this child. */
static bool spawn_children(gf_simulation *simulation, const gf_system *system,
                           const gf_particle *parent, size_t which, int32_t age,
                           gf_diags *diags)
{
    const gf_particle_child *child = &system->type.desc->children.items[which];
    gf_system *home = &simulation->systems[child->particles.index];
    gf_random_key key =
        gf_random_bits(gf_particle_type_key(&system->type, parent->id),
                       GF_RANDOM_CHANNEL_CHILDREN + which);
    if (gf_random_unit(key, 0) >= child->chance)
        return true;
    gf_spawn_transform spawn = {home->emitter.local,
                                gf_vec3_load(parent->velocity)};
    gf_vec3_store(spawn.matrix.raw[3],
                  gf_particle_before(parent, &system->type.forces, (float)age));
    for (int i = 1; i <= child->count; i++) {
        gf_particle particle =
            gf_particle_spawn(&home->type, &spawn,
                              (uint32_t)gf_random_bits(key, (uint64_t)i), age);
        particle.ancestors = parent->ancestors + 1;
        if (!add(simulation, home, particle, diags))
            return false;
    }
    return true;
}

/* Spawns the due children of the particles not yet checked in this step. */
static bool spawn_due_children(gf_simulation *simulation, gf_system *system,
                               gf_diags *diags)
{
    const gf_particles *desc = system->type.desc;
    const gf_particle_pool *pool = &system->pool;
    size_t first = system->children_checked,
           end = system->children_checked = pool->count;
    for (size_t which = 0; which < desc->children.count; which++) {
        double at = desc->children.items[which].at;
        for (size_t i = first; i < end; i++) {
            int32_t age = pool->age[i] - (int32_t)(at * pool->life[i]);
            if (age < 0 || age >= GF_STEP_TICKS ||
                pool->ancestors[i] >= desc->generations)
                continue;
            gf_particle parent = gf_particle_pool_get(pool, i);
            if (!spawn_children(simulation, system, &parent, which, age, diags))
                return false;
        }
    }
    return true;
}

static bool take_step(gf_simulation *simulation, int64_t last_step,
                      gf_diags *diags)
{
    gf_system *systems = simulation->systems;
    size_t count = system_count(simulation);
    simulation->step++;
    simulation->alive = 0;
    for (size_t i = 0; i < count; i++) {
        if (systems[i].pool.count > 0) {
            gf_particle_type_set_turbulence(&systems[i].type,
                                            (double)simulation->step /
                                                GF_STEPS_PER_SECOND);
            simulation->step_pool(&systems[i].pool, &systems[i].type.forces);
        }
        simulation->alive += systems[i].pool.count;
        systems[i].children_checked = 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (!run_emitter(simulation, &systems[i], last_step, diags))
            return false;
    }
    /* A child may be due to have its own within the same step. */
    for (size_t before = 0; before != simulation->alive;) {
        before = simulation->alive;
        for (size_t i = 0; i < count; i++) {
            if (!spawn_due_children(simulation, &systems[i], diags))
                return false;
        }
    }
    return true;
}

static bool restart(gf_simulation *simulation, gf_diags *diags)
{
    simulation->step = -1;
    for (size_t i = 0; i < system_count(simulation); i++) {
        gf_system *system = &simulation->systems[i];
        system->pool.count = 0;
        system->burst_count = 0;
        if (!gf_emitter_start(&system->emitter, system->type.desc,
                              simulation->pose_context, simulation->flows,
                              diags))
            return false;
        if (system->emitter.first_step <= simulation->step)
            simulation->step = system->emitter.first_step - 1;
    }
    return true;
}

bool gf_simulation_seek(gf_simulation *simulation, double seconds,
                        gf_diags *diags)
{
    if (system_count(simulation) == 0)
        return true;
    if (fabs(seconds) > LATEST_SECONDS)
        return GF_FAIL(
            diags, GF_DIAG_LIMIT, simulation->systems[0].type.desc->label.span,
            "particles are simulated for at most %.0f seconds, not %.0f",
            LATEST_SECONDS, seconds);
    /* Rounded, so that a time gives one result from whichever rate it came. */
    double ticks = round(seconds * GF_TICKS_PER_SECOND * 256) / 256;
    int64_t last_step = (int64_t)ceil(ticks / GF_STEP_TICKS);
    simulation->ticks_ahead =
        (float)((double)last_step * GF_STEP_TICKS - ticks);

    bool simulated = (simulation->started && last_step >= simulation->step) ||
                     restart(simulation, diags);
    while (simulated && simulation->step < last_step)
        simulated = take_step(simulation, last_step, diags);
    simulation->started = simulated;
    return simulated;
}
