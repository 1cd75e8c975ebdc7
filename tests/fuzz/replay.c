/* Gives each file on the command line to a fuzz target, without libFuzzer. */
#include "base/file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        gf_diags diags = {0};
        gf_blob blob;
        if (!gf_file_read(argv[i], GF_FILE_MAX_BYTES, GF_NOWHERE, &blob,
                          &diags)) {
            gf_diags_print(stderr, &diags);
            return 1;
        }
        LLVMFuzzerTestOneInput(blob.bytes, blob.size);
        gf_blob_clear(&blob);
    }
    printf("%s: %d inputs replayed\n", argv[0], argc - 1);
    return argc < 2;
}
