#include "harness/run/inspection.h"

#include "base/builtin.h"
#include "harness/results/results_json.h"
#include "harness/run/locate.h"
#include "render/compound.h"
#include "render/data_view.h"
#include "render/versions.h"

#include <math.h>

typedef struct {
    const gf_inspection_desc *desc;
    gf_diags *diags;
    gf_inputs inputs;
    gf_scene *scene;
    gf_renderer *renderer;
    gf_attachments attachments; /* those of one pass are adjacent */
    gf_size size;               /* in which the pixel is given */
} inspector;

/* JSON has no numbers for these. */
static json_t *number_to_json(double value)
{
    if (isfinite(value))
        return json_real(value);
    if (isnan(value))
        return json_string("nan");
    return json_string(value > 0 ? "inf" : "-inf");
}

static bool choose_attachments(inspector *self)
{
    const gf_inspection_desc *desc = self->desc;
    gf_scene *scene = self->scene;
    gf_attachment named;
    if (!gf_attachment_find(scene, desc->pass, GF_NOWHERE, &named, self->diags))
        return false;
    if (named.kind != GF_ATTACHMENT_PICTURE) {
        *GF_PUSH(&self->inputs.arena, &self->attachments) = named;
    } else {
        for (size_t i = desc->pass ? named.pass : 0;
             i + (!desc->pass && scene->shots.count) <= named.pass; i++)
            gf_attachments_add(scene, i, &self->attachments);
    }
    self->size = scene->passes.items[named.pass].size;
    if (desc->x < self->size.width && desc->y < self->size.height)
        return true;
    gf_error(self->diags, GF_DIAG_USAGE, GF_NOWHERE,
             "pixel (%d, %d) is outside the %s, which is %dx%d", desc->x,
             desc->y, desc->pass ? "pass" : "picture", self->size.width,
             self->size.height);
    gf_hint(self->diags, "pixels count from 0, at the top left");
    return false;
}

static bool add_value(inspector *self, gf_attachment attachment, int face,
                      const int pixel[2], json_t *targets)
{
    const gf_pass *pass = &self->scene->passes.items[attachment.pass];
    const bool depth = attachment.kind == GF_ATTACHMENT_DEPTH;
    const gf_format format = pass->targets[attachment.target].format;
    double values[4];
    if (!gf_data_read_pixel(self->renderer, attachment, face, pixel, values,
                            self->diags))
        return false;
    json_t *value = json_array();
    for (int c = 0; c < (depth ? 1 : gf_format_channels(format)); c++)
        json_array_append_new(value, !depth && gf_format_is_integer(format)
                                         ? json_integer((json_int_t)values[c])
                                         : number_to_json(values[c]));
    json_t *target = json_pack(
        "{so ss so}", "name",
        gf_results_text(gf_attachment_part(self->scene, attachment)), "format",
        depth ? "depth" : gf_format_names[format], "value", value);
    if (pass->cube)
        json_object_set_new(target, "face", json_integer(face));
    json_array_append_new(targets, target);
    return true;
}

static json_t *step_to_json(gf_arena *arena, const gf_trace_step *step)
{
    static const char *const kinds[] = {[GF_TRACE_ASSIGNMENT] = "assignment",
                                        [GF_TRACE_ITERATION] = "iteration",
                                        [GF_TRACE_FOLDED] = "folded"};
    const gf_diag place = gf_locate(arena, step->span);
    json_t *json =
        json_pack("{ss so sI si}", "kind", kinds[step->kind], "path",
                  gf_results_text(place.path ? place.path : ""), "line",
                  (json_int_t)place.line, "depth", step->depth);
    if (step->kind != GF_TRACE_ASSIGNMENT) {
        json_object_set_new(json, "count",
                            json_integer((json_int_t)step->count));
        return json;
    }
    json_t *value = json_array();
    for (size_t i = 0; i < step->component_count; i++)
        json_array_append_new(value, number_to_json(step->components[i]));
    json_object_update_new(json, json_pack("{so so so so}", "target",
                                           gf_results_text(step->target),
                                           "type", gf_results_text(step->type),
                                           "text", gf_results_text(step->value),
                                           "value", value));
    return json;
}

static bool has_own_code(const gf_pass *pass)
{
    bool found = false;
    for (size_t d = 0; d < pass->draws.count; d++) {
        const gf_sources *parts = &pass->draws.items[d].fragment;
        for (size_t i = 0; i < parts->count; i++)
            found |= !gf_builtin_is_path(parts->items[i]->path);
    }
    return found;
}

/* A host's code and the library's would bury the user's own. */
static json_t *steps_to_json(gf_arena *arena, const gf_fragment_trace *fragment,
                             bool only_own)
{
    json_t *steps = json_array();
    for (size_t i = 0; i < fragment->steps.count; i++) {
        const gf_trace_step *step = &fragment->steps.items[i];
        if (!only_own || !step->span.source ||
            !gf_builtin_is_path(step->span.source->path))
            json_array_append_new(steps, step_to_json(arena, step));
    }
    return steps;
}

static bool add_traces(inspector *self, size_t pass, const int pixel[2],
                       json_t *json)
{
    gf_trace trace = {0};
    if (!gf_renderer_trace(self->renderer, pass, pixel[0], pixel[1], &trace,
                           self->diags))
        return false;
    json_t *fragments = json_array();
    for (size_t f = 0; f < trace.count; f++) {
        const gf_fragment_trace *fragment = &trace.items[f];
        json_t *steps =
            steps_to_json(&self->inputs.arena, fragment,
                          has_own_code(&self->scene->passes.items[pass]));
        json_array_append_new(fragments, json_pack("{sI so sb}", "draw",
                                                   (json_int_t)fragment->draw,
                                                   "steps", steps, "truncated",
                                                   fragment->truncated));
    }
    json_object_set_new(json, "trace", fragments);
    return true;
}

static bool is_traced(const inspector *self, const gf_pass *pass)
{
    return self->desc->trace && (self->desc->pass || has_own_code(pass) ||
                                 gf_builtin_is_path(self->scene->path));
}

/* A pass of another size gives the pixel under the centre of the one asked. */
static bool add_pass(inspector *self, size_t index, json_t *passes)
{
    const gf_pass *pass = &self->scene->passes.items[index];
    const int pixel[2] = {
        (int)((self->desc->x + 0.5) * pass->size.width / self->size.width),
        (int)((self->desc->y + 0.5) * pass->size.height / self->size.height)};
    json_t *targets = json_array();
    json_t *json = json_pack("{so s[ii] s[ii] so}", "name",
                             gf_results_text(pass->label.name), "size",
                             pass->size.width, pass->size.height, "pixel",
                             pixel[0], pixel[1], "targets", targets);
    json_array_append_new(passes, json);
    for (size_t i = 0; i < self->attachments.count; i++) {
        const gf_attachment attachment = self->attachments.items[i];
        for (int face = 0;
             attachment.pass == index && face < (pass->cube ? 6 : 1); face++) {
            if (!add_value(self, attachment, face, pixel, targets))
                return false;
        }
    }
    return !is_traced(self, pass) || add_traces(self, index, pixel, json);
}

static bool add_frame(inspector *self, int frame, json_t *frames)
{
    json_t *passes = json_array();
    json_array_append_new(frames,
                          json_pack("{si sf so}", "frame", frame, "seconds",
                                    gf_rate_seconds(self->scene->fps, frame),
                                    "passes", passes));
    bool done = gf_renderer_draw(self->renderer, (gf_moment){.frame = frame},
                                 self->diags);
    const gf_attachments *all = &self->attachments;
    for (size_t pass = all->items[0].pass;
         done && pass <= all->items[all->count - 1].pass; pass++)
        done =
            (!self->desc->pass && !gf_renderer_shows(self->renderer, pass)) ||
            add_pass(self, pass, passes);
    return done;
}

json_t *gf_inspect(gf_gl *gl, gf_worker *worker, const gf_inspection_desc *desc,
                   gf_diags *diags)
{
    inspector self = {.desc = desc, .diags = diags};
    gf_worker_step(worker, "loading the scene");
    self.scene = gf_load(&self.inputs, desc->path, desc->load, diags);
    if (self.scene && gf_scene_require_picture(self.scene, diags) &&
        choose_attachments(&self))
        self.renderer = gf_renderer_create(
            gl, self.scene, &(gf_renderer_desc){.worker = worker}, diags);
    json_t *frames = json_array();
    json_t *json =
        json_pack("{so s[ii] so}", "path", gf_results_text(desc->path), "pixel",
                  desc->x, desc->y, "frames", frames);
    bool done =
        self.scene && self.renderer &&
        gf_versions_check(&(gf_versions_desc){gl, worker, .only_warn = true},
                          self.scene, diags);
    for (size_t i = 0; done && i < desc->frames.count; i++)
        done = add_frame(&self, desc->frames.items[i], frames);
    gf_renderer_destroy(self.renderer);
    gf_scene_destroy(self.scene);
    gf_inputs_clear(&self.inputs);
    if (done)
        return json;
    json_decref(json);
    return NULL;
}
