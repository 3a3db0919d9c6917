#include "movement/world/lending.h"

#include "core/array.h"

/* Of characters in one tick, and of loans for each in need. */
#define LOOKS_PER_TICK 8

bool lope_pool_grow(lope_world *world)
{
    cache_pool *pool = &world->pool;
    if (pool->count == pool->most || pool->count > world->character_count || !world->collision.stamp) {
        return true;
    }
    cache_loan *loans =
        array_reserve(&world->host, pool->loans, sizeof *loans, &pool->capacity, pool->count + 1);
    pool->loans = loans ? loans : pool->loans;
    large_cache *cache = loans ? lope_host_allocate(&world->host, 1, sizeof *cache) : NULL;
    if (cache) {
        pool->loans[pool->count++] = (cache_loan){cache, NULL};
    }
    return cache != NULL;
}

void lope_pool_release(lope_world *world)
{
    for (uint32_t i = 0; i < world->pool.count; i++) {
        lope_host_release(&world->host, world->pool.loans[i].cache);
    }
    lope_host_release(&world->host, world->pool.loans);
}

static void lend_to(cache_loan *loan, lope_character *character)
{
    if (loan->borrower) {
        give_up_large_cache(&loan->borrower->cache);
    }
    loan->borrower = character;
    character->cache.large = loan->cache;
}

void lope_pool_lend(lope_world *world)
{
    cache_pool *pool = &world->pool;
    for (uint32_t i = 0; i < LOOKS_PER_TICK && i < world->character_count && pool->count > 0; i++) {
        pool->next_character = (pool->next_character + 1) % world->character_count;
        lope_character *character = world->characters[pool->next_character];
        for (int look = 0; look < LOOKS_PER_TICK && character->cache.is_crowded && !character->cache.large;
             look++) {
            pool->next_loan = (pool->next_loan + 1) % pool->count;
            const lope_character *borrower = pool->loans[pool->next_loan].borrower;
            if (!borrower || !borrower->cache.is_crowded || borrower->rest_stamp != 0) {
                lend_to(&pool->loans[pool->next_loan], character);
            }
        }
    }
}

void lope_pool_welcome(lope_world *world, lope_character *character)
{
    for (uint32_t i = 0; i < world->pool.count && !character->cache.large; i++) {
        if (!world->pool.loans[i].borrower) {
            lend_to(&world->pool.loans[i], character);
        }
    }
}

void lope_pool_take_back(lope_world *world, const lope_character *character)
{
    for (uint32_t i = 0; character->cache.large && i < world->pool.count; i++) {
        if (world->pool.loans[i].borrower == character) {
            world->pool.loans[i].borrower = NULL;
        }
    }
}
