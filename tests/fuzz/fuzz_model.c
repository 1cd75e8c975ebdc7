/* The checks that a model file passes before Assimp reads it. */
#include "world/models/model_bytes.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = {"a.ply", "a.stl"};
    for (size_t i = 0; i < GF_COUNT(names); i++) {
        gf_blob blob = {gf_memory_require(calloc(size + 1, 1)), size};
        if (size > 0)
            memcpy(blob.bytes, data, size);
        gf_model_bytes_prepare(names[i], &blob);
        if (blob.bytes[blob.size] != 0)
            abort();
        gf_blob_clear(&blob);
    }
    return 0;
}
