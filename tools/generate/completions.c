/* Completions for bash, zsh and fish. */
#include "generate.h"

#include "base/text.h"
#include "cli/command.h"

#include <string.h>

/* Other values, such as numbers and sizes, have nothing to offer. */
static bool takes_path(const gf_option *option)
{
    return (option->type == GF_OPTION_TEXT ||
            option->type == GF_OPTION_TEXTS) &&
           (strstr(option->value, "FILE") || strstr(option->value, "DIR") ||
            strstr(option->value, "OUT") || strstr(option->value, "DIFF"));
}

static void print_bash_command(gf_arena *arena, const gf_command *command)
{
    printf("    %s)\n        case $previous in\n", command->name);
    gf_text names = {0};
    const gf_option *option = NULL;
    for (size_t i = 0; (option = gf_command_option(command, i)); i++) {
        gf_text_format(&names, " --%s", option->name);
        if (option->choices)
            printf("        --%s) values='%s' ;;\n", option->name,
                   joined(arena, option->choices, " "));
    }
    printf("        esac\n        options='--help%s' ;;\n",
           gf_text_finish(&names, arena));
}

void generate_bash(gf_arena *arena)
{
    fputs("_goldframe() {\n"
          "    local word=${COMP_WORDS[COMP_CWORD]} "
          "previous=${COMP_WORDS[COMP_CWORD-1]}\n"
          "    local options='--help --version' values=\n"
          "    [[ $COMP_CWORD != 1 ]] || values='",
          stdout);
    for (const gf_command *const *command = gf_commands; *command; command++)
        printf("%s ", (*command)->name);
    puts("'\n    case ${COMP_WORDS[1]} in");
    for (const gf_command *const *command = gf_commands; *command; command++)
        print_bash_command(arena, *command);
    puts("    esac\n"
         "    [[ $word != -* ]] || values=$options\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$values\" -- \"$word\")\n"
         "}\n"
         "complete -o default -F _goldframe goldframe");
}

#define IN_QUOTES "\"$`\\"

static void print_zsh_option(gf_arena *arena, const gf_option *option)
{
    const bool flag = option->type == GF_OPTION_FLAG;
    const char *repeat = option->type == GF_OPTION_TEXTS ? "*" : "";
    const char *value =
        flag ? ""
             : gf_arena_format(
                   arena, ":%s:%s", escaped(arena, option->value, ":"),
                   option->choices
                       ? gf_arena_format(arena, "(%s)",
                                         joined(arena, option->choices, " "))
                   : takes_path(option) ? "_files"
                                        : " ");
    const char *rest =
        escaped(arena,
                gf_arena_format(arena, "[%s]%s",
                                escaped(arena, option->help, "[]"), value),
                IN_QUOTES);
    printf("        \"%s--%s%s%s\" \\\n", repeat, option->name, flag ? "" : "=",
           rest);
    if (option->letter)
        printf("        \"%s-%c%s%s\" \\\n", repeat, option->letter,
               flag ? "" : "+", rest);
}

void generate_zsh(gf_arena *arena)
{
    puts("#compdef goldframe\n\nif (( CURRENT == 2 )); then\n    local -a "
         "names=(");
    for (const gf_command *const *command = gf_commands; *command; command++)
        printf("        \"%s:%s\"\n", (*command)->name,
               escaped(arena, (*command)->summary, IN_QUOTES));
    puts("    )\n    _describe command names\n    return\nfi\n"
         "shift words\n(( CURRENT-- ))\ncase $words[1] in");
    for (const gf_command *const *command = gf_commands; *command; command++) {
        printf("%s)\n    _arguments \\\n", (*command)->name);
        const gf_option *option = NULL;
        for (size_t i = 0; (option = gf_command_option(*command, i)); i++)
            print_zsh_option(arena, option);
        puts("        '--help[list the options]' '*:file:_files' ;;");
    }
    puts("esac");
}

static void print_fish_option(gf_arena *arena, const gf_command *command,
                              const gf_option *option)
{
    printf("complete -c goldframe -n '__fish_seen_subcommand_from %s' -l %s",
           command->name, option->name);
    if (option->letter)
        printf(" -s %c", option->letter);
    if (option->type != GF_OPTION_FLAG)
        fputs(takes_path(option) ? " -r" : " -x", stdout);
    if (option->choices)
        printf(" -a '%s'", joined(arena, option->choices, " "));
    printf(" -d '%s'\n", escaped(arena, option->help, "'\\"));
}

void generate_fish(gf_arena *arena)
{
    for (const gf_command *const *command = gf_commands; *command; command++) {
        printf(
            "complete -c goldframe -n __fish_use_subcommand -f -a %s -d '%s'\n",
            (*command)->name, escaped(arena, (*command)->summary, "'\\"));
        const gf_option *option = NULL;
        for (size_t i = 0; (option = gf_command_option(*command, i)); i++)
            print_fish_option(arena, *command, option);
    }
}
