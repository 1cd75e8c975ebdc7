/* object.h: fills a struct from a map, as its schema describes. */
#ifndef GF_SCENE_READER_OBJECT_H
#define GF_SCENE_READER_OBJECT_H

#include "scene/reader/reader.h"

#include <stdint.h>

/* The offset of a key that has no member, because other code reads it. */
#define GF_NO_MEMBER SIZE_MAX
#define GF_LOADED_FIELD(name)                                                  \
    .key = #name, .type = GF_FIELD_NODE, .offset = GF_NO_MEMBER

/* Schemas that no other names as the type of a member. */
extern const gf_schema gf_keys_schema, gf_random_schema, gf_light_schema,
    gf_input_schema, gf_sampler_schema, gf_effect_schema, gf_draw_schema;

/* Reads every key into `object`, which starts as zero but for its name. If the
 * term has no node, the object gets its defaults. */
bool gf_object_read(gf_reader *reader, gf_term term, const gf_schema *schema,
                    void *object);

/* Checks that a node is a map with only the schema's keys. */
bool gf_object_check_keys(gf_reader *reader, const gf_node *map,
                          const gf_schema *schema);

/* Reads only the member for `key`, or its default. */
bool gf_object_read_key(gf_reader *reader, gf_term map, const gf_schema *schema,
                        const char *key, void *object);

/* Returns a field's default as a node, or NULL if it has none. */
const gf_node *gf_field_default(gf_reader *reader, const gf_field *field);

/* Returns member `index` of a section, reading it if need be; or NULL. */
void *gf_member_read(gf_reader *reader, gf_section section, size_t index);

#endif
