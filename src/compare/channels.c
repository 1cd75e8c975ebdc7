#include "compare/channels.h"

#include "image/codecs/codecs.h"

#include "base/text.h"

typedef struct {
    gf_blob blob;
    gf_encoded file;
    gf_strings names; /* sorted */
} channel_set;

static bool open_set(gf_arena *arena, const char *path, channel_set *set,
                     gf_diags *diags)
{
    if (!gf_file_read(path, GF_FILE_MAX_BYTES, GF_NOWHERE, &set->blob, diags))
        return false;
    set->file =
        (gf_encoded){set->blob.bytes, set->blob.size, path, .diags = diags};
    const bool listed =
        gf_exr_list_other_channels(&set->file, arena, &set->names);
    gf_strings_sort(&set->names);
    return listed;
}

static void check_names(const channel_set sets[2], gf_verdict *verdict)
{
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; verdict->match && i < sets[side].names.count; i++) {
            const char *name = sets[side].names.items[i];
            if (gf_strings_have(&sets[!side].names, name))
                continue;
            gf_verdict_name_channel(verdict, name);
            gf_verdict_fail(verdict, "channels", "only the %s picture has it",
                            side ? "actual" : "expected");
            verdict->match = false;
        }
    }
}

static bool compare_channel(const channel_set sets[2], const char *name,
                            const gf_compare_desc *desc, const char *diff_path,
                            gf_verdict *verdict, gf_diags *diags)
{
    gf_image images[2] = {0};
    const gf_picture expected = {.image = &images[0]},
                     actual = {.image = &images[1]};
    gf_verdict own;
    bool done = gf_decode_exr_channel(&sets[0].file, name, &images[0]) &&
                gf_decode_exr_channel(&sets[1].file, name, &images[1]) &&
                gf_compare_stills(expected, actual, desc, NULL, &own, diags);
    if (done && !own.match && diff_path)
        done =
            gf_compare_stills(expected, actual, desc, diff_path, &own, diags);
    if (done &&
        (!own.match || (own.differing_pixels && !verdict->differing_pixels))) {
        *verdict = own;
        gf_verdict_name_channel(verdict, name);
    }
    gf_image_clear(&images[0]);
    gf_image_clear(&images[1]);
    return done;
}

bool gf_compare_other_channels(const gf_picture files[2],
                               const gf_compare_desc *desc,
                               const char *diff_path, gf_verdict *verdict,
                               gf_diags *diags)
{
    gf_arena arena = {0};
    channel_set sets[2] = {0};
    bool done = open_set(&arena, files[0].path, &sets[0], diags) &&
                open_set(&arena, files[1].path, &sets[1], diags);
    if (done)
        check_names(sets, verdict);
    for (size_t i = 0; done && verdict->match && i < sets->names.count; i++)
        done = compare_channel(sets, sets->names.items[i], desc, diff_path,
                               verdict, diags);
    gf_blob_clear(&sets[0].blob);
    gf_blob_clear(&sets[1].blob);
    gf_arena_clear(&arena);
    return done;
}
