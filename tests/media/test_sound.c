/* What shaders and expressions hear, and what a clip sounds like. */
#include "fixtures.h"

#include "media/audio.h"

#include <math.h>
#include <stdlib.h>

/* The middle of bin 40 of 2048 samples at 44100 a second. */
#define HERTZ (40 * 44100.0 / 2048)

/* Web Audio's byte for a steady sine. `share` is what the Blackman window gives
 * a bin: 0.42 to its own, and 0.25 and 0.04 to the next two on each side. */
static double byte_for(double amplitude, double share)
{
    return floor(255 * (20 * log10(amplitude / 2 * share) + 100) / 70);
}

TEST(a_tone_is_in_its_bin_at_web_audio_s_level)
{
    write_show();
    write_tone("a.wav", 44100, 3, HERTZ, 0.05, 0, 3);
    const gf_image *picture =
        test_render("show.glsl --set iChannel0=a.wav --size 512x2 --frames 60");
    static const double shares[] = {0.42, 0.25, 0.04};
    for (int x = 0; x < 512; x++) {
        const int away = abs(x - 40);
        ASSERT_PIXEL(picture, x, 1, away < 3 ? byte_for(0.05, shares[away]) : 0,
                     0, 0, 0.5);
        const double wave =
            0.05 * sin(2 * M_PI * HERTZ * (2 + (x - 2048) / 44100.0));
        ASSERT_PIXEL(picture, x, 0, 128 * (1 + wave) - 0.5, 0, 0, 0.51);
    }
}

/* By 0.8 in each sixtieth of a second, which is 7.06 levels. */
TEST(a_tone_dies_away_alike_in_any_order_and_at_any_rate)
{
    write_show();
    write_tone("a.wav", 44100, 3, HERTZ, 0.05, 0, 1);
    const char *options = "show.glsl --set iChannel0=a.wav --size 512x2";
    test_expect(0, RENDER "%s --frames 0:40 -j1 -o all", options);
    const uint8_t *early = test_pixel(test_picture("all/00033.png"), 40, 1);
    const uint8_t *late = test_pixel(test_picture("all/00039.png"), 40, 1);
    ck_assert_double_eq_tol(early[0] - late[0], 12 * 7.06, 1);
    ASSERT_PIXEL(test_render("%s --fps 10 --frames 13", options), 40, 1,
                 late[0], 0, 0, 0);
}

#define ISF                                                                    \
    "/*{\"INPUTS\": [{\"NAME\": \"wave\", \"TYPE\": \"audio\"},\n"             \
    "{\"NAME\": \"bands\", \"TYPE\": \"audioFFT\", \"MAX\": 64}]}*/\n"         \
    "void main() { gl_FragColor = vec4(IMG_THIS_NORM_PIXEL(bands).b,\n"        \
    "IMG_THIS_NORM_PIXEL(wave).g, IMG_SIZE(bands).x / 255., 1); }"

TEST(isf_has_a_row_for_each_channel)
{
    test_write("a.fs", ISF);
    write_tone("left.wav", 44100, 3, HERTZ, 0.05, 0, 3);
    test_expect(0, FFMPEG "-i left.wav -af 'pan=stereo|c0=c0' a.flac");
    test_write(
        "a.yaml",
        "size: 64x2\ntextures: { song: a.flac }\n"
        "passes: [{ effect: a.fs, with: { wave: song, bands: song } }]\n");
    const gf_image *picture = test_render("a.yaml --frames 60");
    int highest = 0;
    for (int x = 0; x < 64; x++) {
        ASSERT_PIXEL(picture, x, 0, 0, 127.5, 64, 0.6);
        const uint8_t *left = test_pixel(picture, x, 1);
        ck_assert_double_eq_tol(left[0],
                                x == 40 / 16 ? byte_for(0.05, 0.42) : 0, 1.1);
        highest = left[1] > highest ? left[1] : highest;
    }
    ck_assert_double_eq_tol(highest, 127.5 * 1.05, 1);
}

#define MUSIC_JSON                                                             \
    "{\"Shader\": {\"renderpass\": [{\"type\": \"image\", \"inputs\": [{"      \
    "\"channel\": 0, \"ctype\": \"music\", \"src\": \"/media/a/song.wav\"}],"  \
    "\"code\": \"void mainImage(out vec4 c, vec2 p) {"                         \
    " c = texture(iChannel0, p / iResolution.xy); }\"}]}}"

TEST_LOOP(a_shader_that_listens_needs_a_sound_or_a_placeholder, 2)
{
    test_write("a.txt", _i ? ISF : MUSIC_JSON);
    const test_result run = test_expect(2, RENDER "a.txt --frames 0 -o a.png");
    ASSERT_CONTAINS(run.err, "needs a sound");
    ASSERT_CONTAINS(run.err, _i ? "--set wave=FILE" : "--set music=FILE");
    const gf_image *picture =
        test_render("a.txt --placeholders --size 64x2 --frames 2");
    ck_assert_int_gt(test_pixel(picture, 0, 1)[0], 100);
}

TEST(shadertoy_s_music_is_found_in_the_media_folder)
{
    test_write("a.json", MUSIC_JSON);
    test_expect(0, "mkdir media");
    write_tone("media/song.wav", 44100, 1, HERTZ, 0.5, 0, 1);
    ASSERT_PIXEL(test_render("a.json --size 512x2 --frames 15"), 40, 1, 255, 0,
                 0, 0);
}

/* When the sound first passes a tenth of full scale, after `from` seconds. */
static double onset_in(const char *path, double from)
{
    enum { RATE = 8000 };
    gf_diags diags = {0};
    gf_audio *audio = gf_audio_open(probe(path), RATE, GF_NOWHERE);
    int64_t at = (int64_t)(from * RATE);
    for (gf_sample sample = {0}; (double)at < (from + 10) * RATE; at++) {
        if (!gf_audio_read(audio, at, 1, &sample, &diags))
            ck_abort_msg("%s", gf_diags_text(test_arena(), &diags));
        if (fabsf(sample.channels[1]) > 0.1F)
            break;
    }
    gf_audio_close(audio);
    return (double)at / RATE;
}

/* The beep starts with frame 14386 of 23.976 a second. */
TEST(sound_is_in_step_after_ten_minutes)
{
    const double start = 14386 * 1001 / 24000.0;
    write_tone("a.wav", 4000, 602, 500, 0.5, start, start + 0.5);
    test_write("a.frag", "uniform sampler2D song; uniform float loudness;\n"
                         "void main() { gl_FragColor = vec4(loudness, "
                         "texture2D(song, vec2(23.5 / 512., .25)).r, 0, 1); }");
    test_write(
        "a.yaml",
        "size: 2\nfps: 23.976\nduration: 602\ntextures: { song: a.wav }\n"
        "passes: [{ fragment: a.frag, uniforms: { song: song, loudness: 2 * "
        "level(song) } }]\n");
    test_expect(0, RENDER "a.yaml --frames 14386,14387 -j1 -o f");
    ASSERT_PIXEL(test_picture("f/14386.png"), 0, 0, 0, 0, 0, 0);
    ASSERT_PIXEL(test_picture("f/14387.png"), 0, 0, 255 * sqrt(0.5 * 31.7 / 40),
                 255, 0, 3);
    test_expect(0, RENDER "a.yaml --frames 14376:14400 -o a.mp4");
    ck_assert_double_eq_tol(onset_in("a.mp4", 0), 10 * 1001 / 24000.0, 0.003);
}

/* Its sound starts half a second after its first frame, and both repeat. */
TEST_LOOP(a_clip_keeps_its_video_s_sound_in_step, 2)
{
    const char *clip = _i ? "b.webm" : "b.mov";
    write_show();
    write_tone("a.wav", 8000, 0.25, 500, 0.5, 0, 1);
    make_numbered(10, "10",
                  "-itsoffset 0.5 -i a.wav -c:v ffv1 -c:a flac "
                  "-output_ts_offset 7 a.mkv");
    for (int i = 0; i < 2; i++)
        test_expect(
            0, RENDER "show.glsl --set iChannel0=a.mkv --frames 3:23 -o %d/%s",
            i, clip);
    /* ffmpeg 5 writes Opus early by its delay of 6.5 ms. */
    ck_assert_double_eq_tol(onset_in(test_format("0/%s", clip), 0.6), 1.2,
                            _i ? 0.008 : 0.001);
    test_expect(0, "cmp 0/%s 1/%s", clip, clip);
}

TEST(encode_adds_a_sound_to_frames)
{
    make_numbered(10, "10", "-start_number 0 f%d.png");
    write_tone("a.wav", 8000, 1, 500, 0.5, 0.7, 1);
    test_expect(0, "goldframe encode f%%d.png --fps 10 --frames 5:10 --sound "
                   "a.wav -o a.mp4");
    ck_assert_double_eq_tol(onset_in("a.mp4", 0), 0.2, 0.003);
}
