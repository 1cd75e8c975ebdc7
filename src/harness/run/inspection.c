#include "harness/run/inspection.h"

#include "base/builtin.h"
#include "harness/results/results_json.h"
#include "harness/run/buffer_view.h"
#include "harness/run/locate.h"
#include "render/compound.h"
#include "render/data_view.h"
#include "render/versions.h"

typedef struct {
    const gf_inspection_desc *desc;
    gf_diags *diags;
    gf_inputs inputs;
    gf_scene *scene;
    gf_renderer *renderer;
    gf_attachments attachments;  /* those of one pass are adjacent */
    size_t first_pass, end_pass; /* of those that are shown */
    gf_size size;                /* in which the pixel is given */
} inspector;

static bool choose_attachments(inspector *self)
{
    const gf_inspection_desc *desc = self->desc;
    gf_scene *scene = self->scene;
    gf_attachment named;
    if (!desc->has_pixel) {
        self->end_pass =
            desc->invocation ? scene->passes.count - !!scene->shots.count : 0;
        if (desc->pass && !gf_scene_find_pass(scene, desc->pass, GF_NOWHERE,
                                              &self->first_pass, self->diags))
            return false;
        self->end_pass = desc->pass && desc->invocation ? self->first_pass + 1
                                                        : self->end_pass;
        return true;
    }
    if (!gf_attachment_find(scene, desc->pass, GF_NOWHERE, &named, self->diags))
        return false;
    if (named.kind != GF_ATTACHMENT_PICTURE) {
        *GF_PUSH(&self->inputs.arena, &self->attachments) = named;
    } else {
        for (size_t i = desc->pass ? named.pass : 0;
             i + (!desc->pass && scene->shots.count) <= named.pass; i++)
            gf_attachments_add(scene, i, &self->attachments);
    }
    self->first_pass = self->attachments.items[0].pass;
    self->end_pass =
        self->attachments.items[self->attachments.count - 1].pass + 1;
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
                                         : gf_number_to_json(values[c]));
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
        json_array_append_new(value, gf_number_to_json(step->components[i]));
    json_object_update_new(json, json_pack("{so so so so}", "target",
                                           gf_results_text(step->target),
                                           "type", gf_results_text(step->type),
                                           "text", gf_results_text(step->value),
                                           "value", value));
    return json;
}

static bool has_own_code(const inspector *self, const gf_pass *pass)
{
    bool found = false;
    for (size_t d = 0; d < pass->draws.count; d++) {
        for (gf_stage stage = 0; stage < GF_STAGE_COUNT; stage++) {
            const gf_sources *parts = &pass->draws.items[d].stages[stage];
            const bool traced =
                stage == GF_STAGE_COMPUTE ||
                (stage == GF_STAGE_FRAGMENT) == self->desc->has_pixel;
            for (size_t i = 0; traced && i < parts->count; i++)
                found |= !gf_builtin_is_path(parts->items[i]->path);
        }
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
                          has_own_code(self, &self->scene->passes.items[pass]));
        json_array_append_new(
            fragments,
            json_pack("{sI ss so sb}", "draw", (json_int_t)fragment->draw,
                      "stage", gf_stage_names[fragment->stage], "steps", steps,
                      "truncated", fragment->truncated));
    }
    json_object_set_new(json, "trace", fragments);
    return true;
}

static bool is_traced(const inspector *self, const gf_pass *pass)
{
    return (self->desc->trace || self->desc->invocation) &&
           (self->desc->pass || has_own_code(self, pass) ||
            gf_builtin_is_path(self->scene->path));
}

static bool add_invocation(inspector *self, size_t index, json_t *passes)
{
    const gf_pass *pass = &self->scene->passes.items[index];
    const uint32_t *id = self->desc->invocation->id;
    if (!is_traced(self, pass))
        return true;
    json_t *json =
        json_pack("{so s[iii]}", "name", gf_results_text(pass->label.name),
                  "invocation", (int)id[0], (int)id[1], (int)id[2]);
    json_array_append_new(passes, json);
    return add_traces(self, index, (const int[]){0, 0}, json);
}

/* A pass of another size gives the pixel under the centre of the one asked. */
static bool add_pass(inspector *self, size_t index, json_t *passes)
{
    const gf_pass *pass = &self->scene->passes.items[index];
    if (pass->has_no_picture)
        return true;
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
    const gf_inspection_desc *desc = self->desc;
    json_t *passes = json_array(), *buffers = json_array();
    json_array_append_new(frames,
                          json_pack("{si sf so so}", "frame", frame, "seconds",
                                    gf_rate_seconds(self->scene->fps, frame),
                                    "passes", passes, "buffers", buffers));
    bool done = gf_renderer_draw(self->renderer, (gf_moment){.frame = frame},
                                 self->diags);
    for (size_t i = 0; done && i < desc->buffers.count; i++)
        done =
            json_array_append_new(
                buffers, gf_buffer_view(self->renderer, desc->buffers.items[i],
                                        &desc->elements, self->diags)) == 0;
    for (size_t pass = self->first_pass; done && pass < self->end_pass; pass++)
        done =
            (!desc->pass && !gf_renderer_shows(self->renderer, pass)) ||
            (desc->has_pixel ? add_pass : add_invocation)(self, pass, passes);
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
            gl, self.scene,
            &(gf_renderer_desc){.worker = worker, .traced = desc->invocation},
            diags);
    json_t *frames = json_array();
    json_t *json =
        json_pack("{so so* so}", "path", gf_results_text(desc->path), "pixel",
                  desc->has_pixel ? json_pack("[ii]", desc->x, desc->y) : NULL,
                  "frames", frames);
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
