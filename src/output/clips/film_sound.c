#include "output/clips/film_sound.h"

#include <math.h>

/* The seconds of the transition that follows a shot in the list; or 0. */
static double joint_after(const gf_scene *film, size_t index)
{
    const gf_shots *shots = &film->shots;
    return index + 1 < shots->count && shots->items[index + 1].transition
               ? gf_rate_seconds(film->fps, shots->items[index + 1].frame_count)
               : 0;
}

/* Where a shot is heard, if its film is at `outer`. Returns false for nowhere.
 */
static bool place(const gf_scene *film, size_t index, gf_sound_placement outer,
                  gf_sound_placement *placement)
{
    const gf_shot *shot = &film->shots.items[index];
    size_t next = index + 1;
    next += next < film->shots.count && film->shots.items[next].transition;
    const double origin = outer.start_seconds - outer.from_seconds;
    const double start = origin + gf_rate_seconds(film->fps, shot->first_frame);
    const double end =
        next < film->shots.count
            ? start + gf_rate_seconds(film->fps, shot->frame_count)
            : INFINITY;
    const double outer_end =
        outer.seconds > 0 ? outer.start_seconds + outer.seconds : INFINITY;
    const double first = fmax(start, outer.start_seconds),
                 last = fmin(end, outer_end);
    *placement = (gf_sound_placement){
        .start_seconds = first,
        .from_seconds =
            gf_rate_seconds(film->fps, shot->start_frame) + first - start,
        .seconds = isinf(last) ? 0 : last - first,
        .fade_in_seconds = start > outer.start_seconds
                               ? joint_after(film, index)
                               : outer.fade_in_seconds,
        .fade_out_seconds =
            end < outer_end ? joint_after(film, next) : outer.fade_out_seconds};
    return first < last;
}

bool gf_film_sound_add(gf_arena *arena, gf_soundtrack *track,
                       const gf_scene *scene, gf_sound_placement placement,
                       gf_diags *diags)
{
    if (!scene->shots.count || gf_label_has(&scene->label, "sound"))
        return gf_soundtrack_add(arena, track, scene, placement, diags);
    for (size_t i = 0; i < scene->shots.count; i++) {
        const gf_shot *shot = &scene->shots.items[i];
        gf_sound_placement own;
        if (!shot->transition && place(scene, i, placement, &own) &&
            !gf_film_sound_add(arena, track, shot->scene, own, diags))
            return false;
    }
    return true;
}
