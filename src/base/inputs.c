#include "base/inputs.h"

#include "base/builtin.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

gf_input *gf_inputs_note(gf_inputs *inputs, const char *path)
{
    size_t index = inputs->files.count;
    if (gf_string_map_get(&inputs->by_path, path, &index))
        return &inputs->files.items[index];
    gf_input *input = GF_PUSH(&inputs->arena, &inputs->files);
    input->path = gf_arena_copy(&inputs->arena, path, strlen(path));
    gf_string_map_put(&inputs->arena, &inputs->by_path, input->path, index);
    return input;
}

static bool read_input(gf_input *input, size_t limit_bytes, gf_span origin,
                       gf_blob *blob, gf_diags *diags)
{
    if (!gf_file_read(input->path, limit_bytes, origin, blob, diags))
        return false;
    input->hash = XXH3_64bits(blob->bytes, blob->size);
    return true;
}

static uint64_t hash_stream(int fd)
{
    enum { BLOCK_BYTES = 1 << 18 };
    uint8_t *block = gf_memory_require(malloc(BLOCK_BYTES));
    XXH3_state_t *state = gf_memory_require(XXH3_createState());
    XXH3_64bits_reset(state);
    ssize_t got = 0;
    while ((got = TEMP_FAILURE_RETRY(read(fd, block, BLOCK_BYTES))) > 0)
        XXH3_64bits_update(state, block, (size_t)got);
    const uint64_t hash = got == 0 ? XXH3_64bits_digest(state) : 0;
    XXH3_freeState(state);
    free(block);
    return hash;
}

uint64_t gf_input_hash(const gf_input *input)
{
    gf_input copy = *input;
    gf_diags ignored = {0};
    if (!copy.hash && gf_builtin_is_path(copy.path)) {
        gf_blob blob = {0};
        read_input(&copy, GF_FILE_MAX_BYTES, GF_NOWHERE, &blob, &ignored);
        gf_blob_clear(&blob);
    } else if (!copy.hash) {
        size_t size = 0;
        const int fd = gf_file_open(copy.path, GF_NOWHERE, &size, &ignored);
        if (fd >= 0) {
            copy.hash = hash_stream(fd);
            close(fd);
        }
    }
    gf_diags_clear(&ignored);
    return copy.hash;
}

const gf_source *gf_source_create(gf_arena *arena, const char *path,
                                  const char *text, size_t length)
{
    char *clean = GF_NEW_ARRAY(arena, char, length + 1);
    size_t kept = 0;
    const bool marked = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0;
    for (size_t i = marked ? 3 : 0; i < length; i++) {
        if (text[i] != '\r')
            clean[kept++] = text[i];
        else if (i + 1 == length || text[i + 1] != '\n')
            clean[kept++] = '\n';
    }
    gf_source *source = GF_NEW(arena, gf_source);
    *source = (gf_source){.path = gf_arena_copy(arena, path, strlen(path)),
                          .text = clean,
                          .length = kept};
    return source;
}

const gf_source *gf_inputs_text(gf_inputs *inputs, const char *path,
                                gf_span origin, gf_diags *diags)
{
    gf_input *input = gf_inputs_note(inputs, path);
    gf_blob blob;
    if (input->source ||
        !read_input(input, GF_SOURCE_MAX_BYTES, origin, &blob, diags))
        return input->source;

    if (memchr(blob.bytes, 0, blob.size)) {
        gf_error(diags, GF_DIAG_SYNTAX, origin,
                 "'%s' is not UTF-8 text: it holds NUL bytes", path);
        gf_hint(diags, "if it was saved as UTF-16, save it as UTF-8");
    } else {
        input->source = gf_source_create(&inputs->arena, path,
                                         (const char *)blob.bytes, blob.size);
    }
    gf_blob_clear(&blob);
    return input->source;
}

bool gf_inputs_blob(gf_inputs *inputs, const char *path, gf_span origin,
                    gf_blob *blob, gf_diags *diags)
{
    return read_input(gf_inputs_note(inputs, path), GF_FILE_MAX_BYTES, origin,
                      blob, diags);
}

bool gf_inputs_exists(gf_inputs *inputs, const char *path)
{
    return gf_file_exists(gf_inputs_note(inputs, path)->path);
}

void gf_inputs_clear(gf_inputs *inputs)
{
    gf_arena_clear(&inputs->arena);
    *inputs = (gf_inputs){0};
}
