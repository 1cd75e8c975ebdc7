/* cpu.h: what the processor can do, and how much of it is ours. */
#ifndef GF_BASE_CPU_H
#define GF_BASE_CPU_H

/* A set of features; zero selects scalar code. */
typedef enum {
    GF_CPU_SCALAR = 0,
    GF_CPU_AVX2 = 1 << 0, /* with FMA, F16C and BMI2 */
} gf_cpu;

gf_cpu gf_cpu_detect(void);

/* The CPUs that this process may use, within its affinity mask and its
 * container's quota; at least 1. */
int gf_cpu_count(void);

/* A monotonic clock, for time-outs, progress and profiles alone. */
double gf_clock_seconds(void);

#endif
