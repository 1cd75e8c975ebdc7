#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 16 };

/* Under AddressSanitizer each allocation is its own block, so overruns show. */
#if defined(__SANITIZE_ADDRESS__) || defined(GF_FUZZING)
enum { BLOCK_BYTES = 0 };
#else
enum { BLOCK_BYTES = 32 * 1024 };
#endif

struct gf_arena_block {
    gf_arena_block *next;
    size_t used_bytes, size_bytes;
    alignas(ALIGNMENT) unsigned char bytes[];
};

void *gf_memory_require(void *memory)
{
    if (!memory)
        gf_out_of_memory();
    return memory;
}

static gf_arena_block *add_block(gf_arena *arena, size_t need_bytes)
{
    const bool oversize = need_bytes > BLOCK_BYTES / 4;
    const size_t size = oversize ? need_bytes : BLOCK_BYTES;
    gf_arena_block *block = gf_memory_require(calloc(1, sizeof *block + size));
    block->size_bytes = size;

    /* An oversize block goes second, so the first one's room is still used. */
    gf_arena_block **link =
        oversize && arena->blocks ? &arena->blocks->next : &arena->blocks;
    block->next = *link;
    *link = block;
    return block;
}

void *gf_arena_alloc(gf_arena *arena, size_t count, size_t item_bytes)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, item_bytes, &bytes) ||
        bytes > SIZE_MAX / 2)
        return gf_memory_require(NULL);
    bytes = (bytes + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);

    gf_arena_block *block = arena->blocks;
    if (!block || block->size_bytes - block->used_bytes < bytes)
        block = add_block(arena, bytes);
    block->used_bytes += bytes;
    return block->bytes + block->used_bytes - bytes;
}

void *gf_arena_grow(gf_arena *arena, void *items, size_t count,
                    size_t *capacity, size_t item_bytes)
{
    if (items && count < *capacity) {
        memset((char *)items + count * item_bytes, 0, item_bytes);
        return items;
    }
    *capacity = count < 2 ? 4 : count * 2;
    void *grown = gf_arena_alloc(arena, *capacity, item_bytes);
    if (items)
        memcpy(grown, items, count * item_bytes);
    return grown;
}

char *gf_arena_copy(gf_arena *arena, const char *text, size_t length)
{
    char *copy = gf_arena_alloc(arena, length + 1, 1);
    if (length)
        memcpy(copy, text, length);
    return copy;
}

char *gf_arena_vformat(gf_arena *arena, const char *format, va_list arguments)
{
    char *text = NULL;
    const int length = vasprintf(&text, format, arguments);
    char *copy = gf_arena_copy(
        arena, gf_memory_require(length < 0 ? NULL : text), (size_t)length);
    free(text);
    return copy;
}

char *gf_arena_format(gf_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = gf_arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void gf_arena_clear(gf_arena *arena)
{
    while (arena->blocks) {
        gf_arena_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}
