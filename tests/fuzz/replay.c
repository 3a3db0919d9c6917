/* Stands in for libFuzzer: gives a fuzz target each file of a folder, as a cmocka test. */
#include "fuzz.h"
#include "support/test.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>

static size_t file_size(FILE *file)
{
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    const long size = ftell(file);
    assert_true(size >= 0);
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    return (size_t)size;
}

static void replay_file(const char *path)
{
    /* First, so that the log names the file if the target crashes. */
    (void)fprintf(stderr, "replaying %s\n", path);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    const size_t size = file_size(file);
    /* No byte to spare, so that a sanitizer sees a read past the end. */
    uint8_t *data = malloc(size > 0 ? size : 1);
    assert_non_null(data);
    assert_int_equal(fread(data, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    assert_int_equal(LLVMFuzzerTestOneInput(data, size), 0);
    free(data);
}

static void target_survives_its_corpus(void **state)
{
    const char *folder = *state;
    DIR *listing = opendir(folder);
    if (!listing) {
        fail_msg("there is no corpus at %s", folder);
        return;
    }
    size_t replayed = 0;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (entry->d_name[0] != '.') {
            char path[FILENAME_MAX];
            assert_in_range(snprintf(path, sizeof path, "%s/%s", folder, entry->d_name), 1, sizeof path - 1);
            replay_file(path);
            replayed++;
        }
    }
    assert_int_equal(closedir(listing), 0);
    assert_true(replayed > 0);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        (void)fprintf(stderr, "usage: %s CORPUS_FOLDER\n", argv[0]);
        return 2;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(target_survives_its_corpus, argv[1])};
    return RUN_TESTS(tests);
}
