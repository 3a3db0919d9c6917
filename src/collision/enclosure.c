#include "collision/enclosure.h"

#include "collision/coverage.h"
#include "collision/host_queries.h"

/* Lines run this many centimetres each way, along the three axes. */
#define ENCLOSURE_REACH 100000.0
/* A line that meets an edge may count wrong, so one of the six may disagree. */
#define LINES 6
#define MAX_DISSENT 1
/* Lines start this far off the point, since levels and positions are often round numbers. */
#define LINE_OFFSET vec3(0.0137, 0.0291, 0.0419)
#define MAX_RAY_CROSSINGS 64

/* The bodies that one line has crossed an odd number of times. */
typedef struct crossings {
    stream base;
    lope_vec3 from;
    size_t axis;
    double sign;
    enclosure_list odd;
} crossings;

static uint32_t place_of_body(const enclosure_list *list, uint64_t body)
{
    uint32_t at = 0;
    while (at < list->count && list->surfaces[at].body != body) {
        at++;
    }
    return at;
}

static void cross_surface(enclosure_list *odd, const lope_surface *surface)
{
    const uint32_t at = place_of_body(odd, surface->body);
    if (at < odd->count) {
        odd->surfaces[at] = odd->surfaces[--odd->count];
    } else if (odd->count < MAX_ENCLOSURES) {
        odd->surfaces[odd->count++] = *surface;
    }
}

static bool crosses_triangle(const crossings *line, const triangle_batch *batch, uint32_t lane)
{
    const double from[] = {line->from.x, line->from.y, line->from.z};
    double along[3];
    double u[3];
    double v[3];
    for (size_t i = 0; i < 3; i++) {
        const size_t axis = line->axis;
        along[i] = batch->corners[i][axis][lane] - from[axis];
        u[i] = batch->corners[i][(axis + 1) % 3][lane] - from[(axis + 1) % 3];
        v[i] = batch->corners[i][(axis + 2) % 3][lane] - from[(axis + 2) % 3];
    }
    const lope_vec3 weights = cross(vec3(u[0], u[1], u[2]), vec3(v[0], v[1], v[2]));
    const lope_vec3 inward = scaled(weights, weights.x < 0 ? -1 : 1);
    return inward.x > 0 && inward.y > 0 && inward.z > 0 &&
           line->sign * dot(inward, vec3(along[0], along[1], along[2])) > 0;
}

static void drain_into_crossings(stream *s, const shape_list *shapes)
{
    crossings *line = (crossings *)s;
    for (uint32_t i = 0; i < shapes->triangle_count; i++) {
        if (crosses_triangle(line, &shapes->batches[i / BATCH_SIZE], i % BATCH_SIZE)) {
            const lope_surface *surface = &shapes->surfaces[shapes->surface_indices[i]];
            if (!(surface->flags & SURFACE_IS_SOLID)) {
                cross_surface(&line->odd, surface);
            }
        }
    }
}

static void cross_by_rays(const nearby *n, lope_vec3 point, lope_vec3 way, enclosure_list *odd)
{
    lope_vec3 from = nearby_to_world(n, point);
    const lope_vec3 move = out_of_space(n->axes, way);
    lope_hit hit;
    for (int i = 0; i < MAX_RAY_CROSSINGS && lope_collision_ray(n->collision, &n->query, from, move, &hit);
         i++) {
        cross_surface(odd, &hit.surface);
        from = advanced(hit.point, move, SKIN / ENCLOSURE_REACH);
    }
}

/* The first line runs up. */
static enclosure_list follow_line(nearby *n, lope_vec3 point, size_t number)
{
    crossings line = {.axis = 2 - number / 2, .sign = number % 2 ? -1 : 1};
    const double reach = line.sign * ENCLOSURE_REACH * n->centimetre;
    const lope_vec3 way = scaled(vec3(line.axis == 0, line.axis == 1, line.axis == 2), reach);
    point = advanced(point, LINE_OFFSET, n->centimetre);
    if (!n->collision->gather) {
        cross_by_rays(n, point, way, &line.odd);
        return line.odd;
    }
    line.from = plus(point, n->shift);
    const lope_box box = box_swept((lope_box){line.from, line.from}, way);
    lope_nearby_stream(n, &(upright){line.from, 0, 0}, &box, NULL, drain_into_crossings, &line.base);
    return line.odd;
}

void lope_nearby_enclosures(nearby *n, lope_vec3 point, enclosure_list *found)
{
    uint8_t dissent[MAX_ENCLOSURES] = {0};
    for (size_t number = 0; number < LINES && (number == 0 || found->count > 0); number++) {
        const enclosure_list odd = follow_line(n, point, number);
        for (uint32_t i = 0; number == 0 && i < odd.count; i++) {
            if (place_of_body(found, odd.surfaces[i].body) == found->count) {
                cross_surface(found, &odd.surfaces[i]);
            }
        }
        for (uint32_t i = found->count; i-- > 0;) {
            const uint32_t at = place_of_body(&odd, found->surfaces[i].body);
            if (at < odd.count) {
                found->surfaces[i] = odd.surfaces[at];
            } else if (++dissent[i] > MAX_DISSENT) {
                found->surfaces[i] = found->surfaces[--found->count];
                dissent[i] = dissent[found->count];
            }
        }
    }
}
