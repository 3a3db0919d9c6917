/* Where a pawn looks. */
#include "core/check.h"
#include "pawn/pawn_state.h"

/* Short of straight up and down, where a camera's yaw would have no meaning. */
#define MAX_VIEW_PITCH 89.0
/* Degrees of recoil that no screen shows. */
#define SPENT_RECOIL 1e-4

static lope_result check_view_angles(const lope_pawn *pawn, double yaw, double pitch)
{
    if (!pawn) {
        return REFUSE_NULL(NULL, "pawn");
    }
    const bool good = lope_check_range(pawn->host, "yaw", yaw, -LOPE_MAX_COORDINATE, LOPE_MAX_COORDINATE) &&
                      lope_check_range(pawn->host, "pitch", pitch, -LOPE_MAX_COORDINATE, LOPE_MAX_COORDINATE);
    return good ? LOPE_OK : LOPE_ERROR_ARGUMENT;
}

static void aim_view(lope_pawn *pawn, double yaw, double pitch)
{
    pawn->view_yaw = wrapped_angle(yaw);
    pawn->view_pitch = clamped(pitch, -MAX_VIEW_PITCH, MAX_VIEW_PITCH);
}

lope_result lope_pawn_set_view(lope_pawn *pawn, double yaw, double pitch)
{
    const lope_result result = check_view_angles(pawn, yaw, pitch);
    if (result == LOPE_OK) {
        aim_view(pawn, yaw, pitch);
        pawn->recoil_yaw = pawn->recoil_pitch = 0;
    }
    return result;
}

lope_result lope_pawn_turn_view(lope_pawn *pawn, double yaw, double pitch)
{
    const lope_result result = check_view_angles(pawn, yaw, pitch);
    if (result == LOPE_OK) {
        aim_view(pawn, pawn->view_yaw + yaw, pawn->view_pitch + pitch);
    }
    return result;
}

lope_result lope_pawn_add_recoil(lope_pawn *pawn, double yaw, double pitch, double half_life)
{
    if (check_view_angles(pawn, yaw, pitch) != LOPE_OK ||
        !lope_check_range(pawn->host, "half_life", half_life, 1e-3, 1e6)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const double pitch_before = pawn->view_pitch;
    aim_view(pawn, pawn->view_yaw + yaw, pitch_before + pitch);
    pawn->recoil_yaw += yaw;
    pawn->recoil_pitch += pawn->view_pitch - pitch_before;
    pawn->recoil_half_life = half_life;
    return LOPE_OK;
}

lope_result lope_pawn_recover_view(lope_pawn *pawn, double seconds)
{
    if (!pawn) {
        return REFUSE_NULL(NULL, "pawn");
    }
    if (!lope_check_range(pawn->host, "seconds", seconds, 0, DBL_MAX)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const double recoil = fabs(pawn->recoil_yaw) + fabs(pawn->recoil_pitch);
    if (recoil > 0) {
        const double kept = recoil > SPENT_RECOIL ? lope_power(0.5, seconds / pawn->recoil_half_life) : 0;
        aim_view(pawn, pawn->view_yaw - pawn->recoil_yaw * (1 - kept),
                 pawn->view_pitch - pawn->recoil_pitch * (1 - kept));
        pawn->recoil_yaw *= kept;
        pawn->recoil_pitch *= kept;
    }
    return LOPE_OK;
}

double lope_pawn_view_yaw(const lope_pawn *pawn)
{
    return pawn ? pawn->view_yaw : 0;
}

double lope_pawn_view_pitch(const lope_pawn *pawn)
{
    return pawn ? pawn->view_pitch : 0;
}
