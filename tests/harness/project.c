#include "project.h"

#include <stdlib.h>
#include <string.h>

void write_scene(const char *name, const char *color, const char *more)
{
    test_write(
        test_format("scenes/%s.yaml", name),
        test_format("size: 32x16\nfps: 10\nduration: 1\n"
                    "params: {level: 0.5}\n"
                    "passes:\n"
                    "- name: main\n"
                    "  uniforms: {level: level}\n"
                    "  fragment:\n"
                    "    code: 'uniform float u_time, level; void main() { "
                    "gl_FragColor = vec4(%s, 1.0); }'\n%s\n",
                    color, more));
}

void write_still(const char *name, const char *color)
{
    write_scene(name, color, "test: {frames: [0]}");
}

void write_endless(const char *name)
{
    test_write(test_format("scenes/%s.yaml", name),
               "size: 2048x2048\ntest: {frames: [0]}\npasses:\n"
               "- uniforms: {steps: 60000}\n"
               "  fragment:\n"
               "    code: 'uniform int steps; void main() {"
               "float x = gl_FragCoord.x; for (int i = 0; i < steps; i++) "
               "x = sin(x + gl_FragCoord.y); gl_FragColor = vec4(x); }'\n");
}

const char *snapshot(const char *folder)
{
    return test_expect(0,
                       "find %s -type f -printf '%%i ' -exec cksum {} ';' | "
                       "LC_ALL=C sort",
                       folder)
        .out;
}

const char *files_in(const char *folder)
{
    return test_run("find %s ! -type d -printf '%%P\\n' | LC_ALL=C sort | "
                    "tr '\\n' ' '",
                    folder)
        .out;
}

const char *json_at(const char *file, const char *path)
{
    json_t *root = json_load_file(file, 0, NULL), *json = root;
    ck_assert_msg(root, "%s is not JSON", file);
    char *rest = gf_arena_format(test_arena(), "%s", path);
    for (const char *step; (step = strsep(&rest, "/"));)
        json = json_is_array(json)
                   ? json_array_get(json, strtoul(step, NULL, 10))
                   : json_object_get(json, step);
    char *dump = json_dumps(json, JSON_ENCODE_ANY | JSON_COMPACT);
    const char *text =
        test_format("%s", json_is_string(json) ? json_string_value(json)
                          : dump               ? dump
                                               : "absent");
    free(dump);
    json_decref(root);
    return text;
}
