#include "harness/run/check_defined.h"

#include "base/text.h"
#include "harness/reports/escape.h"
#include "harness/run/locate.h"

void gf_check_set_fault(gf_arena *arena, gf_check *check, const gf_fault *fault,
                        const char *where)
{
    const gf_diag declaration = gf_locate(arena, fault->declaration);
    gf_text hint = {0};
    if (declaration.path)
        gf_text_format(&hint, "it is declared at %s:%zu; ", declaration.path,
                       declaration.line);
    gf_text_add(&hint, "another driver may draw something else; to accept "
                       "that, set 'allow_undefined: true' under 'test'");
    check->outcome = GF_OUTCOME_FAILED;
    check->message = gf_arena_format(arena, "%s; %s", fault->message, where);
    check->hint = gf_text_finish(&hint, arena);
    gf_check_blame(arena, check, fault->span);
}

static void add_option(gf_arena *arena, gf_text *text, const char *option,
                       const char *value)
{
    if (value)
        gf_text_format(text, " %s %s", option,
                       gf_escape(arena, GF_AS_WORD, value));
}

static void add_options(gf_arena *arena, gf_text *text, const char *option,
                        const gf_strings *values)
{
    for (size_t i = 0; i < values->count; i++)
        add_option(arena, text, option, values->items[i]);
}

/* With all that makes the scene as it was tested. */
static const char *trace_command(const gf_variant_run *run,
                                 const gf_fault *fault)
{
    gf_arena *arena = run->test->arena;
    const gf_load_options *load = &run->test->options->load;
    const gf_scene *scene = run->scene;
    gf_text text = {0};
    add_option(arena, &text, "goldframe inspect", run->test->result->path);
    gf_text_format(&text, " --size %dx%d", scene->size.width,
                   scene->size.height);
    if (load->fps.numerator)
        gf_text_format(&text, " --fps %d/%d", load->fps.numerator,
                       load->fps.denominator);
    gf_text_add(&text, load->alpha ? " --alpha" : "");
    gf_text_add(&text, load->placeholders ? " --placeholders" : "");
    add_option(arena, &text, "--dialect",
               load->dialect ? gf_dialect_names[load->dialect] : NULL);
    add_option(arena, &text, "--media", load->media_folder);
    add_options(arena, &text, "--set", &load->sets);
    add_options(arena, &text, "-D", &load->defines);
    add_options(arena, &text, "-I", &load->include_folders);
    add_option(arena, &text, "--variant", run->variant);
    add_option(arena, &text, "--pass",
               scene->passes.items[fault->pass].label.name);
    const uint32_t *id = fault->invocation.id;
    gf_text_format(&text, " --frames %d", fault->frame);
    if (fault->at_pixel)
        gf_text_format(&text, " --pixel %d,%d --trace", fault->x, fault->y);
    else
        gf_text_format(&text, " --invocation %u,%u,%u", id[0], id[1], id[2]);
    return gf_text_finish(&text, arena);
}

static const char *describe_place(gf_arena *arena, const gf_fault *fault)
{
    const uint32_t *id = fault->invocation.id;
    if (fault->at_pixel)
        return gf_arena_format(arena, "pixel (%d, %d)", fault->x, fault->y);
    if (fault->stage == GF_STAGE_COMPUTE)
        return gf_arena_format(arena, "invocation (%u, %u, %u)", id[0], id[1],
                               id[2]);
    if (fault->stage == GF_STAGE_GEOMETRY)
        return gf_arena_format(arena, "primitive %u", id[0]);
    return id[1] ? gf_arena_format(arena, "vertex %u of instance %u", id[0],
                                   id[1])
                 : gf_arena_format(arena, "vertex %u", id[0]);
}

bool gf_check_defined(gf_variant_run *run)
{
    const gf_fault *fault = gf_renderer_fault(run->renderer);
    if (!fault)
        return false;
    gf_arena *arena = run->test->arena;
    gf_check_set_fault(
        arena,
        gf_variant_run_add_check(run, GF_CHECK_UNDEFINED,
                                 (gf_attachment){.pass = fault->pass}),
        fault,
        gf_arena_format(arena, "in pass '%s', frame %d, at %s",
                        run->scene->passes.items[fault->pass].label.name,
                        fault->frame, describe_place(arena, fault)));
    *GF_PUSH(arena, &run->test->result->notes) = gf_arena_format(
        arena, "to follow that %s, run:%s",
        fault->at_pixel ? "pixel" : "invocation", trace_command(run, fault));
    return true;
}
