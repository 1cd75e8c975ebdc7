/* arena.h: memory that is released all at once, and lists that grow in it.
 *
 * These allocators serve bookkeeping whose size the input limits bound, and
 * never return NULL: if the system refuses, the process ends with a message
 * and status 2. Buffers that users size (pixels, particles, vertices) come
 * from malloc, and their failure is a located error.
 * An arena belongs to one thread at a time. */
#ifndef GF_BASE_ARENA_H
#define GF_BASE_ARENA_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define GF_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define GF_PRINTF(string, first) __attribute__((format(printf, string, first)))

typedef struct gf_arena_block gf_arena_block;

/* Zero is an empty arena. */
typedef struct {
    gf_arena_block *blocks;
} gf_arena;

/* Returns `count` zeroed items, aligned to 16 bytes. */
void *gf_arena_alloc(gf_arena *arena, size_t count, size_t item_bytes)
    __attribute__((returns_nonnull));
#define GF_NEW(arena, type) ((type *)gf_arena_alloc(arena, 1, sizeof(type)))
#define GF_NEW_ARRAY(arena, type, count)                                       \
    ((type *)gf_arena_alloc(arena, count, sizeof(type)))

/* Returns a terminated copy of `length` bytes. */
char *gf_arena_copy(gf_arena *arena, const char *text, size_t length);
char *gf_arena_format(gf_arena *arena, const char *format, ...) GF_PRINTF(2, 3);
char *gf_arena_vformat(gf_arena *arena, const char *format, va_list arguments)
    GF_PRINTF(2, 0);

/* Releases everything, and leaves the arena empty. */
void gf_arena_clear(gf_arena *arena);

/* A list in an arena; zero is empty. */
#define GF_LIST(type)                                                          \
    struct {                                                                   \
        type *items;                                                           \
        size_t count, capacity;                                                \
    }

/* Appends a zeroed item and yields its address. Items move as a list grows. */
#define GF_PUSH(arena, list)                                                   \
    ((list)->items = gf_arena_grow(arena, (list)->items, (list)->count,        \
                                   &(list)->capacity, sizeof *(list)->items),  \
     &(list)->items[(list)->count++])

/* For GF_PUSH: returns storage with a zeroed item at index `count`. */
void *gf_arena_grow(gf_arena *arena, void *items, size_t count,
                    size_t *capacity, size_t item_bytes)
    __attribute__((returns_nonnull));

typedef GF_LIST(const char *) gf_strings;

/* Ends the process; in the library, it abandons the call instead. */
_Noreturn void gf_out_of_memory(void);

/* Returns `memory`, a result of malloc, or calls that if it is NULL. */
void *gf_memory_require(void *memory) __attribute__((returns_nonnull));

#endif
