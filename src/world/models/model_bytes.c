#include "world/models/model_bytes.h"

#include "base/path.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define CUT_SHORT "the file is cut short"

static const char *text_of(const gf_blob *blob)
{
    return (const char *)blob->bytes;
}

static void insert(gf_blob *blob, size_t at, const char *text)
{
    const size_t length = strlen(text);
    blob->bytes =
        gf_memory_require(realloc(blob->bytes, blob->size + length + 1));
    memmove(blob->bytes + at + length, blob->bytes + at, blob->size + 1 - at);
    for (size_t i = 0; i < length; i++)
        blob->bytes[at + i] = (uint8_t)text[i];
    blob->size += length;
}

static size_t ply_type_bytes(const char *type)
{
    if (strstr(type, "char") || strstr(type, "8"))
        return 1;
    if (strstr(type, "short") || strstr(type, "16"))
        return 2;
    return strstr(type, "double") || strstr(type, "64") ? 8 : 4;
}

/* The least that the body must hold, with every list empty. */
typedef struct {
    bool binary;
    double rows, bytes;
    double element_rows; /* of the element that is being declared */
} ply_header;

static void read_ply_line(const char *line, size_t length, ply_header *header)
{
    char copy[128], words[3][32] = {""};
    snprintf(copy, sizeof copy, "%.*s", (int)length, line);
    sscanf(copy, "%31s %31s %31s", words[0], words[1], words[2]);
    if (gf_text_equals(words[0], "format")) {
        header->binary = gf_text_starts(words[1], "binary");
    } else if (gf_text_equals(words[0], "element")) {
        header->element_rows = (double)strtoull(words[2], NULL, 10);
        header->rows += header->element_rows;
    } else if (gf_text_equals(words[0], "property")) {
        const char *type =
            gf_text_equals(words[1], "list") ? words[2] : words[1];
        header->bytes += header->element_rows * (double)ply_type_bytes(type);
    }
}

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (text += strspn(text, " \t\r\n"); *text;
         text += strspn(text, " \t\r\n")) {
        text += strcspn(text, "\r\n");
        count++;
    }
    return count;
}

static const char *prepare_ply(gf_blob *blob)
{
    ply_header header = {0};
    const char *line = text_of(blob);
    for (size_t length; !gf_text_starts(line, "end_header");
         line += length + strspn(line + length, " \t\r\n")) {
        if (!*line)
            return "it has no whole PLY header";
        length = strcspn(line, "\r\n");
        read_ply_line(line, length, &header);
    }
    size_t end = (size_t)(line - text_of(blob)) + strcspn(line, "\r\n");
    if (!header.binary)
        return (double)count_lines(text_of(blob) + end) < header.rows
                   ? CUT_SHORT
                   : NULL;
    if ((double)(blob->size - end) < header.bytes + 1)
        return CUT_SHORT;
    /* Assimp skips a first data byte that looks like LF, in ways that differ by
     * version. So an edge, which it reads and drops, goes first. */
    const size_t data = end + 1 + gf_text_starts(text_of(blob) + end, "\r\n");
    const char *element = strstr(text_of(blob), "\nelement");
    if (element && element < line && data < blob->size &&
        blob->bytes[data] == '\n') {
        const size_t first = (size_t)(element - text_of(blob));
        insert(blob, data, "x");
        insert(blob, first, "\nelement edge 1\nproperty uchar padding");
    }
    return NULL;
}

/* A binary STL may also begin with "solid", but it has zeros in its count. */
static bool is_unfinished_stl(const gf_blob *blob)
{
    const char *text = text_of(blob);
    return gf_text_starts(text, "solid") && strlen(text) == blob->size &&
           !strstr(text, "endsolid");
}

#define BLANKS " \t"

/* Which of a corner's three indices are given, and how many slashes it has. */
static unsigned corner_form(const char *corner, size_t length)
{
    unsigned given = 0, slashes = 0;
    for (size_t i = 0; i < length && slashes < 3; i++) {
        if (corner[i] == '/')
            slashes++;
        else if (isdigit((unsigned char)corner[i]))
            given |= 1U << slashes;
    }
    return given | slashes << 3;
}

/* An OBJ has no end mark, so only its last statement can show a cut. */
static bool is_unfinished_obj(const char *text)
{
    static const struct {
        const char *keyword;
        size_t fewest;
    } statements[] = {{"f", 3}, {"l", 2}, {"v", 3}, {"vn", 3}, {"vt", 1}};
    const char *end = text + strlen(text);
    while (end > text && isspace((unsigned char)end[-1]))
        end--;
    const char *line = end;
    while (line > text && line[-1] != '\n' && line[-1] != '\r')
        line--;
    line += strspn(line, BLANKS);
    const size_t keyword_length = strcspn(line, BLANKS "\r\n");
    size_t count = 0;
    unsigned first_form = 0;
    bool mixed = false;
    for (const char *at = line + keyword_length; at < end; count++) {
        at += strspn(at, BLANKS);
        if (*at == '#')
            break;
        const size_t length = strcspn(at, BLANKS "\r\n\v\f");
        const unsigned form = corner_form(at, length);
        first_form = count ? first_form : form;
        mixed |= form != first_form;
        at += length ? length : 1;
    }
    for (size_t i = 0; i < GF_COUNT(statements); i++) {
        if (strlen(statements[i].keyword) == keyword_length &&
            gf_text_starts(line, statements[i].keyword))
            return count < statements[i].fewest || mixed;
    }
    return false;
}

const char *gf_model_bytes_prepare(const char *path, gf_blob *blob)
{
    if (gf_text_starts(text_of(blob), "\xEF\xBB\xBF")) {
        blob->size -= 3;
        memmove(blob->bytes, blob->bytes + 3, blob->size + 1);
    }
    if (gf_text_starts(text_of(blob), "\xFF\xFE") ||
        gf_text_starts(text_of(blob), "\xFE\xFF"))
        return "it is UTF-16; save it as UTF-8";
    if (gf_text_starts(text_of(blob), "version https://git-lfs"))
        return "it is a Git LFS pointer; run 'git lfs pull'";
    if (gf_path_has_extension(path, ".stl"))
        return is_unfinished_stl(blob) ? CUT_SHORT : NULL;
    if (gf_path_has_extension(path, ".obj"))
        return is_unfinished_obj(text_of(blob)) ? CUT_SHORT : NULL;
    if (gf_path_has_extension(path, ".ply"))
        return prepare_ply(blob);
    return NULL;
}
