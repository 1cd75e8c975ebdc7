#include "compare/compare.h"

#include "compare/animations.h"
#include "compare/channels.h"
#include "image/file_info.h"
#include "image/provenance.h"

static bool have_same_driver(const gf_picture pictures[2],
                             const gf_compare_desc *desc)
{
    if (!pictures[0].path)
        return false;
    gf_arena arena = {0};
    const bool same = gf_provenance_same(
        gf_provenance_read(&arena, pictures[0].path),
        pictures[1].path ? gf_provenance_read(&arena, pictures[1].path)
                         : gf_provenance_here(desc->renderer));
    gf_arena_clear(&arena);
    return same;
}

bool gf_compare(gf_picture expected, gf_picture actual,
                const gf_compare_desc *desc, const char *diff_path,
                gf_verdict *verdict, gf_diags *diags)
{
    const gf_picture pictures[2] = {expected, actual};
    gf_compare_desc settings = *desc;
    settings.same_driver |=
        desc->metric == GF_METRIC_DRIFT && have_same_driver(pictures, desc);
    gf_image_info infos[2] = {0};
    for (int i = 0; i < 2; i++) {
        if (!pictures[i].image)
            infos[i] = gf_image_info_read(pictures[i].path);
    }
    const bool animated[2] = {infos[0].animated, infos[1].animated};
    *verdict = (gf_verdict){.metric = desc->metric};
    bool done = animated[0] || animated[1]
                    ? gf_compare_animations(pictures, animated, &settings,
                                            diff_path, verdict, diags)
                    : gf_compare_stills(expected, actual, &settings, diff_path,
                                        verdict, diags);
    if (done && verdict->match && infos[0].is_exr && infos[1].is_exr &&
        (infos[0].has_other_channels || infos[1].has_other_channels))
        done = gf_compare_other_channels(pictures, &settings, diff_path,
                                         verdict, diags);
    verdict->match &= done;
    verdict->profiles_differ =
        !gf_color_profile_equals(&infos[0].profile, &infos[1].profile);
    gf_color_profile_clear(&infos[0].profile);
    gf_color_profile_clear(&infos[1].profile);
    return done;
}
