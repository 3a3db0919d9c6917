/* Whole documents: their encoding, their format version, and where their contents go. */
#include "schema.h"

#include <stdio.h>
#include <string.h>

/* Text on its way into assets, or with an input into that player's profile. */
typedef struct json_job {
    lope_assets *assets;
    lope_input *input;
    const char *source;
    bool needs_format;
} json_job;

static lope_result refuse_job(const json_job *job, lope_result result, const char *what, const char *detail)
{
    return lope_json_refuse(host_of(job->assets), result, job->source, what, detail);
}

static lope_result parse_text(const json_job *job, const char *bytes, size_t length, json_t **root)
{
    char *text;
    const lope_result result = lope_json_decode(host_of(job->assets), bytes, &length, job->source, &text);
    if (result != LOPE_OK) {
        return result;
    }
    json_error_t error;
    *root = json_loadb(text, length, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    lope_host_release(host_of(job->assets), text);
    if (*root) {
        return LOPE_OK;
    }
    char place[64];
    (void)snprintf(place, sizeof place, "line %d, column %d", error.line, error.column);
    return refuse_job(job, LOPE_ERROR_CORRUPT, place, error.text);
}

/* Checked before all else, since another format's fields would only give misleading messages. */
static lope_result take_format(const json_job *job, json_t *root)
{
    const json_t *format = json_object_get(root, "format");
    if (!format && job->needs_format && json_is_object(root)) {
        return refuse_job(job, LOPE_ERROR_VERSION, "format", "it is missing; add \"format\": 1");
    }
    if (format && json_number_value(format) != FILE_FORMAT) {
        return refuse_job(job, LOPE_ERROR_VERSION, "format",
                          "it must be the number 1 for this version of lope");
    }
    json_object_del(root, "format");
    json_object_del(root, "$schema");
    return LOPE_OK;
}

static lope_result apply_document(const json_job *job, json_t *root)
{
    reader_block *blocks = NULL;
    lope_result result;
    if (job->input) {
        lope_profile profile = {0};
        result =
            lope_json_read(job->assets, job->source, root, lope_json_profile_schema(), &profile, &blocks);
        result = result == LOPE_OK ? lope_input_put_profile(job->input, &profile, job->source) : result;
    } else {
        lope_content content = {0};
        result =
            lope_json_read(job->assets, job->source, root, lope_json_content_schema(), &content, &blocks);
        result = result == LOPE_OK ? lope_assets_replace(job->assets, &content, job->source) : result;
    }
    lope_json_release_blocks(host_of(job->assets), blocks);
    return result;
}

static lope_result refuse_null(const lope_assets *assets, const char *message)
{
    return lope_host_report(host_of(assets), LOPE_ERROR_ARGUMENT,
                            assets ? message : "assets or input is NULL");
}

static lope_result run_job(json_job job, const char *text, size_t length)
{
    if (!job.assets || !text) {
        return refuse_null(job.assets, "text is NULL");
    }
    job.source = job.source ? job.source : "JSON";
    json_t *root = NULL;
    lope_result result = parse_text(&job, text, length, &root);
    if (result == LOPE_OK) {
        result = take_format(&job, root);
    }
    if (result == LOPE_OK) {
        result = apply_document(&job, root);
    }
    json_decref(root);
    return result;
}

static lope_result run_file_job(json_job job)
{
    if (!job.assets || !job.source) {
        return refuse_null(job.assets, "path is NULL");
    }
    char *text;
    size_t length;
    lope_result result = lope_json_read_file(host_of(job.assets), job.source, &text, &length);
    if (result == LOPE_OK) {
        result = run_job(job, text, length);
    } else if (result == LOPE_ERROR_NOT_FOUND && !job.input) {
        result = refuse_job(&job, LOPE_ERROR_FILE, "there is no such file", NULL);
    }
    lope_host_release(host_of(job.assets), text);
    return result;
}

/* A document as text that ends in a line break and a zero, for the caller to release. */
static lope_result print_record(const lope_assets *assets, const record_schema *schema, const void *record,
                                char **text, size_t *length)
{
    json_t *root = json_pack("{si}", "format", FILE_FORMAT);
    const int digits = lope_json_write(assets, schema, record, root);
    const size_t flags = JSON_INDENT(2) | JSON_REAL_PRECISION((size_t)digits);
    const size_t size = digits > 0 ? json_dumpb(root, NULL, 0, flags) : 0;
    *text = lope_host_allocate(host_of(assets), size + 2, 1);
    lope_result result = LOPE_ERROR_OUT_OF_MEMORY;
    if (*text && (size == 0 || json_dumpb(root, *text, size, flags) != size)) {
        result =
            lope_host_report(host_of(assets), LOPE_ERROR_ARGUMENT, "a name is not UTF-8, or memory ran out");
    } else if (*text) {
        (*text)[size] = '\n';
        *length = size + 1;
        result = LOPE_OK;
    }
    json_decref(root);
    return result;
}

static lope_result save_record(const lope_assets *assets, const record_schema *schema, const void *record,
                               const char *path)
{
    if (!assets || !path) {
        return refuse_null(assets, "path is NULL");
    }
    char *text;
    size_t length = 0;
    lope_result result = print_record(assets, schema, record, &text, &length);
    result = result == LOPE_OK ? lope_json_replace_file(host_of(assets), path, text, length) : result;
    lope_host_release(host_of(assets), text);
    return result;
}

static lope_result write_record_to(const lope_assets *assets, const record_schema *schema, const void *record,
                                   char *out, size_t capacity, size_t *length)
{
    if (!assets || !length) {
        return refuse_null(assets, "length is NULL");
    }
    char *text;
    lope_result result = print_record(assets, schema, record, &text, length);
    if (result == LOPE_OK && out && *length >= capacity) {
        result = lope_host_report(host_of(assets), LOPE_ERROR_FULL,
                                  "capacity has no room for the text and its zero");
    } else if (result == LOPE_OK && out) {
        memcpy(out, text, *length + 1);
    }
    lope_host_release(host_of(assets), text);
    return result;
}

lope_result lope_json_load_assets(lope_assets *assets, const char *path)
{
    return run_file_job((json_job){assets, NULL, path, true});
}

lope_result lope_json_parse_assets(lope_assets *assets, const char *text, size_t length, const char *source)
{
    return run_job((json_job){assets, NULL, source, false}, text, length);
}

lope_result lope_json_save_assets(const lope_assets *assets, const char *path)
{
    const lope_content content = lope_assets_content(assets);
    return save_record(assets, lope_json_content_schema(), &content, path);
}

lope_result lope_json_load_profile(lope_input *input, const char *path)
{
    return run_file_job((json_job){lope_input_assets(input), input, path, true});
}

lope_result lope_json_parse_profile(lope_input *input, const char *text, size_t length, const char *source)
{
    return run_job((json_job){lope_input_assets(input), input, source, false}, text, length);
}

lope_result lope_json_save_profile(const lope_input *input, const char *path)
{
    return save_record(lope_input_assets(input), lope_json_profile_schema(), lope_input_profile(input, 0),
                       path);
}

lope_result lope_json_write_assets(const lope_assets *assets, char *text, size_t capacity, size_t *length)
{
    const lope_content content = lope_assets_content(assets);
    return write_record_to(assets, lope_json_content_schema(), &content, text, capacity, length);
}

lope_result lope_json_write_profile(const lope_input *input, char *text, size_t capacity, size_t *length)
{
    return write_record_to(lope_input_assets(input), lope_json_profile_schema(), lope_input_profile(input, 0),
                           text, capacity, length);
}
