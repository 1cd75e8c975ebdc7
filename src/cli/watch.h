/* watch.h: does a command's work again whenever a file that it read changes. */
#ifndef GF_CLI_WATCH_H
#define GF_CLI_WATCH_H

#include <stdbool.h>

typedef struct gf_watch gf_watch;

/* Does the work once, prints its results and errors, and names what it read
 * with gf_watch_add(). Returns false to stop, as after Ctrl-C; a broken scene
 * is no reason to. */
typedef bool gf_watch_round(void *context, gf_watch *watch);

/* Runs rounds until one returns false or a signal ends the process. */
void gf_watch_run(gf_watch_round *round, void *context);

/* Watches a path from now on. It need not exist. A folder counts as changed
 * when an entry comes or goes, so do not name one that a round writes in.
 * Repeats, built-in files and a NULL `watch` are accepted. */
void gf_watch_add(gf_watch *watch, const char *path);

#endif
