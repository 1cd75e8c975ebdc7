/* field.h: reads the value of one key, by its type. */
#ifndef GF_SCENE_READER_FIELD_H
#define GF_SCENE_READER_FIELD_H

#include "scene/reader/reader.h"

/* `member` has the C type that gf_field_type gives. */
bool gf_field_read(gf_reader *reader, gf_term term, const gf_field *field,
                   void *member);

/* Stores `count` items in a GF_LIST of any type. */
void gf_list_adopt(void *list, void *items, size_t count);

#endif
