#include "load/workgroups.h"

#include "base/text.h"

#include <ctype.h>
#include <math.h>

/* Tells whether a value that has been read names `width` or `height`, itself or
 * through parameters. */
static bool follows_size(gf_arena *arena, gf_term term, int depth)
{
    enum { MAX_DEPTH = 8 };
    if (!term.node || depth > MAX_DEPTH)
        return false;
    for (size_t i = 0; i < term.node->entries.count; i++) {
        if (follows_size(arena, gf_term_item(term, i), depth + 1))
            return true;
    }
    for (const char *at = term.node->text; at && *at; at += *at != '\0') {
        size_t length = 0;
        while (isalnum((unsigned char)at[length]) || at[length] == '_')
            length++;
        const char *name = gf_arena_format(arena, "%.*s", (int)length, at);
        const gf_variable *variable = gf_scope_variable(term.scope, name);
        if (variable ? follows_size(arena, variable->value, depth + 1)
                     : gf_text_equals(name, "width") ||
                           gf_text_equals(name, "height"))
            return true;
        at += length;
    }
    return false;
}

static int groups_for(double invocations, int local_size)
{
    return (int)ceil(invocations / local_size);
}

static bool covers(const int workgroups[3], const int local[3], gf_size size)
{
    return workgroups[0] >= groups_for(size.width, local[0]) &&
           workgroups[1] >= groups_for(size.height, local[1]);
}

/* Otherwise its invocations stand for something else, such as particles. */
static bool goes_by_pixels(const int workgroups[3], const gf_glsl *shader,
                           gf_size size)
{
    const int *local = shader->local_size;
    return gf_glsl_mentions(shader, "imageStore") &&
           (workgroups[1] > 1 || local[1] > 1 ||
            workgroups[0] == groups_for(size.width, local[0]) ||
            workgroups[0] == groups_for(size.height, local[0]) ||
            workgroups[0] ==
                groups_for((double)size.width * size.height, local[0]));
}

/* More invocations could then overrun a buffer, whose size is fixed too. */
static bool has_storage_block(const gf_glsl *shader)
{
    for (size_t i = 0; i < shader->uniforms.count; i++) {
        if (shader->uniforms.items[i].base == GF_GLSL_BUFFER &&
            shader->uniforms.items[i].referenced)
            return true;
    }
    return false;
}

static gf_size size_before(const gf_reader *reader, gf_size size)
{
    const gf_size from = reader->unenlarged_size, to = reader->scene->size;
    return (gf_size){
        (int)lround((double)size.width * from.width / to.width),
        (int)lround((double)size.height * from.height / to.height)};
}

bool gf_workgroups_fit(const gf_reader *reader, size_t index,
                       const gf_glsl *shader)
{
    const gf_pass *pass = gf_reader_pass(reader, index);
    const gf_term term = reader->members[GF_SECTION_PASSES].items[index].term;
    const gf_term size = gf_term_get(term, "size");
    gf_draw *draw = pass->draws.items;
    const gf_term given = {gf_node_get(draw->label.node, "workgroups"),
                           term.scope};
    const int *local = shader->local_size;
    const gf_size before = size_before(reader, pass->size);
    if (!given.node || gf_pass_has_size(pass, before) ||
        (size.node && !follows_size(reader->arena, size, 0)) ||
        covers(draw->workgroups, local, pass->size) ||
        follows_size(reader->arena, given, 0) ||
        !goes_by_pixels(draw->workgroups, shader, before))
        return true;
    if (covers(draw->workgroups, local, before) && !has_storage_block(shader)) {
        draw->workgroups[0] = groups_for(pass->size.width, local[0]);
        draw->workgroups[1] = groups_for(pass->size.height, local[1]);
        return true;
    }
    gf_error(reader->diags, GF_DIAG_BAD_VALUE, given.node->span,
             "this pass has grown from %dx%d to %dx%d, and its fixed "
             "'workgroups' would leave part of it unwritten",
             before.width, before.height, pass->size.width, pass->size.height);
    gf_hint(reader->diags,
            "work them out from `width` and `height`, as any buffer's size may "
            "need to be; or give the pass `size: %dx%d`",
            before.width, before.height);
    return false;
}
