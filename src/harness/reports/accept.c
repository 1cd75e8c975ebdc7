#include "harness/reports/accept.h"

#include "base/path.h"
#include "base/text.h"
#include "harness/reports/escape.h"
#include "harness/results/names.h"
#include "harness/run/discover.h"

/* The scenes that one command accepts. */
typedef struct {
    const char *prefix;
    gf_text operands;
    bool has_dash; /* an operand would be read as an option */
    gf_review review;
} batch;

/* Tells whether `approve` finds the folder without being told. */
static bool has_usual_goldens(const gf_scene_result *scene)
{
    return !gf_scene_is_picture(scene) && gf_name_is_safe(scene->goldens) &&
           gf_text_equals(gf_path_name(scene->goldens), GF_GOLDENS_FOLDER);
}

const char *gf_accept_prefix(gf_arena *arena, const char *folder,
                             const gf_scene_result *scene)
{
    gf_text prefix = {0};
    gf_text_add(&prefix, "goldframe approve");
    if (!gf_text_equals(folder, GF_STORE_DEFAULT))
        gf_text_format(&prefix, " --from %s",
                       gf_escape(arena, GF_AS_WORD, folder));
    if (!has_usual_goldens(scene))
        gf_text_format(&prefix, " --goldens %s",
                       gf_escape(arena, GF_AS_WORD, scene->goldens));
    return gf_text_finish(&prefix, arena);
}

const char *gf_accept_operand(gf_arena *arena, const char *name)
{
    return gf_escape(arena, GF_AS_WORD, gf_escape(arena, GF_AS_PATTERN, name));
}

static void add_scene(gf_arena *arena, const gf_scene_result *scene, batch *to)
{
    gf_text_format(&to->operands, " %s", gf_accept_operand(arena, scene->name));
    to->has_dash |= scene->name[0] == '-';
    for (size_t i = 0; i < scene->checks.count; i++) {
        if (gf_check_has_candidate(&scene->checks.items[i]))
            gf_review_add(&to->review, scene, &scene->checks.items[i]);
    }
}

static void add_command(gf_arena *arena, batch *from, bool all, gf_text *out)
{
    const char *operands = gf_text_finish(&from->operands, arena);
    const char *hash = gf_review_text(arena, from->review);
    gf_text_format(out, "%s%s", out->length ? " && " : "", from->prefix);
    if (from->has_dash && !all)
        gf_text_format(out, " --reviewed %s --%s", hash, operands);
    else
        gf_text_format(out, "%s --reviewed %s", all ? " --all" : operands,
                       hash);
}

/* Each folder of goldens needs a command of its own. */
const char *gf_accept_command(gf_arena *arena, const gf_results *results,
                              const char *folder, const gf_scene_result *scene)
{
    const gf_scene_result *scenes = scene ? scene : results->scenes.items;
    const size_t count = scene ? 1 : results->scenes.count;
    GF_LIST(batch) batches = {0};
    for (size_t i = 0; folder && i < count; i++) {
        if (!gf_scene_is_acceptable(&scenes[i]) ||
            gf_scene_refusal(arena, &scenes[i]))
            continue;
        const char *prefix = gf_accept_prefix(arena, folder, &scenes[i]);
        size_t index = 0;
        while (index < batches.count &&
               !gf_text_equals(batches.items[index].prefix, prefix))
            index++;
        if (index == batches.count)
            *GF_PUSH(arena, &batches) = (batch){.prefix = prefix};
        add_scene(arena, &scenes[i], &batches.items[index]);
    }
    gf_text command = {0};
    for (size_t i = 0; i < batches.count; i++)
        add_command(arena, &batches.items[i], !scene && batches.count == 1,
                    &command);
    return batches.count ? gf_text_finish(&command, arena) : NULL;
}
