/* parser.h: what the parse*.c files share. They descend into each other. */
#ifndef GF_GLSL_AST_PARSER_H
#define GF_GLSL_AST_PARSER_H

#include "glsl/ast/build.h"
#include "glsl/ast/parse.h"

typedef struct {
    gf_unit *unit;
    const gf_token *next, *first;
    gf_ast *globals;      /* the block that takes definitions */
    gf_symbols visible;   /* in the order of their declarations */
    gf_symbols overloads; /* of the latest call; kept to use its memory again */
    gf_symbol *function;  /* whose body this is */
    int scope, nesting, operators, loops, switches;
    bool failed; /* then `next` stays at the end */
    bool in_directive;
    gf_symbols constants; /* Vulkan's, each with its `offset` set to its id */
    /* For a template or the library. */
    const gf_token *origin;
    const gf_type *generic;
    gf_ast *const *holes;
    size_t hole_count;
    unsigned used_holes;
} gf_parser;

/* Where a node that is made from the next token belongs. */
const gf_token *gf_parser_place(const gf_parser *p);

bool gf_parser_sees(const gf_parser *p, const char *text);
bool gf_parser_accept(gf_parser *p, const char *text);
void gf_parser_expect(gf_parser *p, const char *text);
const gf_token *gf_parser_take(gf_parser *p);
bool gf_parser_ended(const gf_parser *p);

/* Ends the parse, and returns its only error for a hint to be set. */
gf_unit_error *gf_parser_refuse(gf_parser *p, const gf_token *at,
                                const char *message);

/* Ends the parse with "syntax error: expected WANTED ...". */
void gf_parser_fail(gf_parser *p, const char *wanted);

/* Ends the parse if `amount` is past `limit`. */
void gf_parser_limit(gf_parser *p, int amount, int limit, const char *what);

/* Returns what a name means here, or NULL. `generic` is the type for a function
 * of the library. */
gf_symbol *gf_parser_lookup(gf_parser *p, const gf_word *word,
                            const gf_type *generic);
void gf_parser_declare(gf_parser *p, gf_symbol *symbol);
void gf_parser_leave_scope(gf_parser *p);

/* Adds an error for a name that is unknown, with a hint. */
void gf_parser_undeclared(gf_parser *p, const gf_token *name);

/* Returns the node that a "$N" stands for, without taking it; or NULL. */
gf_ast *gf_parser_hole(const gf_parser *p);
gf_ast *gf_parser_take_hole(gf_parser *p);

gf_ast *gf_parse_expression(gf_parser *p, int precedence);
gf_ast *gf_parse_condition(gf_parser *p);

/* Returns -1 with an error unless it is a constant integer of `least` or more.
 */
int gf_parse_integer(gf_parser *p, int least, const char *what);

/* Returns the type that a name stands for, or NULL. */
const gf_type *gf_parser_find_type(gf_parser *p, const gf_word *word);
const gf_type *gf_parse_dimensions(gf_parser *p, const gf_type *element);
bool gf_parser_sees_declaration(gf_parser *p);

/* parse_constants.c: returns the initialiser of a variable, which for one of
 * Vulkan's specialisation constants may be the application's. */
gf_ast *gf_parser_specialise(gf_parser *p, gf_symbol *variable, gf_ast *value);

/* Makes gl_WorkGroupSize the constant that a QUALIFY says. A size that has only
 * an id becomes a specialisation constant in `block`, named as local_size_x. */
void gf_parser_size_work_group(gf_parser *p, gf_ast *qualification,
                               gf_ast *block);

/* These append to a block. A declaration leaves its `;`, and returns false if
 * it needs none. */
bool gf_parse_declaration(gf_parser *p, gf_ast *block);
void gf_parse_statement(gf_parser *p, gf_ast *block);

/* Parses one statement in a scope of its own, into a new block. */
gf_ast *gf_parse_body(gf_parser *p);

#endif
