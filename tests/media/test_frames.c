/* A scene's frame shows the right frame of a video, however it is reached. */
#include "fixtures.h"

#include "media/timeline.h"
#include "media/video.h"
#include "support/bitmap.h"

#include <math.h>

#define X264 "-pix_fmt yuv420p -c:v libx264 -g 24 -sc_threshold 0 "

static int number_at(gf_video *video, size_t index)
{
    gf_diags diags = {0};
    gf_image image;
    ck_assert_msg(gf_video_read(video, index, &image, &diags), "%s",
                  gf_diags_text(test_arena(), &diags));
    return number_in(&image);
}

static gf_video *open_video(const gf_media *media)
{
    return gf_video_open(media, false, GF_NOWHERE, &(gf_diags){0});
}

/* Matroska rounds its times, a transport stream starts late and seeks badly, an
 * open group leans on the one before, and AVI has no times for B-frames. */
static const char *const containers[][2] = {
    {"a.mkv", X264},
    {"a.ts", "-pix_fmt yuv420p -g 24 -bf 2 -q:v 1"},
    {"a.mp4", X264 "-x264-params open-gop=1"},
    {"a.avi", X264},
    {"a.gif", ""},
};

TEST_LOOP(a_video_at_23_976_gives_each_frame_at_its_time, GF_COUNT(containers))
{
    const char *name = containers[_i][0];
    make_numbered(144, "24000/1001",
                  test_format("%s %s", containers[_i][1], name));
    const gf_media *media = probe(name);
    ck_assert_int_eq(media->video.rate.numerator, 24000);
    ck_assert_int_eq(media->video.rate.denominator, 1001);
    /* Frame n of a scene at 30 fps, through the video and round again. */
    for (int n = 0; n < 400; n++)
        ck_assert_int_eq(gf_video_frame_at(&media->video, n / 30.0),
                         n * 800 / 1001 % 144);

    gf_video *video = open_video(media);
    for (int n = 95; n < 144; n++)
        ck_assert_int_eq(number_at(video, n), n);
    gf_video_close(video);
}

static int number_of_frame(const char *folder, int frame)
{
    return number_in(test_picture(test_format("%s/%05d.png", folder, frame)));
}

TEST(a_frame_is_the_same_alone_in_a_sequence_and_in_a_shard)
{
    write_show();
    make_numbered(60, "24000/1001", X264 "a.mp4");
    const char *command = RENDER "show.glsl --set iChannel0=a.mp4 --fps 30 -j1";
    test_expect(0, "%s --duration 3 -o all", command);
    for (int n = 0; n < 90; n++)
        ck_assert_int_eq(number_of_frame("all", n), n * 800 / 1001 % 60);
    test_expect(0, "%s --duration 3 --shard 2/3 -o part", command);
    test_expect(0, "%s --frames 67 -o one", command);
    test_expect(0, "goldframe diff one/00067.png all/00067.png && cd part && "
                   "for f in *.png; do cmp $f ../all/$f || exit 1; done");
}

/* Frame k is at k * k / 100 seconds. */
TEST(a_variable_rate_is_respected)
{
    write_show();
    make_numbered(15, "100",
                  "-vf setpts=N*N -fps_mode passthrough " X264 "a.mkv");
    test_expect(0, RENDER "show.glsl --set iChannel0=a.mkv --fps 25 "
                          "--frames 0:50 -j1 -o all");
    for (int n = 0, k = 0; n < 50; n++) {
        while ((k + 1) * (k + 1) <= 4 * n)
            k++;
        ck_assert_int_eq(number_of_frame("all", n), k);
    }
}

/* As a phone records: at 30.02 frames a second, each up to 2 ms off. */
TEST(jitter_repeats_no_frame_and_drift_stays_within_one)
{
    enum { COUNT = 9000, TICKS = 90000 };
    gf_packet_entry *packets =
        GF_NEW_ARRAY(test_arena(), gf_packet_entry, COUNT);
    for (int n = 0; n < COUNT; n++) {
        const int64_t ticks =
            llround((n / 30.02 + 0.002 * sin(2.4 * n)) * TICKS);
        packets[n] = (gf_packet_entry){ticks, ticks, TICKS / 30, true};
    }
    gf_video_stream video = {.tick_seconds = 1.0 / TICKS};
    gf_timeline_build(
        &(gf_timeline_desc){packets, COUNT, .nominal_rate = {120, 1}},
        test_arena(), &video);
    ck_assert_double_eq(gf_rate_seconds(video.rate, 30), 1);
    for (size_t n = 1, before = 0; n < COUNT - 10; n++) {
        const size_t shown = gf_video_frame_at(&video, (double)n / 30);
        ck_assert_uint_gt(shown, before);
        ck_assert_double_eq_tol((double)shown / 30.02, (double)n / 30,
                                1 / 30.0);
        before = shown;
    }
}

TEST(what_an_edit_list_cuts_away_is_not_shown)
{
    make_numbered(48, "24", X264 "a.mp4");
    test_expect(0, FFMPEG "-ss 0.5 -i a.mp4 -c copy cut.mp4");
    const gf_media *media = probe("cut.mp4");
    ck_assert_double_eq_tol(media->video.seconds, 1.5, 1e-9);
    gf_video *video = open_video(media);
    ck_assert_int_eq(number_at(video, 0), 12);
    gf_video_close(video);
}

/* Its first half is ruined, which only a decoder that went through it sees. */
TEST(a_late_frame_does_not_decode_what_comes_before)
{
    make_numbered(1000, "25", "-c:v mpeg4 -q:v 2 a.mp4");
    test_expect(0, "yes | dd of=a.mp4 bs=1 seek=6000 count=2000 conv=notrunc");
    gf_video *video = open_video(probe("a.mp4"));
    ck_assert_int_eq(number_at(video, 990), 990);
    gf_diags diags = {0};
    gf_image image;
    for (size_t n = 0; gf_video_read(video, n, &image, &diags); n++)
        ck_assert_int_eq(number_in(&image), n);
    ck_assert_int_eq(diags.items[0].code, GF_DIAG_SYNTAX);
    gf_diags_clear(&diags);
    gf_video_close(video);
}

static const char *stream_of(const char *path)
{
    return test_expect(
               0,
               "ffprobe -v error -of csv=p=0 -show_entries "
               "stream=codec_type,width,height,r_frame_rate,nb_frames %s",
               path)
        .out;
}

TEST(a_bare_shader_takes_a_video_s_size_rate_length_and_sound)
{
    write_show();
    write_tone("a.wav", 8000, 1, 440, 0.5, 0, 1);
    make_numbered(24, "24000/1001", "-i a.wav " X264 "a.mp4");
    test_expect(0, RENDER "show.glsl --set iChannel0=a.mp4 -o b.mp4");
    ASSERT_CONTAINS(stream_of("b.mp4"), "video,96,16,24000/1001,24\naudio");
    test_expect(0,
                RENDER "show.glsl --set iChannel0=a.mp4 --size 48x8 --fps 10 "
                       "--sound none -o b.mp4");
    ck_assert_str_eq(stream_of("b.mp4"), "video,48,8,10/1,10\n");
}

TEST(a_video_or_an_image_is_a_scene_that_shows_it)
{
    write_tone("a.wav", 8000, 1, 440, 0.5, 0, 1);
    make_numbered(24, "24000/1001",
                  "-i a.wav " X264
                  "fit.mp4 -vf 'select=eq(n\\,5)' -frames:v 1 a.png");
    test_expect(0, RENDER "fit.mp4 -o b.mp4");
    ASSERT_CONTAINS(stream_of("b.mp4"), "video,96,16,24000/1001,24\naudio");
    ck_assert_int_eq(number_in(test_render("fit.mp4 --frames 13")), 13);
    test_expect(0, RENDER "a.png -o b.png && goldframe diff a.png b.png");
    ASSERT_CONTAINS(test_expect(2, RENDER "a.wav").err, "no picture");
    ASSERT_CONTAINS(test_expect(2, RENDER "f%%d.png").err, "goldframe encode");
}

TEST(a_translucent_picture_lies_over_black_unless_alpha_is_kept)
{
    const gf_image glass = test_bitmap(4, 4, 0xC9630133);
    test_bitmap_save("a.png", &glass);
    ASSERT_PIXEL(test_render("a.png --frames 0"), 1, 1, 40, 20, 0, 0);
    test_expect(0,
                RENDER "a.png --alpha -o b.png && goldframe diff a.png b.png");
}

TEST(a_scene_that_starts_from_a_video_takes_what_it_leaves_out)
{
    make_numbered(24, "12", X264 "a.mp4 -t 1 " X264 "short.mp4");
    test_write("in/a.yaml", "params: {clip: ../a.mp4}\n"
                            "fps: 6\n"
                            "passes: [{effect: clip}]\n");
    test_expect(0, RENDER "in/a.yaml -o b.mp4");
    ck_assert_str_eq(stream_of("b.mp4"), "video,96,16,6/1,12\n");
    ck_assert_int_eq(number_in(test_render("in/a.yaml --frames 5")), 10);
    test_expect(0, RENDER "in/a.yaml --set clip=short.mp4 -o b.mp4");
    ck_assert_str_eq(stream_of("b.mp4"), "video,96,16,6/1,6\n");
}

TEST(a_bare_shader_takes_a_photo_s_shape_and_an_animation_s_length)
{
    write_show();
    make_numbered(5, "12", "a.apng -vf scale=30:40 -frames:v 1 a.tiff");
    const gf_image *picture =
        test_render("show.glsl --set iChannel0=a.tiff --frames 0");
    ck_assert_int_eq(picture->width, 480);
    ck_assert_int_eq(picture->height, 640);
    test_expect(0, RENDER "show.glsl --set iChannel0=a.apng -o b.y4m");
    ASSERT_CONTAINS(test_expect(0, "head -1 b.y4m").out, "W96 H16 F12:1");
    ck_assert_str_eq(test_expect(0, "grep -ac FRAME b.y4m").out, "5\n");
}
