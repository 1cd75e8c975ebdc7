// What instrumented shaders call. src/glsl/instrument.h describes the blocks.
// genType stands for the type of a function's first argument.

uint gf_pixel_place(int top_row)
{
    return uint(abs(int(gl_FragCoord.y) - top_row) << 16 | int(gl_FragCoord.x));
}

// ---- Faults. Each component of a value has a float, its shadow. That is zero
// while all is well, and else the origin: where the value went wrong. An origin
// below 1 is that of a NaN which matters only if it lasts until an output.

layout(std430) buffer gf_fault_block { uint gf_found, gf_first_invocation,
    gf_first_decision; int gf_top_row; uint gf_watched_pixel, gf_watched_invocation;
    float gf_watched_origin, gf_poison; uint gf_origin, gf_captured;
    uint gf_watched_id[3]; float gf_operands[12]; uint gf_passed[32]; };

// The shadow of whatever has decided a branch or where to store.
float gf_decided = 0.0;
// And of what has left the shader before its end: into memory, or as a vertex.
float gf_stored = 0.0;
float gf_watched = 0.0;
bool gf_has_operands = false;
mat3x4 gf_seen = mat3x4(0);

// By its bits, since a compiler may assume that there is no NaN.
genType gf_is_nan(genType x)
{
    return genType(greaterThan(floatBitsToInt(x) & 0x7FFFFFFF,
        floatBitsToInt(genType(0)) + 0x7F800000));
}

genType gf_is_zero(genType x)
{
    return genType(equal(x, genType(0)));
}

genType gf_is_negative(genType x)
{
    return genType(lessThan(x, genType(0)));
}

// A value that is wrong already keeps its origin.
genType gf_blame(genType shadow, genType wrong, float origin)
{
    return max(shadow, wrong * origin
        * genType(lessThan(shadow, genType(origin < 1.0 ? 1e-9 : 1.0))));
}

// What is left of a shadow in a result that does not depend on it.
genType gf_unless(genType shadow, genType ignored, genType result)
{
    return shadow * max(1.0 - ignored, gf_is_nan(result));
}

genType gf_product_shadow(genType a, genType of_a, genType b, genType of_b)
{
    return gf_unless(max(of_a, of_b),
        max(gf_is_zero(a) * gf_is_zero(of_a), gf_is_zero(b) * gf_is_zero(of_b)),
        a * b);
}

genType gf_mix_shadow(genType of_a, genType of_b, genType t, genType result)
{
    return max(gf_unless(of_a, gf_is_zero(t - 1.0), result),
        gf_unless(of_b, gf_is_zero(t), result));
}

// The first use of an unset value is a better origin than its declaration.
genType gf_retag(genType shadow, float declaration, float use)
{
    return mix(shadow, genType(use), equal(shadow, genType(declaration)));
}

// In the shadow of a long array zero means unset, which saves filling it.
genType gf_pack_shadow(genType shadow)
{
    return shadow - gf_is_zero(shadow);
}

genType gf_unpack_shadow(genType stored, float declaration)
{
    return max(stored, gf_is_zero(stored) * declaration);
}

// The shadow that counts for an output; a NaN that has none gets `origin`.
genType gf_output_shadow(genType shadow, genType value, float origin)
{
    genType nan = gf_is_nan(value);
    return gf_blame(shadow * max(step(1.0, shadow), nan), nan, origin);
}

genType gf_poisoned(genType color, genType shadow)
{
    return mix(color, genType(gf_poison), notEqual(shadow, genType(0)));
}

void gf_capture(float origin, float wrong, vec4 a, vec4 b, vec4 c)
{
    bvec4 take = bvec4(
        all(bvec3(origin == gf_watched, !gf_has_operands, wrong > 0.0)));
    gf_seen = mat3x4(mix(gf_seen[0], a, take), mix(gf_seen[1], b, take),
        mix(gf_seen[2], c, take));
    gf_has_operands = any(bvec2(gf_has_operands, take.x));
}

// It has no loop, which would spend llvmpipe's budget.
void gf_store_operand(int at, vec4 v)
{
    gf_operands[at] = v.x;
    gf_operands[at + 1] = v.y;
    gf_operands[at + 2] = v.z;
    gf_operands[at + 3] = v.w;
}

void gf_report_operands()
{
    if (gf_has_operands && atomicExchange(gf_captured, 1u) == 0u) {
        gf_store_operand(0, gf_seen[0]);
        gf_store_operand(4, gf_seen[1]);
        gf_store_operand(8, gf_seen[2]);
    }
}

float gf_fault_origin(float decided, float written)
{
    return gf_stored > 0.0 && decided < 1.0 ? gf_stored : max(floor(decided), written);
}

void gf_detect(float decided, float written)
{
    if (max(max(floor(decided), written), gf_stored) > 0.0)
        gf_found = 1u;
}

void gf_explain_fragment(float decided, float written)
{
    uint place = gf_pixel_place(gf_top_row);
    float origin = gf_fault_origin(decided, written);
    if (decided >= 1.0 || gf_stored > 0.0)
        atomicMin(gf_first_decision, place);
    if (origin > 0.0 && place == gf_watched_pixel) {
        atomicMax(gf_origin, floatBitsToUint(origin));
        gf_report_operands();
    }
}

// For the other stages. `counts` is the number of invocations along x and y.
void gf_explain_invocation(float decided, float written, uvec3 id, uvec2 counts)
{
    uint place = id.x + counts.x * (id.y + counts.y * id.z);
    float origin = gf_fault_origin(decided, written);
    if (origin > 0.0)
        atomicMin(gf_first_invocation, place);
    if (origin > 0.0 && place == gf_watched_invocation) {
        atomicMax(gf_origin, floatBitsToUint(origin));
        gf_watched_id[0] = id.x;
        gf_watched_id[1] = id.y;
        gf_watched_id[2] = id.z;
    }
    if (place == gf_watched_invocation || gf_watched_invocation == ~0u)
        gf_report_operands();
}

// ---- Coverage.

layout(std430) buffer gf_coverage_block { uint gf_covered[]; };

void gf_report_hits(int word, uint hits)
{
    if ((hits & ~gf_covered[word]) != 0u)
        atomicOr(gf_covered[word], hits);
}

// ---- Traces.

layout(std430) buffer gf_trace_block { int gf_traced_top_row;
    uint gf_traced_id[3], gf_capacity, gf_invocation_count, gf_event_count,
    gf_events[]; };

// From 1; zero in any other invocation.
uint gf_traced_invocation = 0u;

void gf_start_trace(uvec3 id)
{
    if (id == uvec3(gf_traced_id[0], gf_traced_id[1], gf_traced_id[2]))
        gf_traced_invocation = atomicAdd(gf_invocation_count, 1u) + 1u;
}

void gf_start_pixel_trace()
{
    uint place = gf_pixel_place(gf_traced_top_row);
    gf_start_trace(uvec3(place & 0xFFFFu, place >> 16, 0));
}

void gf_trace(uint site, uvec4 bits)
{
    if (gf_traced_invocation != 0u) {
        // There is room for one event more, which takes all the rest.
        uint at = 6u * min(atomicAdd(gf_event_count, 1u), gf_capacity);
        gf_events[at] = gf_traced_invocation;
        gf_events[at + 1u] = site;
        gf_events[at + 2u] = bits.x;
        gf_events[at + 3u] = bits.y;
        gf_events[at + 4u] = bits.z;
        gf_events[at + 5u] = bits.w;
    }
}
