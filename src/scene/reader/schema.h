/* schema.h: tables that describe the scene format. Reading, defaults, range
 * checks, spelling hints, the reference page and the JSON Schema all come from
 * the same rows. Unknown and repeated keys are errors. */
#ifndef GF_SCENE_READER_SCHEMA_H
#define GF_SCENE_READER_SCHEMA_H

#include "base/random.h"
#include "base/units.h"
#include "scene/node.h"
#include "scene/values/number.h"

/* Every struct that a schema describes begins with one of these. */
typedef struct {
    const char *name;    /* its key in a named section or its `name`; or NULL */
    const gf_node *node; /* the map that it was read from; NULL if absent */
    gf_span span;
    gf_random_key
        random_key; /* of a section's member, from its seed and name */
} gf_label;

/* Tells whether the author wrote this key. */
bool gf_label_has(const gf_label *label, const char *key);

/* Where the key's value is written, or else the object itself. */
gf_span gf_label_span(const gf_label *label, const char *key);

/* The lists of a scene whose members are referred to by name. */
typedef enum {
    GF_SECTION_TEXTURES,
    GF_SECTION_MESHES,
    GF_SECTION_NODES,
    GF_SECTION_PATHS,
    GF_SECTION_PARTICLES,
    GF_SECTION_STREAMS,
    GF_SECTION_BUFFERS,
    GF_SECTION_PASSES,
    GF_SECTION_COUNT,
} gf_section;

/* A member of a section. Zero is none. The scene's lists are filled last, so
 * a `check` function cannot look `index` up. */
typedef struct {
    const char *name; /* NULL if not given */
    gf_span span;
    size_t index;
} gf_ref;

/* A file's name, made relative to the working folder. Zero is none. */
typedef struct {
    const char *path;
    gf_span span;
} gf_file_ref;

/* Rows of constant numbers, all of one width. */
typedef struct {
    double *values;
    size_t rows, width;
} gf_table;

/* Each type with the C type that it fills. Wherever a number stands, so may an
 * expression over parameters; only gf_number may depend on time. */
typedef enum {
    GF_FIELD_BOOL,   /* bool */
    GF_FIELD_INT,    /* int */
    GF_FIELD_REAL,   /* double, or double[count] */
    GF_FIELD_RANGE,  /* double[2], from one number or [low, high] */
    GF_FIELD_NUMBER, /* gf_number, or gf_number[count] */
    GF_FIELD_COLOR,  /* gf_number[4], from 3 or 4 numbers or "#rrggbb[aa]" */
    GF_FIELD_FIXED_COLOR, /* double[4]: the same, but constant */
    GF_FIELD_TABLE,   /* gf_table; rows of `count` to `max_count` numbers, the
                         shorter padded with `pad`. Width 1 takes any nesting. */
    GF_FIELD_TEXT,    /* const char * */
    GF_FIELD_TEXTS,   /* gf_strings, from one or a list */
    GF_FIELD_ENUM,    /* an enum whose values index `choices` */
    GF_FIELD_SIZE,    /* gf_size */
    GF_FIELD_RATE,    /* gf_rate */
    GF_FIELD_FILE,    /* gf_file_ref */
    GF_FIELD_REF,     /* gf_ref into `section` */
    GF_FIELD_OBJECT,  /* the struct of `schema`; with its defaults and a NULL
                         label.node if the key is absent */
    GF_FIELD_OBJECTS, /* GF_LIST of the struct of `schema`, from a list */
    GF_FIELD_NAMED,   /* the same, from a map of names */
    GF_FIELD_NODE,    /* const gf_node *, for the loader to interpret */
    GF_FIELD_CUSTOM,  /* filled by `read` */
} gf_field_type;

typedef struct gf_schema gf_schema;
typedef struct gf_reader gf_reader;

typedef struct {
    const char *key; /* NULL ends a table */
    gf_field_type type;
    size_t offset;
    const char *doc;      /* one or two sentences, in Markdown */
    const char *fallback; /* the default, as YAML; without one, zero */
    bool required;
    bool spread;     /* one number stands for all `count` */
    bool above_min;  /* `min` itself is not allowed */
    double min, max; /* of each constant; not checked if both are zero */
    size_t count, max_count;
    double pad;
    const char *const *choices; /* ends with NULL */
    gf_section section;
    const gf_schema *schema;
    const char *type_doc; /* what a NODE or CUSTOM field takes, for the docs */
    bool (*read)(gf_reader *reader, const gf_node *node, void *field);
} gf_field;

struct gf_schema {
    const char *title; /* a lower-case noun: "pass", "path segment" */
    const char *doc;
    size_t size_bytes;
    const gf_field *fields;
    /* Optional: a value that is not a map is short for this one key. */
    const char *shorthand;
    /* Optional: keys of which exactly one must be given; ends with NULL. */
    const char *const *one_of;
    /* Optional: checks keys against each other, and derives members. */
    bool (*check)(void *object, gf_diags *diags);
};

/* The range of a row that takes either sign, up to a million. */
#define GF_SIGNED_RANGE .min = -1e6, .max = 1e6

/* Starts a row whose key is the name of its member. */
#define GF_FIELD(object, member, kind)                                         \
    .key = #member, .type = GF_FIELD_##kind, .offset = offsetof(object, member)

#endif
