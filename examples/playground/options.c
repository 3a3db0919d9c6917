#include "options.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MOST_PIXELS = 8192
};

const char options_usage[] =
    "Usage: lope-playground [LEVEL] [OPTION...]\n"
    "LEVEL is an OBJ or glTF file, or a scenario (.json). Without one, the course opens.\n"
    "\n"
    "  --record FILE   On leaving, write what was played as a scenario for lope-sim\n"
    "  --plain         A bare capsule, without the locomotion layer and its gaits\n"
    "  --crowd         A plaza full of people, in place of a level\n"
    "  --no-crates     Leave Jolt's crates out of the course\n"
    "  --events        Print each event of the character\n"
    "  --size WxH      The window's; 1280x720\n"
    "  --font FILE     A monospaced font for the text\n"
    "\n"
    "For an OBJ or glTF file:\n"
    "  --space NAME    gltf (metres, Y up; the default) or unreal (centimetres, Z up)\n"
    "  --scale N       Multiply its coordinates\n"
    "  --start X,Y,Z   Where the feet start; by default, on a floor near the middle\n";

static const struct option KNOWN[] = {
    {"record", required_argument, NULL, 'r'}, {"plain", no_argument, NULL, 'p'},
    {"crowd", no_argument, NULL, 'o'},        {"no-crates", no_argument, NULL, 'c'},
    {"events", no_argument, NULL, 'e'},       {"size", required_argument, NULL, 'w'},
    {"font", required_argument, NULL, 'f'},   {"space", required_argument, NULL, 'a'},
    {"scale", required_argument, NULL, 's'},  {"start", required_argument, NULL, 't'},
    {"help", no_argument, NULL, 'h'},         {NULL, 0, NULL, 0}};

/* Reads a number that `ending` follows, and moves past both. */
static bool take_number(const char **text, char ending, double *number)
{
    char *end = NULL;
    *number = strtod(*text, &end);
    const bool is_read = end != *text && *end == ending && fabs(*number) <= LOPE_MAX_COORDINATE;
    *text = end + 1;
    return is_read;
}

static bool read_option(int letter, const char *value, options *read, sim_problem *problem)
{
    const char *rest = value;
    switch (letter) {
    case 'r':
        read->recording = value;
        return true;
    case 'f':
        read->font = value;
        return true;
    case 'w':
        return (take_number(&rest, 'x', &read->width) && take_number(&rest, '\0', &read->height) &&
                fmin(read->width, read->height) >= 1 && fmax(read->width, read->height) <= MOST_PIXELS) ||
               sim_fail(problem, SIM_BAD_INPUT,
                        "--size is \"%s\", and must be like 1280x720, up to %d each way", value, MOST_PIXELS);
    case 'a':
        read->space = value;
        return strcmp(value, "gltf") == 0 || strcmp(value, "unreal") == 0 ||
               sim_fail(problem, SIM_BAD_INPUT, "--space is \"%s\", and must be gltf or unreal", value);
    case 's':
        return (take_number(&rest, '\0', &read->scale) && read->scale > 0) ||
               sim_fail(problem, SIM_BAD_INPUT, "--scale is \"%s\", and must be a number above 0", value);
    case 't':
        read->has_start = true;
        return (take_number(&rest, ',', &read->start.x) && take_number(&rest, ',', &read->start.y) &&
                take_number(&rest, '\0', &read->start.z)) ||
               sim_fail(problem, SIM_BAD_INPUT, "--start is \"%s\", and must be like 0,1.5,-2", value);
    default:
        read->is_plain |= letter == 'p';
        read->has_crowd |= letter == 'o';
        read->lacks_crates |= letter == 'c';
        read->prints_events |= letter == 'e';
        read->wants_help |= letter == 'h';
        return true;
    }
}

bool options_name_a_mesh(const options *given)
{
    const char *ending = given->level ? strrchr(given->level, '.') : NULL;
    return given->level && !(ending && strcasecmp(ending, ".json") == 0);
}

bool options_read(int count, char **arguments, options *read, sim_problem *problem)
{
    *read = (options){0};
    for (int letter; (letter = getopt_long(count, arguments, ":h", KNOWN, NULL)) != -1;) {
        if (letter == ':' || letter == '?') {
            return sim_fail(problem, SIM_BAD_INPUT, "%s %s; see --help", arguments[optind - 1],
                            letter == ':' ? "needs a value" : "is no option");
        }
        if (!read_option(letter, optarg, read, problem)) {
            return false;
        }
    }
    if (count - optind > 1) {
        return sim_fail(problem, SIM_BAD_INPUT, "give one level, and not both %s and %s", arguments[optind],
                        arguments[optind + 1]);
    }
    read->level = optind < count ? arguments[optind] : NULL;
    if (read->level && read->has_crowd) {
        return sim_fail(problem, SIM_BAD_INPUT, "--crowd has a level of its own, and cannot play %s",
                        read->level);
    }
    if (!options_name_a_mesh(read) && (read->space || read->scale > 0 || read->has_start)) {
        return sim_fail(problem, SIM_BAD_INPUT, "--space, --scale and --start are for an OBJ or glTF level");
    }
    return true;
}
