#include "gltf_file.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    gf_text json, accessors, views, data;
    int count;
} writer;

/* `text` follows the '<'. Returns what follows the '>'. */
static const char *add_accessor(writer *out, const char *text)
{
    static const char letters[] = "bBhH If";
    const int length = (int)strcspn(text, " ");
    const int kind = (int)(strchr(letters, text[length + 1]) - letters);
    const bool normalized = text[length + 2] == 'n';
    const size_t start = out->data.length;
    int numbers = 0;
    char *at = strchr(text + length + 1, ' ');
    for (; *at != '>'; numbers++) {
        const float real = strtof(at, &at);
        int32_t bits = kind < 6 ? (int32_t)real : 0;
        if (kind == 6)
            memcpy(&bits, &real, sizeof bits);
        gf_text_append(&out->data, (const char *)&bits,
                       kind < 4 ? 1U << kind / 2 : 4);
    }
    const int width = *text == 'S' ? 1 : *text == 'M' ? 16 : text[3] - '0';
    const char *comma = out->count ? "," : "";
    gf_text_format(&out->accessors,
                   "%s{'bufferView':%d,'componentType':%d,'normalized':%s,"
                   "'count':%d,'type':'%.*s'}",
                   comma, out->count, 5120 + kind,
                   normalized ? "true" : "false", numbers / width, length,
                   text);
    gf_text_format(&out->views,
                   "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu}", comma,
                   start, out->data.length - start);
    gf_text_format(&out->json, "%d", out->count++);
    return at + 1;
}

void gltf_write(const char *members)
{
    writer out = {0};
    gf_text_format(&out.json, "{'asset':{'version':'2.0'},%s",
                   strstr(members, "'scenes'") ? ""
                                               : "'scenes':[{'nodes':[0]}],");
    for (const char *at = members; *at;) {
        if (*at == '<')
            at = add_accessor(&out, at + 1);
        else
            gf_text_append(&out.json, at++, 1);
    }
    if (!strstr(members, "'accessors'"))
        gf_text_format(&out.json, ",'accessors':[%s]", out.accessors.bytes);
    gf_text_format(&out.json,
                   ",'bufferViews':[%s],'buffers':[{'uri':'a.bin',"
                   "'byteLength':%zu}]}",
                   out.views.bytes, out.data.length);
    for (char *quote = out.json.bytes; (quote = strchr(quote, '\''));)
        *quote = '"';
    test_write("a.gltf", out.json.bytes);
    gf_diags diags = {0};
    ck_assert(gf_file_write("a.bin", out.data.bytes, out.data.length,
                            GF_WRITE_FAST, &diags));
    gf_text_clear(&out.json);
    gf_text_clear(&out.accessors);
    gf_text_clear(&out.views);
    gf_text_clear(&out.data);
}

test_world *gltf_load(const char *members, const char *keys)
{
    gltf_write(members);
    test_world *fixture = world_load(
        test_format("meshes: {it: {file: a.gltf, %s}}", keys), "mesh: it");
    world_geometry(fixture, 0);
    return fixture;
}
