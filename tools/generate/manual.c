/* The manual page, in roff. */
#include "generate.h"

#include "cli/command.h"

static const char *roff(gf_arena *arena, const char *text)
{
    return gf_arena_format(arena, "\\&%s",
                           escaped(arena, text ? text : "", "-\\"));
}

static void print_command(gf_arena *arena, const gf_command *command)
{
    printf(".SS goldframe %s %s\nTo %s.\n%s\n", command->name,
           roff(arena, command->operands), roff(arena, command->summary),
           roff(arena, command->details));
    const gf_option *option = NULL;
    for (size_t i = 0; (option = gf_command_option(command, i)); i++) {
        puts(".TP");
        if (option->letter)
            printf("\\fB\\-%c\\fR, ", option->letter);
        printf("\\fB\\-\\-%s\\fR \\fI%s\\fR\n%s\n", roff(arena, option->name),
               roff(arena, option->value), roff(arena, option->help));
    }
}

void generate_manual(gf_arena *arena)
{
    puts(
        ".TH GOLDFRAME 1 \"\" \"goldframe " GF_VERSION "\"\n"
        ".SH NAME\n"
        "goldframe \\- render shader effects without a display, and check them "
        "against golden images\n"
        ".SH SYNOPSIS\n"
        "\\fBgoldframe\\fR \\fICOMMAND\\fR [\\fIOPTION\\fR...] "
        "[\\fIARGUMENT\\fR...]\n"
        ".SH DESCRIPTION\n"
        "goldframe draws scene files and bare shaders at fixed time steps, in "
        "software or on a GPU.\n"
        "Results go to standard output; diagnostics and progress to standard "
        "error.\n"
        ".SH COMMANDS");
    for (const gf_command *const *command = gf_commands; *command; command++)
        print_command(arena, *command);
    puts(".SH EXIT STATUS\n"
         ".TP\n0\nDone, or the pictures match.\n"
         ".TP\n1\nPictures differ, or a golden is missing.\n"
         ".TP\n2\nThe job could not be done. This outranks 1.\n"
         ".SH SEE ALSO\n"
         "The manual in \\fIshare/doc/goldframe\\fR, under the prefix that "
         "goldframe is installed in.");
}
