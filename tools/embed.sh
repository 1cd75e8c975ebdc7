#!/bin/sh
# Prints the C source of gf_builtins[] for the files given as arguments.
set -eu
echo '#include "base/builtin.h"'
n=0
for file; do
    n=$((n + 1))
    printf '__asm__(".pushsection .rodata\\nstart%d: .incbin \\"%s\\"\\n' "$n" "$file"
    printf 'end%d: .byte 0\\n.popsection");\n' "$n"
    printf 'extern const char start%d[], end%d[];\n' "$n" "$n"
done
echo 'const gf_builtin gf_builtins[] = {'
n=0
for file; do
    n=$((n + 1))
    printf '    {GF_BUILTIN "%s", start%d, end%d},\n' "$file" "$n" "$n"
done
echo '    {NULL, NULL, NULL}};'
# A compiler cache cannot see through .incbin, so the contents must show here.
printf 'const char gf_builtins_sum[] = "%s";\n' "$(cat /dev/null "$@" | cksum)"
