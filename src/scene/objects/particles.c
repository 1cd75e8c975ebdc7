#include "scene/objects/particles.h"

#include "scene/reader/companion.h"

static const char *const emitter_names[] = {"point", "box",  "sphere",
                                            "disc",  "ring", NULL};

static const gf_field child_fields[] = {
    {GF_FIELD(gf_particle_child, particles, REF),
     .section = GF_SECTION_PARTICLES, .required = true,
     .doc = "The system that the children belong to; it may be this one. They "
            "start around their parent."},
    {GF_FIELD(gf_particle_child, at, REAL), .fallback = "1", .max = 1,
     .doc = "When, as a fraction of the parent's life."},
    {GF_FIELD(gf_particle_child, count, INT), .fallback = "1", .max = 100000,
     .doc = "How many."},
    {GF_FIELD(gf_particle_child, chance, REAL), .fallback = "1", .max = 1,
     .doc = "How likely a parent is to have them."},
    {0},
};

static const gf_schema child_schema = {
    .title = "particle child",
    .doc = "Particles that each particle spawns at one point in its life.",
    .size_bytes = sizeof(gf_particle_child),
    .fields = child_fields,
    .shorthand = "particles",
};

static bool check_particles(void *object, gf_diags *diags)
{
    static const gf_companion companions[] = {{"period", "bursts"},
                                              {"extent", "shape"},
                                              {"wind", "drag"},
                                              {"bounce", "floor"},
                                              {"turbulence_size", "turbulence"},
                                              {"generations", "children"},
                                              {0}};
    gf_particles *system = object;
    const gf_label *label = &system->label;
    const double *way = system->direction;
    if (way[0] == 0 && way[1] == 0 && way[2] == 0) {
        gf_error(diags, GF_DIAG_BAD_VALUE, gf_label_span(label, "direction"),
                 "'direction' has no length");
        gf_hint(diags,
                "for particles that fly in all directions, use 'spread: 180'");
        return false;
    }
    if (system->period > 0 && system->period < 1e-3)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, gf_label_span(label, "period"),
                       "'period' must be 0, or at least 0.001 seconds");
    for (size_t i = 0; i < system->bursts.rows; i++) {
        if (system->bursts.values[2 * i + 1] < 0)
            return GF_FAIL(diags, GF_DIAG_BAD_VALUE,
                           gf_label_span(label, "bursts"),
                           "burst %zu has a negative count", i + 1);
    }
    if (system->stream.name && !gf_label_has(label, "inherit"))
        system->inherit = 1;
    return gf_companions_check(label, companions, diags);
}

static const gf_field particles_fields[] = {
    GF_PLACEMENT_FIELDS(gf_particles),
    {GF_FIELD(gf_particles, rate, NUMBER), .fallback = "0", .max = 1e12,
     .doc = "Particles born each second."},
    {GF_FIELD(gf_particles, per_distance, NUMBER), .fallback = "0", .max = 1e12,
     .doc = "Particles born for each unit that the emitter travels."},
    {GF_FIELD(gf_particles, bursts, TABLE), .count = 2, .max_count = 2,
     .min = -1e12, .max = 1e12,
     .doc = "Particles born together, as `[seconds, count]`."},
    {GF_FIELD(gf_particles, period, REAL), .max = 1e6,
     .doc =
         "The bursts repeat after this many seconds, also while warming up."},
    {GF_FIELD(gf_particles, stream, REF), .section = GF_SECTION_STREAMS,
     .doc = "The emitter sits at the end of this stream, with -Z along it and "
            "moving at its speed. `rate` is for a full load."},
    {GF_FIELD(gf_particles, warm_up, REAL), .fallback = "0", .max = 3600,
     .doc = "Seconds for which it has run before frame 0, at negative `t`."},
    {GF_FIELD(gf_particles, life, RANGE), .fallback = "1", .above_min = true,
     .max = 1e5, .doc = "Seconds that a particle lives."},
    {GF_FIELD(gf_particles, shape, ENUM), .choices = emitter_names,
     .fallback = "point",
     .doc = "Where particles start. A disc or a ring lies level."},
    {GF_FIELD(gf_particles, extent, REAL), .count = 3, .spread = true,
     .fallback = "1", .max = 1e6,
     .doc = "How far the shape reaches from its centre along X, Y and Z."},
    {GF_FIELD(gf_particles, direction, REAL), .count = 3,
     .fallback = "[0, 1, 0]", GF_SIGNED_RANGE,
     .doc = "Which way they leave, in the emitter's space."},
    {GF_FIELD(gf_particles, spread, REAL), .fallback = "0", .max = 180,
     .doc = "The most degrees by which they stray from `direction`."},
    {GF_FIELD(gf_particles, speed, RANGE), .fallback = "1", GF_SIGNED_RANGE,
     .doc = "Units a second at birth."},
    {GF_FIELD(gf_particles, inherit, REAL), .fallback = "0", .min = -100,
     .max = 100,
     .doc = "The share of the emitter's or the parent particle's velocity that "
            "they take on."},
    {GF_FIELD(gf_particles, gravity, REAL), .count = 3, .fallback = "[0, 0, 0]",
     GF_SIGNED_RANGE, .doc = "A steady acceleration."},
    {GF_FIELD(gf_particles, drag, REAL), .fallback = "0", .max = 1e6,
     .doc = "How fast they take on the air's velocity: the difference falls as "
            "`exp(-drag * t)`."},
    {GF_FIELD(gf_particles, wind, REAL), .count = 3, .fallback = "[0, 0, 0]",
     GF_SIGNED_RANGE, .doc = "The air's velocity."},
    {GF_FIELD(gf_particles, turbulence, REAL), .fallback = "0", .max = 1e6,
     .doc = "The acceleration from slowly changing eddies."},
    {GF_FIELD(gf_particles, turbulence_size, REAL), .fallback = "2",
     .min = 1e-3, .max = 1e6, .doc = "The size of the largest eddies."},
    {GF_FIELD(gf_particles, floor, REAL), GF_SIGNED_RANGE,
     .doc = "A height that they cannot fall below."},
    {GF_FIELD(gf_particles, bounce, REAL), .fallback = "0", .max = 1,
     .doc = "The share of their speed that they keep on hitting the floor."},
    {GF_FIELD(gf_particles, size, NUMBER), .fallback = "0.25", .max = 1e6,
     .doc =
         "The width of a sprite. Here `t` runs from 0 at birth to 1 at death."},
    {GF_FIELD(gf_particles, size_range, RANGE), .fallback = "1", .max = 1e6,
     .doc = "Each particle's own factor for `size`."},
    {GF_FIELD(gf_particles, color, COLOR), .fallback = "[1, 1, 1]",
     .doc = "Its colour, with `t` as for `size`."},
    {GF_FIELD(gf_particles, opacity, NUMBER), .fallback = "1",
     .doc = "Multiplies the colour's alpha, with `t` as for `size`."},
    {GF_FIELD(gf_particles, angle, RANGE), .fallback = "0", GF_SIGNED_RANGE,
     .doc = "Degrees by which a sprite is turned at birth."},
    {GF_FIELD(gf_particles, spin, RANGE), .fallback = "0", GF_SIGNED_RANGE,
     .doc = "Degrees a second."},
    {GF_FIELD(gf_particles, stretch, REAL), .fallback = "0", .max = 100,
     .doc =
         "Draws sprites as streaks, longer by the distance that they travel in "
         "this many seconds."},
    {GF_FIELD(gf_particles, children, OBJECTS), .schema = &child_schema,
     .doc = "What each particle spawns."},
    {GF_FIELD(gf_particles, generations, INT), .fallback = "4", .min = 1,
     .max = 64, .doc = "A particle with this many ancestors has no children."},
    {GF_FIELD(gf_particles, seed, INT), .fallback = "0",
     .doc = "Picks other random values, as another name or scene seed would."},
    {0},
};

const gf_schema gf_particles_schema = {
    .title = "particle system",
    .doc = "An emitter, and the sprites that it throws. They are simulated in "
           "steps of 1/60 s, whatever the frame rate.",
    .size_bytes = sizeof(gf_particles),
    .fields = particles_fields,
    .check = check_particles,
};
