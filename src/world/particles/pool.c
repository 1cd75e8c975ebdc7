#include "world/particles/pool.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

enum { COLUMNS = 10, VALUE_BYTES = 4, LANES = 8 };

#define HALF_STEP (0.5F / GF_STEPS_PER_SECOND)

/* The eddies are two waves for each axis that depend only on the other two
 * axes. Such a field has no divergence, so it stirs without making clumps. */
#define FINE_FIRST 1.3F
#define FINE_SECOND 1.9F
#define COARSE_SECOND 0.4F
#define FINE_SHARE 0.6F

static void put(gf_particle_pool *pool, size_t i, const gf_particle *particle)
{
    for (size_t axis = 0; axis < 3; axis++) {
        pool->position[axis][i] = particle->position[axis];
        pool->velocity[axis][i] = particle->velocity[axis];
    }
    pool->age[i] = particle->age;
    pool->life[i] = particle->life;
    pool->id[i] = particle->id;
    pool->ancestors[i] = particle->ancestors;
}

/* The columns share one block, which begins with the first. */
static bool grow(gf_particle_pool *pool)
{
    /* The odd part keeps the columns from sharing the same cache sets. */
    size_t capacity = pool->capacity + pool->capacity / 2 + 1040;
    size_t stride = capacity * VALUE_BYTES;
    char *block = malloc(COLUMNS * stride), *old = (char *)pool->position[0];
    if (!block)
        return false;
    for (size_t i = 0; old && i < COLUMNS; i++)
        memcpy(block + i * stride, old + i * pool->capacity * VALUE_BYTES,
               pool->count * VALUE_BYTES);
    free(old);
    for (size_t axis = 0; axis < 3; axis++) {
        pool->position[axis] = (float *)(block + axis * stride);
        pool->velocity[axis] = (float *)(block + (3 + axis) * stride);
    }
    pool->age = (int32_t *)(block + 6 * stride);
    pool->life = (int32_t *)(block + 7 * stride);
    pool->ancestors = (int32_t *)(block + 8 * stride);
    pool->id = (uint32_t *)(block + 9 * stride);
    pool->capacity = capacity;
    return true;
}

bool gf_particle_pool_add(gf_particle_pool *pool, const gf_particle *particle)
{
    if (pool->count == pool->capacity && !grow(pool))
        return false;
    put(pool, pool->count++, particle);
    return true;
}

void gf_particle_pool_clear(gf_particle_pool *pool)
{
    free(pool->position[0]);
    *pool = (gf_particle_pool){0};
}

/* Close to sin(2 pi x), from operations that every processor rounds alike. */
static float wave(float x)
{
    float part = x - floorf(x) - 0.5F;
    return part * (16 * fabsf(part) - 8);
}

static void move(gf_particle *particle, const gf_forces *forces)
{
    float *position = particle->position, *velocity = particle->velocity,
          scaled[3];
    for (size_t axis = 0; axis < 3; axis++)
        scaled[axis] = position[axis] * forces->eddy_frequency;
    for (size_t axis = 0; axis < 3; axis++) {
        float next = velocity[axis] * forces->damping + forces->impulse[axis];
        if (forces->turbulence != 0) {
            float first = scaled[(axis + 1) % 3],
                  second = scaled[(axis + 2) % 3];
            float coarse = wave(first + second * COARSE_SECOND +
                                forces->eddy_phases[axis][0]);
            float fine = wave(first * FINE_FIRST - second * FINE_SECOND +
                              forces->eddy_phases[axis][1]);
            next += (coarse + fine * FINE_SHARE) * forces->turbulence;
        }
        position[axis] += (velocity[axis] + next) * HALF_STEP;
        velocity[axis] = next;
    }
    if (position[1] < forces->floor) {
        position[1] = forces->floor;
        velocity[1] = fabsf(velocity[1]);
        for (size_t axis = 0; axis < 3; axis++)
            velocity[axis] *= forces->bounce;
    }
    particle->age += GF_STEP_TICKS;
}

/* Steps the particles from `first` on, of which `kept` came before. */
static void step_rest(gf_particle_pool *pool, const gf_forces *forces,
                      size_t first, size_t kept)
{
    for (size_t i = first; i < pool->count; i++) {
        gf_particle particle = gf_particle_pool_get(pool, i);
        if (particle.age >= particle.life)
            continue;
        move(&particle, forces);
        put(pool, kept++, &particle);
    }
    pool->count = kept;
}

static void step_scalar(gf_particle_pool *pool, const gf_forces *forces)
{
    step_rest(pool, forces, 0, 0);
}

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2")))

AVX2 static inline __m256 abs_avx2(__m256 x)
{
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), x);
}

AVX2 static inline __m256 wave_avx2(__m256 x)
{
    __m256 part = x - _mm256_floor_ps(x) - 0.5F;
    return part * (16.0F * abs_avx2(part) - 8.0F);
}

AVX2 static inline void move_avx2(__m256 position[3], __m256 velocity[3],
                                  const gf_forces *forces)
{
    const __m256 scaled[3] = {position[0] * forces->eddy_frequency,
                              position[1] * forces->eddy_frequency,
                              position[2] * forces->eddy_frequency};
#pragma GCC unroll 3
    for (size_t axis = 0; axis < 3; axis++) {
        __m256 next = velocity[axis] * forces->damping + forces->impulse[axis];
        if (forces->turbulence != 0) {
            __m256 first = scaled[(axis + 1) % 3],
                   second = scaled[(axis + 2) % 3];
            __m256 coarse = wave_avx2(first + second * COARSE_SECOND +
                                      forces->eddy_phases[axis][0]);
            __m256 fine = wave_avx2(first * FINE_FIRST - second * FINE_SECOND +
                                    forces->eddy_phases[axis][1]);
            next += (coarse + fine * FINE_SHARE) * forces->turbulence;
        }
        position[axis] += (velocity[axis] + next) * HALF_STEP;
        velocity[axis] = next;
    }
    __m256 floors = _mm256_set1_ps(forces->floor);
    __m256 below = _mm256_cmp_ps(position[1], floors, _CMP_LT_OQ);
    position[1] = _mm256_blendv_ps(position[1], floors, below);
    velocity[0] =
        _mm256_blendv_ps(velocity[0], velocity[0] * forces->bounce, below);
    velocity[1] = _mm256_blendv_ps(
        velocity[1], abs_avx2(velocity[1]) * forces->bounce, below);
    velocity[2] =
        _mm256_blendv_ps(velocity[2], velocity[2] * forces->bounce, below);
}

/* The permutation that brings the lanes of `mask` to the front. Not by PEXT,
 * which is microcoded on AMD before Zen 3. */
AVX2 static inline __m256i packing_avx2(unsigned mask)
{
    uint32_t nibbles = 0x76543210;
    if (mask != 0xFF) {
        nibbles = 0;
        for (unsigned lane = LANES; lane-- > 0;)
            nibbles = mask >> lane & 1 ? nibbles << 4 | lane : nibbles;
    }
    return _mm256_srlv_epi32(_mm256_set1_epi32((int)nibbles),
                             _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
}

AVX2 static inline __m256i load_avx2(const void *from)
{
    return _mm256_loadu_si256(from);
}

AVX2 static inline void pack_avx2(void *to, __m256i values, __m256i order)
{
    _mm256_storeu_si256(to, _mm256_permutevar8x32_epi32(values, order));
}

/* A store spills past the survivors, but only over lanes already loaded. */
AVX2 static void step_avx2(gf_particle_pool *pool, const gf_forces *forces)
{
    const gf_particle_pool at = *pool;
    const gf_forces own = *forces;
    size_t i = 0, kept = 0;
    for (; i + LANES <= at.count; i += LANES) {
        __m256i age = load_avx2(at.age + i), life = load_avx2(at.life + i);
        unsigned alive = (unsigned)_mm256_movemask_ps(
            _mm256_castsi256_ps(_mm256_cmpgt_epi32(life, age)));
        __m256i order = packing_avx2(alive);
        __m256 position[3], velocity[3];
#pragma GCC unroll 3
        for (size_t axis = 0; axis < 3; axis++) {
            position[axis] = _mm256_loadu_ps(at.position[axis] + i);
            velocity[axis] = _mm256_loadu_ps(at.velocity[axis] + i);
        }
        move_avx2(position, velocity, &own);
#pragma GCC unroll 3
        for (size_t axis = 0; axis < 3; axis++) {
            pack_avx2(at.position[axis] + kept,
                      _mm256_castps_si256(position[axis]), order);
            pack_avx2(at.velocity[axis] + kept,
                      _mm256_castps_si256(velocity[axis]), order);
        }
        pack_avx2(at.age + kept,
                  _mm256_add_epi32(age, _mm256_set1_epi32(GF_STEP_TICKS)),
                  order);
        pack_avx2(at.life + kept, life, order);
        pack_avx2(at.id + kept, load_avx2(at.id + i), order);
        pack_avx2(at.ancestors + kept, load_avx2(at.ancestors + i), order);
        kept += (size_t)__builtin_popcount(alive);
    }
    step_rest(pool, forces, i, kept);
}
#endif

gf_particle_pool_step *gf_particle_pool_step_select(gf_cpu cpu)
{
#ifdef __x86_64__
    if (cpu & GF_CPU_AVX2)
        return step_avx2;
#endif
    (void)cpu;
    return step_scalar;
}
