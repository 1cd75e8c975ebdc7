#include "cli/help.h"

#include <string.h>

enum { WIDTH = 79, HELP_COLUMN = 26 };

/* Prints words from `column`, wrapping to `indent`, and ends the line. */
static void print_wrapped(FILE *out, const char *text, int column, int indent)
{
    if (column > indent) {
        fputc('\n', out);
        column = 0;
    }
    while (*text) {
        const int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > WIDTH) {
            fputc('\n', out);
            column = 0;
        }
        const int gap = column <= indent ? indent - column : 1;
        column += fprintf(out, "%*s%.*s", gap, "", length, text);
        text += length;
        text += strspn(text, " ");
    }
    fputc('\n', out);
}

void gf_help_print_overview(FILE *out)
{
    fputs("goldframe renders shader effects without a display, and checks the\n"
          "frames against golden images.\n\n"
          "usage: goldframe COMMAND [OPTION...]\n\n",
          out);
    for (const gf_command *const *c = gf_commands; *c; c++)
        print_wrapped(out, (*c)->summary, fprintf(out, "  %s ", (*c)->name),
                      12);
    fputs("\n'goldframe COMMAND --help' lists a command's options.\n"
          "Exit status: 0 done or matching; 1 pictures differ or a golden is\n"
          "missing; 2 the job could not be done.\n",
          out);
}

void gf_help_print_command(FILE *out, const gf_command *command)
{
    fprintf(out, "goldframe %s: %s\n\nusage: goldframe %s %s%s\n\n",
            command->name, command->summary, command->name,
            gf_command_option(command, 0) ? "[OPTION...] " : "",
            command->operands ? command->operands : "");
    if (command->details) {
        print_wrapped(out, command->details, 0, 0);
        fputc('\n', out);
    }
    const gf_option *option = NULL;
    for (size_t i = 0; (option = gf_command_option(command, i)); i++) {
        int column = option->letter ? fprintf(out, "  -%c, ", option->letter)
                                    : fprintf(out, "      ");
        column += fprintf(out, "--%s %s ", option->name,
                          option->value ? option->value : "");
        print_wrapped(out, option->help, column, HELP_COLUMN);
    }
}
