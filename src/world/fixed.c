#include "world/fixed.h"

bool gf_fixed_color(const gf_label *label, const gf_number color[4],
                    double values[4], gf_diags *diags)
{
    if (gf_numbers_are_constant(color, 4))
        return gf_numbers_at(color, 4, 0, values, diags);
    gf_error(diags, GF_DIAG_BAD_VALUE, gf_label_span(label, "color"),
             "a mesh's colour cannot change with time");
    gf_hint(diags, "give the draw a 'color' instead");
    return false;
}
