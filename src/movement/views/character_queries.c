/* Rays, sweeps and overlaps against a world's characters. They are served as a host's capsules would be. */
#include "movement/state/character.h"

typedef struct served_crowd {
    const crowd *all;
    lope_character_filter filter;
} served_crowd;

static void gather_characters(void *user, const lope_query *query, const lope_box *box,
                              lope_gatherer *gatherer)
{
    (void)query;
    const served_crowd *served = user;
    crowd_search search;
    lope_crowd_search(served->all, box, &search);
    for (const crowd_member *member; (member = crowd_next(&search)) != NULL;) {
        if ((member->rule.layers & served->filter.mask) && member->id != served->filter.ignored) {
            lope_gatherer_add_capsule(gatherer, &(lope_surface){.body = member->id}, &member->capsule);
        }
    }
}

static bool serve_crowd(lope_world *world, served_crowd *served, lope_collision *collision)
{
    if (!world) {
        (void)REFUSE_NULL(NULL, "world");
        return false;
    }
    *collision = (lope_collision){.size = sizeof *collision,
                                  .units_per_metre = world->space.units_per_metre,
                                  .user = served,
                                  .gather = gather_characters};
    served->all = lope_crowd_in_view(world);
    return served->all != NULL;
}

static uint32_t marked_as_characters(lope_hit *hits, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        hits[i].surface.flags = LOPE_SURFACE_CHARACTER;
    }
    return count;
}

bool lope_world_sweep_characters(lope_world *world, lope_character_filter filter, const lope_capsule *capsule,
                                 lope_vec3 move, lope_hit *hit)
{
    served_crowd served = {.filter = filter};
    lope_collision collision;
    return serve_crowd(world, &served, &collision) &&
           marked_as_characters(hit, lope_collision_sweep(&collision, &(lope_query){0}, capsule, move, hit));
}

bool lope_world_ray_characters(lope_world *world, lope_character_filter filter, lope_vec3 from,
                               lope_vec3 move, lope_hit *hit)
{
    served_crowd served = {.filter = filter};
    lope_collision collision;
    return serve_crowd(world, &served, &collision) &&
           marked_as_characters(hit, lope_collision_ray(&collision, &(lope_query){0}, from, move, hit));
}

uint32_t lope_world_overlap_characters(lope_world *world, lope_character_filter filter,
                                       const lope_capsule *capsule, lope_hit *hits, uint32_t capacity)
{
    served_crowd served = {.filter = filter};
    lope_collision collision;
    return serve_crowd(world, &served, &collision)
               ? marked_as_characters(
                     hits, lope_collision_overlap(&collision, &(lope_query){0}, capsule, hits, capacity))
               : 0;
}
