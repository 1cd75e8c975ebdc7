/* Times the world alone, with no driver. Prints the live particles, then the
 * CPU seconds to build the scene's world, to reach SECONDS, to take one more
 * step, and to make the first draw's geometry. */
#include "load/load.h"
#include "world/particles/pool.h"
#include "world/world.h"

#include <time.h>

enum { STEPS = 60, BUILDS = 5 };

static double lap(void)
{
    static double last;
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    double before = last;
    last = (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
    return last - before;
}

static bool time_world(gf_world *world, const gf_pass *pass, double seconds,
                       gf_diags *diags)
{
    double build = lap();
    bool sound = gf_world_seek(world, seconds, diags);
    double reach = lap();
    for (int i = 1; sound && i <= STEPS; i++)
        sound = gf_world_seek(world, seconds + (double)i / GF_STEPS_PER_SECOND,
                              diags);
    double step = lap() / STEPS;

    gf_view view;
    gf_drawable drawable;
    sound =
        sound && gf_world_view(world, &pass->camera, pass->size, &view, diags);
    for (int i = 0; sound && i <= BUILDS; i++) {
        sound = gf_world_drawable(world, pass->draws.items, &view, pass->size,
                                  &drawable, diags);
        if (i == 0)
            lap(); /* the first also has to get its memory */
    }
    if (sound)
        printf("%zu %g %g %g %g\n", drawable.parts->vertex_count / 4, build,
               reach, step, lap() / BUILDS);
    return sound;
}

int main(int count, char **arguments)
{
    double seconds;
    if (count != 3 || !gf_real_parse(arguments[2], &seconds)) {
        fputs("usage: time_world SCENE SECONDS\n", stderr);
        return 2;
    }
    gf_inputs inputs = {0};
    gf_diags diags = {0};
    gf_scene *scene =
        gf_load(&inputs, arguments[1], &(gf_load_options){0}, &diags);
    lap();
    gf_world *world = scene ? gf_world_create(scene, &diags) : NULL;
    bool sound =
        world && time_world(world, scene->passes.items, seconds, &diags);
    gf_diags_print(stderr, &diags);
    gf_diags_clear(&diags);
    gf_world_destroy(world);
    gf_scene_destroy(scene);
    gf_inputs_clear(&inputs);
    return sound ? 0 : 2;
}
