/* Runs random commands over random layouts, and checks after each that every
 * file that changed or went was that command's to change. GOLDFRAME_SEEDS=N
 * runs more seeds. */
#include "base/path.h"
#include "base/random.h"
#include "base/string_map.h"
#include "base/text.h"
#include "image/png_write.h"
#include "support/test.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum { USUAL_SEEDS = 4, STEPS = 30, PROJECTS = 2, STRAY_FILES = 14 };

typedef enum { GOLDEN_OF_A, GOLDEN_OF_B, USER, OUTPUT } author;

typedef struct {
    const char *path; /* absolute */
    ino_t inode;
    uint64_t hash;
    author wrote;
} file_record;

typedef struct {
    GF_LIST(file_record) files;
    gf_string_map by_path;
} listing;

typedef struct {
    const char *line;
    const char *named; /* the one file that it may replace, or NULL */
    bool reads_title;  /* and so the files that title.yaml reads */
    bool changes_goldens;
    const char *reads[2]; /* further files, or NULL */
} command;

static const char *const project_names[PROJECTS] = {"A", "B"};

/* Where outputs are aimed, and where the user's files lie, from a project. */
static const char *const folders[] = {".",
                                      "out",
                                      "out",
                                      "seq",
                                      "linked",
                                      "../shared",
                                      "scenes",
                                      "reference_images",
                                      "reference_images/a",
                                      "../goldens",
                                      "../goldens/a",
                                      "new/../out",
                                      "../B/reference_images",
                                      "goldframe-results",
                                      "goldframe-results/actual/a",
                                      "out/a"};
static const char *const names[] = {
    "00000.png", "00001.png", "00002.png",  "20240612.png", "logo.png", "a.png",
    "a.apng",    "sheet.png", "index.html", "junit.xml",    "photo.png"};
static const char *const title_inputs[] = {"logo.png", "photo.png",
                                           "seq/00000.png", "seq/00001.png",
                                           "scenes/title.yaml"};

static gf_random_key key;
static uint64_t draws;
static listing *being_listed; /* nftw() passes no context */

static size_t below(size_t end)
{
    return gf_random_bits(key, draws++) % end;
}

#define PICK(array) ((array)[below(GF_COUNT(array))])

static int record_file(const char *path, const struct stat *status, int kind,
                       struct FTW *place)
{
    (void)place;
    if (kind == FTW_D)
        return 0;
    file_record file = {test_format("%s", path), status->st_ino, .wrote = USER};
    if (kind == FTW_F)
        file.hash = XXH3_64bits(test_read(path), (size_t)status->st_size);
    gf_string_map_put(test_arena(), &being_listed->by_path, file.path,
                      being_listed->files.count);
    *GF_PUSH(test_arena(), &being_listed->files) = file;
    return 0;
}

static listing list_files(const char *top)
{
    listing list = {0};
    being_listed = &list;
    ck_assert_int_eq(nftw(top, record_file, 16, FTW_PHYS), 0);
    being_listed = NULL;
    return list;
}

static file_record *find_unchanged(const listing *list, const file_record *file)
{
    size_t index = 0;
    file_record *found = gf_string_map_get(&list->by_path, file->path, &index)
                             ? &list->files.items[index]
                             : NULL;
    return found && found->inode == file->inode && found->hash == file->hash
               ? found
               : NULL;
}

static void write_picture(const char *path)
{
    gf_image image;
    ck_assert(gf_image_create(&image, 4, 4, GF_PIXEL_RGBA8, GF_NOWHERE, NULL));
    for (int y = 0; y < image.height; y++)
        memset(gf_image_row(&image, y), (int)below(256), 16);
    ck_assert(
        gf_png_write(path, &image, &(gf_png_desc){0}, GF_WRITE_FAST, NULL));
    gf_image_clear(&image);
}

static void write_scene(const char *project, const char *name, const char *pass)
{
    test_write(test_format("%s/scenes/%s.yaml", project, name),
               test_format("size: 4x4\nfps: 2\nduration: 1\ntest: {frames: "
                           "[%s]}\npasses: [%s]\n",
                           below(2) ? "0" : "0, 1", pass));
}

static void write_plain_scene(const char *project, const char *name)
{
    write_scene(project, name,
                test_format("{clear: [%zu/4, 1, 0, 1]}", below(5)));
}

/* A PNG under the very name of a scene's golden is that golden, so none is put
 * there. */
static void put_stray_file(const char *project)
{
    const char *folder = PICK(folders), *name = PICK(names);
    if (gf_text_ends(folder, "/a") && gf_text_starts(name, "0000") &&
        !strstr(folder, "out") && !strstr(folder, "actual"))
        name = "00007.png";
    const char *path = test_format("%s/%s/%s", project, folder, name);
    if (test_run("mkdir -p %s/%s && ! ls -d %s", project, folder, path).status)
        return;
    const size_t kind = below(5);
    if (kind < 2)
        test_run("ln %s \"$PWD\"/%s/%s %s", kind ? "-s" : "", project,
                 PICK(title_inputs), path);
    else if (kind == 2)
        test_write(path, "the user's own text");
    else
        write_picture(path);
}

/* Returns the option that finds the goldens. */
static const char *make_layout(void)
{
    const size_t sharing = below(4);
    test_expect(0, "mkdir shared goldens");
    for (size_t i = 0; i < PROJECTS; i++) {
        const char *project = project_names[i];
        write_plain_scene(project, "a");
        write_plain_scene(project, "logo");
        write_plain_scene(project, test_format("only_%s", project));
        write_scene(
            project, "title",
            "{draws: [{sprite: [0, 0, 1, 1], uniforms: {image: ../logo.png}}, "
            "{sprite: [0, 0, 1, 1], uniforms: {image: ../photo.png}}, {sprite: "
            "[0, 0, 1, 1], uniforms: {image: '../seq/%05d.png'}}]}");
        write_picture(test_format("%s/photo.png", project));
        test_expect(
            0,
            "cd %s && goldframe render scenes/a.yaml -o seq && cp "
            "seq/00000.png logo.png && ln -s %s linked && %s reference_images",
            project, below(2) ? "seq" : "../shared",
            sharing == 0        ? "ln -s ../goldens"
            : sharing == 1 && i ? "ln -s ../A/reference_images"
                                : "mkdir");
    }
    for (int i = 0; i < STRAY_FILES; i++)
        put_stray_file(PICK(project_names));
    return sharing == 2 ? " --goldens ../goldens" : "";
}

static command random_render(const char *folder, const char *file)
{
    static const char *const inputs[] = {
        "scenes", "scenes/logo.yaml scenes/title.yaml", "scenes/title.yaml",
        "scenes/logo.yaml"};
    static const char *const outputs[] = {"",
                                          "{name}.png",
                                          "{name}.apng",
                                          "%05d.png --resume",
                                          "{name}.png --sheet",
                                          " --duration 0.5"};
    const char *input = PICK(inputs);
    const bool named = strlen(input) > 6 && !strchr(input, ' ') && below(2);
    const char *out =
        named ? file : test_format("%s/%s", folder, PICK(outputs));
    return (command){test_format("render %s -o %s", input, out),
                     named ? file : NULL,
                     .reads_title = !gf_text_ends(input, "logo.yaml")};
}

static command random_command(const char *goldens)
{
    const char *folder = PICK(folders);
    const char *file = test_format("%s/%s", PICK(folders), PICK(names));
    const char *results = below(3) ? "goldframe-results" : folder;
    const char *clip = test_format("%s/a.apng", folder);
    switch (below(12)) {
    case 0:
    case 1:
        return (command){
            test_format("test --update --prune --out %s%s", results, goldens),
            .reads_title = true, .changes_goldens = true};
    case 2:
        return (command){test_format("test --prune%s", goldens),
                         .reads_title = true, .changes_goldens = true};
    case 3:
        return (command){
            test_format("test --out %s --junit %s%s", results, file, goldens),
            file, .reads_title = true};
    case 4:
        return (command){
            test_format("approve --all --from %s%s", results, goldens),
            .changes_goldens = true};
    case 5:
        return (command){
            test_format("merge goldframe-results --out %s --junit %s", folder,
                        file),
            file, .reads = {"goldframe-results/results.json"}};
    case 6:
        return (command){test_format("encode seq -o %s", clip), clip,
                         .reads = {"seq/00000.png", "seq/00001.png"}};
    case 7:
        return (command){test_format("diff logo.png photo.png -o %s", file),
                         file, .reads = {"logo.png", "photo.png"}};
    case 8:
        return (command){test_format("diff seq ../B/seq -o %s", folder),
                         .reads = {"seq/00000.png", "../B/seq/00000.png"}};
    default:
        return random_render(folder, file);
    }
}

/* The user edits or deletes a scene. */
static void edit_project(const char *project)
{
    const char *name = below(2) ? "a" : test_format("only_%s", project);
    if (below(3))
        write_plain_scene(project, name);
    else
        unlink(test_format("%s/scenes/%s.yaml", project, name));
}

static bool is_at(const file_record *file, const char *project,
                  const char *path)
{
    struct stat status;
    return path && stat(test_format("%s/%s", project, path), &status) == 0 &&
           status.st_ino == file->inode;
}

static void mark_inputs(const listing *list, const command *run,
                        const char *project, bool *inputs)
{
    for (size_t i = 0; i < list->files.count; i++) {
        const file_record *file = &list->files.items[i];
        inputs[i] = is_at(file, project, run->reads[0]) ||
                    is_at(file, project, run->reads[1]);
        for (size_t t = 0; run->reads_title && t < GF_COUNT(title_inputs); t++)
            inputs[i] = inputs[i] || is_at(file, project, title_inputs[t]);
    }
}

static const char *named_path(const command *run, const char *project)
{
    if (!run->named)
        return "";
    const char *path = test_format("%s/%s", project, run->named);
    return test_format("%s/%s",
                       test_run("realpath -m %s | tr -d '\\n'",
                                gf_path_folder(test_arena(), path))
                           .out,
                       gf_path_name(path));
}

/* Returns how many files the command wrote. */
static size_t run_and_check(listing *known, const char *top,
                            const char *goldens, int seed)
{
    const size_t index = below(PROJECTS);
    const char *project = project_names[index];
    const command run = random_command(goldens);
    edit_project(project);
    listing before = list_files(top);
    bool *inputs = GF_NEW_ARRAY(test_arena(), bool, before.files.count);
    mark_inputs(&before, &run, project, inputs);
    const char *named = named_path(&run, project);

    const test_result result =
        test_run("cd %s && goldframe %s", project, run.line);
    ck_assert_msg(result.status <= 2 && !strstr(result.err, "crashed"),
                  "seed %d: %s\n%.1000s", seed, run.line, result.err);
    listing after = list_files(top);
    for (size_t i = 0; i < before.files.count; i++) {
        const file_record *file = &before.files.items[i],
                          *old = find_unchanged(known, file);
        const author wrote = old ? old->wrote : USER;
        file_record *kept = find_unchanged(&after, file);
        if (kept)
            kept->wrote = wrote;
        const bool may =
            wrote == OUTPUT ||
            (wrote == USER ? gf_text_equals(file->path, named)
                           : run.changes_goldens && wrote == (author)index);
        ck_assert_msg(kept || (may && !inputs[i]),
                      "seed %d: in %s, '%s' changed %s", seed, project,
                      run.line, file->path);
    }
    size_t written = 0;
    for (size_t i = 0; i < after.files.count; i++) {
        file_record *file = &after.files.items[i];
        if (find_unchanged(&before, file))
            continue;
        file->wrote =
            gf_png_read_note(test_arena(), file->path, "goldframe-source")
                ? (author)index
                : OUTPUT;
        written++;
    }
    *known = after;
    return written;
}

static int count_seeds(void)
{
    const char *wanted = getenv("GOLDFRAME_SEEDS");
    return wanted ? (int)strtol(wanted, NULL, 10) : USUAL_SEEDS;
}

TEST_LOOP(no_command_changes_a_file_that_is_not_its_own, count_seeds())
{
    key = gf_random_key_for((uint64_t)_i, "commands");
    const char *top = test_run("pwd -P | tr -d '\\n'").out;
    const char *goldens = make_layout();
    /* A plain render made these, so only being an input protects them. */
    listing known = list_files(top);
    for (size_t i = 0; i < known.files.count; i++) {
        struct stat status;
        file_record *file = &known.files.items[i];
        if (lstat(file->path, &status) == 0 && S_ISREG(status.st_mode) &&
            gf_png_read_note(test_arena(), file->path, "goldframe"))
            file->wrote = OUTPUT;
    }
    size_t written = 0;
    for (int step = 0; step < STEPS; step++)
        written += run_and_check(&known, top, goldens, _i);
    ck_assert_msg(written > 0, "seed %d: every command was refused", _i);
}
