/* goldframe inspect: prints what one pixel holds, and how it came about. */
#include "base/text.h"
#include "cli/scene_options.h"
#include "harness/run/inspection.h"
#include "scene/passes/attachment.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    gf_scene_options scene;
    gf_inspection_desc desc;
    const char *pixel, *frames, *invocation, *elements;
    gf_invocation_place place;
    bool json;
    gf_invocation *call;
    gf_gl *gl; /* in the worker, which ends without closing it */
} settings;

#define AT(member) .offset = offsetof(settings, member)

static const gf_option options[] = {
    {"pixel", .type = GF_OPTION_TEXT, AT(pixel), .once = true, .value = "X,Y",
     .help = "the pixel, from the top left of the picture or of --pass"},
    {"frames", .type = GF_OPTION_TEXT, AT(frames), .once = true,
     .value = "LIST",
     .help = "7, 0,30,59, 0:60 (end excluded) or 0:60:2 (default: 0)"},
    {"pass", .type = GF_OPTION_TEXT, AT(desc.pass), .once = true,
     .value = "NAME",
     .help = "only this pass, or one part of it, such as g.depth"},
    {"variant", .type = GF_OPTION_TEXT, AT(scene.load.variant), .once = true,
     .value = "NAME", .help = "apply this one of the scene's test variants"},
    {"trace", .type = GF_OPTION_FLAG, AT(desc.trace),
     .help = "print each assignment that the pixel ran"},
    {"invocation", .type = GF_OPTION_TEXT, AT(invocation), .once = true,
     .value = "X[,Y[,Z]]",
     .help = "trace this run of a compute, vertex or geometry shader"},
    {"buffer", .type = GF_OPTION_TEXTS, AT(desc.buffers), .value = "NAME",
     .help = "print what a buffer holds after the frame"},
    {"elements", .type = GF_OPTION_TEXT, AT(elements), .once = true,
     .value = "LIST",
     .help = "those of a buffer's arrays, listed like frames (default: 0:8)"},
    {"json", .type = GF_OPTION_FLAG, AT(json),
     .help = "print JSON instead of text"},
    {0},
};

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static int int_at(const json_t *object, const char *key)
{
    return (int)json_integer_value(json_object_get(object, key));
}

static int item_at(const json_t *object, const char *key, size_t index)
{
    return (int)json_integer_value(
        json_array_get(json_object_get(object, key), index));
}

/* With the fewest digits that give the same float back. */
static void print_number(const json_t *number)
{
    if (json_is_string(number)) {
        fputs(json_string_value(number), stdout);
        return;
    }
    if (json_is_integer(number)) {
        printf("%" JSON_INTEGER_FORMAT, json_integer_value(number));
        return;
    }
    const float value = (float)json_real_value(number);
    char text[32];
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, (double)value);
        if (strtof(text, NULL) == value)
            break;
    }
    fputs(text, stdout);
}

static void print_value(const json_t *value)
{
    const size_t count = json_array_size(value);
    fputs(count > 1 ? " = (" : " = ", stdout);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ", " : "", stdout);
        print_number(json_array_get(value, i));
    }
    fputs(count > 1 ? ")" : "", stdout);
}

static void print_buffer(int frame, const json_t *buffer)
{
    const json_t *members = json_object_get(buffer, "members");
    printf("frame %d, buffer ", frame);
    gf_print_plain(stdout, text_at(buffer, "name"));
    printf(", %" JSON_INTEGER_FORMAT " bytes as %s\n",
           json_integer_value(json_object_get(buffer, "size")),
           text_at(buffer, "block"));
    if (!json_array_size(members))
        puts("  it has no such element");
    for (size_t i = 0; i < json_array_size(members); i++) {
        printf("  %s", text_at(json_array_get(members, i), "name"));
        print_value(json_object_get(json_array_get(members, i), "value"));
        putchar('\n');
    }
}

static void print_target(const char *pass, const json_t *target)
{
    const json_t *value = json_object_get(target, "value");
    const char *format = text_at(target, "format");
    const size_t count = json_array_size(value);
    fputs("  ", stdout);
    gf_print_plain(stdout, pass);
    putchar('.');
    gf_print_plain(stdout, text_at(target, "name"));
    if (json_object_get(target, "face"))
        printf(", face %d", int_at(target, "face"));
    print_value(value);
    if (!gf_text_equals(format, "depth"))
        printf("  %s", format);
    for (size_t i = 0; gf_text_ends(format, "8") && i < count; i++)
        printf(" %.0f", round(255 * json_real_value(json_array_get(value, i))));
    putchar('\n');
}

static size_t place_length(const json_t *step)
{
    return (size_t)snprintf(NULL, 0, "%s:%d:", text_at(step, "path"),
                            int_at(step, "line"));
}

static void print_step(const json_t *step, size_t place_width)
{
    const char *kind = text_at(step, "kind");
    const int count = int_at(step, "count");
    fputs("    ", stdout);
    gf_print_plain(stdout, text_at(step, "path"));
    printf(":%d: %*s", int_at(step, "line"),
           (int)(place_width - place_length(step)) + 2 * int_at(step, "depth"),
           "");
    if (gf_text_equals(kind, "iteration")) {
        printf("iteration %d\n", count);
    } else if (gf_text_equals(kind, "folded")) {
        printf("... %d more iteration%s\n", count, count == 1 ? "" : "s");
    } else {
        gf_print_plain(stdout, text_at(step, "target"));
        printf(" = %s\n", text_at(step, "text"));
    }
}

static void print_fragment(const json_t *fragment)
{
    const json_t *steps = json_object_get(fragment, "steps");
    size_t width = 0;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const size_t length = place_length(json_array_get(steps, i));
        width = length > width ? length : width;
    }
    const char *stage = text_at(fragment, "stage");
    printf("  draw %d", int_at(fragment, "draw") + 1);
    if (stage && !gf_text_equals(stage, "fragment"))
        printf(", %s shader", stage);
    putchar('\n');
    for (size_t i = 0; i < json_array_size(steps); i++)
        print_step(json_array_get(steps, i), width);
    if (json_is_true(json_object_get(fragment, "truncated")))
        puts("    ... the rest is too long to trace");
}

static void print_pass(int frame, const json_t *pass)
{
    printf("frame %d, pass ", frame);
    gf_print_plain(stdout, text_at(pass, "name"));
    const bool has_pixel = json_object_get(pass, "pixel");
    if (has_pixel)
        printf(", pixel (%d, %d) of %dx%d\n", item_at(pass, "pixel", 0),
               item_at(pass, "pixel", 1), item_at(pass, "size", 0),
               item_at(pass, "size", 1));
    else
        printf(", invocation (%d, %d, %d)\n", item_at(pass, "invocation", 0),
               item_at(pass, "invocation", 1), item_at(pass, "invocation", 2));
    const json_t *trace = json_object_get(pass, "trace");
    const json_t *targets = json_object_get(pass, "targets");
    if (trace && !json_array_size(trace))
        puts(has_pixel ? "  no draw covers this pixel"
                       : "  no shader of its own has this invocation");
    for (size_t i = 0; i < json_array_size(trace); i++)
        print_fragment(json_array_get(trace, i));
    for (size_t i = 0; i < json_array_size(targets); i++)
        print_target(text_at(pass, "name"), json_array_get(targets, i));
}

static void print_frames(const json_t *frames)
{
    for (size_t f = 0; f < json_array_size(frames); f++) {
        const json_t *frame = json_array_get(frames, f);
        const json_t *passes = json_object_get(frame, "passes");
        for (size_t i = 0; i < json_array_size(passes); i++)
            print_pass(int_at(frame, "frame"), json_array_get(passes, i));
        const json_t *buffers = json_object_get(frame, "buffers");
        for (size_t i = 0; i < json_array_size(buffers); i++)
            print_buffer(int_at(frame, "frame"), json_array_get(buffers, i));
    }
}

static void inspect_scene(void *context, size_t job, gf_worker *worker,
                          gf_diags *diags)
{
    (void)job;
    settings *self = context;
    gf_worker_step(worker, "opening the device");
    self->gl = gf_gl_open(self->scene.device, self->scene.jobs, diags);
    json_t *json =
        self->gl ? gf_inspect(self->gl, worker, &self->desc, diags) : NULL;
    gf_worker_rest(worker);
    if (!json)
        return;
    if (self->json) {
        /* 17 digits keep every integer and double exact. */
        json_dumpf(json, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(17));
        putchar('\n');
    } else {
        print_frames(json_object_get(json, "frames"));
    }
    json_decref(json);
    if (fflush(stdout) != 0 || ferror(stdout))
        gf_error_errno(diags, GF_NOWHERE, "write", "standard output");
}

static void keep_diags(void *context, size_t job, const gf_diags *diags)
{
    (void)job;
    gf_diags_add_all(&((settings *)context)->call->diags, diags);
}

static bool read_coordinate(const char **text, char terminator, int *value)
{
    const char *at = *text + strspn(*text, " ");
    const size_t digits = strspn(at, "0123456789");
    if (!digits || digits > 9 || at[digits] != terminator)
        return false;
    *value = (int)strtol(at, NULL, 10);
    *text = at + digits + 1;
    return true;
}

static bool read_invocation(const char *text, gf_invocation_place *place)
{
    for (size_t axis = 0; axis < GF_COUNT(place->id); axis++) {
        const bool last = !strchr(text, ',');
        int value;
        if (!read_coordinate(&text, last ? '\0' : ',', &value))
            return false;
        place->id[axis] = (uint32_t)value;
        if (last)
            return true;
    }
    return false;
}

extern const gf_command gf_inspect_command;

static gf_exit run(gf_invocation *call)
{
    settings self = {.call = call};
    gf_inspection_desc *desc = &self.desc;
    if (!gf_command_parse(&gf_inspect_command, call, &self) ||
        !gf_scene_options_finish(&self.scene, GF_DEVICE_SOFTWARE,
                                 &call->diags) ||
        !gf_frame_list_parse(&call->arena, self.frames ? self.frames : "0",
                             &desc->frames, &call->diags) ||
        !gf_frame_list_parse(&call->arena,
                             self.elements ? self.elements : "0:8",
                             &desc->elements, &call->diags))
        return GF_EXIT_ERROR;
    const char *pixel = self.pixel;
    if (call->operands.count != 1 || self.scene.shard_text)
        return gf_command_misused(&gf_inspect_command, call,
                                  "name one scene or shader, and no --shard");
    desc->has_pixel = pixel != NULL;
    desc->invocation = self.invocation ? &self.place : NULL;
    if (self.invocation &&
        (pixel || !read_invocation(self.invocation, &self.place)))
        return gf_command_misused(
            &gf_inspect_command, call,
            "give --invocation one to three whole numbers, and no --pixel");
    if (pixel ? !read_coordinate(&pixel, ',', &desc->x) ||
                    !read_coordinate(&pixel, '\0', &desc->y)
              : !self.invocation && !desc->buffers.count)
        return gf_command_misused(
            &gf_inspect_command, call,
            "give --pixel two whole numbers from 0, as in --pixel 80,45");
    desc->path = call->operands.items[0];
    desc->load = &self.scene.load;
    if (desc->pass && gf_text_equals(desc->pass, GF_ALL_PASSES))
        desc->pass = NULL;
    const gf_workers_desc workers = {
        .job_count = 1,
        .worker_count = 1,
        .timeout_seconds = self.scene.timeout_seconds,
        .context = &self,
        .run = inspect_scene,
        .finished = keep_diags,
    };
    return gf_workers_run(&workers, &call->diags) ? GF_EXIT_OK : GF_EXIT_ERROR;
}

const gf_command gf_inspect_command = {
    .name = "inspect",
    .operands = "INPUT --pixel X,Y",
    .summary =
        "print the exact values of a pixel or a buffer, and trace shaders",
    .details = "It prints what every pass has stored at the pixel, in each "
               "target and in its depth. A test's pixels are at the test's "
               "size, so give that with --size.",
    .groups = {{options, 0},
               {gf_scene_option_table, offsetof(settings, scene)}},
    .run = run,
};
