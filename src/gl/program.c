#include "gl/program.h"

#include "gl/context.h"
#include "gl/shader.h"

#include <stdlib.h>
#include <string.h>

/* The guard has 0. Each of the author's blocks has its index past the last. */
enum { REPORT_BINDING = 1, STORAGE_BINDINGS };

typedef struct {
    GLuint buffer;
    uint8_t *bytes;
    size_t size;
    bool changed;
} uniform_block;

struct gf_gl_program {
    gf_gl *gl;
    GLuint name;
    uniform_block *blocks; /* each is bound at its own index */
    size_t block_count;
    GLuint guard_buffer, report_buffer; /* or 0 */
    GF_LIST(GLuint) zero_buffers;       /* by a storage block's index; or 0 */
    bool used;
    gf_arena arena;
};

static const char *link_log(gf_gl_program *program)
{
    GLint length = 0;
    program->gl->GetProgramiv(program->name, GL_INFO_LOG_LENGTH, &length);
    char *log = GF_NEW_ARRAY(&program->arena, char, (size_t)length + 1);
    program->gl->GetProgramInfoLog(program->name, length + 1, NULL, log);
    return log;
}

static bool attach_stage(gf_gl_program *program, const gf_glsl_program *source,
                         gf_stage stage, gf_diags *diags)
{
    gf_gl *gl = program->gl;
    const char *log = NULL;
    const GLuint shader = gf_gl_shader_compile(gl, stage, source->text[stage],
                                               &program->arena, &log);
    if (!shader) {
        gf_glsl_report(source, stage, log, diags);
        return false;
    }
    gl->AttachShader(program->name, shader);
    gl->DeleteShader(shader); /* it lasts while it is attached */
    return true;
}

static bool link_stages(gf_gl_program *program, const gf_glsl_program *source,
                        gf_diags *diags)
{
    gf_gl *gl = program->gl;
    gl->LinkProgram(program->name);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (!linked)
        gf_glsl_report_link(source, link_log(program), diags);
    return linked;
}

static void create_blocks(gf_gl_program *program)
{
    gf_gl *gl = program->gl;
    GLint count = 0;
    gl->GetProgramiv(program->name, GL_ACTIVE_UNIFORM_BLOCKS, &count);
    program->block_count = (size_t)count;
    program->blocks =
        GF_NEW_ARRAY(&program->arena, uniform_block, program->block_count);
    for (GLuint i = 0; i < program->block_count; i++) {
        uniform_block *block = &program->blocks[i];
        GLint size = 0;
        gl->GetActiveUniformBlockiv(program->name, i,
                                    GL_UNIFORM_BLOCK_DATA_SIZE, &size);
        block->size = (size_t)size;
        block->bytes = GF_NEW_ARRAY(&program->arena, uint8_t, block->size);
        block->changed = true;
        gl->GenBuffers(1, &block->buffer);
        gl->UniformBlockBinding(program->name, i, i);
    }
}

static void reset_guard(gf_gl_program *program)
{
    static const GLuint zeros[4];
    gf_gl *gl = program->gl;
    gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, program->guard_buffer);
    gl->BufferData(GL_SHADER_STORAGE_BUFFER, sizeof zeros, zeros,
                   GL_DYNAMIC_READ);
}

static void create_guard(gf_gl_program *program)
{
    static const GLint steps = 3;
    gf_gl *gl = program->gl;
    const GLuint index = gl->GetProgramResourceIndex(
        program->name, GL_SHADER_STORAGE_BLOCK, GF_GLSL_GUARD_BLOCK);
    if (index == GL_INVALID_INDEX)
        return;
    gl->ShaderStorageBlockBinding(program->name, index, 0);
    gl->UseProgram(program->name);
    gl->Uniform1iv(gl->GetUniformLocation(program->name, GF_GLSL_GUARD_STEPS),
                   1, &steps);
    gl->GenBuffers(1, &program->guard_buffer);
    reset_guard(program);
}

gf_gl_program *gf_gl_program_create(gf_gl *gl, const gf_glsl_program *source,
                                    const gf_gl_output *outputs,
                                    size_t output_count, gf_diags *diags)
{
    gf_gl_program *program = gf_memory_require(calloc(1, sizeof *program));
    program->gl = gl;
    program->name = gl->CreateProgram();
    for (size_t i = 0; i < output_count; i++)
        gl->BindFragDataLocation(program->name, (GLuint)outputs[i].target,
                                 outputs[i].driver_name);
    /* Backwards, since a generated vertex stage repeats the fragment's faults.
     */
    bool compiled = true;
    for (gf_stage stage = GF_STAGE_COUNT; compiled && stage-- > 0;)
        compiled =
            !source->text[stage] || attach_stage(program, source, stage, diags);
    if (!compiled || !link_stages(program, source, diags)) {
        gf_gl_program_destroy(program);
        return NULL;
    }
    create_blocks(program);
    if (source->guarded)
        create_guard(program);
    return program;
}

void gf_gl_program_destroy(gf_gl_program *program)
{
    if (!program)
        return;
    gf_gl *gl = program->gl;
    for (size_t i = 0; i < program->block_count; i++)
        gl->DeleteBuffers(1, &program->blocks[i].buffer);
    gl->DeleteBuffers((GLsizei)program->zero_buffers.count,
                      program->zero_buffers.items);
    gl->DeleteBuffers(1, &program->guard_buffer);
    gl->DeleteBuffers(1, &program->report_buffer);
    gl->UseProgram(0);
    gl->DeleteProgram(program->name);
    gf_arena_clear(&program->arena);
    free(program);
}

int gf_gl_program_attribute(const gf_gl_program *program,
                            const gf_glsl_variable *input)
{
    return program->gl->GetAttribLocation(program->name, input->driver_name);
}

static GLint property(const gf_gl_program *program, GLuint index, GLenum name)
{
    GLint value = 0;
    program->gl->GetActiveUniformsiv(program->name, 1, &index, name, &value);
    return value;
}

static const char *element_name(gf_arena *arena,
                                const gf_glsl_variable *variable, int index)
{
    return variable->array_length
               ? gf_arena_format(arena, "%s[%d]", variable->driver_name, index)
               : variable->driver_name;
}

/* In an array of blocks, "Block[1].x" is the uniform "Block.x" of the block
 * "Block[1]". For such a name, returns that block and shortens the name. */
static GLuint block_in_array(const gf_gl_program *program, gf_arena *arena,
                             const char **name)
{
    const size_t stem = strcspn(*name, "[."), whole = strcspn(*name, ".");
    const GLuint block =
        stem < whole ? program->gl->GetUniformBlockIndex(
                           program->name, gf_arena_copy(arena, *name, whole))
                     : GL_INVALID_INDEX;
    if (block != GL_INVALID_INDEX)
        *name =
            gf_arena_format(arena, "%.*s%s", (int)stem, *name, *name + whole);
    return block;
}

static GLuint storage_index(const gf_gl_program *program,
                            const gf_glsl_variable *variable, int element)
{
    gf_arena arena = {0};
    const GLuint index = program->gl->GetProgramResourceIndex(
        program->name, GL_SHADER_STORAGE_BLOCK,
        element_name(&arena, variable, element));
    gf_arena_clear(&arena);
    return index;
}

static gf_gl_uniform find_storage(const gf_gl_program *program,
                                  const gf_glsl_variable *variable, int first,
                                  int count)
{
    gf_gl_uniform uniform = {.variable = variable, .first = first};
    for (int i = 0; i < count; i++) {
        const GLuint index = storage_index(program, variable, first + i);
        if (index == GL_INVALID_INDEX)
            continue;
        program->gl->ShaderStorageBlockBinding(program->name, index,
                                               STORAGE_BINDINGS + index);
        uniform.count = i + 1;
    }
    return uniform;
}

gf_gl_uniform gf_gl_program_uniform(const gf_gl_program *program,
                                    const gf_glsl_variable *variable, int first,
                                    int count)
{
    if (variable->base == GF_GLSL_BUFFER)
        return find_storage(program, variable, first, count);
    gf_gl *gl = program->gl;
    gf_arena arena = {0};
    gf_gl_uniform uniform = {.variable = variable};
    const char *name = element_name(&arena, variable, 0);
    const GLuint block = block_in_array(program, &arena, &name);
    GLuint index = GL_INVALID_INDEX;
    gl->GetUniformIndices(program->name, 1, &name, &index);
    /* The driver may have cut an array short after the last element read. */
    const int left = index == GL_INVALID_INDEX
                         ? 0
                         : property(program, index, GL_UNIFORM_SIZE) - first;
    if (left > 0) {
        uniform.count = count < left ? count : left;
        uniform.location = gl->GetUniformLocation(
            program->name, element_name(&arena, variable, first));
        uniform.block = block != GL_INVALID_INDEX
                            ? (int)block
                            : property(program, index, GL_UNIFORM_BLOCK_INDEX);
        uniform.array_stride_bytes =
            property(program, index, GL_UNIFORM_ARRAY_STRIDE);
        uniform.offset_bytes = property(program, index, GL_UNIFORM_OFFSET) +
                               first * uniform.array_stride_bytes;
        uniform.matrix_stride_bytes =
            property(program, index, GL_UNIFORM_MATRIX_STRIDE);
        uniform.row_major = property(program, index, GL_UNIFORM_IS_ROW_MAJOR);
    }
    gf_arena_clear(&arena);
    return uniform;
}

void gf_gl_program_use(gf_gl_program *program)
{
    gf_gl *gl = program->gl;
    gl->UseProgram(program->name);
    if (program->guard_buffer)
        gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, program->guard_buffer);
    if (program->report_buffer)
        gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, REPORT_BINDING,
                           program->report_buffer);
    program->used = true;
}

static size_t component_bytes(gf_glsl_base base)
{
    return base == GF_GLSL_DOUBLE ? sizeof(GLdouble) : sizeof(GLfloat);
}

static void store(gf_glsl_base base, double value, uint8_t *at)
{
    union {
        GLfloat f;
        GLdouble d;
        GLint i;
        GLuint u;
    } stored;
    if (base == GF_GLSL_FLOAT)
        stored.f = (GLfloat)value;
    else if (base == GF_GLSL_DOUBLE)
        stored.d = value;
    else if (base == GF_GLSL_UINT)
        stored.u = (GLuint)value;
    else
        stored.i = base == GF_GLSL_BOOL ? value != 0 : (GLint)value;
    memcpy(at, &stored, component_bytes(base));
}

static void set_in_block(uniform_block *block, const gf_gl_uniform *uniform,
                         const double *values)
{
    const gf_glsl_variable *variable = uniform->variable;
    const ptrdiff_t near = (ptrdiff_t)component_bytes(variable->base);
    const ptrdiff_t far = uniform->matrix_stride_bytes;
    const bool by_row = uniform->row_major && variable->columns > 1;
    for (ptrdiff_t i = 0; i < uniform->count; i++) {
        uint8_t *start = block->bytes + uniform->offset_bytes +
                         i * uniform->array_stride_bytes;
        for (int column = 0; column < variable->columns; column++) {
            for (int row = 0; row < variable->rows; row++)
                store(variable->base, *values++,
                      start + (by_row ? row * far + column * near
                                      : column * far + row * near));
        }
    }
    block->changed = true;
}

static void send(gf_gl *gl, const gf_gl_uniform *uniform, const void *stored)
{
    const gf_glsl_variable *variable = uniform->variable;
    const GLint at = uniform->location;
    const int count = uniform->count, last = variable->rows - 1;
    if (variable->columns > 1) {
        const PFNGLUNIFORMMATRIX2FVPROC matrices[3][3] = {
            {gl->UniformMatrix2fv, gl->UniformMatrix2x3fv,
             gl->UniformMatrix2x4fv},
            {gl->UniformMatrix3x2fv, gl->UniformMatrix3fv,
             gl->UniformMatrix3x4fv},
            {gl->UniformMatrix4x2fv, gl->UniformMatrix4x3fv,
             gl->UniformMatrix4fv}};
        matrices[variable->columns - 2][last - 1](at, count, GL_FALSE, stored);
    } else if (variable->base == GF_GLSL_FLOAT) {
        const PFNGLUNIFORM1FVPROC floats[] = {gl->Uniform1fv, gl->Uniform2fv,
                                              gl->Uniform3fv, gl->Uniform4fv};
        floats[last](at, count, stored);
    } else if (variable->base == GF_GLSL_DOUBLE) {
        const PFNGLUNIFORM1DVPROC doubles[] = {gl->Uniform1dv, gl->Uniform2dv,
                                               gl->Uniform3dv, gl->Uniform4dv};
        doubles[last](at, count, stored);
    } else if (variable->base == GF_GLSL_UINT) {
        const PFNGLUNIFORM1UIVPROC uints[] = {gl->Uniform1uiv, gl->Uniform2uiv,
                                              gl->Uniform3uiv, gl->Uniform4uiv};
        uints[last](at, count, stored);
    } else {
        const PFNGLUNIFORM1IVPROC ints[] = {gl->Uniform1iv, gl->Uniform2iv,
                                            gl->Uniform3iv, gl->Uniform4iv};
        ints[last](at, count, stored);
    }
}

void gf_gl_program_set(gf_gl_program *program, const gf_gl_uniform *uniform,
                       const double *values)
{
    if (uniform->count == 0)
        return;
    if (uniform->block >= 0) {
        set_in_block(&program->blocks[uniform->block], uniform, values);
        return;
    }
    const gf_glsl_variable *variable = uniform->variable;
    const size_t bytes = component_bytes(variable->base);
    const size_t count =
        (size_t)uniform->count * (size_t)(variable->rows * variable->columns);
    _Alignas(GLdouble) uint8_t few[256];
    uint8_t *stored = count * bytes <= sizeof few
                          ? few
                          : gf_memory_require(malloc(count * bytes));
    for (size_t i = 0; i < count; i++)
        store(variable->base, values[i], stored + i * bytes);
    send(program->gl, uniform, stored);
    if (stored != few)
        free(stored);
}

void gf_gl_program_commit(gf_gl_program *program)
{
    gf_gl *gl = program->gl;
    for (GLuint i = 0; i < program->block_count; i++) {
        uniform_block *block = &program->blocks[i];
        gl->BindBufferBase(GL_UNIFORM_BUFFER, i, block->buffer);
        if (block->changed)
            gl->BufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)block->size,
                           block->bytes, GL_STREAM_DRAW);
        block->changed = false;
    }
}

void gf_gl_program_set_storage(gf_gl_program *program,
                               const gf_gl_uniform *uniform, unsigned buffer)
{
    for (int i = 0; i < uniform->count; i++) {
        const GLuint index =
            storage_index(program, uniform->variable, uniform->first + i);
        if (index != GL_INVALID_INDEX)
            program->gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER,
                                        STORAGE_BINDINGS + index, buffer);
    }
}

static void bind_zeros(gf_gl_program *program, GLuint index)
{
    static const GLenum data_size = GL_BUFFER_DATA_SIZE;
    gf_gl *gl = program->gl;
    while (program->zero_buffers.count <= index)
        *GF_PUSH(&program->arena, &program->zero_buffers) = 0;
    GLuint *buffer = &program->zero_buffers.items[index];
    if (!*buffer)
        gl->GenBuffers(1, buffer);
    GLint size = 0;
    gl->GetProgramResourceiv(program->name, GL_SHADER_STORAGE_BLOCK, index, 1,
                             &data_size, 1, NULL, &size);
    /* The linker has held it to the device's limit. */
    void *zeros = gf_memory_require(calloc((size_t)size + 1, 1));
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_BINDINGS + index,
                       *buffer);
    gl->BufferData(GL_SHADER_STORAGE_BUFFER, size, zeros, GL_STREAM_DRAW);
    free(zeros);
}

void gf_gl_program_zero_storage(gf_gl_program *program,
                                const gf_gl_uniform *uniform)
{
    for (int i = 0; i < uniform->count; i++) {
        const GLuint index =
            storage_index(program, uniform->variable, uniform->first + i);
        if (index != GL_INVALID_INDEX)
            bind_zeros(program, index);
    }
}

bool gf_gl_program_write_report(gf_gl_program *program, const char *block,
                                const uint32_t *words, size_t count)
{
    gf_gl *gl = program->gl;
    if (!program->report_buffer) {
        const GLuint index = gl->GetProgramResourceIndex(
            program->name, GL_SHADER_STORAGE_BLOCK, block);
        if (index == GL_INVALID_INDEX)
            return false;
        gl->ShaderStorageBlockBinding(program->name, index, REPORT_BINDING);
        gl->GenBuffers(1, &program->report_buffer);
    }
    gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, program->report_buffer);
    gl->BufferData(GL_SHADER_STORAGE_BUFFER,
                   (GLsizeiptr)(count * sizeof *words), words, GL_DYNAMIC_READ);
    return true;
}

static void read_storage(gf_gl *gl, GLuint buffer, uint32_t *words,
                         size_t count)
{
    gl->MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    gl->Finish();
    gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, buffer);
    gl->GetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0,
                         (GLsizeiptr)(count * sizeof *words), words);
}

void gf_gl_program_read_report(gf_gl_program *program, uint32_t *words,
                               size_t count)
{
    if (program->report_buffer)
        read_storage(program->gl, program->report_buffer, words, count);
}

bool gf_gl_program_overran(gf_gl_program *program)
{
    if (!program->guard_buffer || !program->used)
        return false;
    program->used = false;
    uint32_t report = 0;
    read_storage(program->gl, program->guard_buffer, &report, 1);
    if (report)
        reset_guard(program);
    return report != 0;
}
