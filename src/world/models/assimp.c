#include "world/models/assimp.h"

#include "base/path.h"
#include "base/text.h"
#include "world/models/model_assets.h"

#include <assimp/cfileio.h>
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

#define ALIAS "goldframe-model"

typedef struct {
    const char *path;
    gf_blob blob;
} held_file;

/* Assimp opens a file to see if it exists, tries several spellings, and goes on
 * without a material file that it cannot read. */
typedef struct {
    gf_inputs *inputs;
    gf_file_ref model;
    const char *alias; /* the name that Assimp knows the model by */
    GF_LIST(held_file) files;
    const char *lacking; /* the first name that nothing has made up for */
    gf_diags why_lacking;
    gf_mtl_maps maps;
} file_system;

typedef struct {
    struct aiFile file; /* first, so that its address is ours */
    gf_blob blob;
    size_t at;
} open_file;

static size_t read_file(struct aiFile *file, char *to, size_t item_bytes,
                        size_t count)
{
    open_file *own = (open_file *)file;
    size_t left = item_bytes ? (own->blob.size - own->at) / item_bytes : 0;
    count = count < left ? count : left;
    if (count > 0)
        memcpy(to, own->blob.bytes + own->at, count * item_bytes);
    own->at += count * item_bytes;
    return count;
}

static size_t tell_file(struct aiFile *file)
{
    return ((open_file *)file)->at;
}

static size_t size_file(struct aiFile *file)
{
    return ((open_file *)file)->blob.size;
}

static aiReturn seek_file(struct aiFile *file, size_t offset,
                          enum aiOrigin origin)
{
    open_file *own = (open_file *)file;
    size_t at = offset + (origin == aiOrigin_CUR   ? own->at
                          : origin == aiOrigin_END ? own->blob.size
                                                   : 0);
    if (at > own->blob.size)
        return aiReturn_FAILURE;
    own->at = at;
    return aiReturn_SUCCESS;
}

static gf_blob *hold(file_system *system, const char *path, gf_diags *diags)
{
    for (size_t i = 0; i < system->files.count; i++) {
        if (gf_text_equals(system->files.items[i].path, path))
            return &system->files.items[i].blob;
    }
    gf_blob blob;
    if (!gf_inputs_blob(system->inputs, path, system->model.span, &blob, diags))
        return NULL;
    if (gf_path_has_extension(system->model.path, ".obj"))
        gf_mtl_take_options(&system->inputs->arena, &blob, &system->maps);
    held_file *file = GF_PUSH(&system->inputs->arena, &system->files);
    *file = (held_file){path, blob};
    return &file->blob;
}

/* Assimp is given a plain alias, so the model's own name may hold anything.
 * When a named material file is missing, it tries the alias with ".mtl". */
static const char *path_of(const file_system *system, const char *name)
{
    const char *model = system->model.path;
    if (gf_text_equals(gf_path_name(name), system->alias))
        return model;
    if (gf_text_equals(gf_path_name(name), ALIAS ".mtl"))
        return gf_arena_format(&system->inputs->arena, "%.*s.mtl",
                               (int)(gf_path_extension(model) - model), model);
    return gf_model_side_file(system->inputs, model, name);
}

static struct aiFile *open_proc(struct aiFileIO *io, const char *name,
                                const char *mode)
{
    file_system *system = (file_system *)io->UserData;
    gf_diags diags = {0};
    const char *path = path_of(system, name);
    const gf_blob *blob = mode[0] == 'r' ? hold(system, path, &diags) : NULL;
    if (!blob && !system->lacking) {
        system->lacking = path;
        gf_diags_add_all(&system->why_lacking, &diags);
    }
    gf_diags_clear(&diags);
    if (!blob)
        return NULL;
    if (system->lacking &&
        gf_path_has_extension(path, gf_path_extension(system->lacking))) {
        system->lacking = NULL;
        gf_diags_clear(&system->why_lacking);
    }
    open_file *own = gf_memory_require(calloc(1, sizeof *own));
    own->file = (struct aiFile){.ReadProc = read_file,
                                .TellProc = tell_file,
                                .FileSizeProc = size_file,
                                .SeekProc = seek_file};
    own->blob = *blob;
    return &own->file;
}

static void close_proc(struct aiFileIO *io, struct aiFile *file)
{
    (void)io;
    free(file);
}

bool gf_assimp_open(gf_assimp *assimp, gf_span origin, gf_diags *diags)
{
#define ROW(function) GF_SYMBOL_ROW(gf_assimp, function)
    static const gf_symbol symbols[] = {GF_ASSIMP_FUNCTIONS(ROW)};
    static const gf_library_desc library = {
        .file = "libassimp.so." GF_ASSIMP_MAJOR,
        .purpose = "model files",
        .package = "libassimp" GF_ASSIMP_MAJOR,
        .symbols = symbols,
        .symbol_count = GF_COUNT(symbols),
    };
    return gf_library_open(&library, assimp, origin, diags);
}

/* Assimp's own validation also refuses point clouds, which have no faces. */
static bool is_valid(const struct aiScene *scene, const struct aiMesh *mesh)
{
    if (!mesh || mesh->mMaterialIndex >= scene->mNumMaterials ||
        (mesh->mNumVertices > 0 && !mesh->mVertices) ||
        (mesh->mNumFaces > 0 && !mesh->mFaces))
        return false;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices == 0 || !face->mIndices)
            return false;
        for (unsigned j = 0; j < face->mNumIndices; j++) {
            if (face->mIndices[j] >= mesh->mNumVertices)
                return false;
        }
    }
    return true;
}

/* Assimp's messages name the file by its alias. */
static bool report(gf_file_ref file, const char *reason, gf_diags *diags)
{
    const char *alias = strstr(reason, ALIAS);
    if (!alias)
        return gf_model_fail(file, reason, diags);
    const char *rest =
        alias + strlen(ALIAS) + strlen(gf_path_extension(file.path));
    return GF_FAIL(diags, GF_DIAG_SYNTAX, file.span,
                   "cannot read model '%s': %.*s%s%s", file.path,
                   (int)(alias - reason), reason, gf_path_name(file.path),
                   rest <= reason + strlen(reason) ? rest : "");
}

static bool triangulate(gf_assimp *assimp, gf_file_ref file, gf_diags *diags)
{
    for (unsigned i = 0; i < assimp->scene->mNumMeshes; i++) {
        if (!is_valid(assimp->scene, assimp->scene->mMeshes[i])) {
            assimp->aiReleaseImport(assimp->scene);
            return gf_model_fail(
                file, "a face is empty, or names a vertex that is not there",
                diags);
        }
    }
    assimp->scene =
        assimp->aiApplyPostProcessing(assimp->scene, aiProcess_Triangulate);
    return assimp->scene ||
           gf_model_fail(file, "its faces cannot be cut into triangles", diags);
}

static bool import(gf_assimp *assimp, file_system *system, bool may_lack,
                   gf_diags *diags)
{
    struct aiFileIO io = {open_proc, close_proc, (char *)system};
    assimp->scene = assimp->aiImportFileEx(system->alias, 0, &io);
    if (system->lacking && !(may_lack && assimp->scene)) {
        assimp->aiReleaseImport(assimp->scene);
        gf_diags_add_all(diags, &system->why_lacking);
        gf_hint(diags, "'%s' names it%s", system->model.path,
                assimp->scene ? "; --placeholders goes on without it" : "");
        return false;
    }
    if (assimp->scene)
        return triangulate(assimp, system->model, diags);
    /* Assimp 5.2 says only that it has no reader for this. */
    if (gf_text_starts((const char *)system->files.items->blob.bytes, "glTF"))
        return gf_model_fail(system->model,
                             "it is binary glTF 1.0; convert it to 2.0", diags);
    return report(system->model, assimp->aiGetErrorString(), diags);
}

bool gf_assimp_import(gf_assimp *assimp, const gf_scene *scene,
                      gf_file_ref file, gf_blob contents, gf_diags *diags)
{
    gf_arena *arena = &scene->inputs->arena;
    file_system system = {.inputs = scene->inputs,
                          .model = file,
                          .alias = gf_arena_format(
                              arena, ALIAS "%s", gf_path_extension(file.path))};
    *GF_PUSH(arena, &system.files) = (held_file){file.path, contents};
    bool imported = gf_assimp_open(assimp, file.span, diags) &&
                    import(assimp, &system, scene->placeholders, diags);
    assimp->maps = system.maps;
    for (size_t i = 1; i < system.files.count; i++)
        gf_blob_clear(&system.files.items[i].blob);
    gf_diags_clear(&system.why_lacking);
    return imported;
}
