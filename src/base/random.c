#include "base/random.h"

#include <string.h>
#include <xxhash.h>

gf_random_key gf_random_key_for(uint64_t seed, const char *name)
{
    return XXH64(name, strlen(name), seed);
}
