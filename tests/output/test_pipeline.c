/* `make tsan` runs this file under ThreadSanitizer, so it uses no driver. */
#include "base/random.h"
#include "output/clips/clip.h"
#include "output/fixtures.h"
#include "output/pipeline/pipeline.h"
#include "output/sequences/png_sink.h"

#include <string.h>
#include <unistd.h>

enum { FRAMES = 200, NEVER = -1 };

typedef struct {
    gf_sink sink;
    int fail_draw, fail_encode, fail_append;
    gf_frame *begun[2];
    int begun_count, appended, finished, told;
    atomic_int in_flight;
} probe;

static void paint(gf_frame *frame)
{
    memset(frame->image.top_row, frame->number,
           (size_t)frame->image.stride_bytes * (size_t)frame->image.height);
}

static bool fails(int at, const gf_frame *frame, gf_diags *diags)
{
    if (frame->number == at)
        gf_error(diags, GF_DIAG_IO, GF_NOWHERE, "frame %d", at);
    return frame->number == at;
}

static bool draw(void *context, gf_frame *frame, gf_diags *diags)
{
    probe *self = context;
    ck_assert_int_le(++self->in_flight, 8 + 2);
    paint(frame);
    return !fails(self->fail_draw, frame, diags);
}

static bool begin(void *context, gf_frame *frame, gf_diags *diags)
{
    probe *self = context;
    ck_assert_int_lt(self->begun_count, 2);
    self->begun[self->begun_count++] = frame;
    return !fails(self->fail_draw, frame, diags);
}

static bool complete(void *context, gf_diags *diags)
{
    (void)diags;
    probe *self = context;
    paint(self->begun[0]);
    self->begun[0] = self->begun[1];
    return self->begun_count-- > 0;
}

static bool encode(const gf_sink *sink, gf_frame *frame, gf_packet *packet,
                   gf_diags *diags)
{
    usleep((unsigned)(gf_random_bits(1, frame->position) % 200));
    *gf_packet_reserve(packet, 1, diags) = frame->image.top_row[0];
    return !fails(((const probe *)sink)->fail_encode, frame, diags);
}

static bool append(gf_sink *sink, const gf_frame *frame,
                   const gf_packet *packet, gf_diags *diags)
{
    probe *self = (probe *)sink;
    self->in_flight--;
    return !fails(self->fail_append, frame, diags) &&
           packet->bytes[0] == self->appended++;
}

static bool finish(gf_sink *sink, gf_diags *diags)
{
    (void)diags;
    return ++((probe *)sink)->finished;
}

static void count_step(void *context, bool kept)
{
    ((probe *)context)->told += !kept;
}

static probe new_probe(void)
{
    return (probe){
        .sink = {.encode = encode, .append = append, .finish = finish},
        .fail_draw = NEVER,
        .fail_encode = NEVER,
        .fail_append = NEVER};
}

/* Each variant is a number of threads, with or without late completion. */
static const int thread_counts[] = {0, 1, 3, 8};
#define VARIANTS (2 * GF_COUNT(thread_counts))

static bool run(probe *self, gf_sink *sink, int variant, gf_diags *diags)
{
    const bool late = variant % 2;
    const gf_frame_list frames =
        gf_frame_list_spread(test_arena(), FRAMES, FRAMES);
    const gf_pipeline_desc desc = {
        .source = {self,
                   {18, 6},
                   GF_PIXEL_RGBA8,
                   late ? begin : draw,
                   late ? complete : NULL,
                   NULL},
        .sink = sink,
        .frames = &frames,
        .threads = thread_counts[variant / 2],
        .progress = count_step,
        .context = self,
    };
    return gf_pipeline_run(&desc, &(gf_pipeline_profile){0}, diags);
}

TEST_LOOP(frames_arrive_once_and_in_order_through_a_bounded_queue, VARIANTS)
{
    probe self = new_probe();
    gf_diags diags = {0};
    ck_assert(run(&self, &self.sink, _i, &diags));
    ck_assert_int_eq(self.appended, FRAMES);
    ck_assert_int_eq(self.told, FRAMES);
    ck_assert_int_eq(self.finished, 1);
}

TEST_LOOP(a_failure_at_any_stage_ends_the_run_with_one_error, 3 * VARIANTS)
{
    probe self = new_probe();
    int *const stages[] = {&self.fail_draw, &self.fail_encode,
                           &self.fail_append};
    *stages[_i % 3] = 50;
    gf_diags diags = {0};
    ck_assert(!run(&self, &self.sink, _i / 3, &diags));
    ck_assert_uint_eq(diags.count, 1);
    ck_assert_int_eq(self.finished, 0);
    ck_assert_int_le(self.appended, 50);
    if (self.fail_draw != NEVER) /* what had been completed is not lost */
        ck_assert_int_eq(self.appended, 50 - _i / 3 % 2);
    gf_diags_clear(&diags);
}

static void write_with(const char *out, int variant)
{
    gf_diags diags = {0};
    gf_destination destination;
    ck_assert(gf_destination_parse(test_arena(), out, "", false, &destination,
                                   &diags));
    gf_sink *sink =
        gf_destination_is_clip(&destination)
            ? gf_clip_create(
                  &(gf_clip_desc){
                      &destination, {18, 6}, {30, 1}, FRAMES, .threads = 1},
                  &diags)
            : gf_png_sink_create(
                  &(gf_png_sink_desc){.destination = &destination}, &diags);
    probe self = new_probe();
    ck_assert(sink && run(&self, sink, variant, &diags));
    gf_sink_destroy(sink);
}

static const char *const outs[] = {"f%d.png", "a.mp4",  "a.webm", "a.gif",
                                   "a.webp",  "a.apng", "a.y4m"};

TEST_LOOP(no_format_depends_on_the_number_of_encoders, GF_COUNT(outs))
{
    write_with(test_format("one/%s", outs[_i]), 1);
    write_with(test_format("many/%s", outs[_i]), VARIANTS - 1);
    assert_same_files("one", "many");
}
