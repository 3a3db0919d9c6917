#include "core/maths.h"

double lope_curve_value(const lope_curve *curve, double x)
{
    if (!curve || !curve->keys || curve->count == 0) {
        return 0;
    }
    const lope_curve_key *key = curve->keys;
    if (!(x > key->x)) {
        return key->y;
    }
    for (const lope_curve_key *last = key + curve->count - 1; key < last; key++) {
        if (x < key[1].x) {
            return mixed(key->y, key[1].y, (x - key->x) / (key[1].x - key->x));
        }
    }
    return key->y;
}
