/* Scenarios and levels load as people really save them. */
#include "harness.h"
#include "sim/body.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define WALK(w, space, ticks)                                                                           \
    "{'format': 1, 'description': '\xc3\xa9\xf0\x9f\x90\xba',\n\t'ticks': " ticks ", 'bodies': [" FLOOR \
    "],\n"                                                                                              \
    "'characters': [{'position': [0, 0, 0], 'timeline': [{'tick': 0, 'key': '" w "', 'value': 1},\n"    \
    "{'tick': 9, 'key': '" space "', 'value': 1}]}]}\n"

static void check_plays_as_the_plain_walk(const char *name)
{
    write_text("plain.json", WALK("w", "space", "30"));
    char *wanted = trace_of_file("plain.json", NULL);
    char *seen = trace_of_file(name, NULL);
    assert_non_null(strstr(wanted, "jumped"));
    assert_string_equal(seen, wanted);
    free(wanted);
    free(seen);
}

TEST(a_scenario_may_be_typed_in_any_usual_way)
{
    static const char *const variants[] = {"\xef\xbb\xbf" WALK("w", "space", "30"), WALK("W", "Space", "30"),
                                           WALK("w", "space", "30.0\r\n"), WALK("w", "SPACE", "3e1")};
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
        write_text("my walk.json", variants[i]);
        check_plays_as_the_plain_walk("my walk.json");
    }
}

TEST(a_scenario_may_be_utf16_in_either_byte_order)
{
    static const uint16_t description[] = {0xe9, 0xd83d, 0xdc3a};
    for (size_t high = 0; high < 2; high++) {
        uint8_t bytes[1024];
        size_t size = 0;
        size_t accents = 0;
        for (const char *at = "#" WALK("w", "space", "30"); *at; at++) {
            if (*at & 0x80 && accents == 3) {
                continue;
            }
            const uint32_t unit = *at & 0x80    ? description[accents++]
                                  : *at == '#'  ? 0xfeff
                                  : *at == '\'' ? '"'
                                                : (uint32_t)*at;
            bytes[size + high] = (uint8_t)(unit >> 8);
            bytes[size + 1 - high] = (uint8_t)unit;
            size += 2;
        }
        write_bytes("wide.json", bytes, size);
        check_plays_as_the_plain_walk("wide.json");
    }
}

TEST(a_timeline_need_not_be_in_order)
{
    write_text("shuffled.json", ON_A_FLOOR(30, "'timeline': [{'tick': 9, 'key': 'space', 'value': true},"
                                               "{'tick': 0, 'key': 'w', 'value': [1]}]"));
    check_plays_as_the_plain_walk("shuffled.json");
}

TEST(input_may_be_a_file_beside_the_scenario)
{
    assert_int_equal(mkdir("my game", 0700), 0);
    write_text("my game/keys.json",
               "{'format': 1, 'actions': [{'name': 'jump'}], 'contexts': [{'name': 'main', "
               "'mappings': [{'key': 'j', 'action': 'jump'}]}]}");
    write_text("my game/run.json",
               "{'format': 1, 'ticks': 9, 'input': 'keys.json', 'bodies': [" FLOOR "], 'characters': "
               "[{'position': [0, 0, 0], 'timeline': [{'tick': 0, 'add_context': 'main'}, "
               "{'tick': 4, 'key': 'j', 'value': 1}]}]}");
    assert_non_null(strstr(run_file("my game/run.json", NULL).output, "jumped"));
}

#define DROP_ONTO(body) \
    "{'format': 1, 'ticks': 90, 'bodies': [{" body "}], 'characters': [{'position': [-700, -800, 300]}]}"

#ifdef SIM_HAS_LEVEL_FILES

#define CORNERS "v -900 -900 0\nv 900 -900 0\nv 900 900 0\nv -900 900 0\n"

static void check_lands_at(const char *scenario, double height)
{
    const json_t *end = row_at(play(scenario), -1);
    assert_string_equal(text_in(end, "mode"), "walking");
    assert_between(vector_in(end, "position").z, height, height + 3);
}

TEST(an_obj_may_be_exported_in_any_usual_way)
{
    static const char *const variants[] = {
        CORNERS "f 1 2 3\nf 1 3 4\n",
        "\xef\xbb\xbf" CORNERS "f 1 2 3 4\n",
        "v -900 -900 0\r\nv 900 -900 0\r\nv 900 900 0\r\nv -900 900 0\r\nf 1 2 3 4\r\n",
        CORNERS "f -4 -3 -2 -1",
        CORNERS "f 4 3 2 1\n",
        CORNERS "  \tf 1 2 3 4 # the floor\n",
        CORNERS "# from C:\\levels\\\nf 1 2 \\\n3 4\n",
        "v -900 -900 .0 1 1 1 1\nv +9e2 -900 0 1 1 1 1\nv 0 900 -.0 1 1 1 1\nf 1 2 3\n",
        "# made by hand\nmtllib gone.mtl\no floor\n" CORNERS
        "vt 0 0\nvn 0 0 1\nusemtl a\nf 1/1/1 2/1/1 3/1/1 4/1/1\nl 1 2\n",
    };
    assert_int_equal(mkdir("my levels", 0700), 0);
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
        write_text("my levels/Level 1.OBJ", variants[i]);
        check_lands_at(DROP_ONTO("'file': 'my levels/Level 1.OBJ'"), 0);
    }
    check_lands_at(DROP_ONTO("'file': 'my levels\\\\Level 1.OBJ'"), 0);
}

TEST(a_concave_face_keeps_its_gap)
{
    write_text("gap.obj",
               "v -900 900 90\nv -900 -900 90\nv -800 -900 90\nv -800 0 90\nv -600 0 90\nv -600 -900 90\n"
               "v 900 -900 90\nv 900 900 90\nf 1 2 3 4 5 6 7 8\n" CORNERS "f -1 -2 -3 -4\n");
    check_lands_at(DROP_ONTO("'file': 'gap.obj'"), 0);
}

TEST(a_level_may_name_its_own_space)
{
    write_text("y-up.obj", "v -9 1 -9\nv 0 1 9\nv 9 1 -9\nf 1 2 3\n");
    check_lands_at(DROP_ONTO("'file': 'y-up.obj', 'space': 'gltf', 'one_sided': true"), 100);
    check_refusal(run_text(DROP_ONTO("'sphere': {'center': [0, 0, 0], 'radius': 1}, 'space': 'gltf'"), NULL),
                  SIM_BAD_INPUT, "space: applies only to a file");
}

/* Accessor 0 is a square of shorts as a strip, 1 is two shifts, and 2 is the square with a sparse change. */
static void write_gltf(const char *required, const char *node, const char *primitive)
{
    static const struct {
        int16_t square[4][4];
        float shifts[2][3];
        int16_t raised[4][3];
        uint8_t places[4];
    } data = {{{-900, -900}, {900, -900}, {-900, 900}, {900, 900}},
              {{5000, 0, 0}, {0, 0, 30}},
              {{-900, -900, 70}, {900, -900, 70}, {-900, 900, 70}, {900, 900, 70}},
              {0, 1, 2, 3}};
    char text[2048];
    write_bytes("a+b c.bin", &data, sizeof data);
    snprintf(
        text, sizeof text,
        "{'asset': {'version': '2.0'}, 'extensionsRequired': ['%s'], 'scenes': [{'nodes': [0]}],"
        "'nodes': [{'mesh': 0 %s}], 'meshes': [{'primitives': [{'mode': 5, %s}]}], 'accessors': ["
        "{'bufferView': 0, 'componentType': 5122, 'count': 4, 'type': 'VEC3'},"
        "{'bufferView': 1, 'componentType': 5126, 'count': 2, 'type': 'VEC3'},"
        "{'componentType': 5122, 'count': 4, 'type': 'VEC3', 'sparse': {'count': 4, 'values': {'bufferView': "
        "1,"
        "'byteOffset': 24}, 'indices': {'bufferView': 1, 'byteOffset': 48, 'componentType': 5121}}},"
        "{'bufferView': 0, 'componentType': 5122, 'count': 400, 'type': 'VEC3'}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 32, 'byteStride': 8}, {'buffer': 0, 'byteOffset': 32,"
        "'byteLength': 52}], 'buffers': [{'uri': "
        "'a%%2Bb%%20c.bin', 'byteLength': 84}]}",
        required, node, primitive);
    write_text("level.gltf", text);
}

#define ON_GLTF DROP_ONTO("'file': 'level.gltf', 'one_sided': true")
#define POSITIONS(accessor) "'attributes': {'POSITION': " #accessor "}"
#define INSTANCED ", 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 1}}}"

TEST(a_gltf_may_be_quantized_sparse_morphed_or_instanced)
{
    write_gltf("KHR_mesh_quantization", "", POSITIONS(0));
    check_lands_at(ON_GLTF, 0);
    write_gltf("KHR_materials_unlit", "", POSITIONS(2));
    check_lands_at(ON_GLTF, 70);
    write_gltf("KHR_materials_unlit", ", 'weights': [0.5]", POSITIONS(0) ", 'targets': [{'POSITION': 2}]");
    check_lands_at(ON_GLTF, 35);
    write_gltf("EXT_mesh_gpu_instancing", ", 'scale': [-3, 1.5, 2], 'rotation': [0, 0, 0.6, 0.8]" INSTANCED,
               POSITIONS(0));
    check_lands_at(ON_GLTF, 60);
}

TEST(instances_stay_copies_of_one_mesh)
{
    const sim_transform unmoved = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    sim_body copies = {0};
    sim_body merged = {0};
    char cause[256];
    write_gltf("EXT_mesh_gpu_instancing", ", 'scale': [-3, 0.5, 2], 'rotation': [0.8, 0, 0.6, 0]" INSTANCED,
               POSITIONS(2));
    assert_ok(sim_body_load("level.gltf", &unmoved, true, &copies, cause, sizeof cause));
    assert_ok(sim_body_load("level.gltf", &unmoved, false, &merged, cause, sizeof cause));
    assert_true(copies.prop_count == 1 && copies.copy_count == 2 && copies.mesh.triangle_count == 0);
    assert_int_equal(sim_body_triangle_count(&copies), 4);
    for (uint32_t i = 0; i < 4; i++) {
        lope_vec3 seen[3];
        lope_vec3 wanted[3];
        sim_body_triangle(&copies, i, seen);
        sim_body_triangle(&merged, i, wanted);
        for (size_t k = 0; k < 3; k++) {
            assert_vector_near(seen[k], wanted[k], 1e-6);
        }
    }
    sim_body_release(&copies);
    sim_body_release(&merged);
}

TEST(a_gltf_that_cannot_be_read_in_full_is_refused_by_name)
{
    static const char *const cases[][4] = {
        {"KHR_draco_mesh_compression", "", POSITIONS(0), "KHR_draco_mesh_compression"},
        {"KHR_mesh_quantization", ", 'skin': 0, 'name': 'guard'", POSITIONS(0), "\"guard\" is skinned"},
        {"KHR_mesh_quantization", ", 'children': [0]", POSITIONS(0), "two parents"},
        {"KHR_mesh_quantization", "", POSITIONS(3), "past the end"},
        {"KHR_mesh_quantization", "", POSITIONS(9), "accessor 9"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_gltf(cases[i][0], cases[i][1], cases[i][2]);
        check_refusal(run_text(ON_GLTF, NULL), SIM_BAD_INPUT, cases[i][3]);
    }
}

TEST(a_level_is_scaled)
{
    write_text("metres.obj", "v -9 -9 1\nv 9 -9 1\nv 9 9 1\nv -9 9 1\nf 1 2 3 4\n");
    check_lands_at(DROP_ONTO("'file': 'metres.obj', 'scale': 100"), 100);
}

/* A triangle at x = 1 that faces -x. The child turns that to z = -1, facing up, and the parent scales it and
 * lifts it to 50. */
#define GLTF(scale)                                                                                       \
    "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': ["                    \
    "{'translation': [0, 0, 150], 'scale': [" scale ", 100, 100], 'children': [1]},"                      \
    "{'rotation': [0, 0.70710678, 0, 0.70710678], 'mesh': 0}],"                                           \
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"                                      \
    "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"                \
    "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'uri': 'corners.bin', 'byteLength': " \
    "36}]}"

TEST(a_gltf_keeps_its_node_transforms_and_the_fronts_of_its_faces)
{
    static const float corners[] = {1, -20, -40, 1, -20, 40, 1, 40, 0};
    write_bytes("corners.bin", corners, sizeof corners);
    static const char *const variants[] = {GLTF("100"), GLTF("-100"), "\xef\xbb\xbf" GLTF("100")};
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
        write_text("level.gltf", variants[i]);
        check_lands_at(DROP_ONTO("'file': 'level.gltf', 'one_sided': true"), 50);
    }
}

TEST(a_level_that_is_of_no_use_is_refused)
{
    check_refusal(run_text(DROP_ONTO("'file': 'gone.obj'"), NULL), SIM_BAD_INPUT,
                  "gone.obj: cannot be opened");
    check_refusal(run_text(DROP_ONTO("'file': 'level.fbx'"), NULL), SIM_BAD_INPUT, ".obj, .gltf or .glb");
    static const char *const bad[] = {"",
                                      CORNERS,
                                      CORNERS "l 1 2\n",
                                      CORNERS "f 1 2 3\nf 1 2\n",
                                      CORNERS "f 1 2 3\nv 1,5 0 0\n",
                                      CORNERS "f 1 2 3\nv 1 0\n",
                                      CORNERS "f 0 1 2\n",
                                      CORNERS "f 1 2 3\nsurf 0 1 0 1 1 2 3 4\n",
                                      CORNERS "f 1 2 9\n",
                                      CORNERS "v 1e30 0 0\nf 1 2 5\n",
                                      CORNERS "v nan 0 0\nf 1 2 5\n"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        write_text("bad.obj", bad[i]);
        check_refusal(run_text(DROP_ONTO("'file': 'bad.obj'"), NULL), SIM_BAD_INPUT,
                      "bodies[0].file: bad.obj: ");
    }
}

#else

TEST(a_level_file_is_said_to_need_its_libraries)
{
    check_refusal(run_text(DROP_ONTO("'file': 'level.obj'"), NULL), SIM_UNSUPPORTED, "libtinygltf-dev");
}

#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scenario_may_be_typed_in_any_usual_way),
        cmocka_unit_test(a_scenario_may_be_utf16_in_either_byte_order),
        cmocka_unit_test(a_timeline_need_not_be_in_order),
        cmocka_unit_test(input_may_be_a_file_beside_the_scenario),
#ifdef SIM_HAS_LEVEL_FILES
        cmocka_unit_test(an_obj_may_be_exported_in_any_usual_way),
        cmocka_unit_test(a_level_is_scaled),
        cmocka_unit_test(a_concave_face_keeps_its_gap),
        cmocka_unit_test(a_level_may_name_its_own_space),
        cmocka_unit_test(a_gltf_may_be_quantized_sparse_morphed_or_instanced),
        cmocka_unit_test(instances_stay_copies_of_one_mesh),
        cmocka_unit_test(a_gltf_that_cannot_be_read_in_full_is_refused_by_name),
        cmocka_unit_test(a_gltf_keeps_its_node_transforms_and_the_fronts_of_its_faces),
        cmocka_unit_test(a_level_that_is_of_no_use_is_refused),
#else
        cmocka_unit_test(a_level_file_is_said_to_need_its_libraries),
#endif
    };
    return RUN_SIM_TESTS(tests);
}
