/* A world's life, and its ticks. */
#include "collision/interface.h"
#include "collision/processor.h"
#include "movement/modes/table.h"
#include "movement/state/look_ahead.h"
#include "movement/state/lookup.h"
#include "movement/world/lending.h"
#include "movement/world/lifetime.h"
#include "movement/world/meetings.h"
#include "movement/world/rest.h"

#define SIMULATION_VERSION 2

uint32_t lope_simulation_version(void)
{
    return SIMULATION_VERSION;
}

lope_result lope_world_def_init(lope_world_def *def, size_t size)
{
    const lope_world_def defaults = {.space = lope_space_unreal(), .large_caches = 32};
    return lope_sized_write(def, size, &defaults, sizeof defaults);
}

static void gather_nothing(void *user, const lope_query *query, const lope_box *box, lope_gatherer *gatherer)
{
    (void)user, (void)query, (void)box, (void)gatherer;
}

lope_result lope_world_create(const lope_world_def *def, lope_world **world)
{
    lope_world_def whole;
    lope_world_def_init(&whole, sizeof whole);
    const lope_host *host = &whole.host;
    lope_collision collision = {.size = sizeof collision, .gather = gather_nothing};
    if ((def && lope_sized_read(NULL, "def", def, &whole, sizeof whole) != LOPE_OK) ||
        !lope_check_host(host) || !lope_check_space(host, &whole.space) ||
        !lope_check_range(host, "simd", whole.simd, 0, LOPE_SIMD_NONE) ||
        (whole.collision && lope_collision_read(host, whole.collision, &collision) != LOPE_OK)) {
        return LOPE_ERROR_ARGUMENT;
    }
    if (whole.collision && collision.units_per_metre != whole.space.units_per_metre) {
        return REFUSE(host, LOPE_ERROR_ARGUMENT, "collision.units_per_metre is %g, but the space's is %g",
                      collision.units_per_metre, whole.space.units_per_metre);
    }
    if (!world) {
        return REFUSE_NULL(host, "world");
    }
    lope_world *made = lope_host_allocate(host, 1, sizeof *made);
    if (!made) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    made->host = whole.host;
    made->space = whole.space;
    made->collision = collision;
    made->collision.units_per_metre = whole.space.units_per_metre;
    made->collision.has_avx2 = lope_processor_has_avx2();
    made->kernels = lope_kernels_for(whole.simd, made->collision.has_avx2);
    made->modes = lope_mode_table();
    made->centimetre = whole.space.units_per_metre * 0.01;
    made->space_hash = lope_space_hash(&whole.space);
    made->dilation = 1;
    made->pool.most = whole.large_caches;
    made->characters_collide = whole.characters_collide;
    *world = made;
    return LOPE_OK;
}

void lope_world_destroy(lope_world *world)
{
    if (!world) {
        return;
    }
    if (lope_world_is_calling(world)) {
        lope_log(&world->host, LOPE_ERROR_STATE,
                 "destroying a world is not possible in one of its callbacks");
        return;
    }
    /* So that no `release` creates or destroys a character. */
    world->is_in_tick = true;
    while (world->character_count > 0) {
        lope_character_release(world->characters[--world->character_count]);
    }
    const lope_host host = world->host;
    for (size_t i = 0; i < REGISTRY_SIZE; i++) {
        lope_host_release(&host, world->curves[i].keys);
    }
    lope_pool_release(world);
    lope_host_release(&host, world->materials);
    lope_host_release(&host, world->crowd.members);
    lope_host_release(&host, world->present.members);
    lope_host_release(&host, (void *)world->characters);
    lope_host_release(&host, world);
}

static lope_result check_in_tick(const lope_world *world)
{
    if (!world) {
        return REFUSE_NULL(NULL, "world");
    }
    return world->is_in_tick
               ? LOPE_OK
               : REFUSE(&world->host, LOPE_ERROR_STATE, "no tick is open: call lope_world_begin first");
}

lope_result lope_world_begin(lope_world *world, double seconds)
{
    const lope_result result = lope_refuse_in_tick(world, NULL, "beginning a tick");
    if (result != LOPE_OK) {
        return result;
    }
    if (!lope_check_range(&world->host, "seconds", seconds, 0, MAX_TICK_SECONDS)) {
        return LOPE_ERROR_ARGUMENT;
    }
    world->is_in_tick = true;
    world->tick++;
    world->rounds++;
    world->is_present_fresh = false;
    world->seconds = seconds;
    lope_pool_lend(world);
    if (world->characters_collide || world->has_followers) {
        lope_crowd_publish(&world->crowd, world, seconds * world->dilation, world->characters_collide);
    }
    return LOPE_OK;
}

lope_result lope_world_range(lope_world *world, uint32_t first, uint32_t count)
{
    const lope_result result = check_in_tick(world);
    if (result != LOPE_OK) {
        return result;
    }
    if (!lope_check_range(&world->host, "first + count", (double)first + count, 0, world->character_count)) {
        return LOPE_ERROR_ARGUMENT;
    }
    for (uint32_t i = first; i < first + count && world->is_in_tick; i++) {
        prefetch_ahead(world, i);
        prefetch_movers(world, i, first + count);
        lope_character_take_turn(world->characters[i]);
    }
    return LOPE_OK;
}

lope_result lope_world_end(lope_world *world)
{
    const lope_result result = check_in_tick(world);
    if (result != LOPE_OK) {
        return result;
    }
    if (world->characters_collide) {
        lope_part_characters(world);
    }
    world->is_in_tick = false;
    return LOPE_OK;
}

lope_result lope_world_tick(lope_world *world, double seconds)
{
    const lope_result result = lope_world_begin(world, seconds);
    if (result != LOPE_OK) {
        return result;
    }
    lope_world_range(world, 0, world->character_count);
    return lope_world_end(world);
}

uint64_t lope_world_tick_number(const lope_world *world)
{
    return world ? world->tick : 0;
}

lope_result lope_world_set_tick_number(lope_world *world, uint64_t tick)
{
    const lope_result result = lope_refuse_in_tick(world, NULL, "setting the tick number");
    if (result != LOPE_OK) {
        return result;
    }
    world->tick = tick;
    for (uint32_t i = 0; i < world->character_count; i++) {
        lope_character *character = world->characters[i];
        character->tick = character->is_manual ? character->tick : tick;
    }
    return LOPE_OK;
}

lope_result lope_world_set_time_dilation(lope_world *world, double dilation)
{
    const lope_result result = lope_refuse_in_tick(world, NULL, "setting the time dilation");
    if (result != LOPE_OK) {
        return result;
    }
    if (!lope_check_range(&world->host, "dilation", dilation, 0, MAX_DILATION)) {
        return LOPE_ERROR_ARGUMENT;
    }
    world->dilation = dilation;
    return LOPE_OK;
}

const lope_collision *lope_world_collision(const lope_world *world)
{
    return world ? &world->collision : NULL;
}

const lope_space *lope_world_space(const lope_world *world)
{
    return world ? &world->space : NULL;
}

const lope_host *lope_world_host(const lope_world *world)
{
    return world ? &world->host : NULL;
}
