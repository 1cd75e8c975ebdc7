#include "glsl/calls.h"

#include "base/text.h"
#include "glsl/module.h"
#include "glsl/preprocess/prune.h"

#include <string.h>

enum { MAX_SCALARS = 1024 };

#define PRAGMA "#pragma " GF_PRUNE_PRAGMA "\n"

static const char preamble[] = PRAGMA
    "out vec4 gf_scalar;\n"
    "vec4 gf_encode(float gf_x) { return vec4(gf_x, 0, 0, 1); }\n"
    "vec4 gf_encode(bool gf_x) { return vec4(gf_x, 0, 0, 1); }\n"
    "vec4 gf_encode(int gf_x) { return vec4(gf_x & -65536, gf_x & 65535, 0, "
    "1); }\n"
    "vec4 gf_encode(uint gf_x) {\n"
    "    return vec4(float(gf_x >> 16) * 65536.0, gf_x & 65535u, 0, 1);\n"
    "}\n";
static const char double_encoder[] =
    "vec4 gf_encode(double gf_x) {\n"
    "    precise double gf_y = gf_x - float(gf_x), gf_z = gf_y - float(gf_y);\n"
    "    return vec4(gf_x, gf_y, gf_z, 1);\n"
    "}\n";

/* The numbers at one place of a shape's calls. */
typedef struct {
    const char *type;
    gf_strings literals;
} column;

/* Calls that differ only in their numbers. */
typedef struct {
    const char *text; /* in which number N is gf_numberN */
    GF_LIST(column) columns;
    GF_LIST(gf_glsl_call *) calls;
    const char *return_type; /* NULL if its value is not looked at */
} shape;

/* A piece of the scene's text, as a part of a shader. */
typedef struct {
    const gf_source *source;
    gf_span span;
} fragment;

typedef struct {
    gf_inputs *inputs;
    gf_arena *arena;
    gf_diags *diags;
    GF_LIST(shape) shapes;
    gf_string_map shape_indices;
    GF_LIST(fragment) fragments;
    bool has_doubles;
} writer;

/* Returns NULL for one that stays in the text. */
static const char *literal_type(const char *number)
{
    const bool hexadecimal = strpbrk(number, "xX") != NULL;
    if (!hexadecimal && strpbrk(number, ".eE"))
        return strpbrk(number, "lL") ? NULL : "float";
    return strpbrk(number, "uU") ? "uint" : "int";
}

/* Subscripts and the sizes of arrays have to be constants. */
static shape find_shape(gf_arena *arena, const char *call)
{
    shape found = {0};
    gf_text text = {0};
    const gf_lexeme *first =
        gf_glsl_scan(arena, gf_source_create(arena, "", call, strlen(call)));
    int brackets = 0;
    for (const gf_lexeme *at = first; at->kind != GF_TOKEN_END; at++) {
        brackets +=
            gf_text_equals(at->text, "[") - gf_text_equals(at->text, "]");
        const bool negative = at > first &&
                              gf_words_listed("( ,", at[-1].text) &&
                              gf_text_equals(at->text, "-");
        const gf_lexeme *number = at + negative;
        const char *type = number->kind == GF_TOKEN_NUMBER && !brackets
                               ? literal_type(number->text)
                               : NULL;
        if (!type) {
            if (at->kind != GF_TOKEN_COMMENT)
                gf_text_format(&text, "%s ", at->text);
            continue;
        }
        gf_text_format(&text, "gf_%s%zu ", type, found.columns.count);
        column *added = GF_PUSH(arena, &found.columns);
        added->type = type;
        *GF_PUSH(arena, &added->literals) =
            gf_arena_format(arena, "%s%s", negative ? "-" : "", number->text);
        at = number;
    }
    found.text = gf_text_finish(&text, arena);
    return found;
}

static void add_call(writer *w, gf_glsl_call *call)
{
    const shape own = find_shape(w->arena, call->text);
    gf_text text = {0};
    gf_text_format(&text, "%s\n%s", own.text, call->setup);
    for (size_t i = 0; i < call->result_count; i++)
        gf_text_format(&text, "\n%d%s", call->results[i].returned,
                       call->results[i].expression);
    const char *key = gf_text_finish(&text, w->arena);
    size_t index = w->shapes.count;
    if (index && gf_string_map_get(&w->shape_indices, key, &index)) {
        for (size_t i = 0; i < own.columns.count; i++)
            *GF_PUSH(w->arena,
                     &w->shapes.items[index].columns.items[i].literals) =
                own.columns.items[i].literals.items[0];
    } else {
        gf_string_map_put(w->arena, &w->shape_indices, key, index);
        *GF_PUSH(w->arena, &w->shapes) = own;
    }
    *GF_PUSH(w->arena, &w->shapes.items[index].calls) = call;
}

static void add_fragment(writer *w, gf_span span, const char *text)
{
    const char *path =
        gf_arena_format(w->arena, "<call %zu>", w->fragments.count);
    *GF_PUSH(w->arena, &w->fragments) =
        (fragment){gf_source_create(w->arena, path, text, strlen(text)), span};
}

/* A function for each shape, which ends with a statement for the call and one
 * for each result, so that the parser gives their types. */
static void write_questions(writer *w)
{
    gf_arena *arena = w->arena;
    add_fragment(w, GF_NOWHERE, PRAGMA);
    for (size_t s = 0; s < w->shapes.count; s++) {
        const gf_glsl_call *call = w->shapes.items[s].calls.items[0];
        add_fragment(w, call->setup_span,
                     gf_arena_format(arena, "void gf_shape%zu() { %s\n;", s,
                                     call->setup));
        add_fragment(w, call->span,
                     gf_arena_format(arena, "%s\n;", call->text));
        for (size_t i = 0; i < call->result_count; i++) {
            const gf_glsl_result *result = &call->results[i];
            if (result->returned)
                add_fragment(w, call->span,
                             gf_arena_format(arena, "(%s\n)", call->text));
            add_fragment(w, result->span,
                         gf_arena_format(arena, "%s\n;", result->expression));
        }
        add_fragment(w, call->span, "}");
    }
    add_fragment(w, GF_NOWHERE, "void main() {}");
}

static void relocate(const writer *w, const gf_diag *diag)
{
    for (size_t i = 0; diag->path && i < w->fragments.count; i++) {
        const fragment *part = &w->fragments.items[i];
        if (!gf_text_equals(part->source->path, diag->path))
            continue;
        gf_error(w->diags, diag->code, part->span, "%s", diag->message);
        if (diag->hint)
            gf_hint(w->diags, "%s", diag->hint);
        return;
    }
    gf_diags_add_new(w->diags, diag);
}

static const gf_glsl *ask(writer *w, const gf_glsl_desc *library)
{
    gf_glsl_desc desc = *library;
    desc.parts.capacity = desc.parts.count; /* so that it is copied */
    write_questions(w);
    for (size_t i = 0; i < w->fragments.count; i++)
        *GF_PUSH(w->arena, &desc.parts) = w->fragments.items[i].source;
    gf_diags own = {0};
    const gf_glsl *shader = gf_glsl_load(w->inputs, &desc, &own);
    const gf_glsl_emit_desc emit = {.stages[GF_STAGE_FRAGMENT] = shader,
                                    .as_written = true};
    gf_glsl_program program;
    const bool valid = shader && gf_glsl_emit(w->inputs, &emit, &program, &own);
    /* The call's mistake would be repeated for each of its results. */
    for (size_t i = 0; i < own.count; i++) {
        if (!i ||
            !gf_text_equals(own.items[i].message, own.items[i - 1].message))
            relocate(w, &own.items[i]);
    }
    gf_diags_clear(&own);
    return valid ? shader : NULL;
}

static const char *type_name(gf_arena *arena, const gf_type *type)
{
    const char *sizes = "";
    for (; type->kind == GF_TYPE_ARRAY; type = type->element)
        sizes = gf_arena_format(arena, "%s[%d]", sizes, type->length);
    const char *name = type->record ? type->record->name : type->name;
    return gf_arena_format(arena, "%s%s", name ? name : "struct", sizes);
}

static void list_scalars(writer *w, const gf_type *type, const char *selector,
                         gf_glsl_result *result)
{
    static const gf_glsl_base bases[] = {[GF_TYPE_BOOL] = GF_GLSL_BOOL,
                                         [GF_TYPE_INT] = GF_GLSL_INT,
                                         [GF_TYPE_UINT] = GF_GLSL_UINT,
                                         [GF_TYPE_FLOAT] = GF_GLSL_FLOAT,
                                         [GF_TYPE_DOUBLE] = GF_GLSL_DOUBLE};
    if (gf_type_is_scalar(type)) {
        *GF_PUSH(w->arena, &result->scalars) =
            (gf_glsl_scalar){selector, bases[type->kind]};
        w->has_doubles |= type->kind == GF_TYPE_DOUBLE;
    } else if (type->kind == GF_TYPE_STRUCT) {
        for (size_t i = 0; i < type->record->members.count; i++) {
            const gf_symbol *member = type->record->members.items[i];
            list_scalars(
                w, member->type,
                gf_arena_format(w->arena, "%s.%s", selector, member->name),
                result);
        }
    } else {
        for (int i = 0; i < gf_type_length(type); i++)
            list_scalars(w, gf_type_indexed(type),
                         gf_arena_format(w->arena, "%s[%d]", selector, i),
                         result);
    }
}

static bool read_types(writer *w, const gf_glsl *shader, size_t index)
{
    shape *item = &w->shapes.items[index];
    gf_glsl_call *call = item->calls.items[0];
    const gf_word *name =
        gf_words_find(&shader->module->text.words,
                      gf_arena_format(w->arena, "gf_shape%zu", index));
    const gf_ast *body = name->function && name->function->definition
                             ? gf_ast_body(name->function->definition)
                             : NULL;
    if (!body || body->count <= call->result_count)
        return GF_FAIL(w->diags, GF_DIAG_SHADER, call->span,
                       "the braces of this call do not match");
    gf_ast *const *answers = body->child + body->count - call->result_count;
    size_t total = 0;
    for (size_t i = 0; i < call->result_count; i++) {
        gf_glsl_result *result = &call->results[i];
        const gf_type *type = answers[i]->type;
        result->type_name = type_name(w->arena, type);
        total += type->components;
        if (!type->components)
            return GF_FAIL(w->diags, GF_DIAG_BAD_VALUE, result->span,
                           "this gives %s, which has no value to compare",
                           result->type_name);
        if (total > MAX_SCALARS)
            return GF_FAIL(w->diags, GF_DIAG_LIMIT, result->span,
                           "one call can check at most %d numbers",
                           MAX_SCALARS);
        list_scalars(w, type, "", result);
        if (result->returned)
            item->return_type = type_name(w->arena, answers[-1]->type);
        for (size_t c = 1; c < item->calls.count; c++) {
            item->calls.items[c]->results[i].type_name = result->type_name;
            item->calls.items[c]->results[i].scalars = result->scalars;
        }
    }
    return true;
}

static void write_numbers(const shape *item, gf_text *text)
{
    for (size_t c = 0; c < item->columns.count; c++) {
        const column *numbers = &item->columns.items[c];
        gf_text_format(text, "    const %s gf_table%zu[] = %s[](",
                       numbers->type, c, numbers->type);
        for (size_t i = 0; i < numbers->literals.count; i++)
            gf_text_format(text, "%s%s", i ? ", " : "",
                           numbers->literals.items[i]);
        gf_text_format(text, ");\n    %s gf_%s%zu = gf_table%zu[gf_call];\n",
                       numbers->type, numbers->type, c, c);
    }
}

/* Returns how many pixels its rows have. */
static int write_shape(const shape *item, size_t index, gf_text *text)
{
    const gf_glsl_call *call = item->calls.items[0];
    gf_text_format(text, "void gf_shape%zu(int gf_call, int gf_pixel) {\n",
                   index);
    write_numbers(item, text);
    gf_text_format(text, "    %s\n;\n    ", call->setup);
    if (item->return_type)
        gf_text_format(text, "%s gf_returned = ", item->return_type);
    gf_text_format(text, "(%s);\n    gf_scalar = vec4(0, 0, 0, 1);\n",
                   item->text);
    int pixel = 0;
    for (size_t i = 0; i < call->result_count; i++) {
        const gf_glsl_result *result = &call->results[i];
        for (size_t s = 0; s < result->scalars.count; s++)
            gf_text_format(
                text,
                "    if (gf_pixel == %d) gf_scalar = gf_encode((%s%s\n)%s);\n",
                pixel++, result->returned ? "gf_returned" : "",
                result->expression, result->scalars.items[s].selector);
    }
    gf_text_add(text, "}\n");
    return pixel;
}

static const gf_source *write_shader(writer *w, gf_size *size)
{
    gf_text text = {0}, entry = {0};
    gf_text_format(&text, "%s%s", preamble,
                   w->has_doubles ? double_encoder : "");
    gf_text_add(&entry, "void main() {\n"
                        "    ivec2 gf_at = ivec2(gl_FragCoord);\n"
                        "    gf_scalar = vec4(0);\n");
    *size = (gf_size){1, 0};
    for (size_t s = 0; s < w->shapes.count; s++) {
        const shape *item = &w->shapes.items[s];
        const int width = write_shape(item, s, &text), first = size->height;
        size->width = width > size->width ? width : size->width;
        for (size_t i = 0; i < item->calls.count; i++)
            item->calls.items[i]->row = size->height++;
        gf_text_format(&entry,
                       "    if (gf_at[1] >= %d && gf_at[1] < %d)\n"
                       "        gf_shape%zu(gf_at[1] - %d, gf_at[0]);\n",
                       first, size->height, s, first);
    }
    gf_text_format(&text, "%s}\n", entry.bytes);
    const gf_source *source =
        gf_source_create(w->arena, "<calls>", text.bytes, text.length);
    gf_text_clear(&text);
    gf_text_clear(&entry);
    return source;
}

const gf_source *gf_glsl_write_calls(gf_inputs *inputs,
                                     const gf_glsl_desc *library,
                                     gf_glsl_call *calls, size_t count,
                                     gf_size *size, gf_diags *diags)
{
    writer w = {inputs, &inputs->arena, .diags = diags};
    for (size_t i = 0; i < count; i++)
        add_call(&w, &calls[i]);
    const gf_glsl *shader = ask(&w, library);
    bool valid = shader != NULL;
    for (size_t i = 0; valid && i < w.shapes.count; i++)
        valid = read_types(&w, shader, i);
    return valid ? write_shader(&w, size) : NULL;
}
