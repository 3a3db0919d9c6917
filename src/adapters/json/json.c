/* Whole documents: their encoding, their format version, and where their contents go. */
#include "schema.h"

#include <stdio.h>
#include <string.h>

#define UTF8_MARK "\xEF\xBB\xBF"

/* Text on its way into assets, or with an input into that player's profile. */
typedef struct json_job {
    lope_assets *assets;
    lope_input *input;
    const char *source;
    bool needs_format;
} json_job;

lope_result lope_json_refuse(const lope_host *host, lope_result result, const char *source, const char *what,
                             const char *detail)
{
    char message[1024];
    (void)snprintf(message, sizeof message, "%.400s: %s%s%s", source, what, detail ? ": " : "",
                   detail ? detail : "");
    return lope_host_report(host, result, message);
}

static lope_result refuse_job(const json_job *job, lope_result result, const char *what, const char *detail)
{
    return lope_json_refuse(host_of(job->assets), result, job->source, what, detail);
}

static bool starts_with(const char *text, size_t length, const char *start)
{
    return length >= strlen(start) && memcmp(text, start, strlen(start)) == 0;
}

static lope_result parse_text(const json_job *job, const char *text, size_t length, json_t **root)
{
    if (starts_with(text, length, "\xFF\xFE") || starts_with(text, length, "\xFE\xFF")) {
        return refuse_job(job, LOPE_ERROR_CORRUPT, "it is UTF-16; save it as UTF-8", NULL);
    }
    const size_t skipped = starts_with(text, length, UTF8_MARK) ? strlen(UTF8_MARK) : 0;
    json_error_t error;
    *root = json_loadb(text + skipped, length - skipped, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL,
                       &error);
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

static lope_result save_document(const lope_host *host, const char *path, const json_t *root, int digits)
{
    const size_t flags = JSON_INDENT(2) | JSON_REAL_PRECISION((size_t)digits);
    const size_t length = digits > 0 ? json_dumpb(root, NULL, 0, flags) : 0;
    char *text = lope_host_allocate(host, length + 1, 1);
    lope_result result = LOPE_ERROR_OUT_OF_MEMORY;
    if (text && (length == 0 || json_dumpb(root, text, length, flags) != length)) {
        result =
            lope_json_refuse(host, LOPE_ERROR_ARGUMENT, path, "a name is not UTF-8, or memory ran out", NULL);
    } else if (text) {
        text[length] = '\n';
        result = lope_json_replace_file(host, path, text, length + 1);
    }
    lope_host_release(host, text);
    return result;
}

static lope_result save_record(const lope_assets *assets, const record_schema *schema, const void *record,
                               const char *path)
{
    if (!assets || !path) {
        return refuse_null(assets, "path is NULL");
    }
    json_t *root = json_pack("{si}", "format", FILE_FORMAT);
    const int digits = lope_json_write(assets, schema, record, root);
    const lope_result result = save_document(host_of(assets), path, root, digits);
    json_decref(root);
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
