#include "load/levels.h"

#include "scene/reader/object.h"

#include <sys/param.h>

static gf_scope *scope_of_level(gf_reader *reader, gf_term pass, int level)
{
    gf_level *names = GF_NEW(reader->arena, gf_level);
    *names = (gf_level){
        .outer = pass.scope,
        .number = level,
        .variable = {"mip_level", pass.node->span,
                     .value = {gf_node_number(reader->arena, pass.node->span,
                                              level),
                               pass.scope}},
        .previous_pass = gf_reader_pass_count(reader) - (level > 0),
    };
    gf_scope *scope = GF_NEW(reader->arena, gf_scope);
    *scope = *pass.scope;
    scope->level = names;
    return scope;
}

bool gf_levels_declare(gf_reader *reader, gf_term pass, const char *name)
{
    gf_pass header = {0};
    if (!gf_node_get(pass.node, "levels"))
        return true;
    if (!gf_object_read_key(reader, pass, &gf_pass_schema, "levels", &header))
        return false;
    for (int level = 0; level < header.levels; level++)
        gf_reader_declare(
            reader, GF_SECTION_PASSES, pass.scope,
            gf_arena_format(reader->arena, "%s/level%d", name, level),
            (gf_term){pass.node, scope_of_level(reader, pass, level)});
    return true;
}

static bool shrink(gf_pass *pass, int level, gf_diags *diags)
{
    const gf_size size = pass->size;
    if (!(MAX(size.width, size.height) >> level))
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE,
                       gf_label_span(&pass->label, "levels"),
                       "a pass of %dx%d has at most %d level%s", size.width,
                       size.height, level, level == 1 ? "" : "s");
    pass->size =
        (gf_size){MAX(size.width >> level, 1), MAX(size.height >> level, 1)};
    pass->levels = 0;
    return true;
}

bool gf_levels_derive(gf_reader *reader, size_t index)
{
    gf_pass *pass = gf_reader_pass(reader, index);
    const gf_level *level =
        reader->members[GF_SECTION_PASSES].items[index].term.scope->level;
    if (level)
        return shrink(pass, level->number, reader->diags);
    if (!pass->levels)
        return true;
    pass->samples = 1;
    pass->depth_from = (gf_ref){0};
    pass->clear_kind = GF_CLEAR_PASS;
    pass->clear_pass = index - (size_t)pass->levels;
    if (!gf_label_has(&pass->label, "filter"))
        pass->sampling.filter = GF_FILTER_MIPMAP;
    return true;
}

void gf_levels_drop_hidden_draws(gf_pass *level)
{
    size_t kept = 0;
    for (size_t i = 0; i < level->draws.count; i++) {
        const gf_draw *draw = &level->draws.items[i];
        if (draw->visible.formula || draw->visible.constant != 0)
            level->draws.items[kept++] = *draw;
    }
    level->draws.count = kept;
}
