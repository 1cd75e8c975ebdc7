#include "harness/goldens/approve.h"

#include "base/cpu.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/spell.h"
#include "base/string_map.h"
#include "base/text.h"
#include "base/workers.h"
#include "harness/goldens/golden.h"
#include "harness/results/store.h"
#include "harness/run/discover.h"
#include "output/input_scan.h"

#include <string.h>

typedef struct {
    gf_promotion promotion;
    gf_diags diags;
} choice;

typedef struct {
    gf_arena *arena;
    const gf_approval *approval;
    gf_diags *diags;
    gf_string_map patterns; /* to whether each has chosen a picture */
    gf_strings wildcards;   /* those that are more than a name */
    GF_LIST(choice) choices;
    gf_write_guard guard;
} selection;

/* Returns NULL with an error unless the folder that the results name is a
 * reference_images/ below the working folder, or that of its project. */
static const char *goldens_for(const selection *self,
                               const gf_scene_result *scene)
{
    if (self->approval->goldens)
        return self->approval->goldens;
    const char *recorded = scene->goldens;
    if (gf_name_is_safe(recorded) && gf_file_is_folder(recorded) &&
        gf_text_equals(gf_path_name(recorded), GF_GOLDENS_FOLDER))
        return recorded;
    const char *nearest =
        gf_path_join(self->arena, gf_discover_folder(self->arena, ".").root,
                     GF_GOLDENS_FOLDER);
    if (gf_text_equals(recorded, GF_GOLDENS_FOLDER) ||
        gf_file_is_same(recorded, nearest))
        return nearest;
    gf_error(self->diags, GF_DIAG_USAGE, GF_NOWHERE,
             "'%s' was tested against '%s', which is not this project's "
             "folder of goldens",
             scene->name, recorded);
    gf_hint(self->diags, "say where its goldens are with --goldens");
    return NULL;
}

/* A command from the report may name thousands of pictures. */
static void index_patterns(selection *self)
{
    const gf_strings *patterns = &self->approval->patterns;
    for (size_t i = 0; i < patterns->count; i++) {
        const char *pattern = patterns->items[i];
        gf_string_map_put(self->arena, &self->patterns, pattern, false);
        if (strpbrk(pattern, "*?\\"))
            *GF_PUSH(self->arena, &self->wildcards) = pattern;
    }
}

static bool is_used(const selection *self, const char *pattern)
{
    size_t used = false;
    return gf_string_map_get(&self->patterns, pattern, &used) && used;
}

/* Returns false if there is no such pattern. */
static bool use(selection *self, const char *pattern)
{
    size_t used = false;
    const bool given = gf_string_map_get(&self->patterns, pattern, &used);
    if (given)
        gf_string_map_put(self->arena, &self->patterns, pattern, true);
    return given;
}

static bool is_chosen(selection *self, const gf_scene_result *scene,
                      const gf_check *check)
{
    const char *picture = gf_check_name(self->arena, scene, check);
    bool chosen = self->approval->all;
    chosen |= use(self, scene->name);
    chosen |= use(self, picture);
    /* The library's user names a frame without its extension. */
    if (gf_scene_is_picture(scene) && gf_text_ends(scene->name, ".png"))
        chosen |=
            use(self, gf_arena_copy(self->arena, scene->name,
                                    strlen(scene->name) - strlen(".png")));
    for (size_t i = 0; i < self->wildcards.count; i++) {
        const char *pattern = self->wildcards.items[i];
        const bool by_file = gf_text_ends(pattern, ".png");
        if (gf_name_matches(pattern, scene->name) ||
            (by_file && gf_name_matches(pattern, picture)))
            chosen = use(self, pattern);
    }
    return chosen;
}

/* Asked for by name, it is an error. */
static bool refuse_scene(const selection *self, const gf_scene_result *scene)
{
    const bool all = self->approval->all;
    gf_error(self->diags, all ? GF_DIAG_WARNING : GF_DIAG_BAD_VALUE, GF_NOWHERE,
             "'%s' cannot be approved: %s", scene->name,
             gf_scene_refusal(self->arena, scene));
    return all;
}

static bool choose_from_scene(selection *self, const gf_scene_result *scene)
{
    const char *goldens = NULL;
    for (size_t i = 0; i < scene->checks.count; i++) {
        const gf_check *check = &scene->checks.items[i];
        if (!gf_check_has_candidate(check) || !is_chosen(self, scene, check))
            continue;
        if (!goldens && gf_scene_refusal(self->arena, scene))
            return refuse_scene(self, scene);
        if (self->approval->own_goldens && !scene->renderer_name)
            return GF_FAIL(self->diags, GF_DIAG_USAGE, GF_NOWHERE,
                           "--own-goldens needs to know the renderer, and the "
                           "results name none for '%s'",
                           scene->name);
        if (!goldens && !(goldens = goldens_for(self, scene)))
            return false;
        GF_PUSH(self->arena, &self->choices)->promotion = (gf_promotion){
            .results = self->approval->results,
            .goldens = goldens,
            .scene = scene,
            .check = check,
            .own = self->approval->own_goldens,
            .force = self->approval->force,
            .untrusted = true,
            .guard = &self->guard,
        };
    }
    return true;
}

static bool refuse_pattern(const selection *self, const gf_results *results,
                           const char *pattern)
{
    gf_spell spell = {.word = pattern};
    for (size_t i = 0; i < results->scenes.count; i++) {
        if (gf_scene_is_acceptable(&results->scenes.items[i]))
            gf_spell_offer(&spell, results->scenes.items[i].name);
    }
    gf_error(self->diags, GF_DIAG_USAGE, GF_NOWHERE,
             "'%s' has no candidate for '%s'", self->approval->results,
             pattern);
    gf_spell_hint(&spell, self->diags);
    return false;
}

static bool choose(selection *self, const gf_results *results)
{
    const gf_strings *patterns = &self->approval->patterns;
    index_patterns(self);
    for (size_t i = 0; i < results->scenes.count; i++) {
        if (!choose_from_scene(self, &results->scenes.items[i]))
            return false;
    }
    for (size_t i = 0; i < patterns->count; i++) {
        if (!is_used(self, patterns->items[i]))
            return refuse_pattern(self, results, patterns->items[i]);
    }
    return self->choices.count ||
           GF_FAIL(self->diags, GF_DIAG_USAGE, GF_NOWHERE,
                   "'%s' has no candidate to approve", self->approval->results);
}

static bool check_reviewed(const selection *self)
{
    const gf_approval *approval = self->approval;
    gf_review review = {0};
    for (size_t i = 0; i < self->choices.count; i++) {
        const gf_promotion *chosen = &self->choices.items[i].promotion;
        gf_review_add(&review, chosen->scene, chosen->check);
    }
    if (!approval->reviewed ||
        gf_text_equals(approval->reviewed, gf_review_text(self->arena, review)))
        return true;
    gf_error(
        self->diags, GF_DIAG_BAD_VALUE, GF_NOWHERE,
        "the candidates in '%s' are not the pictures that the report showed",
        approval->results);
    gf_hint(self->diags, "they are from another run; download the report's own "
                         "results folder, and name it with --from");
    return false;
}

/* The scenes need not be here, but those that are may read a golden. */
static bool find_inputs(selection *self, const gf_results *results)
{
    gf_input_scan scan = {.load.for_test = true,
                          .cpus = gf_cpu_count(),
                          .timeout_seconds = GF_DEFAULT_TIMEOUT_SECONDS};
    for (size_t i = 0; i < results->scenes.count; i++) {
        const gf_scene_result *scene = &results->scenes.items[i];
        if (!gf_scene_is_picture(scene))
            *GF_PUSH(self->arena, &scan.paths) = scene->path;
    }
    for (size_t i = 0; i < self->choices.count; i++)
        gf_write_guard_add_input(
            &self->guard, gf_promotion_candidate(
                              self->arena, &self->choices.items[i].promotion));
    self->guard.find_inputs = gf_input_scan_run;
    self->guard.context = &scan;
    return gf_write_guard_complete(&self->guard, self->diags);
}

static void verify_choice(void *context, size_t index)
{
    choice *chosen = (choice *)context + index;
    gf_promotion_verify(&chosen->promotion, &chosen->diags);
}

static void apply_choice(void *context, size_t index)
{
    choice *chosen = (choice *)context + index;
    gf_flat_color flat;
    gf_arena *arena = &chosen->diags.arena;
    if (gf_promotion_apply(&chosen->promotion, &flat, &chosen->diags) &&
        flat.text[0])
        gf_error(&chosen->diags, GF_DIAG_WARNING, GF_NOWHERE,
                 "'%s' is one flat colour, %s",
                 gf_promotion_path(arena, &chosen->promotion), flat.text);
}

/* Lists in `succeeded` the goldens for which the step did. */
static bool for_each_choice(const selection *self, gf_parallel_step *step,
                            gf_strings *succeeded)
{
    gf_parallel_for(self->choices.count, gf_cpu_count(), step,
                    self->choices.items);
    bool all = true;
    for (size_t i = 0; i < self->choices.count; i++) {
        choice *chosen = &self->choices.items[i];
        if (gf_diags_failed(&chosen->diags))
            all = false;
        else
            *GF_PUSH(self->arena, succeeded) =
                gf_promotion_path(self->arena, &chosen->promotion);
        gf_diags_add_all(self->diags, &chosen->diags);
        gf_diags_clear(&chosen->diags);
    }
    return all;
}

bool gf_approve(gf_arena *arena, const gf_approval *approval,
                gf_strings *written, gf_diags *diags)
{
    selection self = {.arena = arena, .approval = approval, .diags = diags};
    gf_results results = {0};
    gf_strings verified = {0};
    const bool done =
        gf_store_read_results(approval->results, &results, diags) &&
        choose(&self, &results) && check_reviewed(&self) &&
        find_inputs(&self, &results) &&
        for_each_choice(&self, verify_choice, &verified) &&
        for_each_choice(&self, apply_choice, written);
    gf_write_guard_clear(&self.guard);
    gf_results_clear(&results);
    return done;
}
