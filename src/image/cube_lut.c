#include "image/cube_lut.h"

#include "base/inputs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The sizes that Adobe's specification allows. */
enum { LEAST_SIZE = 2, MOST_1D_SIZE = 65536, MOST_3D_SIZE = 256 };

typedef struct {
    const gf_source *source;
    const char *at;
    gf_image *table; /* made when its size is read */
    size_t filled;   /* entries */
    gf_diags *diags;
} parser;

static gf_span span_at(const parser *self, const char *at)
{
    return (gf_span){self->source, (size_t)(at - self->source->text)};
}

#define FAIL_AT(self, at, ...)                                                 \
    GF_FAIL((self)->diags, GF_DIAG_SYNTAX, span_at(self, at), __VA_ARGS__)

static size_t entry_count(const gf_image *table)
{
    return (size_t)table->width * (size_t)table->height;
}

/* Steps over blanks, and tells whether the rest is at most a comment. */
static bool at_line_end(parser *self)
{
    while (*self->at == ' ' || *self->at == '\t')
        self->at++;
    return !*self->at || *self->at == '\n' || *self->at == '#';
}

/* Reads numbers that fill the rest of the line. */
static bool read_numbers(parser *self, float *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        if (at_line_end(self))
            return FAIL_AT(self, self->at, "this line needs %d number%s", count,
                           count == 1 ? "" : "s");
        char *end = NULL;
        numbers[i] = strtof(self->at, &end);
        if (end != self->at + strcspn(self->at, " \t\n#") ||
            !isfinite(numbers[i]))
            return FAIL_AT(self, self->at, "expected a finite number");
        self->at = end;
    }
    return at_line_end(self) ||
           FAIL_AT(self, self->at, "this line takes only %d number%s", count,
                   count == 1 ? "" : "s");
}

static bool take_keyword(parser *self, const char *keyword)
{
    const size_t length = strlen(keyword);
    if (strcspn(self->at, " \t\n\"") != length ||
        strncmp(self->at, keyword, length) != 0)
        return false;
    self->at += length;
    return true;
}

static bool read_size(parser *self, const char *line, bool volume)
{
    if (self->table->width) {
        gf_error(self->diags, GF_DIAG_SYNTAX, span_at(self, line),
                 "a LUT can hold only one table");
        gf_hint(self->diags, "export it as a 3D LUT with no shaper");
        return false;
    }
    const int most = volume ? MOST_3D_SIZE : MOST_1D_SIZE;
    float size = 0;
    if (!read_numbers(self, &size, 1))
        return false;
    if (size < LEAST_SIZE || size > (float)most || size != floorf(size))
        return FAIL_AT(self, line,
                       "the size must be a whole number from %d to %d",
                       LEAST_SIZE, most);
    const int side = (int)size;
    return gf_image_create(self->table, side, volume ? side * side : 1,
                           GF_PIXEL_RGBA32F, span_at(self, line), self->diags);
}

/* A texture has no place for a domain, so a shader would assume 0 to 1. */
static bool read_domain(parser *self, const char *line, const float *usual,
                        int count)
{
    float given[3];
    if (!read_numbers(self, given, count))
        return false;
    for (int i = 0; i < count; i++) {
        if (given[i] != usual[i]) {
            gf_error(
                self->diags, GF_DIAG_BAD_VALUE, span_at(self, line),
                "only a LUT whose input runs from 0 to 1 can be a texture");
            gf_hint(self->diags, "remove this line, and scale the colour into "
                                 "that range before the look-up");
            return false;
        }
    }
    return true;
}

static bool read_entry(parser *self)
{
    if (!self->table->width)
        return FAIL_AT(self, self->at,
                       "LUT_3D_SIZE or LUT_1D_SIZE must come before the table");
    if (self->filled == entry_count(self->table))
        return FAIL_AT(self, self->at,
                       "the table goes on past the %zu entries of its size",
                       self->filled);
    float *entry = (float *)self->table->top_row + 4 * self->filled++;
    entry[3] = 1;
    return read_numbers(self, entry, 3);
}

static bool read_line(parser *self)
{
    if (at_line_end(self))
        return true;
    const char *line = self->at;
    if (strchr("0123456789+-.", *line))
        return read_entry(self);
    if (take_keyword(self, "TITLE"))
        return true;
    if (take_keyword(self, "LUT_3D_SIZE"))
        return read_size(self, line, true);
    if (take_keyword(self, "LUT_1D_SIZE"))
        return read_size(self, line, false);
    if (take_keyword(self, "DOMAIN_MIN"))
        return read_domain(self, line, (const float[]){0, 0, 0}, 3);
    if (take_keyword(self, "DOMAIN_MAX"))
        return read_domain(self, line, (const float[]){1, 1, 1}, 3);
    if (take_keyword(self, "LUT_3D_INPUT_RANGE") ||
        take_keyword(self, "LUT_1D_INPUT_RANGE"))
        return read_domain(self, line, (const float[]){0, 1}, 2);
    return FAIL_AT(
        self, line,
        "expected three numbers, or a keyword of a .cube LUT such as "
        "LUT_3D_SIZE");
}

static bool read_lines(parser *self)
{
    const char *end = self->source->text + self->source->length;
    if (strlen(self->source->text) < self->source->length)
        return FAIL_AT(self, self->at,
                       "a .cube LUT must be ASCII or UTF-8 text");
    while (self->at < end) {
        if (!read_line(self))
            return false;
        self->at = strchrnul(self->at, '\n');
        self->at += self->at < end;
    }
    if (!self->table->width)
        return FAIL_AT(self, self->source->text,
                       "the LUT has neither LUT_3D_SIZE nor LUT_1D_SIZE");
    if (self->filled < entry_count(self->table))
        return FAIL_AT(
            self, end - (end[-1] == '\n'),
            "the LUT is truncated: it ends after %zu of its %zu entries",
            self->filled, entry_count(self->table));
    return true;
}

bool gf_cube_lut_decode(const uint8_t *bytes, size_t size, const char *path,
                        gf_image *table, gf_diags *diags)
{
    gf_arena arena = {0};
    const gf_source *source =
        gf_source_create(&arena, path, (const char *)bytes, size);
    *table = (gf_image){0};
    const bool read =
        read_lines(&(parser){source, source->text, table, .diags = diags});
    table->opaque = true;
    if (!read)
        gf_image_clear(table);
    gf_arena_clear(&arena);
    return read;
}
