/* document.h: the scene document that an importer is building. */
#ifndef GF_IMPORT_DOCUMENT_H
#define GF_IMPORT_DOCUMENT_H

#include "import/import_desc.h"

typedef struct {
    const gf_source *source;
    const gf_lexeme *tokens;
    size_t count; /* before GF_TOKEN_END */
} gf_scanned_source;

typedef struct {
    const gf_import_desc *desc;
    gf_inputs *files;
    gf_arena *arena;
    gf_diags *diags;
    gf_span span; /* of what the importer makes up: the start of the file */

    gf_node *params, *inputs, *textures, *passes;

    gf_strings uniform_names; /* of all passes so far, for spelling hints */
    gf_strings warned_names;
    bool has_main_input;
    GF_LIST(gf_scanned_source) scanned;
} gf_doc;

gf_doc gf_doc_start(gf_inputs *files, const gf_import_desc *desc,
                    gf_diags *diags);

/* Returns the document, or NULL if something was given that it cannot take. */
const gf_node *gf_doc_finish(gf_doc *doc);

/* Returns one word as text, and words with spaces between them as a list. */
gf_node *gf_doc_value(gf_doc *doc, const char *format, ...) GF_PRINTF(2, 3);

/* Sets a key of `map` to such a value. */
void gf_doc_set(gf_doc *doc, gf_node *map, const char *key, const char *format,
                ...) GF_PRINTF(4, 5);

gf_node *gf_doc_map(gf_doc *doc);

/* What --set or `with` gives for `name`; or NULL. */
const gf_node *gf_doc_given(const gf_doc *doc, const char *name);

/* Declares a parameter that the importer itself acts on, and yields its text
 * as given, or else `fallback`. Fails if it was given as a list or a map. */
const gf_node *gf_doc_option(gf_doc *doc, const char *name,
                             const char *fallback);

/* The same, for one of `choices`, by default the first. Returns its index, or
 * -1 with an error. */
int gf_doc_choice(gf_doc *doc, const char *name, const char *const *choices);

/* Returns `name`, lengthened if the document already uses it. */
const char *gf_doc_fresh_name(gf_doc *doc, const char *name);

/* Declares an image input, unless it is declared. An image that is larger than
 * the frame is filtered down. The first is the main one,
 * which takes the caller's preceding pass by default. Returns its settings, or
 * NULL if it was declared already. */
gf_node *gf_doc_input(gf_doc *doc, const char *name, gf_span span);

/* The same for an input that needs a sound, and shows it as `listen` says. */
gf_node *gf_doc_sound_input(gf_doc *doc, const char *name, const char *listen,
                            gf_span span);

/* The name of the file that is given for an input; "" if it is anything else.
 */
const char *gf_doc_given_file(const gf_doc *doc, const char *name);

/* Returns a texture of one colour, given as "r g b a". */
gf_node *gf_doc_color_texture(gf_doc *doc, const char *color, gf_size size);

/* Returns a uniform's value that reads `image` with this filter and wrap. */
gf_node *gf_doc_sampled(gf_doc *doc, const char *image, const char *filter,
                        const char *wrap);

#endif
