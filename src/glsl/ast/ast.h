/* ast.h: the typed syntax tree of one stage.
 *
 * Names are resolved and conversions are explicit. The printer gives each
 * symbol a name of its own, so code can move without capturing anything, and a
 * block never lies directly in another. Everything lives in the unit's arena.
 */
#ifndef GF_GLSL_AST_AST_H
#define GF_GLSL_AST_AST_H

#include "glsl/ast/type.h"
#include "glsl/preprocess/token.h"

typedef struct gf_ast gf_ast;

/* With their children. A body or a branch is always a BLOCK. */
typedef enum {
    GF_AST_LITERAL,
    GF_AST_VARIABLE,
    GF_AST_UNARY,       /* operand */
    GF_AST_BINARY,      /* left, right */
    GF_AST_ASSIGN,      /* l-value, value; `op` is that of a compound one */
    GF_AST_CONDITIONAL, /* condition, then, else */
    GF_AST_SEQUENCE,    /* any number */
    GF_AST_CALL,        /* arguments */
    GF_AST_CONSTRUCT,   /* arguments */
    GF_AST_INDEX,       /* base, subscript */
    GF_AST_FIELD,       /* base; a member, or else `text` */
    GF_AST_SWIZZLE,     /* base; `text` is in the letters xyzw */
    /* An expression is a statement too. */
    GF_AST_DECLARE, /* perhaps an initialiser */
    GF_AST_BLOCK,   /* statements */
    GF_AST_IF,      /* condition, then, else */
    GF_AST_FOR,     /* condition, step, body; its first clause precedes it */
    GF_AST_DO,      /* condition, an empty step, body */
    GF_AST_SWITCH,  /* selector, a body with CASE labels and no DECLARE */
    GF_AST_CASE,    /* a value, or none for `default` */
    GF_AST_BREAK,
    GF_AST_CONTINUE,
    GF_AST_DISCARD,
    GF_AST_RETURN,   /* perhaps a value */
    GF_AST_FUNCTION, /* a DECLARE for each parameter, then the body */
    GF_AST_RECORD,   /* defines a struct, or a block with no instance name */
    GF_AST_QUALIFY,  /* variables; its symbol has qualifiers, as `invariant` */
} gf_ast_kind;

/* clang-format off */
typedef enum {
    GF_OP_NONE, GF_OP_OR, GF_OP_XOR, GF_OP_AND,
    GF_OP_EQUAL, GF_OP_NOT_EQUAL,
    GF_OP_LESS, GF_OP_GREATER, GF_OP_LESS_EQUAL, GF_OP_GREATER_EQUAL,
    GF_OP_BIT_OR, GF_OP_BIT_XOR, GF_OP_BIT_AND,
    GF_OP_SHIFT_LEFT, GF_OP_SHIFT_RIGHT, GF_OP_REMAINDER,
    GF_OP_ADD, GF_OP_SUBTRACT, GF_OP_MULTIPLY, GF_OP_DIVIDE,
    GF_OP_NEGATE, GF_OP_NOT, GF_OP_COMPLEMENT,
    GF_OP_PRE_INCREMENT, GF_OP_PRE_DECREMENT,
    GF_OP_POST_INCREMENT, GF_OP_POST_DECREMENT,
} gf_operator;
/* clang-format on */

/* The levels of the binary operators lie between CONDITIONAL and PREFIX. */
enum {
    GF_PRECEDENCE_SEQUENCE,
    GF_PRECEDENCE_ASSIGNMENT,
    GF_PRECEDENCE_CONDITIONAL,
    GF_PRECEDENCE_PREFIX = 14,
    GF_PRECEDENCE_POSTFIX,
};

typedef struct {
    const char *text;
    int precedence;
} gf_operator_info;

extern const gf_operator_info gf_operators[];

/* What running a node may do, apart from reading and writing variables. */
enum {
    GF_EFFECT_BREAK = 1 << 0, /* these two leave the node itself */
    GF_EFFECT_CONTINUE = 1 << 1,
    GF_EFFECT_RETURN = 1 << 2,
    GF_EFFECT_DISCARD = 1 << 3,
    GF_EFFECT_JUMP = (1 << 4) - 1,
    GF_EFFECT_DERIVATIVE = 1 << 4, /* it looks at neighbouring pixels */
    GF_EFFECT_LOOP = 1 << 5,
    GF_EFFECT_CALL = 1 << 6, /* of one of the author's functions */
};

/* Variables share the bits of the masks, so an overlap is only a chance. */
typedef struct {
    uint64_t reads, writes;
    unsigned flags;
} gf_effects;

#define GF_EFFECTS_MEMORY ((uint64_t)1 << 63) /* images and buffers */
#define GF_EFFECTS_GLOBAL (UINT64_MAX << 32)

/* What the text settles about an expression. */
typedef struct {
    const double *components; /* in the order of a constructor; or NULL */
    bool approximate;         /* a driver may round it otherwise */
} gf_value;

struct gf_ast {
    gf_ast_kind kind;
    gf_operator op;
    const gf_type *type;   /* void for a statement */
    const gf_token *token; /* the author's place */
    gf_symbol *symbol;     /* that it names, calls, selects or declares */
    const char *text;
    bool implicit; /* a CONSTRUCT that is printed as its argument */
    gf_ast **child;
    size_t count, capacity;
    /* From gf_ast_update(). */
    bool constant; /* a constant expression, by the rules of GLSL */
    int height;
    gf_value value;
    gf_effects effects;
    gf_ast *parent;
    int nesting; /* of conditions, for the pass that limits it */
};

typedef enum {
    GF_SYMBOL_VARIABLE,
    GF_SYMBOL_MEMBER,
    GF_SYMBOL_FUNCTION,
    GF_SYMBOL_STRUCT,
    GF_SYMBOL_BLOCK,
} gf_symbol_kind;

/* A parameter is NONE, OUT or INOUT. */
typedef enum {
    GF_STORAGE_NONE,
    GF_STORAGE_CONST,
    GF_STORAGE_UNIFORM,
    GF_STORAGE_IN,
    GF_STORAGE_OUT,
    GF_STORAGE_INOUT,
    GF_STORAGE_BUFFER,
    GF_STORAGE_SHARED,
} gf_storage;

/* One entry of a layout qualifier, as "std140" or "location = 2". */
typedef struct {
    const char *name;
    int value; /* -1 if it has none */
} gf_layout_id;

typedef GF_LIST(gf_layout_id) gf_layout;

typedef struct {
    gf_storage storage;
    bool read_only, precise, flat, has_location;
    bool specialisation, open_ended; /* in Vulkan, the application sets it */
    int location;
    gf_layout layout;
    const char *others; /* as printed, ending in a space; or NULL */
} gf_qualifiers;

typedef GF_LIST(gf_symbol *) gf_symbols;

struct gf_symbol {
    gf_symbol_kind kind;
    const char *name;
    size_t id;
    const gf_token *token;
    const gf_type *type; /* of a function, what it returns */
    gf_qualifiers qualifiers;
    gf_symbols members; /* or parameters */
    size_t offset;      /* of a member, in components; else gf_find_unset()'s */
    bool global;
    bool built_in;            /* the driver knows it by its name */
    bool library;             /* it is from shaders/compiler */
    bool referenced;          /* the author names it */
    const char *driver_name;  /* if not NULL, it takes the place of `name` */
    const char *sampler_name; /* that a combined sampler was made with */
    const char *extension;    /* that a built-in may need */
    gf_ast *definition;       /* its DECLARE or FUNCTION, if it has one */
    gf_value value;           /* of a variable that never changes */
    gf_effects effects;       /* of calling a function */

    /* From gf_analyse(). Of a function, `uses` is 1 + its place in the list. */
    size_t uses, writes, subscripts;
    double inlined_size; /* of a function, in nodes */
    bool maybe_unset;    /* from gf_find_unset() */
    gf_symbol *shadow;   /* a pass's record of the state of a variable */

    /* The parser's, the printer's and gf_ast_clone()'s. */
    gf_word *word;
    gf_symbol *hidden, *copy;
    int scope;
    const char *printed;
};

typedef struct {
    gf_diag_code code;
    const gf_token *token;
    const char *message, *hint;
} gf_unit_error;

/* A symbol from shaders/compiler, and the type that it was made for. */
typedef struct {
    gf_symbol *symbol;
    const gf_type *generic;
} gf_instance;

/* A translation unit. Set the first seven members, and zero the rest. */
typedef struct {
    gf_arena *arena;
    gf_words *words;
    gf_stage stage;
    int target_version;
    bool has_extensions; /* so a name that we do not know may be the driver's */
    bool vulkan;
    gf_glsl_constants specialisations;

    gf_ast *root, *library; /* the author's definitions, and ours */
    gf_symbol *main;        /* or NULL */
    gf_symbols functions;   /* from gf_analyse() */
    GF_LIST(gf_instance) instances;
    GF_LIST(gf_unit_error) errors;
    size_t symbol_count, component_count;
} gf_unit;

/* Notes an error, unless there are many; returns it for a hint to be set. */
gf_unit_error *gf_unit_fail(gf_unit *unit, const gf_token *token,
                            const char *format, ...) GF_PRINTF(3, 4);

/* Returns the number that the application gives this name, or NULL. */
const double *gf_unit_specialisation(const gf_unit *unit, const char *name);

gf_symbol *gf_symbol_create(gf_unit *unit, gf_symbol_kind kind,
                            const char *name, const gf_type *type,
                            const gf_token *token);

void gf_symbol_add_parameter(gf_unit *unit, gf_symbol *function,
                             const gf_type *type, gf_storage storage);

/* Tells whether it is a uniform, an input, an output or part of a buffer. */
bool gf_symbol_is_interface(const gf_symbol *symbol);

/* Returns a copy of `node` with these children. Nothing is checked. */
gf_ast *gf_ast_create(gf_unit *unit, gf_ast node, gf_ast *const *children,
                      size_t count);
#define GF_ASTS(...)                                                           \
    (gf_ast *const[]){__VA_ARGS__},                                            \
        sizeof((gf_ast *const[]){__VA_ARGS__}) / sizeof(gf_ast *)

/* A node that uses, calls or defines a symbol. */
gf_ast *gf_ast_of_symbol(gf_unit *unit, gf_ast_kind kind, const gf_token *token,
                         gf_symbol *symbol, gf_ast *const *children,
                         size_t count);

/* A childless node of type void, such as an empty BLOCK or SEQUENCE. */
gf_ast *gf_ast_empty(gf_unit *unit, gf_ast_kind kind, const gf_token *token);

/* Appends a child; a BLOCK's statements are spliced into a BLOCK. */
void gf_ast_add(gf_unit *unit, gf_ast *parent, gf_ast *child);
void gf_ast_prepend(gf_unit *unit, gf_ast *block, gf_ast *statements);

/* Puts statements at the start of main(). */
void gf_unit_begin_with(gf_unit *unit, gf_ast *statements);

/* Derives the members that follow `capacity` from the node's children. */
void gf_ast_update(gf_unit *unit, gf_ast *node);

/* Returns a deep copy, with new symbols for whatever it declares. */
gf_ast *gf_ast_clone(gf_unit *unit, const gf_ast *node);

/* Tells whether a node writes to its child number `index`. */
bool gf_ast_writes(const gf_ast *node, size_t index);

/* Tells whether a node picks part of its first child. */
bool gf_ast_selects(const gf_ast *node);

/* Returns the variable that an expression is part or all of, or NULL. */
gf_symbol *gf_ast_variable(const gf_ast *node);

bool gf_ast_is_loop(const gf_ast *node);

/* Tells whether it calls one of the space-separated built-in functions. */
bool gf_ast_calls(const gf_ast *node, const char *names);

/* Yields the exact value that all of its components are known to have. */
bool gf_ast_scalar(const gf_ast *node, double *value);

/* The body of a FUNCTION, a loop or a SWITCH. */
gf_ast *gf_ast_body(const gf_ast *node);

/* The component that a letter of a SWIZZLE picks. */
static inline size_t gf_swizzle_index(char letter)
{
    return letter == 'w' ? 3 : (size_t)(letter - 'x');
}

#endif
