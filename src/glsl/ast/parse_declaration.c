#include "base/text.h"
#include "glsl/ast/parser.h"
#include "glsl/bounds.h"
#include "glsl/preprocess/language.h"

#define OTHER_QUALIFIERS                                                       \
    "flat smooth noperspective centroid sample patch invariant coherent "      \
    "volatile restrict readonly writeonly"

#define EXTENSION_TYPES                                                        \
    "int64_t i64vec2 i64vec3 i64vec4 uint64_t u64vec2 u64vec3 u64vec4 "        \
    "float16_t f16vec2 f16vec3 f16vec4"

static gf_symbol *parse_record(gf_parser *p, gf_symbol_kind kind);

/* Its rules are left to the driver. */
static const gf_type *extension_type(gf_parser *p, const char *name)
{
    gf_type *type = GF_NEW(p->unit->arena, gf_type);
    type->name = name;
    return type;
}

const gf_type *gf_parser_find_type(gf_parser *p, const gf_word *word)
{
    if (p->generic && gf_text_equals(word->text, "genType"))
        return p->generic;
    const gf_symbol *symbol = p->origin || word->visible
                                  ? word->visible
                                  : gf_parser_lookup(p, word, NULL);
    if (symbol)
        return symbol->kind == GF_SYMBOL_STRUCT ? symbol->type : NULL;
    if (word->function && !p->origin)
        return NULL;
    const gf_type *separate =
        p->unit->vulkan && !p->origin
            ? gf_type_find_separate(p->unit->arena, word->text)
            : NULL;
    if (separate)
        return separate;
    return p->unit->has_extensions &&
                   gf_words_listed(EXTENSION_TYPES, word->text)
               ? extension_type(p, word->text)
               : gf_type_find(p->unit->arena, word->text);
}

static gf_storage storage_named(const gf_parser *p, const gf_token *token)
{
    static const char *const names[] = {"",    "const", "uniform", "in",
                                        "out", "inout", "buffer",  "shared"};
    for (gf_storage storage = GF_STORAGE_CONST; storage < GF_COUNT(names);
         storage++) {
        if (gf_token_is(token, names[storage]))
            return storage;
    }
    if (gf_token_is(token, "varying"))
        return p->unit->stage == GF_STAGE_VERTEX ? GF_STORAGE_OUT
                                                 : GF_STORAGE_IN;
    return gf_token_is(token, "attribute") ? GF_STORAGE_IN : GF_STORAGE_NONE;
}

static bool sees_qualifier(const gf_parser *p)
{
    const gf_token *token = p->next;
    if (token->kind != GF_TOKEN_NAME || token->word->visible ||
        (token->word->function && !p->origin))
        return false;
    return storage_named(p, token) ||
           gf_token_in(token, "layout precise subroutine " OTHER_QUALIFIERS);
}

bool gf_parser_sees_declaration(gf_parser *p)
{
    const gf_token *after = p->next + 1;
    if (p->next->kind != GF_TOKEN_NAME)
        return false;
    if (sees_qualifier(p) || gf_parser_sees(p, "struct"))
        return true;
    if (!gf_token_is(after, "(") && gf_parser_find_type(p, p->next->word)) {
        for (int depth = 0;
             after->kind != GF_TOKEN_END && (depth || gf_token_is(after, "["));
             after++)
            depth += gf_token_is(after, "[") - gf_token_is(after, "]");
        return !gf_token_is(after, "(");
    }
    return after->kind == GF_TOKEN_NAME && !p->next->word->visible &&
           !gf_language_is_keyword(p->next->word->text);
}

static void parse_layout(gf_parser *p, gf_qualifiers *qualifiers)
{
    gf_parser_expect(p, "(");
    do {
        if (p->next->kind != GF_TOKEN_NAME)
            gf_parser_fail(p, "a layout qualifier");
        const gf_token *name = gf_parser_take(p);
        const int value =
            gf_parser_accept(p, "=")
                ? gf_parse_integer(p, 0, "the value of a layout qualifier")
                : -1;
        *GF_PUSH(p->unit->arena, &qualifiers->layout) =
            (gf_layout_id){name->word->text, value};
        if (value >= 0 && gf_token_is(name, "location")) {
            qualifiers->has_location = true;
            qualifiers->location = value;
        }
    } while (gf_parser_accept(p, ","));
    gf_parser_expect(p, ")");
}

static gf_qualifiers parse_qualifiers(gf_parser *p)
{
    gf_qualifiers qualifiers = {0};
    gf_text others = {0};
    while (sees_qualifier(p)) {
        const gf_token *token = gf_parser_take(p);
        const gf_storage storage = storage_named(p, token);
        if (p->scope > 0 && gf_token_in(token, "in out") &&
            qualifiers.storage + storage == GF_STORAGE_IN + GF_STORAGE_OUT)
            qualifiers.storage = GF_STORAGE_INOUT;
        else if (storage)
            qualifiers.storage = storage;
        else if (gf_token_is(token, "layout"))
            parse_layout(p, &qualifiers);
        else if (gf_token_is(token, "subroutine"))
            gf_parser_refuse(p, token,
                             "subroutines are not supported, since a scene "
                             "cannot select one");
        else if (!gf_token_is(token, "precise"))
            gf_text_format(&others, "%s ", token->word->text);
        qualifiers.read_only |= storage == GF_STORAGE_CONST;
        qualifiers.precise |= gf_token_is(token, "precise");
        qualifiers.flat |= gf_token_is(token, "flat");
    }
    qualifiers.others =
        others.length ? gf_text_finish(&others, p->unit->arena) : NULL;
    return qualifiers;
}

const gf_type *gf_parse_dimensions(gf_parser *p, const gf_type *element)
{
    int lengths[GF_GLSL_MAX_DIMENSIONS + 1], count = 0;
    while (gf_parser_accept(p, "[")) {
        lengths[count++] = gf_parser_sees(p, "]")
                               ? 0
                               : gf_parse_integer(p, 1, "the size of an array");
        gf_parser_expect(p, "]");
        gf_parser_limit(p, count, GF_GLSL_MAX_DIMENSIONS, "arrays");
    }
    while (count-- > 0)
        element = lengths[count] < 0
                      ? &gf_type_unknown
                      : gf_type_array(p->unit->arena, element, lengths[count]);
    return element;
}

static void define_record(gf_parser *p, gf_symbol *record, gf_ast *block)
{
    gf_ast_add(p->unit, block,
               gf_ast_of_symbol(p->unit, GF_AST_RECORD, record->token, record,
                                NULL, 0));
}

static const gf_type *parse_type(gf_parser *p)
{
    if (gf_parser_accept(p, "struct")) {
        gf_symbol *record = parse_record(p, GF_SYMBOL_STRUCT);
        define_record(p, record, p->globals);
        return gf_parse_dimensions(p, record->type);
    }
    if (p->next->kind != GF_TOKEN_NAME ||
        gf_language_is_keyword(p->next->word->text))
        gf_parser_fail(p, "a declaration");
    const gf_token *name = gf_parser_take(p);
    const gf_type *type = gf_parser_find_type(p, name->word);
    if (!type && !p->unit->has_extensions && !p->failed)
        gf_parser_undeclared(p, name);
    return gf_parse_dimensions(p, type ? type
                                       : extension_type(p, name->word->text));
}

/* Reads a name and its dimensions. A parameter or a struct needs no name. */
static gf_symbol *parse_declarator(gf_parser *p, gf_symbol_kind kind,
                                   const gf_type *type,
                                   gf_qualifiers qualifiers, bool optional)
{
    gf_symbol *symbol =
        gf_symbol_create(p->unit, kind, "unnamed", type, gf_parser_place(p));
    if (p->next->kind == GF_TOKEN_NAME &&
        !gf_language_is_keyword(p->next->word->text)) {
        symbol->word = gf_parser_take(p)->word;
        symbol->name = symbol->word->text;
    } else if (!optional) {
        gf_parser_fail(p, "a name");
    }
    symbol->qualifiers = qualifiers;
    symbol->global = p->scope == 0;
    symbol->built_in = gf_text_starts(symbol->name, "gl_");
    symbol->library = p->origin && symbol->global;
    symbol->type =
        kind < GF_SYMBOL_STRUCT ? gf_parse_dimensions(p, type) : type;
    /* An unsized type is completed in place, so no two may share one. */
    if (symbol->type->kind == GF_TYPE_ARRAY && !symbol->type->length)
        symbol->type = gf_type_array(p->unit->arena, symbol->type->element, 0);
    if (symbol->type == &gf_type_void && !gf_parser_sees(p, "("))
        gf_unit_fail(p->unit, symbol->token, "'%s' cannot be void",
                     symbol->name);
    return symbol;
}

static void parse_members(gf_parser *p, gf_symbol *record, gf_type *type)
{
    const gf_qualifiers qualifiers = parse_qualifiers(p);
    const gf_type *base = parse_type(p);
    do {
        gf_symbol *member =
            parse_declarator(p, GF_SYMBOL_MEMBER, base, qualifiers, false);
        const size_t size = member->type->components,
                     total = type->components + size;
        const bool counted =
            size && (type->components || !record->members.count);
        member->offset = type->components;
        type->components = !counted ? 0
                           : total < GF_TYPE_MAX_COMPONENTS
                               ? total
                               : GF_TYPE_MAX_COMPONENTS;
        type->depth = member->type->depth >= type->depth
                          ? member->type->depth + 1
                          : type->depth;
        *GF_PUSH(p->unit->arena, &record->members) = member;
    } while (gf_parser_accept(p, ","));
    gf_parser_expect(p, ";");
}

static gf_symbol *parse_record(gf_parser *p, gf_symbol_kind kind)
{
    gf_type *type = GF_NEW(p->unit->arena, gf_type);
    gf_symbol *record =
        parse_declarator(p, kind, type, (gf_qualifiers){0}, true);
    *type = (gf_type){GF_TYPE_STRUCT, .record = record};
    gf_parser_expect(p, "{");
    do {
        if (!gf_parser_accept(p, ";"))
            parse_members(p, record, type);
    } while (!gf_parser_ended(p) && !gf_parser_accept(p, "}"));
    gf_parser_limit(p, type->depth, GF_GLSL_MAX_TYPE_DEPTH, "structs");
    if (!record->word) /* so that two stages agree on it */
        record->name = gf_arena_format(
            p->unit->arena, "gf_struct_%s",
            p->next->kind == GF_TOKEN_NAME ? p->next->word->text : "");
    else if (kind == GF_SYMBOL_STRUCT)
        gf_parser_declare(p, record);
    return record;
}

static gf_ast *parse_initialiser(gf_parser *p, const gf_type *type)
{
    const gf_token *at = gf_parser_place(p);
    if (!gf_parser_accept(p, "{"))
        return gf_parse_expression(p, GF_PRECEDENCE_ASSIGNMENT);
    GF_LIST(gf_ast *) parts = {0};
    do {
        const gf_type *part = gf_type_part(type, parts.count);
        gf_ast *value = parse_initialiser(p, part ? part : type);
        *GF_PUSH(p->unit->arena, &parts) = value;
    } while (gf_parser_accept(p, ",") && !gf_parser_sees(p, "}"));
    gf_parser_expect(p, "}");
    return gf_build_construct(p->unit, at, type, parts.items, parts.count);
}

/* Tells whether `full` is `open` with its missing sizes filled in. */
static bool completes(const gf_type *open, const gf_type *full)
{
    if (open->kind != GF_TYPE_ARRAY || full->kind != GF_TYPE_ARRAY)
        return gf_type_equals(open, full);
    return (!open->length || open->length == full->length) &&
           completes(open->element, full->element);
}

static void define_variable(gf_parser *p, gf_symbol *variable, gf_ast *block)
{
    gf_unit *unit = p->unit;
    gf_qualifiers *is = &variable->qualifiers;
    gf_ast *value =
        gf_parser_accept(p, "=") ? parse_initialiser(p, variable->type) : NULL;
    if (!variable->word)
        return;
    if (value && completes(variable->type, value->type))
        variable->type = value->type;
    if (value)
        value = gf_build_convert(unit, value, variable->type,
                                 gf_arena_format(unit->arena,
                                                 "the initialiser of '%s'",
                                                 variable->name));
    value = gf_parser_specialise(p, variable, value);
    is->read_only |=
        is->storage == GF_STORAGE_UNIFORM || is->storage == GF_STORAGE_IN;
    if (is->storage == GF_STORAGE_CONST && value) {
        is->storage = value->constant ? GF_STORAGE_CONST : GF_STORAGE_NONE;
        variable->value = value->value;
    }
    gf_symbol *earlier = variable->word->visible;
    if (earlier && earlier->scope == p->scope &&
        earlier->type->kind == GF_TYPE_ARRAY && !earlier->type->length &&
        earlier->type->implied_length <= variable->type->length &&
        completes(earlier->type, variable->type)) {
        *(gf_type *)earlier->type = *variable->type;
        if (value && earlier->global && earlier->definition)
            gf_ast_add(unit, earlier->definition, value);
        else if (value)
            gf_ast_add(unit, block,
                       gf_build_assign(
                           unit, variable->token, GF_OP_NONE,
                           gf_build_variable(unit, variable->token, earlier),
                           value));
        return;
    }
    gf_parser_declare(p, variable);
    gf_ast_add(unit, block, gf_build_declare(unit, variable, value));
}

static void parse_block(gf_parser *p, gf_qualifiers qualifiers, gf_ast *block)
{
    gf_symbol *record = parse_record(p, GF_SYMBOL_BLOCK);
    record->qualifiers = qualifiers;
    if (!gf_parser_sees(p, ";")) {
        define_variable(p,
                        parse_declarator(p, GF_SYMBOL_VARIABLE, record->type,
                                         qualifiers, false),
                        block);
        return;
    }
    for (size_t i = 0; !p->failed && i < record->members.count; i++) {
        gf_symbol *member = record->members.items[i];
        member->kind = GF_SYMBOL_VARIABLE;
        member->qualifiers.storage = qualifiers.storage;
        member->qualifiers.read_only = qualifiers.storage <= GF_STORAGE_IN;
        gf_parser_declare(p, member);
    }
    define_record(p, record, block);
}

static void parse_parameters(gf_parser *p, gf_symbol *function)
{
    if (gf_parser_sees(p, "void") && gf_token_is(p->next + 1, ")"))
        gf_parser_take(p);
    for (bool more = !gf_parser_sees(p, ")"); more;
         more = gf_parser_accept(p, ",")) {
        gf_qualifiers qualifiers = parse_qualifiers(p);
        qualifiers.storage = qualifiers.storage >= GF_STORAGE_OUT
                                 ? qualifiers.storage
                                 : GF_STORAGE_NONE;
        gf_symbol *parameter = parse_declarator(
            p, GF_SYMBOL_VARIABLE, parse_type(p), qualifiers, true);
        *GF_PUSH(p->unit->arena, &function->members) = parameter;
    }
    gf_parser_expect(p, ")");
}

/* Returns the symbol of its earlier declaration, or adds it to its name. */
static gf_symbol *declare_function(gf_parser *p, gf_symbol *function)
{
    for (gf_symbol *earlier = function->word->function; earlier;
         earlier = earlier->hidden) {
        bool same = earlier->members.count == function->members.count,
             agrees = true;
        for (size_t i = 0; same && i < function->members.count; i++) {
            const gf_symbol *a = earlier->members.items[i],
                            *b = function->members.items[i];
            same = gf_type_equals(a->type, b->type);
            agrees &= a->qualifiers.storage == b->qualifiers.storage;
        }
        if (same && (!agrees || !gf_type_equals(earlier->type, function->type)))
            gf_unit_fail(p->unit, function->token,
                         "'%s' does not match its earlier declaration",
                         function->name)
                ->hint =
                "the result and each `out` or `inout` must be the same in both";
        if (same)
            return earlier;
    }
    function->hidden = function->word->function;
    return function->word->function = function;
}

static void define_function(gf_parser *p, gf_symbol *function,
                            const gf_symbol *head)
{
    gf_unit *unit = p->unit;
    if (function->definition)
        gf_unit_fail(unit, head->token, "function '%s' redefined", head->name)
            ->hint = "rename one of the two";
    function->members = head->members;
    function->token = head->token;
    gf_ast *node = gf_ast_empty(unit, GF_AST_SEQUENCE, head->token);
    for (size_t i = 0; i < head->members.count; i++) {
        if (head->members.items[i]->word)
            gf_parser_declare(p, head->members.items[i]);
        gf_ast_add(unit, node,
                   gf_build_declare(unit, head->members.items[i], NULL));
    }
    p->function = function;
    gf_ast_add(unit, node, gf_parse_body(p));
    p->function = NULL;
    gf_ast_add(unit, p->globals,
               gf_ast_of_symbol(unit, GF_AST_FUNCTION, head->token, function,
                                node->child, node->count));
    if (gf_text_equals(function->name, "main") && !function->members.count)
        unit->main = function;
}

static bool parse_function(gf_parser *p, gf_symbol *head)
{
    head->kind = GF_SYMBOL_FUNCTION;
    head->global = true;
    /* Until its body is read, it might do anything. */
    head->effects = (gf_effects){GF_EFFECTS_GLOBAL, GF_EFFECTS_GLOBAL, 0};
    p->scope++;
    parse_parameters(p, head);
    gf_symbol *function = p->origin ? head : declare_function(p, head);
    const bool defines = p->scope == 1 && gf_parser_sees(p, "{");
    if (defines)
        define_function(p, function, head);
    gf_parser_leave_scope(p);
    return !defines;
}

/* As in "layout(std140) uniform;" and "invariant gl_Position;". */
static void parse_qualification(gf_parser *p, gf_qualifiers qualifiers,
                                gf_ast *block)
{
    gf_ast *node = gf_ast_empty(p->unit, GF_AST_QUALIFY, gf_parser_place(p));
    node->symbol = gf_symbol_create(p->unit, GF_SYMBOL_MEMBER, "",
                                    &gf_type_void, node->token);
    node->symbol->qualifiers = qualifiers;
    if (p->unit->stage == GF_STAGE_COMPUTE)
        gf_parser_size_work_group(p, node, block);
    for (bool more = !gf_parser_sees(p, ";"); more;
         more = gf_parser_accept(p, ",")) {
        gf_ast *variable = gf_parse_expression(p, GF_PRECEDENCE_POSTFIX);
        if (variable->kind == GF_AST_VARIABLE && !variable->symbol->global)
            variable->symbol->qualifiers.precise |= qualifiers.precise;
        else
            gf_ast_add(p->unit, node, variable);
    }
    if (node->count || p->scope == 0)
        gf_ast_add(p->unit, block, node);
}

bool gf_parse_declaration(gf_parser *p, gf_ast *block)
{
    const gf_token *start = p->next;
    const gf_qualifiers qualifiers = parse_qualifiers(p);
    const bool named = p->next > start && p->next->kind == GF_TOKEN_NAME &&
                       !gf_parser_sees(p, "struct");
    if (named && p->scope == 0 && gf_token_is(p->next + 1, "{")) {
        parse_block(p, qualifiers, block);
    } else if (p->next > start &&
               (gf_parser_sees(p, ";") || (named && !qualifiers.storage &&
                                           gf_token_in(p->next + 1, ", ;")))) {
        parse_qualification(p, qualifiers, block);
    } else {
        const gf_type *type = parse_type(p);
        bool more = !gf_parser_sees(p, ";");
        for (gf_parser_accept(p, ","); more; more = gf_parser_accept(p, ",")) {
            gf_symbol *symbol = parse_declarator(p, GF_SYMBOL_VARIABLE, type,
                                                 qualifiers, false);
            if (gf_parser_accept(p, "("))
                return parse_function(p, symbol);
            define_variable(p, symbol, block);
        }
    }
    return true;
}
