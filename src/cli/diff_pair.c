#include "cli/diff_pair.h"

#include "base/path.h"

bool gf_diff_files(const gf_diff_job *job, gf_verdict *verdict, gf_diags *diags)
{
    if (job->out && (gf_file_is_same(job->out, job->expected) ||
                     gf_file_is_same(job->out, job->actual)))
        return GF_FAIL(
            diags, GF_DIAG_USAGE, GF_NOWHERE,
            "the differences would overwrite '%s', which is being compared",
            job->out);
    gf_arena arena = {0};
    const bool ready =
        !job->out ||
        gf_file_make_folders(gf_path_folder(&arena, job->out), diags);
    gf_arena_clear(&arena);
    return ready && gf_compare((gf_picture){.path = job->expected},
                               (gf_picture){.path = job->actual}, &job->compare,
                               job->out, verdict, diags);
}

void gf_diff_print_json(json_t *object)
{
    json_dumpf(object, stdout, JSON_REAL_PRECISION(12));
    putchar('\n');
    json_decref(object);
}
