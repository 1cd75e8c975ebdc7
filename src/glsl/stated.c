#include "glsl/stated.h"

#include "base/builtin.h"
#include "base/text.h"
#include "glsl/module.h"

#include <stdlib.h>
#include <string.h>

/* Browsers have this extension, and Mesa lacks it. These take the same types.
 */
#define TEXTURE_LOD "GL_EXT_shader_texture_lod"
static const char texture_lod_macros[] =
    "#define texture2DLodEXT texture2D\n"
    "#define texture2DProjLodEXT texture2DProj\n"
    "#define textureCubeLodEXT textureCube\n"
    "#define texture2DGradEXT(s, p, x, y) texture2D(s, (p) + (x) + (y))\n"
    "#define texture2DProjGradEXT(s, p, x, y) texture2DProj(s, p, ((x) + "
    "(y)).x)\n"
    "#define textureCubeGradEXT(s, p, x, y) textureCube(s, (p) + (x) + (y))";
#define INITIALISERS "GL_EXT_shader_non_constant_global_initializers"

typedef struct {
    gf_arena *arena;
    gf_glsl_stated *stated;
    const gf_preprocessed *source;
    bool webgl_1;
    gf_text text;
    gf_printout *printout;
} writer;

/* Adds whole lines, which are blamed on `token`. */
static void add_lines(writer *w, const char *lines, const gf_token *token)
{
    gf_text_format(&w->text, "%s\n", lines);
    for (const char *at = lines; at; at = strchr(at + 1, '\n'))
        *GF_PUSH(w->arena, &w->printout->lines) = token;
}

static const gf_token *next_line(const gf_token *token)
{
    do
        token++;
    while (token->kind != GF_TOKEN_END && !token->starts_line);
    return token;
}

static const char *spell(writer *w, const gf_token *first, const gf_token *end)
{
    gf_text text = {0};
    for (const gf_token *token = first; token < end; token++) {
        gf_text_add(&text, token->follows_space ? " " : "");
        gf_text_add(&text, token->word->text);
    }
    return gf_text_finish(&text, w->arena);
}

static bool is_directive(const gf_token *line, const char *names)
{
    return gf_token_is(line, "#") && !line[1].starts_line &&
           gf_token_in(&line[1], names);
}

/* A host's declarations, or other files, may come before the author's first
 * line. So a directive that belongs at the top is moved there, unless its own
 * file has it too late. WebGL 1 takes #extension anywhere. */
static bool moves_to_top(const writer *w, const gf_token *directive)
{
    const bool extension = is_directive(directive, "extension");
    if (extension && w->webgl_1)
        return true;
    for (const gf_token *line = w->source->transcript.items; line < directive;
         line = next_line(line)) {
        if (line->span.source == directive->span.source &&
            !(extension && gf_token_is(line, "#")))
            return false;
    }
    return true;
}

static void write_extension(writer *w, const gf_token *line)
{
    const bool wanted = !gf_token_is(&line[4], "disable");
    if (gf_token_is(&line[2], TEXTURE_LOD) && w->source->version.number == 100)
        add_lines(w, wanted ? texture_lod_macros : "", line);
    else if (gf_token_is(&line[2], INITIALISERS))
        w->stated->variable_initialisers |= wanted;
    else if (!gf_token_in(&line[2], GF_INCLUDE_EXTENSIONS))
        add_lines(w, spell(w, line, next_line(line)), line);
}

/* The driver judges the expression, but does not choose the branch. Its own
 * macros may differ from those of the shader's host. */
static void write_condition(writer *w, const gf_token *line)
{
    const gf_token *end = next_line(line);
    for (const gf_token *token = line; token < end; token++) {
        if (gf_text_starts(token->word->text, "GL_"))
            return;
    }
    add_lines(
        w,
        gf_arena_format(w->arena, "#%s %s\n#endif",
                        is_directive(line, "elif") ? "if" : line[1].word->text,
                        spell(w, line + 2, end)),
        line);
}

static void write_line(writer *w, const gf_token *line)
{
    if (is_directive(line, "version extension") && moves_to_top(w, line))
        return;
    if (is_directive(line, "extension"))
        write_extension(w, line);
    else if (is_directive(line, "if elif ifdef ifndef"))
        write_condition(w, line);
    else if (!is_directive(line, "else endif include line"))
        add_lines(w, spell(w, line, next_line(line)), line);
}

static const char *version_line(gf_arena *arena, gf_glsl_version version)
{
    const char *profile = !version.es ? " core" : " es";
    return gf_arena_format(arena, "#version %d%s",
                           version.es || version.number <= 450 ? version.number
                                                               : 450,
                           version.number == 100 ? "" : profile);
}

static void write_all(writer *w, const gf_defines *defines)
{
    const gf_token *first = w->source->transcript.items, *version = first;
    while (!is_directive(version, "version"))
        version = next_line(version);
    /* As written, since the profile may be wrong for the number. */
    add_lines(w,
              w->source->version.number > 450
                  ? version_line(w->arena, w->source->version)
                  : spell(w, version, next_line(version)),
              version);
    for (const gf_token *line = first; line->kind != GF_TOKEN_END;
         line = next_line(line)) {
        if (is_directive(line, "extension") && moves_to_top(w, line))
            write_extension(w, line);
    }
    for (size_t i = 0; i < defines->count; i++) {
        const gf_define *define = &defines->items[i];
        const char *name =
            gf_arena_copy(w->arena, define->name, strcspn(define->name, "("));
        if (!gf_text_starts(name, "GL_"))
            add_lines(w,
                      gf_arena_format(w->arena, "#undef %s\n#define %s %s",
                                      name, define->name, define->value),
                      version);
    }
    for (const gf_token *line = first; line->kind != GF_TOKEN_END;
         line = next_line(line))
        write_line(w, line);
}

static bool may_state_version(const gf_glsl_desc *desc)
{
    for (size_t i = 0; i < desc->parts.count; i++) {
        const char *text = desc->parts.items[i]->text;
        if (!gf_builtin_is_path(desc->parts.items[i]->path) &&
            (strstr(text, "version") || strstr(text, "include")))
            return true;
    }
    return false;
}

/* The version in a host's own part, such as Shadertoy's, is not the author's.
 */
static bool author_states_version(const gf_preprocessed *source)
{
    for (const gf_token *line = source->transcript.items;
         line->kind != GF_TOKEN_END; line = next_line(line)) {
        if (is_directive(line, "version") &&
            !gf_builtin_is_path(line->span.source->path))
            return strtol(line[2].word->text, NULL, 10) ==
                   source->version.number;
    }
    return false;
}

/* No OpenGL driver can judge it. */
static bool is_vulkan(gf_inputs *inputs, const gf_glsl_desc *desc)
{
    gf_glsl_module module = {.desc = *desc};
    gf_diags ignored = {0};
    gf_module_preprocess(inputs, &module, &ignored);
    gf_diags_clear(&ignored);
    return module.text.vulkan;
}

bool gf_glsl_state(gf_inputs *inputs, const gf_glsl_desc *desc,
                   gf_glsl_stated *stated)
{
    gf_arena *arena = &inputs->arena;
    gf_glsl_module *module = GF_NEW(arena, gf_glsl_module);
    gf_preprocessed *source = &module->text;
    if (!may_state_version(desc) || !gf_transcribe(inputs, desc, source))
        return false;
    const gf_glsl_version version = source->version;
    if (!source->version_span.source || !(version.es || version.core) ||
        !author_states_version(source) || is_vulkan(inputs, desc))
        return false;
    *stated = (gf_glsl_stated){
        .language =
            gf_arena_format(arena, "GLSL %s%d.%02d%s", version.es ? "ES " : "",
                            version.number / 100, version.number % 100,
                            version.es ? "" : " core"),
        .minimal = gf_arena_format(arena, "%s\nvoid f() {}\n",
                                   version_line(arena, version)),
        .version_span = source->version_span,
        .stage = desc->stage,
        .program.map = GF_NEW(arena, gf_glsl_map),
    };
    source->tokens = source->transcript.items;
    module->unit.stage = desc->stage;
    /* To blame for what has no line. */
    *GF_PUSH(arena, &module->parts) = desc->parts.items[desc->parts.count - 1];
    stated->program.map->stages[desc->stage].module = module;
    writer w = {arena, stated, source, desc->web && version.number == 100,
                .printout = &stated->program.map->stages[desc->stage].printout};
    stated->variable_initialisers = w.webgl_1;
    w.printout->first_line = 1;
    write_all(&w, &desc->defines);
    stated->program.text[desc->stage] = gf_text_finish(&w.text, arena);
    return true;
}

void gf_glsl_stated_report(const gf_glsl_stated *stated, const char *log,
                           gf_diags *diags)
{
    gf_arena scratch = {0};
    gf_text kept = {0};
    for (size_t length = 0; *log; log += length + !!log[length]) {
        length = strcspn(log, "\n");
        const char *line = gf_arena_copy(&scratch, log, length);
        if (strcasestr(line, "error") &&
            !(stated->variable_initialisers &&
              strstr(line, "initializer of global variable")))
            gf_text_format(&kept, "%s\n", line);
    }
    if (kept.length)
        gf_glsl_report(&stated->program, stated->stage, kept.bytes, diags);
    gf_text_clear(&kept);
    gf_arena_clear(&scratch);
}
