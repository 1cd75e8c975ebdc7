/* expand.h: declares a document's passes, with each effect replaced by its own.
 */
#ifndef GF_LOAD_EXPAND_H
#define GF_LOAD_EXPAND_H

#include "import/import.h"
#include "scene/reader/reader.h"

/* `import` has the options for shaders that are used as effects. */
bool gf_expand_passes(gf_reader *reader, gf_scope *scope,
                      const gf_import_desc *import);

/* Multiplies a size, keeping each side from 1 up. Past the limit, it fails. */
bool gf_size_scale(gf_size *size, double scale, gf_span span, gf_diags *diags);

/* Returns a map whose values have no names of parameters, since importers read
 * some as text; or NULL if the term has no node. */
const gf_node *gf_follow_values(gf_reader *reader, gf_term map);

#endif
