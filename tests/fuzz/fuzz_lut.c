/* Reads a .cube LUT. One that is accepted has a finite value in every entry. */
#include "image/cube_lut.h"

#include <math.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    gf_diags diags = {0};
    gf_image table;
    if (gf_cube_lut_decode(bytes, size, "input", &table, &diags) ==
        (diags.count > 0))
        abort();
    for (int i = 0; i < 4 * table.width * table.height; i++) {
        if (!isfinite(((const float *)table.top_row)[i]))
            abort();
    }
    gf_image_clear(&table);
    gf_diags_clear(&diags);
    return 0;
}
