#include "harness/results/names.h"

#include "base/path.h"
#include "base/text.h"

#include <fnmatch.h>
#include <string.h>
#include <xxhash.h>

#define DIGITS "0123456789"
#define WORD DIGITS "_-abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

bool gf_name_is_safe(const char *name)
{
    for (;; name++) {
        const size_t length = strcspn(name, "/");
        if (length <= 2 && strspn(name, ".") == length)
            return false;
        name += length;
        if (!*name)
            return true;
    }
}

bool gf_name_is_hidden(const char *name)
{
    return name[0] == '.' || strstr(name, "/.");
}

bool gf_name_matches(const char *pattern, const char *name)
{
    gf_text plain = {0}; /* brackets are common in names, and stay brackets */
    gf_text_add(&plain, "");
    for (const char *at = pattern; *at; at++) {
        if (*at == '[')
            gf_text_add(&plain, "\\");
        else if (*at == '\\' && at[1])
            gf_text_append(&plain, at++, 1);
        gf_text_append(&plain, at, 1);
    }
    const bool matches =
        gf_text_equals(pattern, name) || fnmatch(plain.bytes, name, 0) == 0;
    gf_text_clear(&plain);
    return matches;
}

const char *gf_golden_file_name(gf_arena *arena, const gf_check *check)
{
    gf_text name = {0};
    gf_text_format(&name, "%05d", check->frame);
    if (check->variant)
        gf_text_format(&name, ".%s", check->variant);
    if (check->pass)
        gf_text_add(&name, "+");
    /* No two passes may share a name, and none may leave the folder. */
    for (const char *at = check->pass; at && *at; at++) {
        if (*at == '/' || *at == '.')
            gf_text_add(&name, *at == '/' ? "." : "+");
        else if (strchr(WORD, *at))
            gf_text_append(&name, at, 1);
        else
            gf_text_format(&name, "%%%02X", (unsigned char)*at);
    }
    gf_text_add(&name, ".png");
    return gf_text_finish(&name, arena);
}

const char *gf_golden_for_renderer(gf_arena *arena, const char *file,
                                   const char *renderer_name)
{
    const char *at = strchr(file, '@');
    const int stem = (int)((at ? at : gf_path_extension(file)) - file);
    return gf_arena_format(arena, "%.*s%s%s.png", stem, file,
                           renderer_name ? "@" : "",
                           renderer_name ? renderer_name : "");
}

bool gf_golden_is_file_name(const char *file)
{
    const size_t digits = strspn(file, DIGITS);
    return digits >= 5 && gf_text_ends(file, ".png") &&
           strchr(".+@", file[digits]) && !file[strspn(file, WORD ".+@%")];
}

bool gf_golden_is_renderer_name(const char *name)
{
    return name[0] && !name[strspn(name, WORD)];
}

const char *gf_golden_path(gf_arena *arena, const char *goldens,
                           const gf_scene_result *scene, const char *file)
{
    const char *slash = gf_text_ends(goldens, "/") ? "" : "/";
    return gf_scene_is_picture(scene)
               ? gf_arena_format(arena, "%s%s%s", goldens, slash, scene->name)
               : gf_arena_format(arena, "%s%s%s/%s", goldens, slash,
                                 scene->name, file);
}

void gf_results_name_suite(gf_results *results)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < results->scenes.count; i++) {
        gf_scene_result *scene = &results->scenes.items[i];
        scene->index = i;
        hash = XXH3_64bits_withSeed(scene->name, strlen(scene->name), hash);
    }
    results->shard = (gf_shard){1, 1};
    results->suite =
        gf_arena_format(&results->arena, "%016llx", (unsigned long long)hash);
    results->suite_count = results->scenes.count;
}

const char *gf_name_as_png(gf_arena *arena, const char *name)
{
    return gf_path_has_extension(name, ".png")
               ? name
               : gf_arena_format(arena, "%s.png", name);
}

const char *gf_store_original_name(gf_arena *arena,
                                   const gf_scene_result *scene)
{
    return gf_arena_format(arena, GF_STORE_ORIGINALS "/%s.bin", scene->name);
}

const char *gf_store_artifact_name(gf_arena *arena,
                                   const gf_scene_result *scene,
                                   const gf_check *check, gf_artifact artifact)
{
    return gf_arena_format(
        arena, "%s/%s", gf_artifact_names[artifact],
        gf_name_as_png(arena, gf_check_name(arena, scene, check)));
}
