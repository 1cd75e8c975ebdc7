#include "harness/run/check_defined.h"

#include "base/text.h"

static const char *copy_text(gf_arena *arena, const char *text)
{
    return text ? gf_arena_format(arena, "%s", text) : NULL;
}

static const char *describe(const gf_variant_run *run, const gf_fault *fault)
{
    gf_text text = {0};
    gf_text_format(&text, "%s; in pass '%s', frame %d, ", fault->message,
                   run->scene->passes.items[fault->pass].label.name,
                   fault->frame);
    if (fault->at_vertex)
        gf_text_format(&text, "at vertex %d", fault->vertex);
    else
        gf_text_format(&text, "at pixel (%d, %d)", fault->x, fault->y);
    return gf_text_finish(&text, run->test->arena);
}

static const char *advise(gf_arena *arena, const gf_fault *fault,
                          gf_diags *located)
{
    gf_text text = {0};
    const gf_diag *declaration =
        gf_error(located, GF_DIAG_SHADER, fault->declaration, "declared");
    if (declaration->path)
        gf_text_format(&text, "it is declared at %s:%zu; ", declaration->path,
                       declaration->line);
    gf_text_add(&text, "another driver may draw something else; to accept "
                       "that, set 'allow_undefined: true' under 'test'");
    return gf_text_finish(&text, arena);
}

bool gf_check_defined(gf_variant_run *run)
{
    const gf_fault *fault = gf_renderer_fault(run->renderer);
    if (!fault)
        return false;
    gf_arena *arena = run->test->arena;
    gf_check *check =
        gf_variant_run_add_check(run, GF_CHECK_UNDEFINED, fault->pass);
    gf_diags located = {0};
    const gf_diag *site =
        gf_error(&located, GF_DIAG_SHADER, fault->span, "here");
    check->outcome = GF_OUTCOME_FAILED;
    check->message = describe(run, fault);
    check->path = copy_text(arena, site->path);
    check->excerpt = copy_text(arena, site->excerpt);
    check->line = (int)site->line;
    check->column = (int)site->column;
    check->caret = (int)site->caret_bytes;
    check->hint = advise(arena, fault, &located);
    gf_diags_clear(&located);
    return true;
}
