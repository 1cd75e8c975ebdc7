#include "base/shard.h"

#include "base/units.h"

#include "base/text.h"

#include <stdlib.h>

enum { MAX_SHARDS = 1000000 };

/* The variables in which a scheduler says which of several copies this is. */
typedef struct {
    const char *index, *count;
    int first; /* the index of the first copy */
    const char *first_from, *step_from, *last_from; /* Slurm's own numbering */
} scheduler;

/* Slurm comes first: a CI job may submit an array, which inherits its
 * variables. */
static const scheduler schedulers[] = {
    {"SLURM_ARRAY_TASK_ID", "SLURM_ARRAY_TASK_COUNT", 0, "SLURM_ARRAY_TASK_MIN",
     "SLURM_ARRAY_TASK_STEP", "SLURM_ARRAY_TASK_MAX"},
    {"CI_NODE_INDEX", "CI_NODE_TOTAL", .first = 1}, /* GitLab */
    {"CIRCLE_NODE_INDEX", "CIRCLE_NODE_TOTAL", .first = 0},
    {"BUILDKITE_PARALLEL_JOB", "BUILDKITE_PARALLEL_JOB_COUNT", .first = 0},
    {"SYSTEM_JOBPOSITIONINPHASE", "SYSTEM_TOTALJOBSINPHASE", .first = 1},
    {"BITBUCKET_PARALLEL_STEP", "BITBUCKET_PARALLEL_STEP_COUNT", .first = 0},
    {"SEMAPHORE_JOB_INDEX", "SEMAPHORE_JOB_COUNT", .first = 1},
};

/* Reads digits that are followed by `end`, and moves past both; else -1. */
static long read_number(const char **text, char end)
{
    const long long value = gf_whole_take(text);
    if (**text != end || value > GF_MAX_WHOLE)
        return -1;
    ++*text;
    return (long)value;
}

/* Returns -1 if the variable is set to anything but a whole number. */
static long variable(const char *name, long fallback)
{
    const char *text = name ? getenv(name) : NULL;
    return text ? read_number(&text, '\0') : fallback;
}

static bool store(long number, long count, gf_shard *shard)
{
    if (number < 1 || number > count || count > MAX_SHARDS)
        return false;
    *shard = (gf_shard){(int)number, (int)count};
    return true;
}

static bool ask(const scheduler *source, gf_shard *shard, gf_diags *diags)
{
    const long count = variable(source->count, -1);
    const long first = variable(source->first_from, source->first);
    const long step = variable(source->step_from, 1);
    const long last = first + (count - 1) * step;
    const long offset = variable(source->index, -1) - first;
    if (first >= 0 && step > 0 && offset % step == 0 &&
        variable(source->last_from, last) == last &&
        store(offset / step + 1, count, shard))
        return true;
    gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE,
             "--shard auto: %s and %s do not give one of evenly numbered tasks",
             source->index, source->count);
    gf_hint(diags, "number the tasks without gaps, or write --shard K/N");
    return false;
}

static bool detect(gf_shard *shard, gf_diags *diags)
{
    for (size_t i = 0; i < GF_COUNT(schedulers); i++) {
        if (getenv(schedulers[i].index))
            return ask(&schedulers[i], shard, diags);
    }
    gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE,
             "--shard auto found no Slurm array and no parallel CI job");
    gf_hint(diags, "write --shard K/N; GitHub Actions needs that, since it "
                   "sets no such variables");
    return false;
}

bool gf_shard_parse(const char *text, gf_shard *shard, gf_diags *diags)
{
    if (gf_text_equals(text, "auto"))
        return detect(shard, diags);
    const char *at = text;
    const long number = read_number(&at, '/');
    if (number > 0 && store(number, read_number(&at, '\0'), shard))
        return true;
    gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE, "'%s' is not a shard", text);
    gf_hint(diags, "write K/N with K from 1 to N, as in 2/4, or 'auto'");
    return false;
}

/* Round robin, so that a costly stretch of a job is shared by all. */
bool gf_shard_owns(gf_shard shard, size_t index)
{
    return shard.count <= 1 ||
           index % (size_t)shard.count == (size_t)shard.number - 1;
}
