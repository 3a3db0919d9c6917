#include "course.h"

/* The crates come last, since a build without Jolt has none. */
const station course_stations[COURSE_STATION_COUNT] = {
    {"stairs", {0, 0, 0}, 0, {0, 2.5, 9}},
    {"ramps", {6.5, 0, 2.5}, 0, {6.5, 2.5, 9}},
    {"ledges", {-6.75, 0, 7}, 0, {-6.75, 2.6, 9}},
    {"water", {-2, 0, 0}, 90, {-8, 0.7, 2}},
    {"ladder and lift", {-7, 0, 14.5}, 0, {-7, 5.7, 17}},
    {"shuttle", {3.5, 1.8, 10}, 0, {3.5, 3.6, 18}},
    {"turntable", {9.5, 0, 3}, -90, {14, 1.3, 3}},
    {"ice and belt", {0, 0, -2}, 180, {4, 1, -7}},
    {"traversal", {0, 0, 28}, 0, {0, 3, 33}},
    {"crates", {3, 0, -2}, -90, {7, 3, -2}},
};

const lope_vec3 course_crates[COURSE_CRATE_COUNT] = {{7, 0.4, -2.85}, {7, 0.4, -2},    {7, 0.4, -1.15},
                                                     {7, 1.2, -2.42}, {7, 1.2, -1.58}, {7, 2, -2},
                                                     {-3, 0.4, 3}};
