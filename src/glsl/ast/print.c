#include "glsl/ast/print.h"

#include "base/text.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_INDENT = 16 };

typedef struct {
    gf_arena *arena;
    gf_text text, extensions;
    gf_printout result;
    bool *declared; /* functions, by id */
    int target_version, indent;
} printer;

static void print_expression(printer *p, const gf_ast *node, int precedence);
static void print_statement(printer *p, const gf_ast *node);

static void add(printer *p, const char *text)
{
    gf_text_add(&p->text, text);
}

static void start_line(printer *p, const gf_token *token)
{
    gf_text_format(&p->text, "\n%*s",
                   4 * (p->indent < MAX_INDENT ? p->indent : MAX_INDENT), "");
    *GF_PUSH(p->arena, &p->result.lines) = token;
}

static void need_extension(printer *p, const char *name, int core_version)
{
    if (name && p->target_version < core_version &&
        !(p->extensions.length && strstr(p->extensions.bytes, name)))
        gf_text_format(&p->extensions, "\n#extension %s : enable", name);
}

static const char *name_of(const gf_symbol *symbol)
{
    return symbol->built_in || !symbol->printed ? symbol->name
                                                : symbol->printed;
}

static void print_dimensions(printer *p, const gf_type *type)
{
    for (; type->kind == GF_TYPE_ARRAY; type = type->element)
        gf_text_format(&p->text, "[%.0d]", type->length);
}

static void print_base_type(printer *p, const gf_type *type)
{
    type = gf_type_innermost(type);
    add(p, type->record ? name_of(type->record) : type->name);
}

static void print_literal(printer *p, const gf_ast *node)
{
    const double value = node->value.components ? *node->value.components : 0;
    const gf_type_kind kind = node->type->kind;
    if (!kind || kind == GF_TYPE_BOOL) {
        add(p, !kind ? node->text : value != 0 ? "true" : "false");
    } else if (gf_type_is_integer(node->type)) {
        gf_text_format(&p->text, kind == GF_TYPE_UINT ? "%.0fu" : "%.0f",
                       value);
    } else {
        char digits[32];
        snprintf(digits, sizeof digits, "%.7g", value);
        if ((kind == GF_TYPE_FLOAT ? strtof(digits, NULL)
                                   : strtod(digits, NULL)) != value)
            snprintf(digits, sizeof digits, "%.*g",
                     kind == GF_TYPE_FLOAT ? 9 : 17, value);
        add(p, isinf(value) ? &"-1e999"[value > 0] : digits);
        add(p, isinf(value) || strpbrk(digits, ".e") ? "" : ".0");
        add(p, kind == GF_TYPE_DOUBLE ? "lf" : "");
    }
}

static void print_list(printer *p, const gf_ast *node)
{
    for (size_t i = 0; i < node->count; i++) {
        add(p, i ? ", " : "");
        print_expression(p, node->child[i], GF_PRECEDENCE_ASSIGNMENT);
    }
}

static int precedence_of(const gf_ast *node)
{
    switch (node->kind) {
    case GF_AST_LITERAL:
        return GF_PRECEDENCE_PREFIX;
    case GF_AST_UNARY:
    case GF_AST_BINARY:
        return gf_operators[node->op].precedence;
    case GF_AST_ASSIGN:
        return GF_PRECEDENCE_ASSIGNMENT;
    case GF_AST_CONDITIONAL:
        return GF_PRECEDENCE_CONDITIONAL;
    default:
        return node->kind == GF_AST_SEQUENCE ? GF_PRECEDENCE_SEQUENCE
                                             : GF_PRECEDENCE_POSTFIX;
    }
}

static void print_operation(printer *p, const gf_ast *node, int own)
{
    const char *sign = gf_operators[node->op].text;
    const bool assigns = node->kind == GF_AST_ASSIGN;
    if (own == GF_PRECEDENCE_PREFIX) {
        add(p, sign);
        print_expression(p, node->child[0], GF_PRECEDENCE_POSTFIX);
        return;
    }
    print_expression(p, node->child[0], own + assigns);
    if (node->kind == GF_AST_UNARY) {
        add(p, sign);
        return;
    }
    gf_text_format(&p->text, " %s%s ", sign, assigns ? "=" : "");
    print_expression(p, node->child[1], own + !assigns);
}

static void print_expression(printer *p, const gf_ast *node, int precedence)
{
    node = node->implicit ? node->child[0] : node;
    const int own = precedence_of(node);
    add(p, own < precedence ? "(" : "");
    switch (node->kind) {
    case GF_AST_LITERAL:
        print_literal(p, node);
        break;
    case GF_AST_VARIABLE:
        need_extension(p, node->symbol->extension, INT_MAX);
        add(p, name_of(node->symbol));
        break;
    case GF_AST_CONDITIONAL:
        for (size_t i = 0; i < 3; i++) {
            add(p, i == 0 ? "" : i == 1 ? " ? " : " : ");
            print_expression(p, node->child[i], own + (i < 2));
        }
        break;
    case GF_AST_SEQUENCE:
        print_list(p, node);
        break;
    case GF_AST_CALL:
    case GF_AST_CONSTRUCT:
        if (node->symbol) {
            need_extension(p, node->symbol->extension, 420);
            add(p, name_of(node->symbol));
        } else {
            print_base_type(p, node->type);
            print_dimensions(p, node->type);
        }
        add(p, "(");
        print_list(p, node);
        add(p, ")");
        break;
    case GF_AST_INDEX:
        print_expression(p, node->child[0], own);
        add(p, "[");
        print_expression(p, node->child[1], GF_PRECEDENCE_SEQUENCE);
        add(p, "]");
        break;
    case GF_AST_FIELD:
    case GF_AST_SWIZZLE:
        print_expression(p, node->child[0], own);
        gf_text_format(&p->text, ".%s",
                       node->symbol ? name_of(node->symbol) : node->text);
        break;
    default:
        print_operation(p, node, own);
    }
    add(p, own < precedence ? ")" : "");
}

static void print_layout(printer *p, const gf_layout *layout)
{
    for (size_t i = 0; i < layout->count; i++) {
        const gf_layout_id *id = &layout->items[i];
        gf_text_format(&p->text, "%s%s", i ? ", " : "layout(", id->name);
        if (id->value >= 0)
            gf_text_format(&p->text, " = %d", id->value);
    }
    add(p, layout->count ? ") " : "");
}

static void print_qualifiers(printer *p, const gf_qualifiers *is,
                             bool with_storage)
{
    static const char *const storage[] = {"",        "const ", "uniform ",
                                          "in ",     "out ",   "inout ",
                                          "buffer ", "shared "};
    need_extension(p, is->precise ? "GL_ARB_gpu_shader5" : NULL, 400);
    need_extension(p,
                   is->storage == GF_STORAGE_BUFFER
                       ? "GL_ARB_shader_storage_buffer_object"
                       : NULL,
                   430);
    add(p, is->precise ? "precise " : "");
    print_layout(p, &is->layout);
    gf_text_add_optional(&p->text, is->others);
    add(p, with_storage ? storage[is->storage] : "");
}

static void print_record(printer *p, const gf_symbol *record);

static void print_declarator(printer *p, const gf_symbol *symbol,
                             bool with_storage)
{
    if (gf_type_block(symbol->type)) {
        print_record(p, gf_type_block(symbol->type));
    } else {
        print_qualifiers(p, &symbol->qualifiers, with_storage);
        print_base_type(p, symbol->type);
    }
    if (symbol->kind == GF_SYMBOL_FUNCTION)
        print_dimensions(p, symbol->type);
    gf_text_format(&p->text, " %s", name_of(symbol));
    if (symbol->kind != GF_SYMBOL_FUNCTION) {
        print_dimensions(p, symbol->type);
        return;
    }
    p->declared[symbol->id] = true;
    add(p, "(");
    for (size_t i = 0; i < symbol->members.count; i++) {
        add(p, i ? ", " : "");
        print_declarator(p, symbol->members.items[i], true);
    }
    add(p, ")");
}

static void print_record(printer *p, const gf_symbol *record)
{
    print_qualifiers(p, &record->qualifiers, true);
    gf_text_format(&p->text, "%s%s {",
                   record->kind == GF_SYMBOL_STRUCT ? "struct " : "",
                   name_of(record));
    p->indent++;
    for (size_t i = 0; i < record->members.count; i++) {
        start_line(p, record->members.items[i]->token);
        print_declarator(p, record->members.items[i], false);
        add(p, ";");
    }
    p->indent--;
    start_line(p, record->token);
    add(p, "}");
}

static void print_block(printer *p, const gf_ast *block)
{
    add(p, " {");
    p->indent++;
    for (size_t i = 0; i < block->count; i++) {
        start_line(p, block->child[i]->token);
        print_statement(p, block->child[i]);
    }
    /* GLSL wants a statement after the last label. */
    add(p, block->count && block->child[block->count - 1]->kind == GF_AST_CASE
               ? " ;"
               : "");
    p->indent--;
    start_line(p, block->token);
    add(p, "}");
}

static void print_test(printer *p, const char *keyword, const gf_ast *node)
{
    add(p, keyword);
    print_expression(p, node->child[0], GF_PRECEDENCE_SEQUENCE);
    if (node->kind == GF_AST_FOR) {
        add(p, "; ");
        print_expression(p, node->child[1], GF_PRECEDENCE_SEQUENCE);
    }
    add(p, ")");
}

static void print_if(printer *p, const gf_ast *node)
{
    print_test(p, "if (", node);
    print_block(p, node->child[1]);
    const gf_ast *rest = node->child[2];
    if (rest->count == 1 && rest->child[0]->kind == GF_AST_IF) {
        start_line(p, rest->child[0]->token);
        add(p, "else ");
        print_if(p, rest->child[0]);
    } else if (rest->count) {
        add(p, " else");
        print_block(p, rest);
    }
}

static void print_simple(printer *p, const gf_ast *node)
{
    static const char *const jumps[] = {"break", "continue", "discard",
                                        "return"};
    if (node->kind < GF_AST_DECLARE) {
        print_expression(p, node, GF_PRECEDENCE_SEQUENCE);
        return;
    }
    if (node->kind == GF_AST_DECLARE) {
        print_declarator(p, node->symbol, true);
        add(p, node->count ? " = " : "");
    } else if (node->kind == GF_AST_RECORD) {
        print_record(p, node->symbol);
    } else if (node->kind == GF_AST_QUALIFY) {
        print_qualifiers(p, &node->symbol->qualifiers, true);
    } else {
        add(p, node->kind != GF_AST_CASE ? jumps[node->kind - GF_AST_BREAK]
               : node->count             ? "case"
                                         : "default");
        add(p, node->count ? " " : "");
    }
    print_list(p, node);
}

static void print_statement(printer *p, const gf_ast *node)
{
    switch (node->kind) {
    case GF_AST_IF:
        print_if(p, node);
        break;
    case GF_AST_FOR:
    case GF_AST_SWITCH:
        print_test(p, node->kind == GF_AST_FOR ? "for (; " : "switch (", node);
        print_block(p, gf_ast_body(node));
        break;
    case GF_AST_DO:
        add(p, "do");
        print_block(p, gf_ast_body(node));
        print_test(p, " while (", node);
        add(p, ";");
        break;
    case GF_AST_FUNCTION:
        print_declarator(p, node->symbol, true);
        print_block(p, gf_ast_body(node));
        break;
    default:
        print_simple(p, node);
        add(p, node->kind == GF_AST_CASE ? ":" : ";");
    }
}

static void print_prototypes(printer *p, const gf_ast *node)
{
    if (node->kind == GF_AST_CALL && !node->symbol->built_in &&
        !p->declared[node->symbol->id]) {
        start_line(p, node->symbol->token);
        print_declarator(p, node->symbol, true);
        add(p, ";");
    }
    for (size_t i = 0; i < node->count; i++)
        print_prototypes(p, node->child[i]);
}

static void print_global(printer *p, const gf_ast *node)
{
    if (node->kind == GF_AST_FUNCTION)
        start_line(p, NULL);
    print_prototypes(p, node);
    start_line(p, node->token);
    print_statement(p, node);
}

gf_printout gf_print_unit(const gf_unit *unit, const char *directives,
                          gf_arena *arena)
{
    printer p = {.arena = arena,
                 .declared =
                     GF_NEW_ARRAY(unit->arena, bool, unit->symbol_count),
                 .target_version = unit->target_version};
    /* In the compatibility profile, Mesa has this extension only from 400. */
    if (p.target_version < 400 && strstr(directives, "GL_ARB_gpu_shader_int64"))
        p.target_version = 400;
    gf_names_assign(unit, arena, &p.result.renamings);
    /* Redeclared built-ins come first, since our functions may use them. */
    const gf_ast *const blocks[] = {unit->root, unit->library, unit->root};
    for (size_t b = 0; b < GF_COUNT(blocks); b++) {
        for (size_t i = 0; i < blocks[b]->count; i++) {
            const gf_ast *node = blocks[b]->child[i];
            if ((node->kind == GF_AST_DECLARE && node->symbol->built_in) ==
                (b == 0))
                print_global(&p, node);
        }
    }
    const char *head = gf_arena_format(
        unit->arena, "#version %d compatibility%s%s", p.target_version,
        directives, gf_text_finish(&p.extensions, unit->arena));
    p.result.first_line = 2;
    for (const char *at = head; *at; at++)
        p.result.first_line += *at == '\n';
    p.result.text = gf_arena_format(arena, "%s%s\n", head,
                                    gf_text_finish(&p.text, unit->arena));
    return p.result;
}
