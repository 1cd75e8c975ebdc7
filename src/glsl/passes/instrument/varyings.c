/* The shadow of a varying travels beside it, so that it is a fault only where
 * the fragment stage uses it. Interpolation mixes origins up, so the sender
 * notes the real one in the report. What a geometry stage reads is a fault at
 * once. */
#include "glsl/passes/instrument/outputs.h"

#include "base/text.h"

typedef struct {
    gf_shadows *shadows;
    size_t index;  /* in `passed` */
    size_t leaves; /* scalars and vectors so far */
    bool flat;
} channel;

static void send(channel *c, gf_ast *place, gf_ast *carrier)
{
    gf_shadows *s = c->shadows;
    gf_unit *unit = s->unit;
    const gf_token *at = place->token;
    gf_ast *shadow = gf_output_shadow(s, place);
    gf_ast_add(unit, s->into,
               gf_build_assign(unit, at, GF_OP_NONE, carrier,
                               gf_ast_clone(unit, shadow)));
    if (s->explains)
        gf_ast_add(
            unit, s->into,
            GF_EXPRESSION(
                unit, at, "atomicMax(gf_passed[$0], floatBitsToUint($1))",
                gf_build_literal(unit, at, GF_TYPE_INT, (double)c->index),
                gf_shadow_reduce(s, shadow)));
}

static void receive(channel *c, gf_ast *place, gf_ast *carrier)
{
    gf_shadows *s = c->shadows;
    const gf_token *at = place->token;
    gf_site_add(s->context, GF_SITE_INPUT, at)->slot = c->index;
    gf_shadow_store(s, place,
                    GF_EXPRESSION(s->unit, at, "(1.0 - gf_is_zero($0)) * $1",
                                  carrier, gf_shadow_origin(s, at, false)));
}

static void carry(channel *c, gf_ast *place)
{
    gf_shadows *s = c->shadows;
    if (!gf_type_is_flat(place->type)) {
        for (size_t i = 0; i < gf_part_count(place->type); i++)
            carry(c, gf_part_of(s->unit, place, i));
        return;
    }
    const bool sends = s->unit->stage != GF_STAGE_FRAGMENT;
    gf_ast *carrier = gf_shadow_declare(
        s,
        gf_arena_format(s->unit->arena, "gf_carrier%zu_%zu", c->index,
                        c->leaves++),
        place->type,
        (gf_qualifiers){sends ? GF_STORAGE_OUT : GF_STORAGE_IN,
                        .others = c->flat ? "flat " : NULL},
        place->token);
    (sends ? send : receive)(c, place, carrier);
}

static bool are_linked(const gf_varying *a, const gf_varying *b)
{
    if (a->location >= 0 && b->location >= 0)
        return a->location == b->location;
    return gf_text_equals(a->name, b->name) &&
           (a->block && b->block ? gf_text_equals(a->block, b->block)
                                 : a->block == b->block);
}

static bool is_read(const gf_glsl *reader, const gf_varying *output)
{
    bool found = output->block && gf_glsl_mentions(reader, output->name);
    for (size_t i = 0; i < reader->inputs.count; i++) {
        const gf_glsl_variable *input = &reader->inputs.items[i];
        found |= input->referenced &&
                 are_linked(output,
                            &(gf_varying){NULL, input->name, input->location});
    }
    return found;
}

/* `place` names a variable, or a member of `block`. */
static void visit(gf_shadows *s, gf_ast *place, const gf_symbol *block)
{
    gf_instrumentation *out = s->context->desc->instrumentation;
    const gf_qualifiers *is = &place->symbol->qualifiers;
    const gf_varying own = {block ? block->name : NULL, place->symbol->name,
                            is->has_location ? is->location : -1};
    channel c = {s, .flat = is->flat || (block && block->qualifiers.flat)};
    if (!gf_output_may_be_wrong(s, gf_ast_variable(place)))
        return;
    const gf_glsl *geometry = s->context->desc->stages[GF_STAGE_GEOMETRY];
    if (geometry && s->unit->stage == GF_STAGE_VERTEX) {
        if (is_read(geometry, &own))
            gf_shadow_escape(s,
                             gf_leaving_shadow(
                                 s, &place,
                                 gf_arena_format(s->unit->arena,
                                                 "the output '%s'", own.name)));
        return;
    }
    while (c.index < out->passed.count &&
           !are_linked(&out->passed.items[c.index], &own))
        c.index++;
    if (s->unit->stage != GF_STAGE_FRAGMENT && c.index < GF_MAX_PASSED)
        *GF_PUSH(out->arena, &out->passed) = own;
    if (c.index < out->passed.count)
        carry(&c, place);
}

void gf_shadow_varyings(gf_shadows *s)
{
    gf_unit *unit = s->unit;
    const gf_storage storage =
        unit->stage == GF_STAGE_FRAGMENT ? GF_STORAGE_IN : GF_STORAGE_OUT;
    for (size_t i = 0; i < unit->root->count; i++) {
        const gf_ast *node = unit->root->child[i];
        gf_symbol *global = node->symbol;
        if (node->kind == GF_AST_QUALIFY || global->built_in ||
            global->qualifiers.storage != storage)
            continue;
        gf_ast *whole = node->kind == GF_AST_DECLARE
                            ? gf_build_variable(unit, node->token, global)
                            : NULL;
        const gf_symbol *block = whole ? global->type->record : global;
        if (whole && (!block || block->kind != GF_SYMBOL_BLOCK)) {
            visit(s, whole, NULL);
            continue;
        }
        for (size_t m = 0; m < block->members.count; m++) {
            gf_symbol *member = block->members.items[m];
            visit(s,
                  whole ? gf_part_of(unit, whole, m)
                        : gf_build_variable(unit, member->token, member),
                  block);
        }
    }
}
