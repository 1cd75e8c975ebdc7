/* A video's pixels come out as its tags say. */
#include "fixtures.h"

#include "base/random.h"
#include "media/video.h"
#include "media/ycbcr.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double orange[3] = {220, 110, 30};

/* ITU-T H.273's equations, for a colour in 8-bit levels. */
static void encode(const double rgb[3], double kr, double kb, bool full,
                   int bits, int ycbcr[3])
{
    const double y = (kr * rgb[0] + (1 - kr - kb) * rgb[1] + kb * rgb[2]) / 255;
    const double chroma[2] = {(rgb[2] / 255 - y) / (2 - 2 * kb),
                              (rgb[0] / 255 - y) / (2 - 2 * kr)};
    const double step = 1 << (bits - 8), most = (1 << bits) - 1;
    ycbcr[0] = (int)lround(full ? most * y : step * (16 + 219 * y));
    for (int i = 0; i < 2; i++)
        ycbcr[i + 1] =
            (int)lround(step * 128 + chroma[i] * (full ? most : 224 * step));
}

/* Writes two frames of one colour, losslessly. */
static void write_flat(const int ycbcr[3], const char *format, int width,
                       const char *tags)
{
    FILE *file = fopen("a.raw", "wb");
    for (int plane = 0; plane < 6; plane++) {
        const bool quarter = plane % 3 && strstr(format, "420");
        for (int i = 0; i < width * 16 / (quarter ? 4 : 1); i++)
            fwrite(&ycbcr[plane % 3], strstr(format, "10") ? 2 : 1, 1, file);
    }
    fclose(file);
    test_expect(
        0,
        FFMPEG
        "-f rawvideo -pix_fmt %s -s %dx16 %s -i a.raw -c:v ffv1 %s a.mkv",
        format, width, tags, tags);
}

static void assert_color(const char *path, const double rgb[3],
                         double tolerance)
{
    gf_diags diags = {0};
    gf_video *video = gf_video_open(probe(path), false, GF_NOWHERE, &diags);
    gf_image image;
    ck_assert_msg(video && gf_video_read(video, 0, &image, &diags), "%s",
                  gf_diags_text(test_arena(), &diags));
    for (int c = 0; c < 3; c++) {
        const double level = image.format == GF_PIXEL_RGBA16
                                 ? ((const uint16_t *)image.top_row)[c] / 257.0
                                 : image.top_row[c];
        ck_assert_double_eq_tol(level, rgb[c], tolerance);
    }
    gf_video_close(video);
}

static const struct {
    const char *format, *tags;
    double kr, kb;
    int width;
} codings[] = {
    {"yuv420p", "-colorspace bt709", 0.2126, 0.0722, 16},
    {"yuv420p", "-colorspace smpte170m -color_range pc", 0.299, 0.114, 1280},
    {"yuv444p", "-colorspace bt709 -color_range pc", 0.2126, 0.0722, 16},
    {"yuv420p10le", "-colorspace bt2020nc", 0.2627, 0.0593, 16},
    /* With no tag, as players take them. */
    {"yuv420p", "", 0.299, 0.114, 16},
    {"yuv420p", "", 0.2126, 0.0722, 1280},
};

TEST_LOOP(the_matrix_and_the_range_are_undone, GF_COUNT(codings))
{
    const bool deep = strstr(codings[_i].format, "10");
    int ycbcr[3];
    encode(orange, codings[_i].kr, codings[_i].kb,
           strstr(codings[_i].tags, " pc"), deep ? 10 : 8, ycbcr);
    write_flat(ycbcr, codings[_i].format, codings[_i].width, codings[_i].tags);
    assert_color("a.mkv", orange, deep ? 0.4 : 1.5);
}

/* In BT.2408, an 18% grey card is at 38% of the HLG signal, and 26 of the 203
 * cd/m2 of white. A display with a gamma of 2.4 shows that for level 108. */
TEST(hdr_is_mapped_to_the_usual_range)
{
    write_flat(
        (const int[]){64 + 333, 512, 512}, "yuv420p10le", 16,
        "-colorspace bt2020nc -color_primaries bt2020 -color_trc arib-std-b67");
    assert_color("a.mkv", (const double[]){108, 108, 108}, 3);
}

/* Frame 1 has its bar at the left. MPEG-2 puts other side data before the turn.
 */
TEST(a_video_is_turned_upright_and_its_pixels_made_square)
{
    write_show();
    make_numbered(2, "25", "-vf setsar=2 -c:v mpeg2video a.mp4");
    /* A quarter turn clockwise, as a phone writes it in the track's header. */
    test_expect(0, "python3 -c \"import struct; b = bytearray(open('a.mp4', "
                   "'rb').read()); "
                   "struct.pack_into('>5i', b, b.find(b'tkhd') + 44, 0, 65536, "
                   "0, -65536, 0); "
                   "open('a.mp4', 'wb').write(b)\"");
    const gf_image *picture =
        test_render("show.glsl --set iChannel0=a.mp4 --frames 1");
    ck_assert_int_eq(picture->width, 16);
    ck_assert_int_eq(picture->height, 192);
    ASSERT_PIXEL(picture, 8, 6, 255, 255, 255, 8);
    ASSERT_PIXEL(picture, 8, 185, 0, 0, 0, 8);
}

TEST_LOOP(alpha_survives_a_trip_through_a_clip, 2)
{
    const char *clip = _i ? "a.webm" : "a.mov";
    test_write("flat.frag",
               "void main() { gl_FragColor = vec4(220., 110., 30., 128.) / "
               "255. * vec4(vec3(128. / 255.), 1); }");
    test_write("show.frag",
               "uniform sampler2D clip;\nvoid main() { vec4 c = "
               "texture2D(clip, vec2(.5));\n"
               "gl_FragColor = gl_FragCoord.x < 1. ? c : c.aaaa; }");
    const uint8_t *still =
        test_pixel(test_render("flat.frag --alpha --size 1 --frames 0"), 0, 0);
    test_expect(0, RENDER "flat.frag --alpha --size 17x16 --frames 0:2 -o %s",
                clip);
    const gf_image *picture =
        test_render("show.frag --set clip=%s --frames 1", clip);
    ASSERT_PIXEL(picture, 0, 0, still[0], still[1], still[2], _i ? 3 : 1);
    ASSERT_PIXEL(picture, 1, 0, 128, 128, 128, 1);
    if (!_i)
        ASSERT_CONTAINS(
            test_expect(0, "ffprobe -v error -of csv -show_streams a.mov").out,
            ",4444,video,ap4h,");
}

static const char *const layouts[] = {"yuv420p", "yuv444p", "yuv420p10le"};

/* An odd height, and three strips whose edges fall on odd rows. */
TEST_LOOP(a_frame_that_goes_in_strips_equals_the_whole, 2 * GF_COUNT(layouts))
{
    const bool flip = _i % 2;
    test_expect(0,
                FFMPEG "-f lavfi -i testsrc=s=640x251,noise=alls=40:allf=t "
                       "-frames:v 2 -pix_fmt %s -c:v ffv1 a.mkv",
                layouts[_i / 2]);
    test_write("a.frag",
               "#version 330\nuniform sampler2D v; out vec4 c;\n"
               "void main() { c = texelFetch(v, ivec2(gl_FragCoord.xy), 0); }");
    test_write("a.yaml",
               test_format("size: 640x251\nfps: 25\nduration: 1\n"
                           "textures: {v: {file: a.mkv, flip: %s}}\n"
                           "passes: [{fragment: a.frag, uniforms: {v: v}}]",
                           flip ? "true" : "false"));
    const gf_image *shown = test_render("a.yaml --frames 1");

    gf_diags diags = {0};
    gf_video *video = gf_video_open(probe("a.mkv"), false, GF_NOWHERE, &diags);
    gf_image whole;
    ck_assert(video && gf_video_read(video, 1, &whole, &diags));
    const int tolerance = whole.format == GF_PIXEL_RGBA16;
    gf_image_narrow(&whole);
    if (flip)
        gf_image_flip(&whole);
    int worst = 0;
    for (int y = 0; y < whole.height; y++) {
        for (int i = 0; i < 4 * whole.width; i++) {
            const int off =
                abs(gf_image_row(&whole, y)[i] - gf_image_row(shown, y)[i]);
            worst = off > worst ? off : worst;
        }
    }
    ck_assert_int_le(worst, tolerance);
    gf_video_close(video);
}

TEST_LOOP(vector_conversion_equals_scalar, 4)
{
    const gf_ycbcr coding = {0.2627, 0.0593, _i % 2, _i / 2};
    for (int width = 1; width < 100; width++) {
        const size_t size = gf_ycbcr_bytes(width, 5);
        uint8_t planes[1024], pixels[2][100 * 5 * 4];
        uint8_t *start = planes + sizeof planes - size; /* ASan sees past it */
        for (size_t i = 0; i < size; i++)
            start[i] = (uint8_t)gf_random_bits(width, i);
        for (int k = 0; k < 2; k++)
            gf_ycbcr_convert(k ? gf_cpu_detect() : 0, &coding, start, 5, 0,
                             &(gf_image){width, 5, .top_row = pixels[k],
                                         .stride_bytes = width * 4L});
        ck_assert_mem_eq(pixels[0], pixels[1], (size_t)width * 5 * 4);
    }
}
