/* document.h: a file as a scene document, and a scope for reading it. */
#ifndef GF_LOAD_DOCUMENT_H
#define GF_LOAD_DOCUMENT_H

#include "import/import.h"
#include "scene/reader/reader.h"

/* Turns "builtin:NAME" into the path of that scene. Other paths stay. */
bool gf_document_locate(gf_reader *reader, gf_file_ref *file);

/* Parses a YAML file and merges what it includes, or makes a scene that shows
 * an image or a video, or imports a shader with `import`, whose `source` is
 * filled in. Returns NULL on failure. */
const gf_node *gf_document_read(gf_reader *reader, gf_file_ref file,
                                gf_import_desc import);

/* Declares a document's parameters, inputs and sections in `scope`, and applies
 * the values of the map `given`, whose node may be NULL. */
bool gf_document_declare(gf_reader *reader, gf_scope *scope, gf_term given);

/* Sets `scope->seed` if its document has the key. */
bool gf_document_read_seed(gf_reader *reader, gf_scope *scope);

/* Adds a document's `include_folders` to the scene's. */
bool gf_document_add_folders(gf_reader *reader, gf_scope *scope);

/* Fails unless `name` can be told from its suffixes and from other images. */
bool gf_document_check_image_name(gf_reader *reader, const gf_scope *scope,
                                  const char *name, gf_span span);

#endif
