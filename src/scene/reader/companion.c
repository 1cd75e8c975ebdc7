#include "scene/reader/companion.h"

bool gf_companions_check(const gf_label *label, const gf_companion *companions,
                         gf_diags *diags)
{
    for (const gf_companion *row = companions; row->key; row++) {
        if (gf_label_has(label, row->key) && !gf_label_has(label, row->needs))
            return GF_FAIL(
                diags, GF_DIAG_BAD_VALUE, gf_label_span(label, row->key),
                "'%s' means nothing without '%s'", row->key, row->needs);
    }
    return true;
}
