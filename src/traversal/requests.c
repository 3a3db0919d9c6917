#include "traversal/requests.h"

#include "core/bytes.h"
#include "core/check.h"
#include "movement/state/character.h"

typedef enum traversal_order {
    ORDER_TO_VAULT,
    ORDER_TO_LET_GO,
    ORDER_TO_REEL,      /* By the vector's x. */
    ORDER_BODY_OF_ROPE, /* Its id's halves are the vector's x and y. */
    ORDER_TO_GRAPPLE
} traversal_order;

#define HALF_AN_ID 32

void lope_traversal_save_wishes(void *user, uint8_t *bytes)
{
    const traversal_wishes *wishes = &((const lope_traversal *)user)->wishes;
    bytes[0] = (uint8_t)wishes->flags;
    bytes[1] = (uint8_t)wishes->reel;
    if (wishes->flags & WISH_TO_GRAPPLE) {
        byte_writer writer = {bytes, TRAVERSAL_WISH_BYTES, 2};
        write_number(&writer, &wishes->body, sizeof wishes->body);
        write_number(&writer, &wishes->point.x, sizeof(double));
        write_number(&writer, &wishes->point.y, sizeof(double));
        write_number(&writer, &wishes->point.z, sizeof(double));
    }
}

void lope_traversal_write_wishes(void *user, uint8_t *input)
{
    traversal_wishes *wishes = &((lope_traversal *)user)->wishes;
    if (wishes->flags != 0 || wishes->reel != 0) {
        lope_traversal_save_wishes(user, input);
        wishes->flags = 0;
    }
}

static traversal_wishes wishes_in(const uint8_t *bytes)
{
    const int32_t reel = bytes[1] <= INT8_MAX ? bytes[1] : bytes[1] - 256;
    traversal_wishes wishes = {.flags = bytes[0], .reel = reel < -INT8_MAX ? 0 : reel};
    byte_reader reader = {bytes, TRAVERSAL_WISH_BYTES, 2, false};
    read_number(&reader, &wishes.body, sizeof wishes.body);
    read_number(&reader, &wishes.point.x, sizeof(double));
    read_number(&reader, &wishes.point.y, sizeof(double));
    read_number(&reader, &wishes.point.z, sizeof(double));
    if (!is_within(wishes.point, LOPE_MAX_COORDINATE)) {
        wishes.flags &= ~(uint32_t)WISH_TO_GRAPPLE;
    }
    return wishes;
}

void lope_traversal_restore_wishes(void *user, const uint8_t *bytes)
{
    ((lope_traversal *)user)->wishes = wishes_in(bytes);
}

traversal_wishes lope_traversal_wishes_of(const lope_step *step)
{
    const traversal_wishes *orders = &((const traversal_state *)step->state)->orders;
    traversal_wishes wishes = step->is_stunned ? (traversal_wishes){.flags = 0} : wishes_in(step->input);
    if (orders->flags & WISH_TO_GRAPPLE) {
        wishes.body = orders->body;
        wishes.point = orders->point;
    }
    wishes.flags |= orders->flags;
    wishes.reel = orders->reel != 0 ? orders->reel : wishes.reel;
    return wishes;
}

static void take_order(traversal_wishes *wishes, uint8_t order, lope_vec3 vector)
{
    switch (order) {
    case ORDER_TO_VAULT:
        wishes->flags |= WISH_TO_VAULT;
        break;
    case ORDER_TO_LET_GO:
        wishes->flags = WISH_TO_LET_GO;
        break;
    case ORDER_TO_REEL:
        wishes->reel = (int32_t)rounded(clamped(vector.x, -1, 1) * REEL_STEPS);
        break;
    case ORDER_BODY_OF_ROPE:
        wishes->body = (uint64_t)clamped(vector.x, 0, UINT32_MAX) << HALF_AN_ID |
                       (uint64_t)clamped(vector.y, 0, UINT32_MAX);
        break;
    case ORDER_TO_GRAPPLE:
        wishes->flags |= WISH_TO_GRAPPLE;
        wishes->point = vector;
        break;
    default:
        break;
    }
}

void lope_traversal_obey(void *user, uint8_t *state, uint8_t order, lope_vec3 vector)
{
    (void)user;
    traversal_state *own = (traversal_state *)state;
    take_order(&own->orders, order, vector);
}

static lope_result ask_of_traversal(lope_traversal *traversal, traversal_order order, lope_vec3 vector)
{
    if (!traversal) {
        return REFUSE_NULL(NULL, "traversal");
    }
    if (is_owned_elsewhere(traversal->character)) {
        const lope_change change = {
            .type = LOPE_CHANGE_ORDER, .option = LOPE_TRAVERSAL_EXTENSION + 256U * order, .vector = vector};
        return lope_character_apply(traversal->character, &change);
    }
    take_order(&traversal->wishes, (uint8_t)order, vector);
    return LOPE_OK;
}

lope_result lope_traversal_vault(lope_traversal *traversal)
{
    return ask_of_traversal(traversal, ORDER_TO_VAULT, ZERO_VECTOR);
}

lope_result lope_traversal_let_go(lope_traversal *traversal)
{
    return ask_of_traversal(traversal, ORDER_TO_LET_GO, ZERO_VECTOR);
}

lope_result lope_traversal_reel(lope_traversal *traversal, double effort)
{
    return !traversal || lope_check_range(host_of(traversal->character), "effort", effort, -1, 1)
               ? ask_of_traversal(traversal, ORDER_TO_REEL, vec3(effort, 0, 0))
               : LOPE_ERROR_ARGUMENT;
}

lope_result lope_traversal_grapple(lope_traversal *traversal, lope_vec3 point, uint64_t body)
{
    if (!traversal) {
        return REFUSE_NULL(NULL, "traversal");
    }
    const lope_character *character = traversal->character;
    lope_body_state carrier;
    if (!lope_world_body(character->world, character->tick, body, &carrier) && body != 0) {
        return REFUSE(host_of(character), LOPE_ERROR_NOT_FOUND, "body: the collision has no body %llu",
                      (unsigned long long)body);
    }
    const lope_vec3 on_body = into_pose(&carrier.pose, point);
    if (!lope_check_vector(host_of(character), "point", point) ||
        !lope_check_vector(host_of(character), "point", on_body)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const lope_result result = ask_of_traversal(traversal, ORDER_BODY_OF_ROPE,
                                                vec3((uint32_t)(body >> HALF_AN_ID), (uint32_t)body, 0));
    return result == LOPE_OK ? ask_of_traversal(traversal, ORDER_TO_GRAPPLE, on_body) : result;
}
