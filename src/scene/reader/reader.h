/* reader.h: the state of reading one scene, and the names that it can use.
 *
 * Each document (the scene, and each use of an effect) has a scope with its own
 * parameters and names. All names are declared before anything is read, so a
 * reference resolves at once, whichever comes first in the file.
 * Functions that return false have added a located error. */
#ifndef GF_SCENE_READER_READER_H
#define GF_SCENE_READER_READER_H

#include "base/spell.h"
#include "scene/scene.h"

typedef struct gf_scope gf_scope;

/* A node, with the scope that gives its names their meaning. */
typedef struct {
    const gf_node *node;
    gf_scope *scope;
} gf_term;

/* A value flattened into numbers. */
typedef struct {
    gf_number *items;
    size_t count, capacity;
    size_t width; /* of each row, if it was generated in rows */
    bool colors;  /* written only as "#rrggbb", four numbers each */
    bool opaque;  /* one such colour, whose alpha was not written */
} gf_numbers;

/* A parameter or an input. */
typedef struct {
    const char *name;
    gf_span span;
    gf_term value; /* for an input that was not given, its node is NULL */
    const gf_node *declared; /* a parameter's own value, whatever was given */
    const gf_node *input;    /* an input's declaration; NULL for a parameter */
    double gain, offset; /* the audit's perturbation; none if both are zero */
    bool implicit;       /* one of the light's values */

    bool busy, known, failed;
    gf_numbers numbers; /* once a parameter is known */
    gf_image_ref image; /* once an input is known */
} gf_variable;

/* The two names that only the pass of a mip level has. */
typedef struct {
    gf_scope *outer; /* it has all the others */
    int number;
    gf_variable variable; /* `mip_level` */
    size_t previous_pass; /* `previous_level`; level 0 itself for level 0 */
} gf_level;

struct gf_scope {
    gf_level *level; /* or NULL */
    const gf_node *document;
    const char *prefix;     /* of its members' names: "" or "bloom/" */
    gf_size size;           /* of the frame, as this document sees it */
    gf_span origin;         /* where an effect is used */
    const gf_scope *caller; /* of an effect; else NULL */
    int seed;               /* its own, or else its caller's */
    bool lenient;           /* its shaders are not held to their version */
    gf_term camera;
    size_t first_pass; /* how many passes come before its own */
    GF_LIST(gf_variable) variables;
    gf_string_map variable_indices;
    gf_strings names[GF_SECTION_COUNT];
    gf_string_map member_indices[GF_SECTION_COUNT];
};

/* A declared member of a section. */
typedef struct {
    const char *name; /* with its scope's prefix */
    /* Without it. This seeds what is random, so that an effect looks the same
     * under any name. */
    const char *own_name;
    gf_term term;
    void *object; /* of the section's type, once it has been read */
    bool failed;
} gf_member;

struct gf_reader {
    gf_scene *scene;
    gf_arena *arena;
    gf_diags *diags;
    gf_scope *root;
    /* The frame's, without what options or a test have added to it. */
    gf_size unenlarged_size;
    gf_scope *scope;    /* for the node that a CUSTOM field is given */
    gf_defines defines; /* from outside the scene, for every shader */
    GF_LIST(gf_member) members[GF_SECTION_COUNT];
    const char *random_name; /* what the value being read is called */
    GF_LIST(gf_entry)
    defaults; /* parsed so far, by the address of their text */
    GF_LIST(gf_numbers) expressions;  /* read so far */
    gf_string_map expression_indices; /* by their scope and their text */
    size_t work;                      /* spent so far; see gf_reader_spend() */
    int depth;
};

static inline size_t gf_reader_pass_count(const gf_reader *reader)
{
    return reader->members[GF_SECTION_PASSES].count;
}

/* Returns NULL for a pass that has not been read. */
static inline gf_pass *gf_reader_pass(const gf_reader *reader, size_t index)
{
    return reader->members[GF_SECTION_PASSES].items[index].object;
}

/* Bounds the time and memory that values which name each other can take. */
bool gf_reader_spend(gf_reader *reader, size_t amount, gf_span span);

/* Bounds recursion. Follow success with gf_reader_leave(). */
bool gf_reader_enter(gf_reader *reader, gf_span span);
void gf_reader_leave(gf_reader *reader);

/* Fails unless the node is of this kind. `what` names it in the error. */
bool gf_reader_expect(gf_reader *reader, const gf_node *node, gf_node_kind kind,
                      const char *what);

/* The value of a key of a map, in the same scope; its node may be NULL. */
gf_term gf_term_get(gf_term map, const char *key);
gf_term gf_term_item(gf_term container, size_t index);

void gf_scope_add_variable(gf_arena *arena, gf_scope *scope,
                           gf_variable variable);

/* Returns the variable of this name, or NULL. */
gf_variable *gf_scope_variable(const gf_scope *scope, const char *name);

/* Replaces the name of a parameter by its value, for as long as that goes. */
gf_term gf_term_follow(gf_term term);

/* Reads one piece of text. A parameter stands for its value here only if that
 * is not numbers, so a parameter `cube` does not hide the mesh `cube`. */
bool gf_reader_text(gf_reader *reader, gf_term *term, const char *what);
bool gf_reader_choice(gf_reader *reader, gf_term term,
                      const char *const *choices, const char *what, int *index);
bool gf_reader_file(gf_reader *reader, gf_term term, gf_file_ref *file);

/* Adds a member to a section under `name` in `scope`, and returns its index. */
size_t gf_reader_declare(gf_reader *reader, gf_section section, gf_scope *scope,
                         const char *name, gf_term term);

/* Lets `scope` refer to member `index` of a section by `name`. */
void gf_scope_add_name(gf_arena *arena, gf_scope *scope, gf_section section,
                       const char *name, size_t index);

/* Looks for a member that `scope` has declared. */
bool gf_scope_find(const gf_scope *scope, gf_section section, const char *name,
                   size_t *index);

/* The same, and also declares a built-in mesh or texture on its first use. */
bool gf_reader_find(gf_reader *reader, gf_scope *scope, gf_section section,
                    const char *name, size_t *index);
bool gf_reader_ref(gf_reader *reader, gf_term term, gf_section section,
                   gf_ref *ref);

/* Offers the names of a section as spellings. */
void gf_scope_offer(const gf_scope *scope, gf_section section, gf_spell *spell);

/* The key of each section in a document, and the schema of its members. */
typedef struct {
    const char *key;
    const gf_schema *schema;
    size_t list_offset; /* of its GF_LIST in a gf_scene */
} gf_section_info;

extern const gf_section_info gf_sections[GF_SECTION_COUNT];

/* Copies the members of every section, all read, into the scene's lists. */
void gf_reader_store_members(gf_reader *reader);

#endif
