#include "output/pipeline/pipeline.h"

#include "base/cpu.h"

#include <pthread.h>
#include <stdlib.h>
#include <xxhash.h>

/* More encoders than this only add images: one thread draws for them all. */
enum { MAX_ENCODERS = 32, MAX_SLOTS = MAX_ENCODERS + 2 };

typedef struct {
    gf_frame frame;
    bool busy;
} slot;

/* Frames are counted in the order that they enter, and pass each of the
 * counters below in that order. `lock` guards all that follows it. */
typedef struct {
    const gf_pipeline_desc *desc;
    gf_sink *sink;
    bool digests;
    size_t slot_count;
    int encoder_count;
    pthread_t encoders[MAX_ENCODERS];
    gf_packet packet; /* the caller's, when there are no encoders */

    pthread_mutex_t lock;
    pthread_cond_t filled_one, left_one;
    slot slots[MAX_SLOTS];
    slot *queue[MAX_SLOTS];
    size_t entered, filled, taken, appended;
    bool closed, failed;
    gf_diags failure;
    gf_pipeline_profile *profile;
} pipeline;

size_t gf_pipeline_steps(const gf_sink *sink, size_t frame_count)
{
    return gf_sink_taken(sink, frame_count) +
           (sink->prepass ? gf_sink_taken(sink->prepass, frame_count) : 0);
}

/* With the lock held. */
static void tell_progress(const pipeline *line, bool kept)
{
    if (line->desc->progress)
        line->desc->progress(line->desc->context, kept);
}

/* Returns false if a failure means that the turn will not come. */
static bool wait_for_turn(pipeline *line, size_t turn)
{
    pthread_mutex_lock(&line->lock);
    while (!line->failed && line->appended != turn)
        pthread_cond_wait(&line->left_one, &line->lock);
    const bool came = !line->failed;
    pthread_mutex_unlock(&line->lock);
    return came;
}

static bool encode(const pipeline *line, gf_frame *frame, gf_packet *packet,
                   gf_diags *diags)
{
    const gf_frame_source *source = &line->desc->source;
    return (!source->read || source->read(source->context, frame, diags)) &&
           (!line->sink->encode ||
            line->sink->encode(line->sink, frame, packet, diags));
}

/* Gives one frame to the sink, and frees its slot. */
static void deliver(pipeline *line, slot *item, size_t turn, gf_packet *packet)
{
    gf_diags diags = {0};
    const double start = gf_clock_seconds();
    bool done = encode(line, &item->frame, packet, &diags);
    const uint64_t hash =
        done && line->digests
            ? XXH3_64bits_withSeed(packet->bytes, packet->size, turn)
            : 0;
    const double encode_seconds = gf_clock_seconds() - start;
    double append_seconds = 0;
    if (done && line->sink->append) {
        done = wait_for_turn(line, turn);
        append_seconds -= gf_clock_seconds();
        done = done &&
               line->sink->append(line->sink, &item->frame, packet, &diags);
        append_seconds += gf_clock_seconds();
    }

    pthread_mutex_lock(&line->lock);
    if (done)
        tell_progress(line, false);
    else if (!line->failed) /* a full disk fails on every thread alike */
        gf_diags_add_all(&line->failure, &diags);
    line->sink->digest += hash;
    line->failed |= !done;
    line->appended++;
    line->profile->encode_seconds += encode_seconds;
    line->profile->append_seconds += append_seconds;
    item->busy = false;
    pthread_cond_broadcast(&line->left_one);
    pthread_mutex_unlock(&line->lock);
    gf_diags_clear(&diags);
}

/* Returns the next frame to encode, or NULL when no more will come. */
static slot *take(pipeline *line, size_t *turn)
{
    pthread_mutex_lock(&line->lock);
    while (line->taken == line->filled && !line->closed)
        pthread_cond_wait(&line->filled_one, &line->lock);
    slot *item = NULL;
    if (line->taken < line->filled && !line->failed) {
        *turn = line->taken++;
        item = line->queue[*turn % MAX_SLOTS];
    }
    pthread_mutex_unlock(&line->lock);
    return item;
}

static void *run_encoder(void *argument)
{
    pipeline *line = argument;
    gf_packet packet = {0};
    size_t turn = 0;
    for (slot *item; (item = take(line, &turn));)
        deliver(line, item, turn, &packet);
    gf_packet_clear(&packet);
    return NULL;
}

/* The lowest, so that a sink which keeps up touches only a few images. */
static slot *find_free(pipeline *line)
{
    for (size_t i = 0; i < line->slot_count; i++) {
        if (!line->slots[i].busy)
            return &line->slots[i];
    }
    return NULL;
}

/* Returns a frame to fill, or NULL if the sink has failed. */
static gf_frame *enter(pipeline *line)
{
    const double start = gf_clock_seconds();
    pthread_mutex_lock(&line->lock);
    slot *item = NULL;
    while (!line->failed && !(item = find_free(line))) {
        gf_worker_rest(line->desc->worker);
        pthread_cond_wait(&line->left_one, &line->lock);
    }
    if (item) {
        item->busy = true;
        line->queue[line->entered++ % MAX_SLOTS] = item;
    }
    line->profile->wait_seconds += gf_clock_seconds() - start;
    pthread_mutex_unlock(&line->lock);
    return item ? &item->frame : NULL;
}

/* Passes on the oldest frame that is being filled. */
static bool submit(pipeline *line, gf_diags *diags)
{
    const gf_frame_source *source = &line->desc->source;
    if (source->complete && !source->complete(source->context, diags))
        return false;
    pthread_mutex_lock(&line->lock);
    const size_t turn = line->filled++;
    pthread_mutex_unlock(&line->lock);
    pthread_cond_signal(&line->filled_one);
    if (!line->encoder_count) {
        gf_worker_rest(line->desc->worker);
        deliver(line, line->queue[turn % MAX_SLOTS], turn, &line->packet);
    }
    return true;
}

static bool draw(const gf_frame_source *source, gf_frame *frame,
                 gf_diags *diags)
{
    return (frame->image.storage ||
            gf_image_create(&frame->image, source->size.width,
                            source->size.height, source->format, GF_NOWHERE,
                            diags)) &&
           source->draw(source->context, frame, diags);
}

static bool make_frame(pipeline *line, size_t position, gf_diags *diags)
{
    const gf_frame_source *source = &line->desc->source;
    const gf_sink *sink = line->sink;
    const int number = line->desc->frames->items[position * (sink->skip + 1)];
    if (sink->has && sink->has(sink, number)) {
        gf_worker_rest(line->desc->worker);
        pthread_mutex_lock(&line->lock);
        tell_progress(line, true);
        pthread_mutex_unlock(&line->lock);
        return true;
    }
    gf_frame *frame = enter(line);
    if (!frame)
        return false;
    frame->number = number;
    frame->position = position;
    if (source->draw && !draw(source, frame, diags))
        return false;
    const bool may_lag = source->complete && line->entered - line->filled < 2;
    return may_lag || submit(line, diags);
}

static bool make_frames(pipeline *line, gf_diags *diags)
{
    const gf_pipeline_desc *desc = line->desc;
    const size_t count = gf_sink_taken(line->sink, desc->frames->count);
    atomic_size_t own_position = 0;
    atomic_size_t *next =
        desc->shared_position ? desc->shared_position : &own_position;
    for (size_t position; (position = (*next)++) < count;) {
        if (!make_frame(line, position, diags))
            return false;
    }
    return line->entered == line->filled || submit(line, diags);
}

/* Goes on with fewer threads, or none, if the system refuses them. */
static void start_encoders(pipeline *line)
{
    const gf_pipeline_desc *desc = line->desc;
    int count = 0;
    while (count < desc->threads && count < MAX_ENCODERS &&
           (size_t)count + 1 < desc->frames->count &&
           pthread_create(&line->encoders[count], NULL, run_encoder, line) == 0)
        count++;
    line->encoder_count = count;
    line->slot_count = (size_t)count + (desc->source.complete ? 2 : 1);
}

static void stop_encoders(pipeline *line)
{
    gf_worker_rest(line->desc->worker);
    pthread_mutex_lock(&line->lock);
    line->closed = true;
    pthread_cond_broadcast(&line->filled_one);
    pthread_mutex_unlock(&line->lock);
    for (int i = 0; i < line->encoder_count; i++)
        pthread_join(line->encoders[i], NULL);
}

static bool run_into(const gf_pipeline_desc *desc, gf_sink *sink,
                     gf_pipeline_profile *profile, gf_diags *diags)
{
    pipeline line = {
        .desc = desc,
        .sink = sink,
        .digests = sink->digest != 0,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .filled_one = PTHREAD_COND_INITIALIZER,
        .left_one = PTHREAD_COND_INITIALIZER,
        .profile = profile,
    };
    start_encoders(&line);
    bool done = make_frames(&line, diags);
    stop_encoders(&line);

    gf_diags_add_all(diags, &line.failure);
    gf_diags_clear(&line.failure);
    gf_packet_clear(&line.packet);
    for (size_t i = 0; i < line.slot_count; i++)
        gf_image_clear(&line.slots[i].frame.image);

    const double start = gf_clock_seconds();
    done = done && !line.failed && (!sink->finish || sink->finish(sink, diags));
    profile->finish_seconds += gf_clock_seconds() - start;
    return done;
}

bool gf_pipeline_run(const gf_pipeline_desc *desc, gf_pipeline_profile *profile,
                     gf_diags *diags)
{
    return (!desc->sink->prepass ||
            run_into(desc, desc->sink->prepass, profile, diags)) &&
           run_into(desc, desc->sink, profile, diags);
}
