#include "world/textures/sequence.h"

#include "base/path.h"

#include <dirent.h>
#include <math.h>

const char *gf_sequence_path(gf_arena *arena, const gf_sequence *sequence,
                             int index)
{
    return gf_frame_pattern_path(arena, &sequence->pattern,
                                 sequence->first + index);
}

/* Counts the files in the pattern's folder that it names for some number. */
static int count_in_folder(gf_arena *arena, const gf_frame_pattern *pattern)
{
    DIR *folder = opendir(gf_path_folder(arena, pattern->prefix));
    if (!folder)
        return 0;
    gf_frame_pattern name = *pattern;
    name.prefix = gf_path_name(pattern->prefix);
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += gf_frame_pattern_number(&name, entry->d_name) >= 0;
    closedir(folder);
    return count;
}

static bool has_image(gf_inputs *inputs, const gf_sequence *sequence, int index)
{
    return gf_inputs_exists(inputs,
                            gf_sequence_path(&inputs->arena, sequence, index));
}

bool gf_sequence_open(gf_inputs *inputs, gf_file_ref name,
                      gf_sequence *sequence, gf_diags *diags)
{
    *sequence = (gf_sequence){.count = 1};
    if (!gf_frame_pattern_parse(&inputs->arena, name.path, &sequence->pattern))
        return GF_FAIL(
            diags, GF_DIAG_BAD_VALUE, name.span,
            "a sequence's name needs a number's place, such as %%04d");
    sequence->first = !has_image(inputs, sequence, 0);
    /* The first is noted even if it is missing, which loading it reports. */
    (void)has_image(inputs, sequence, 0);
    while (has_image(inputs, sequence, sequence->count))
        sequence->count++;
    /* Looping early at a lost file would be a wrong picture. */
    if (count_in_folder(&inputs->arena, &sequence->pattern) > sequence->count)
        return GF_FAIL(
            diags, GF_DIAG_MISSING_FILE, name.span,
            "the sequence has a gap: '%s' is missing",
            gf_sequence_path(&inputs->arena, sequence, sequence->count));
    return true;
}

int gf_sequence_index_at(const gf_sequence *sequence, gf_rate own_fps,
                         gf_rate scene_fps, int frame, double fraction)
{
    __extension__ typedef __int128 wide;
    /* One frame of the scene lasts `images` / `frames` images. */
    const wide images = (wide)own_fps.numerator * scene_fps.denominator;
    const wide frames = (wide)own_fps.denominator * scene_fps.numerator;
    wide index = frame * images / frames;
    if (fraction != 0)
        index += (wide)floor(
            ((double)(frame * images % frames) + fraction * (double)images) /
            (double)frames);
    return (int)((index % sequence->count + sequence->count) % sequence->count);
}
