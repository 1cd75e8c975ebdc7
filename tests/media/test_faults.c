/* A bad file gets an error that names it, and reaches nothing but itself. */
#include "fixtures.h"

#include <arpa/inet.h>
#include <sys/inotify.h>
#include <unistd.h>

static const char *complaint_about(const char *path)
{
    gf_inputs inputs = {0};
    gf_diags diags = {0};
    ck_assert_msg(!gf_media_probe(&inputs, path, GF_NOWHERE, &diags),
                  "%s was read", path);
    const char *text = gf_diags_text(test_arena(), &diags);
    gf_diags_clear(&diags);
    gf_inputs_clear(&inputs);
    return text;
}

TEST(a_file_that_is_cut_short_is_refused)
{
    static const char *const names[] = {"a.mp4", "a.mkv", "a.gif", "a.y4m",
                                        "a.wav", "a.ogg", "a.mp3", "a.ts"};
    write_tone("a.wav", 8000, 4, 440, 0.5, 0, 4);
    make_numbered(100, "25",
                  "-i a.wav -an -movflags +faststart a.mp4 -an a.mkv a.gif "
                  "a.y4m -vn a.ogg -vn a.mp3 -an a.ts");
    for (size_t i = 0; i < GF_COUNT(names); i++) {
        test_expect(0, "truncate -s $(($(stat -c %%s %s) * 4 / 5 + 9)) %s",
                    names[i], names[i]);
        ASSERT_CONTAINS(complaint_about(names[i]),
                        test_format("'%s' is damaged or cut short", names[i]));
    }
}

static const struct {
    const char *prepare, *options, *message;
} faults[] = {
    {"yes | dd of=a.mp4 bs=1 seek=2000 count=300 conv=notrunc;", "",
     "'a.mp4' is damaged"},
    {"echo hello >a.mp4;", "", "'a.mp4' is no image, video or sound"},
    {"cp a.wav a.mp4;", "", "'a.mp4' has no video stream"},
    {"", "--set iChannel0Type=music", "'a.mp4' has no sound stream"},
    {"PATH=$(dirname $(command -v goldframe)):/nowhere", "",
     "ffmpeg is needed to read 'a.mp4'"},
};

TEST_LOOP(a_fault_is_named_and_earlier_output_stays, GF_COUNT(faults))
{
    write_show();
    make_numbered(200, "25", "-preset ultrafast a.mp4");
    write_tone("a.wav", 8000, 1, 440, 0.5, 0, 1);
    test_write("out.y4m", "earlier");
    const test_result run = test_expect(
        2, "%s " RENDER "show.glsl --set iChannel0=a.mp4 %s -o out.y4m",
        faults[_i].prepare, faults[_i].options);
    ASSERT_CONTAINS(run.err, faults[_i].message);
    ck_assert_str_eq(test_read("out.y4m"), "earlier");
}

TEST(a_playlist_opens_no_file_and_no_connection)
{
    struct sockaddr_in address = {AF_INET,
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t length = sizeof address;
    const int server = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    ck_assert(bind(server, (struct sockaddr *)&address, length) == 0 &&
              listen(server, 4) == 0 &&
              getsockname(server, (struct sockaddr *)&address, &length) == 0);
    make_numbered(2, "25", "other.ts");
    const int watch = inotify_init1(IN_NONBLOCK);
    ck_assert(inotify_add_watch(watch, "other.ts", IN_OPEN) >= 0);

    char folder[4096];
    ck_assert(getcwd(folder, sizeof folder));
    test_write("a.mp4",
               test_format(
                   "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n%s/other.ts\n"
                   "#EXTINF:1,\nhttp://127.0.0.1:%d/a.ts\n#EXT-X-ENDLIST\n",
                   folder, ntohs(address.sin_port)));
    test_write("b.mp4", "ffconcat version 1.0\nfile other.ts\n");
    ASSERT_CONTAINS(complaint_about("a.mp4"), "'a.mp4' is ");
    ASSERT_CONTAINS(complaint_about("b.mp4"),
                    "'concat', which a scene may not read");
    char event[256];
    ck_assert_int_eq(read(watch, event, sizeof event), -1);
    ck_assert_int_eq(accept(server, NULL, NULL), -1);
}

TEST(a_name_is_never_an_option_or_a_protocol)
{
    make_numbered(3, "25", "a.mkv");
    test_expect(0, "mv a.mkv './-y concat:a|b %%d.mkv'");
    ck_assert_int_eq(probe("-y concat:a|b %d.mkv")->video.frame_count, 3);
}

/* A free box, which the file system need not store, takes it past any image. */
TEST(a_huge_video_is_an_input_like_any_other)
{
    write_show();
    make_numbered(3, "25", "a.mp4");
    test_expect(0, "printf '\\100\\0\\0\\0free' >>a.mp4 && truncate -s "
                   "+$((0x40000000 - 8)) a.mp4");
    const char *command = RENDER "show.glsl --set iChannel0=a.mp4";
    ASSERT_CONTAINS(test_expect(2, "%s -o a.mp4", command).err,
                    "which this run reads");
    test_expect(0, "%s -j1 -o f --depfile f.d && grep a.mp4 f.d", command);
    ck_assert_int_eq(number_in(test_picture("f/00002.png")), 2);
}
