#include "cli/coverage_file.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#include <string.h>

/* Mistaken for a flag, --coverage takes the first scene as its value, so even a
 * file that is no input has to look like a tracefile. */
bool gf_coverage_file_check(const char *path, gf_write_guard *guard,
                            gf_results *results)
{
    gf_diags *diags = &results->diags;
    gf_blob blob = {0};
    bool allowed =
        !gf_file_exists(path) ||
        gf_file_read(path, GF_FILE_MAX_BYTES, GF_NOWHERE, &blob, diags);
    if (blob.size && !gf_text_starts((const char *)blob.bytes, "TN:") &&
        !gf_text_starts((const char *)blob.bytes, "SF:") &&
        !gf_path_has_extension(path, ".info") &&
        !gf_path_has_extension(path, ".lcov"))
        allowed = GF_FAIL(
            diags, GF_DIAG_USAGE, GF_NOWHERE,
            "--coverage would overwrite '%s', which is not an lcov file", path);
    gf_blob_clear(&blob);
    if (!allowed)
        gf_hint(diags,
                "it takes the file to write, as in --coverage lcov.info");
    return allowed &&
           gf_write_guard_check(guard, path, GF_REPLACE_NAMED, diags);
}

void gf_coverage_file_write(const char *path, gf_write_guard *guard,
                            gf_results *results)
{
    gf_arena *arena = &results->arena;
    gf_coverage sum = {0};
    for (size_t i = 0; i < results->scenes.count; i++) {
        const gf_scene_result *scene = &results->scenes.items[i];
        if (!scene->covered && gf_scene_outcome(scene) != GF_OUTCOME_ERROR) {
            gf_error(&results->diags, GF_DIAG_USAGE, GF_NOWHERE,
                     "the result of '%s' has no coverage", scene->name);
            gf_hint(&results->diags,
                    "give --coverage to the test of every shard");
            return;
        }
        gf_coverage_add_all(arena, &sum, &scene->coverage);
    }
    const char *text = gf_coverage_lcov(arena, &sum);
    if (gf_coverage_file_check(path, guard, results) &&
        gf_file_make_folders(gf_path_folder(arena, path), &results->diags))
        gf_file_write(path, text, strlen(text), GF_WRITE_FAST, &results->diags);
}
