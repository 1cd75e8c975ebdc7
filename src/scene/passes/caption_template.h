/* caption_template.h: text with values in it, such as "Speed {4 * t:.1f}". */
#ifndef GF_SCENE_PASSES_CAPTION_TEMPLATE_H
#define GF_SCENE_PASSES_CAPTION_TEMPLATE_H

#include "base/text.h"
#include "scene/passes/caption_desc.h"
#include "scene/reader/reader.h"

/* For a CUSTOM field of gf_template. Values that do not depend on time become
 * words now. */
bool gf_template_read(gf_reader *reader, const gf_node *node, void *field);

bool gf_template_changes(const gf_template *source);

/* Replaces `text` by the words at a time. */
bool gf_template_expand(const gf_template *source, double seconds,
                        gf_text *text, gf_diags *diags);

#endif
