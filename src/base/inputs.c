#include "base/inputs.h"

#include <string.h>
#include <xxhash.h>

static gf_input *note(gf_inputs *inputs, const char *path)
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
    gf_input *input = note(inputs, path);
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
    return read_input(note(inputs, path), GF_FILE_MAX_BYTES, origin, blob,
                      diags);
}

bool gf_inputs_exists(gf_inputs *inputs, const char *path)
{
    return gf_file_exists(note(inputs, path)->path);
}

void gf_inputs_clear(gf_inputs *inputs)
{
    gf_arena_clear(&inputs->arena);
    *inputs = (gf_inputs){0};
}
