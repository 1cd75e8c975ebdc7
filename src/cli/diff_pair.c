#include "cli/diff_pair.h"

void gf_diff_note_profiles(const char *expected, const char *actual,
                           const gf_verdict *verdict, gf_diags *diags)
{
    if (verdict->match && verdict->profiles_differ)
        gf_error(diags, GF_DIAG_WARNING, GF_NOWHERE,
                 "'%s' and '%s' have different colour profiles, so they may "
                 "look different; values are compared as stored",
                 expected, actual);
}

void gf_diff_print_json(json_t *object)
{
    json_dumpf(object, stdout, JSON_REAL_PRECISION(12));
    putchar('\n');
    json_decref(object);
}
