#include "glsl/ast/names.h"

#include "base/text.h"
#include "glsl/ast/builtins.h"
#include "glsl/preprocess/language.h"

#include <string.h>

typedef struct {
    gf_words taken; /* a word is taken if `visible` is set */
    gf_symbol *function;
    gf_arena *arena;
    gf_renamings *renamings;
} namer;

const char *gf_names_for_driver(gf_arena *arena, const gf_symbol *symbol)
{
    if (symbol->driver_name)
        return symbol->driver_name;
    const char *name = symbol->name;
    const bool misread = gf_language_reserves(name) || gf_builtins_have(name) ||
                         gf_type_find(arena, name);
    return misread ? gf_arena_format(arena, "gf_own_%s", name) : name;
}

static void give_name(namer *n, gf_symbol *symbol, bool fixed)
{
    gf_arena *scratch = n->taken.arena;
    const char *name = gf_names_for_driver(scratch, symbol);
    for (;;) {
        gf_word *word = gf_words_add(&n->taken, name, strlen(name));
        /* A word's `function` is the one whose local has it, or NULL. */
        if (fixed || symbol->built_in || !word->visible ||
            (word->function && word->function != n->function)) {
            if (symbol->kind != GF_SYMBOL_MEMBER) {
                word->visible = symbol;
                word->function = n->function;
            }
            break;
        }
        name = gf_arena_format(scratch, "%s%s%zu", name,
                               gf_text_ends(name, "_") ? "" : "_", symbol->id);
    }
    symbol->printed = name;
    if (name != symbol->name)
        *GF_PUSH(n->arena, n->renamings) =
            (gf_renaming){gf_arena_format(n->arena, "%s", name),
                          gf_arena_format(n->arena, "%s", symbol->name)};
}

/* Stages must agree on these, so they choose first. */
static bool is_shared(const gf_symbol *symbol)
{
    return gf_symbol_is_interface(symbol) ||
           (symbol->kind >= GF_SYMBOL_STRUCT && symbol->global);
}

static void name_globals(namer *n, const gf_ast *block, bool shared)
{
    for (size_t i = 0; i < block->count; i++) {
        gf_symbol *symbol = block->child[i]->symbol;
        if (block->child[i]->kind == GF_AST_QUALIFY ||
            is_shared(symbol) != shared)
            continue;
        give_name(n, symbol, shared && symbol->kind != GF_SYMBOL_STRUCT);
        gf_symbol *record = block->child[i]->kind == GF_AST_RECORD
                                ? symbol
                                : gf_type_block(symbol->type);
        if (!record)
            continue;
        if (record != symbol)
            give_name(n, record, true);
        for (size_t m = 0; m < record->members.count; m++)
            give_name(n, record->members.items[m], true);
    }
}

static void name_locals(namer *n, const gf_ast *node)
{
    if (node->kind == GF_AST_FUNCTION)
        n->function = node->symbol;
    else if (node->kind == GF_AST_DECLARE && !node->symbol->global)
        give_name(n, node->symbol, false);
    for (size_t i = 0; i < node->count; i++) {
        if (node->child[i]->kind >= GF_AST_DECLARE)
            name_locals(n, node->child[i]);
    }
}

void gf_names_assign(const gf_unit *unit, gf_arena *arena,
                     gf_renamings *renamings)
{
    namer n = {
        .taken.arena = unit->arena, .arena = arena, .renamings = renamings};
    for (int shared = 1; shared >= 0; shared--) {
        name_globals(&n, unit->library, shared);
        name_globals(&n, unit->root, shared);
    }
    name_locals(&n, unit->library);
    name_locals(&n, unit->root);
    if (unit->main)
        unit->main->printed = "main";
}
