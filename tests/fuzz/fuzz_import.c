/* Any text, as a bare shader of the dialect that it is taken for. */
#include "import/import.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* The reader of files refuses these before an importer sees them. */
    if (memchr(data, 0, size))
        return 0;
    gf_inputs inputs = {0};
    gf_diags diags = {0};
    const gf_import_desc desc = {
        .source = gf_source_create(&inputs.arena, "fuzz/shader.glsl",
                                   (const char *)data, size),
        .size = {64, 36},
        .placeholders = size % 2,
    };
    if (!gf_import(&inputs, &desc, &diags) && !gf_diags_failed(&diags))
        __builtin_trap();
    gf_diags_clear(&diags);
    gf_inputs_clear(&inputs);
    return 0;
}
