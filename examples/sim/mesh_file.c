/* OBJ and glTF levels, through assimp. */
#include "body.h"
#include "text_file.h"
#include "vectors.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum {
    MAX_TRIANGLES = 50000000,
    MAX_NODE_DEPTH = 1000
};

static const size_t MAX_FILE_BYTES = (size_t)2047 << 20;

/* assimp reads through these, since it silently drops the vertex that follows a byte order mark. */
typedef struct open_file {
    struct aiFile callbacks;
    char *bytes;
    size_t length, at;
} open_file;

static bool has_suffix(const char *path, const char *suffix)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, suffix) == 0;
}

static size_t file_read(struct aiFile *callbacks, char *buffer, size_t size, size_t count)
{
    open_file *file = (open_file *)callbacks;
    const size_t left = size ? (file->length - file->at) / size : 0;
    count = count < left ? count : left;
    memcpy(buffer, file->bytes + file->at, size * count);
    file->at += size * count;
    return count;
}

static size_t file_tell(struct aiFile *callbacks)
{
    return ((open_file *)callbacks)->at;
}

static size_t file_size(struct aiFile *callbacks)
{
    return ((open_file *)callbacks)->length;
}

static enum aiReturn file_seek(struct aiFile *callbacks, size_t offset, enum aiOrigin origin)
{
    open_file *file = (open_file *)callbacks;
    const size_t from = origin == aiOrigin_CUR ? file->at : 0;
    const size_t to = origin == aiOrigin_END ? file->length - offset : from + offset;
    if (to > file->length) {
        return aiReturn_FAILURE;
    }
    file->at = to;
    return aiReturn_SUCCESS;
}

/* assimp opens a file several times over before it reads it, so the level's own bytes are read once. */
typedef struct file_system {
    struct aiFileIO callbacks;
    const char *path;
    char *bytes;
    size_t length;
} file_system;

static bool is_regular_file(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

static struct aiFile *file_open(struct aiFileIO *callbacks, const char *path, const char *mode)
{
    (void)mode;
    const file_system *system = (file_system *)callbacks;
    const bool is_level = strcmp(path, system->path) == 0;
    /* An OBJ names only materials, which do not matter here. A glTF may keep its vertices in other files. */
    if (!is_level && (has_suffix(system->path, ".obj") || !is_regular_file(path))) {
        return NULL;
    }
    open_file *file = calloc(1, sizeof *file);
    if (!file) {
        return NULL;
    }
    sim_problem ignored = {0};
    file->callbacks = (struct aiFile){
        .ReadProc = file_read, .TellProc = file_tell, .FileSizeProc = file_size, .SeekProc = file_seek};
    file->length = system->length;
    file->bytes = is_level ? system->bytes : sim_file_read(path, MAX_FILE_BYTES, &file->length, &ignored);
    if (!file->bytes) {
        free(file);
        return NULL;
    }
    return &file->callbacks;
}

static void file_close(struct aiFileIO *callbacks, struct aiFile *opened)
{
    open_file *file = (open_file *)opened;
    if (file->bytes != ((file_system *)callbacks)->bytes) {
        free(file->bytes);
    }
    free(file);
}

static char *read_level(const char *path, size_t *length, sim_problem *problem)
{
    char *bytes = sim_file_read(path, MAX_FILE_BYTES, length, problem);
    if (!bytes || has_suffix(path, ".glb")) {
        return bytes;
    }
    char *text = sim_text_decode(bytes, length, problem);
    free(bytes);
    return text;
}

static const struct aiScene *import(const char *path, sim_problem *problem)
{
    if (!has_suffix(path, ".obj") && !has_suffix(path, ".gltf") && !has_suffix(path, ".glb")) {
        sim_fail(problem, SIM_BAD_INPUT, "%s: a level's name must end in .obj, .gltf or .glb", path);
        return NULL;
    }
    file_system system = {.callbacks = {.OpenProc = file_open, .CloseProc = file_close}, .path = path};
    system.bytes = read_level(path, &system.length, problem);
    if (!system.bytes) {
        return NULL;
    }
    const struct aiScene *scene = aiImportFileEx(path, aiProcess_Triangulate, &system.callbacks);
    if (!scene) {
        sim_fail(problem, SIM_BAD_INPUT, "%s: %s", path, aiGetErrorString());
    }
    free(system.bytes);
    return scene;
}

/* In doubles, so that a node far from the origin keeps its mesh's precision. */
typedef struct transform {
    lope_vec3 x, y, z, origin;
} transform;

static lope_vec3 transformed(const transform *t, lope_vec3 from, double x, double y, double z)
{
    return sim_along(sim_along(sim_along(from, t->x, x), t->y, y), t->z, z);
}

static transform of_child(const transform *parent, const struct aiMatrix4x4 *m)
{
    const lope_vec3 zero = {0, 0, 0};
    return (transform){transformed(parent, zero, m->a1, m->b1, m->c1),
                       transformed(parent, zero, m->a2, m->b2, m->c2),
                       transformed(parent, zero, m->a3, m->b3, m->c3),
                       transformed(parent, parent->origin, m->a4, m->b4, m->c4)};
}

/* The nodes are walked twice: without a mesh to count, and with one to copy. */
typedef struct walk {
    const struct aiScene *scene;
    sim_mesh *mesh;
    uint64_t vertex_count, face_count;
    const char *fault;
} walk;

static bool is_in_range(lope_vec3 p)
{
    return fabs(p.x) <= LOPE_MAX_COORDINATE && fabs(p.y) <= LOPE_MAX_COORDINATE &&
           fabs(p.z) <= LOPE_MAX_COORDINATE;
}

static void copy_part(walk *w, const struct aiMesh *part, const transform *t)
{
    sim_mesh *mesh = w->mesh;
    const uint32_t first = mesh->vertex_count;
    for (unsigned i = 0; i < part->mNumVertices; i++) {
        const struct aiVector3D v = part->mVertices[i];
        const lope_vec3 vertex = transformed(t, t->origin, v.x, v.y, v.z);
        w->fault = is_in_range(vertex) ? w->fault : "a vertex is not a number, or lies beyond 1e12";
        mesh->vertices[mesh->vertex_count++] = vertex;
    }
    /* A mirror would turn one-sided faces inside out. */
    const bool is_mirrored = sim_dot(sim_cross(t->x, t->y), t->z) < 0;
    for (unsigned i = 0; i < part->mNumFaces; i++) {
        const struct aiFace *face = &part->mFaces[i];
        if (face->mNumIndices != 3) {
            continue;
        }
        uint32_t *corners = &mesh->indices[3 * (size_t)mesh->triangle_count++];
        for (unsigned k = 0; k < 3; k++) {
            w->fault = face->mIndices[k] < part->mNumVertices ? w->fault : "a face names a missing vertex";
            corners[is_mirrored ? 2 - k : k] = first + face->mIndices[k];
        }
    }
}

static void visit(walk *w, const struct aiNode *node, const transform *parent, uint32_t depth)
{
    const transform t = of_child(parent, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *part = w->scene->mMeshes[node->mMeshes[i]];
        w->vertex_count += part->mNumVertices;
        w->face_count += part->mNumFaces;
        if (w->mesh) {
            copy_part(w, part, &t);
        }
    }
    if (depth > MAX_NODE_DEPTH) {
        w->fault = "its nodes nest deeper than the limit of 1,000";
    } else if (w->face_count > MAX_TRIANGLES || w->vertex_count > 3 * (uint64_t)MAX_TRIANGLES) {
        w->fault = "it has more than the limit of 50 million triangles";
    }
    for (unsigned i = 0; i < node->mNumChildren && !w->fault; i++) {
        visit(w, node->mChildren[i], &t, depth + 1);
    }
}

/* Returns what is wrong, or NULL. */
static const char *flatten(const struct aiScene *scene, double scale, sim_mesh *mesh)
{
    const transform root = {{scale, 0, 0}, {0, scale, 0}, {0, 0, scale}, {0, 0, 0}};
    walk count = {.scene = scene};
    if (scene->mRootNode) {
        visit(&count, scene->mRootNode, &root, 0);
    }
    if (count.fault || count.face_count == 0) {
        return count.fault ? count.fault : "it has no triangles";
    }
    mesh->vertices = calloc(count.vertex_count + 1, sizeof *mesh->vertices);
    mesh->indices = calloc(count.face_count, 3 * sizeof *mesh->indices);
    if (!mesh->vertices || !mesh->indices) {
        return "out of memory";
    }
    walk copy = {.scene = scene, .mesh = mesh};
    visit(&copy, scene->mRootNode, &root, 0);
    return copy.fault || mesh->triangle_count ? copy.fault : "it has no triangles";
}

lope_result sim_mesh_load(const char *path, double scale, sim_mesh *mesh, char *cause, size_t capacity)
{
    *mesh = (sim_mesh){0};
    sim_problem problem = {0};
    const struct aiScene *scene = import(path, &problem);
    const char *fault = scene ? flatten(scene, scale, mesh) : NULL;
    if (fault) {
        sim_fail(&problem, SIM_BAD_INPUT, "%s: %s", path, fault);
        sim_mesh_release(mesh);
    }
    aiReleaseImport(scene);
    snprintf(cause, capacity, "%s", problem.message);
    return problem.status == SIM_DONE ? LOPE_OK : LOPE_ERROR_FILE;
}
