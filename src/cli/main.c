#include "base/spell.h"
#include "base/text.h"
#include "cli/help.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static bool asks_for_help(char *const *words)
{
    for (; *words && !gf_text_equals(*words, "--"); words++) {
        if (gf_text_equals(*words, "--help") || gf_text_equals(*words, "-h"))
            return true;
    }
    return false;
}

static const gf_command *find_command(const char *name, gf_diags *diags)
{
    gf_spell spell = {.word = name};
    for (const gf_command *const *command = gf_commands; *command; command++) {
        if (gf_text_equals(name, (*command)->name))
            return *command;
        gf_spell_offer(&spell, (*command)->name);
    }
    gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE, "there is no command '%s'",
             name);
    if (!gf_spell_hint(&spell, diags))
        gf_hint(diags, "see 'goldframe --help'");
    return NULL;
}

static gf_exit dispatch(char *const *words, gf_invocation *call)
{
    if (!words[0]) {
        gf_help_print_overview(stderr);
        return GF_EXIT_ERROR;
    }
    if (gf_text_equals(words[0], "--version")) {
        puts("goldframe " GF_VERSION);
        return GF_EXIT_OK;
    }
    const bool help = gf_text_equals(words[0], "help");
    if (help ? !words[1] : words[0][0] == '-' && asks_for_help(words)) {
        gf_help_print_overview(stdout);
        return GF_EXIT_OK;
    }
    const gf_command *command = find_command(words[help], &call->diags);
    if (!command)
        return GF_EXIT_ERROR;
    if (help || asks_for_help(words)) {
        gf_help_print_command(stdout, command);
        return GF_EXIT_OK;
    }
    call->words = words + 1;
    return command->run(call);
}

/* The next file to be opened would take the place of a closed stream, and get
 * our output. One that is open only for reading makes that output fail. */
static void occupy_closed_streams(void)
{
    int fd = 0;
    do
        fd = open("/dev/null", O_RDONLY);
    while (fd >= 0 && fd <= STDERR_FILENO);
    if (fd >= 0)
        close(fd);
}

int main(int argc, char **argv)
{
    /* A closed pipe or a file size limit is a failed write, with a message. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    occupy_closed_streams();
    setvbuf(stderr, NULL, _IOLBF, 0);

    gf_invocation call = {0};
    gf_exit status = dispatch(argv + (argc > 0), &call);
    if (fflush(stdout) != 0 || ferror(stdout))
        gf_error(&call.diags, GF_DIAG_IO, GF_NOWHERE,
                 "cannot write to standard output");
    gf_diags_print(stderr, &call.diags);
    if (gf_diags_failed(&call.diags))
        status = GF_EXIT_ERROR;
    gf_diags_clear(&call.diags);
    gf_arena_clear(&call.arena);
    return (int)status;
}
