#include "glsl/preprocess/include.h"

#include "base/builtin.h"
#include "base/path.h"
#include "base/spell.h"
#include "base/text.h"
#include "glsl/bounds.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define LIBRARY GF_BUILTIN "shaders"

static const char *identify(gf_arena *arena, const char *path)
{
    const gf_builtin *builtin =
        gf_builtin_is_path(path) ? gf_builtin_find(path) : NULL;
    if (builtin)
        return builtin->path;
    char real[PATH_MAX];
    return realpath(path, real) ? gf_arena_copy(arena, real, strlen(real))
                                : path;
}

gf_include *gf_include_record(gf_includes *includes, const gf_source *source,
                              gf_span origin)
{
    gf_arena *arena = &includes->inputs->arena;
    const char *identity = identify(arena, source->path);
    for (size_t i = 0; i < includes->files.count; i++) {
        gf_include *file = includes->files.items[i];
        /* Pieces of one scene file share its path, but not their text. */
        if (gf_text_equals(file->identity, identity) &&
            gf_text_equals(file->source->text, source->text))
            return file;
    }
    gf_include *file = GF_NEW(arena, gf_include);
    *file =
        (gf_include){.source = source, .identity = identity, .origin = origin};
    *GF_PUSH(arena, &includes->files) = file;
    return file;
}

static const char *read_name(gf_arena *arena, gf_span at)
{
    const char *text = at.source->text + at.offset;
    if (*text != '"' && *text != '<')
        return NULL;
    size_t length = strcspn(text + 1, *text == '"' ? "\"\n" : ">\n");
    char after = text[length + 1];
    if (length == 0 || (after != '"' && after != '>'))
        return NULL;
    char *name = gf_arena_copy(arena, text + 1, length);
    for (char *slash = name; (slash = strchr(slash, '\\'));)
        *slash = '/'; /* as saved on Windows */
    return name;
}

static const char *search(gf_includes *includes, const char *name, gf_span at)
{
    gf_arena *arena = &includes->inputs->arena;
    const char *path = gf_path_beside(arena, at.source->path, name);
    for (size_t i = 0; !gf_inputs_exists(includes->inputs, path); i++) {
        if (i > includes->folders.count)
            return NULL;
        path = gf_path_join(
            arena,
            i < includes->folders.count ? includes->folders.items[i] : LIBRARY,
            name);
    }
    return path;
}

static void report_missing(const char *name, gf_span at, gf_diags *diags)
{
    gf_error(diags, GF_DIAG_MISSING_FILE, at,
             "cannot find the included file '%s'", name);
    gf_spell spell = {.word = name};
    for (const gf_builtin *file = gf_builtins; file->path; file++) {
        if (gf_text_starts(file->path, LIBRARY "/"))
            gf_spell_offer(&spell, file->path + strlen(LIBRARY "/"));
    }
    if (!gf_spell_hint(&spell, diags))
        gf_hint(diags, "it is looked for beside this file, then in the "
                       "scene's folders and those given with -I");
}

gf_include *gf_include_find(gf_includes *includes, gf_span at, gf_diags *diags)
{
    if (++includes->count > GF_GLSL_MAX_INCLUDES) {
        gf_error(diags, GF_DIAG_LIMIT, at,
                 "the shader has more than %d includes", GF_GLSL_MAX_INCLUDES);
        return NULL;
    }
    const char *name = read_name(&includes->inputs->arena, at);
    if (!name) {
        gf_error(diags, GF_DIAG_SHADER, at,
                 "#include takes a file's name, as \"name\" or <name>");
        return NULL;
    }
    const char *path = search(includes, name, at);
    if (!path) {
        report_missing(name, at, diags);
        return NULL;
    }
    const gf_source *source = gf_inputs_text(includes->inputs, path, at, diags);
    return source ? gf_include_record(includes, source, at) : NULL;
}

bool gf_include_enter(gf_includes *includes, gf_include *file, gf_span at,
                      gf_diags *diags)
{
    /* An #ifndef guard ends a cycle on the second visit, so allow that one. */
    if (file->open_count >= 2) {
        gf_error(diags, GF_DIAG_SHADER, at,
                 "include cycle: '%s' ends up including itself",
                 file->source->path);
        gf_hint(diags, "put #pragma once at the top of that file");
        return false;
    }
    includes->bytes += file->source->length;
    if (includes->bytes > GF_GLSL_MAX_TEXT_BYTES)
        return GF_FAIL(diags, GF_DIAG_LIMIT, at,
                       "the shader and its includes come to more than %d MB",
                       GF_GLSL_MAX_TEXT_BYTES >> 20);
    if (includes->depth > GF_GLSL_MAX_INCLUDE_DEPTH)
        return GF_FAIL(diags, GF_DIAG_LIMIT, at,
                       "includes are nested more than %d deep",
                       GF_GLSL_MAX_INCLUDE_DEPTH);
    includes->depth++;
    file->open_count++;
    return true;
}

void gf_include_leave(gf_includes *includes, gf_include *file)
{
    includes->depth--;
    file->open_count--;
}
