#include "collision/hits.h"

/* Equal fractions are common along shared edges. The highest point says most about whether an obstacle is a
 * step, and the flattest face about whether it is a floor. */
bool lope_hit_precedes(const lope_hit *a, const lope_hit *b)
{
    if (a->fraction != b->fraction) {
        return a->fraction < b->fraction;
    }
    if (a->depth != b->depth) {
        return a->depth > b->depth;
    }
    if (a->point.z != b->point.z) {
        return a->point.z > b->point.z;
    }
    if (a->face_normal.z != b->face_normal.z) {
        return a->face_normal.z > b->face_normal.z;
    }
    const double pairs[][2] = {
        {a->point.x, b->point.x},
        {a->point.y, b->point.y},
        {a->normal.x, b->normal.x},
        {a->normal.y, b->normal.y},
        {a->normal.z, b->normal.z},
        {a->face_normal.x, b->face_normal.x},
        {a->face_normal.y, b->face_normal.y},
        {a->surface.flags, b->surface.flags},
        {a->surface.material, b->surface.material},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (pairs[i][0] != pairs[i][1]) {
            return pairs[i][0] > pairs[i][1];
        }
    }
    return a->surface.body < b->surface.body;
}

/* Which of the six ways along the axes a normal is nearest to. */
static int way_of(lope_vec3 normal)
{
    const lope_vec3 size = absolute_parts(normal);
    if (size.z >= size.x && size.z >= size.y) {
        return normal.z > 0 ? 0 : 1;
    }
    if (size.x >= size.y) {
        return normal.x > 0 ? 2 : 3;
    }
    return normal.y > 0 ? 4 : 5;
}

static uint32_t find_rival(const overlap_list *list, const lope_hit *hit)
{
    uint32_t at = 0;
    while (at < list->count && (list->hits[at].surface.body != hit->surface.body ||
                                list->hits[at].surface.flags != hit->surface.flags ||
                                way_of(list->hits[at].normal) != way_of(hit->normal))) {
        at++;
    }
    return at;
}

void lope_overlap_list_add(overlap_list *list, const lope_hit *hit)
{
    uint32_t at = find_rival(list, hit);
    if (at == list->count && list->count < list->capacity) {
        list->count++;
    } else {
        at = at == list->count ? at - 1 : at;
        if (!lope_hit_precedes(hit, &list->hits[at])) {
            return;
        }
    }
    for (; at > 0 && lope_hit_precedes(hit, &list->hits[at - 1]); at--) {
        list->hits[at] = list->hits[at - 1];
    }
    list->hits[at] = *hit;
}
