#include "cli/diff_pair.h"

#include "base/path.h"
#include "output/write_guard.h"

bool gf_diff_files(const gf_diff_job *job, gf_verdict *verdict, gf_diags *diags)
{
    const gf_png_note note = {GF_NOTE_DIFF, "differences"};
    gf_compare_desc desc = job->compare;
    desc.diff_notes = &note;
    desc.diff_note_count = 1;
    gf_arena arena = {0};
    const bool done =
        (!job->out ||
         gf_file_make_folders(gf_path_folder(&arena, job->out), diags)) &&
        gf_compare((gf_picture){.path = job->expected},
                   (gf_picture){.path = job->actual}, &desc, job->out, verdict,
                   diags);
    gf_arena_clear(&arena);
    if (done && verdict->match && verdict->profiles_differ)
        gf_error(diags, GF_DIAG_WARNING, GF_NOWHERE,
                 "'%s' and '%s' have different colour profiles, so they may "
                 "look different; values are compared as stored",
                 job->expected, job->actual);
    return done;
}

void gf_diff_print_json(json_t *object)
{
    json_dumpf(object, stdout, JSON_REAL_PRECISION(12));
    putchar('\n');
    json_decref(object);
}
