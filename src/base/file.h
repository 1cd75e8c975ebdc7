/* file.h: reading files without hanging, and writing them whole or not at all.
 * Any thread may call. Each failure adds one error to `diags`. */
#ifndef GF_BASE_FILE_H
#define GF_BASE_FILE_H

#include "base/diag.h"

#include <stdint.h>

enum { GF_FILE_MAX_BYTES = 1 << 30 };

/* Bytes from malloc, followed by a terminator that `size` leaves out. */
typedef struct {
    uint8_t *bytes;
    size_t size;
} gf_blob;

void gf_blob_clear(gf_blob *blob);

/* Opens a regular file for reading, and returns its descriptor or -1.
 * Pipes, devices and folders are refused without blocking. */
int gf_file_open(const char *path, gf_span origin, size_t *size_bytes,
                 gf_diags *diags);

/* Reads a regular or built-in file of at most `limit_bytes`. */
bool gf_file_read(const char *path, size_t limit_bytes, gf_span origin,
                  gf_blob *blob, gf_diags *diags);

/* Tells whether there is anything at `path`, built-in files included. */
bool gf_file_exists(const char *path);
bool gf_file_is_folder(const char *path);

/* Zero if there is no such file. */
uint64_t gf_file_size(const char *path);

/* Tells whether two paths lead to one existing file or folder. */
bool gf_file_is_same(const char *a, const char *b);

/* Creates a folder and those above it, unless they exist. */
bool gf_file_make_folders(const char *path, gf_diags *diags);

/* Writes all of the bytes to a descriptor. Sets errno on failure. */
bool gf_file_write_all(int fd, const void *bytes, size_t size_bytes);

/* A file under construction. It has no name until it is committed, so a kill
 * leaves nothing behind; on a file system that cannot do that, it has a hidden
 * name that ends in GF_ATOMIC_FILE_SUFFIX. Write to `fd`. */
typedef struct {
    int fd;
    char *path, *hidden_path;
    bool named;
} gf_atomic_file;

#define GF_ATOMIC_FILE_SUFFIX ".gf-draft"

typedef enum {
    GF_WRITE_FAST,    /* survives a kill; for files that can be made again */
    GF_WRITE_DURABLE, /* also survives a power cut; for goldens */
} gf_write_mode;

/* The folder of `path` must exist. Follow success with commit or discard. */
bool gf_atomic_file_open(gf_atomic_file *file, const char *path,
                         gf_diags *diags);

/* Puts the file at its path, replacing any other, and releases `file`. */
bool gf_atomic_file_commit(gf_atomic_file *file, gf_write_mode mode,
                           gf_diags *diags);
void gf_atomic_file_discard(gf_atomic_file *file);

/* Opens, fills and commits an atomic file. */
bool gf_file_write(const char *path, const void *bytes, size_t size_bytes,
                   gf_write_mode mode, gf_diags *diags);

#endif
