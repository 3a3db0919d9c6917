#include "scene/height_field.h"

#include "scene/frames.h"

#include <string.h>

typedef struct field_axis {
    uint32_t cells, tile_cells;
    double spacing, cells_per_unit;
} field_axis;

struct height_field {
    lope_space space;
    lope_vec3 inverse[3]; /* The (forward, right, up) parts of the body's x, y and z. */
    field_axis forward, right;
    double grain;
    bool is_left_handed;
    const uint32_t *materials; /* After the heights, or NULL. */
    float heights[];
};

/* Cells from `first` up to, but without, `end`. */
typedef struct cell_span {
    uint32_t first, end;
} cell_span;

static bool check_field_grid(const lope_host *host, const lope_height_field_def *def)
{
    if (!def->heights) {
        (void)REFUSE_NULL(host, "field.heights");
        return false;
    }
    return lope_check_range(host, "field.forward_count", def->forward_count, 2, LOPE_MAX_MESH_TRIANGLES) &&
           lope_check_range(host, "field.right_count", def->right_count, 2,
                            floor((double)LOPE_MAX_MESH_TRIANGLES / def->forward_count)) &&
           lope_check_range(host, "field.forward_spacing", def->forward_spacing, 1 / LOPE_MAX_COORDINATE,
                            LOPE_MAX_COORDINATE / def->forward_count) &&
           lope_check_range(host, "field.right_spacing", def->right_spacing, 1 / LOPE_MAX_COORDINATE,
                            LOPE_MAX_COORDINATE / def->right_count);
}

/* Also finds the box around the field, in (forward, right, up) parts. */
static bool check_field_heights(const lope_host *host, const lope_height_field_def *def, lope_box *parts)
{
    double low = LOPE_MAX_COORDINATE;
    double high = -LOPE_MAX_COORDINATE;
    for (uint32_t i = 0; i < def->forward_count * def->right_count; i++) {
        const double height = def->heights[i];
        if (fabs(height) > LOPE_MAX_COORDINATE) {
            lope_log(host, LOPE_ERROR_ARGUMENT,
                     "field.heights: height %lu is %g, but must be NaN or from %g to %g", (unsigned long)i,
                     height, -LOPE_MAX_COORDINATE, LOPE_MAX_COORDINATE);
            return false;
        }
        low = height < low ? height : low;
        high = height > high ? height : high;
    }
    parts->min = vec3(0, 0, lesser(low, high));
    parts->max = vec3((def->forward_count - 1) * def->forward_spacing,
                      (def->right_count - 1) * def->right_spacing, high);
    return true;
}

static field_axis make_field_axis(uint32_t count, double spacing, double side)
{
    return (field_axis){count - 1, (uint32_t)clamped(side / 2 / spacing, 1, count), spacing, 1 / spacing};
}

/* A space's axes may be a little off square, which would add up over a large field if their transpose stood
 * in for their inverse. */
static void invert_field_axes(height_field *field)
{
    const lope_space *space = &field->space;
    const double volume = dot(cross(space->forward, space->right), space->up);
    const lope_vec3 forward = scaled(cross(space->right, space->up), 1 / volume);
    const lope_vec3 right = scaled(cross(space->up, space->forward), 1 / volume);
    const lope_vec3 up = scaled(cross(space->forward, space->right), 1 / volume);
    field->inverse[0] = vec3(forward.x, right.x, up.x);
    field->inverse[1] = vec3(forward.y, right.y, up.y);
    field->inverse[2] = vec3(forward.z, right.z, up.z);
    field->is_left_handed = volume < 0;
}

lope_result lope_height_field_create(const lope_host *host, const lope_space *space,
                                     const lope_height_field_def *def, height_field **field, lope_box *bounds)
{
    lope_box parts;
    if (!check_field_grid(host, def) || !check_field_heights(host, def, &parts)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const size_t heights = (size_t)def->forward_count * def->right_count;
    const size_t materials = def->materials ? (size_t)(def->forward_count - 1) * (def->right_count - 1) : 0;
    height_field *made =
        lope_host_allocate(host, 1, sizeof *made + heights * sizeof(float) + materials * sizeof(uint32_t));
    if (!made) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    const double side = tile_side(space);
    made->space = *space;
    made->forward = make_field_axis(def->forward_count, def->forward_spacing, side);
    made->right = make_field_axis(def->right_count, def->right_spacing, side);
    made->grain = tile_grain(side);
    invert_field_axes(made);
    memcpy(made->heights, def->heights, heights * sizeof(float));
    if (def->materials) {
        made->materials = memcpy(made->heights + heights, def->materials, materials * sizeof(uint32_t));
    }
    *bounds = box_widened(box_along_axes(&parts, space->forward, space->right, space->up), made->grain);
    *field = made;
    return LOPE_OK;
}

static cell_span cells_between(const field_axis *axis, double low, double high)
{
    return (cell_span){(uint32_t)clamped(low * axis->cells_per_unit, 0, axis->cells),
                       (uint32_t)clamped(high * axis->cells_per_unit + 1, 0, axis->cells)};
}

static uint32_t first_cell_of_tile(const field_axis *axis, uint32_t cell)
{
    return cell - cell % axis->tile_cells;
}

/* Takes the cells that lie in the first one's tile off a span. */
static cell_span take_tile_cells(const field_axis *axis, cell_span *cells)
{
    const uint32_t tile_end = first_cell_of_tile(axis, cells->first) + axis->tile_cells;
    const cell_span taken = {cells->first, tile_end < cells->end ? tile_end : cells->end};
    cells->first = taken.end;
    return taken;
}

static float field_height(const height_field *field, uint32_t forward, uint32_t right)
{
    return field->heights[forward + right * (field->forward.cells + 1)];
}

static LOPE_INLINE lope_vec3 field_point(const height_field *field, uint32_t forward, uint32_t right,
                                         double height)
{
    const lope_vec3 parts = vec3(forward * field->forward.spacing, right * field->right.spacing, height);
    return snapped_to_step(out_of_space(&field->space, parts), field->grain);
}

/* False if one of the three is NaN. */
static bool heights_meet_box(double a, double b, double c, const lope_box *parts)
{
    return !isnan(a + b + c) && lesser(a, lesser(b, c)) <= parts->max.z &&
           greater(a, greater(b, c)) >= parts->min.z;
}

static LOPE_INLINE void hand_on_field_triangle(const height_field *field, lope_vec3 a, lope_vec3 b,
                                               lope_vec3 c, triangle_sink *sink)
{
    float_triangle *triangle = &sink->triangles[sink->count++];
    set_float_corner(triangle, 0, minus(a, sink->origin));
    set_float_corner(triangle, field->is_left_handed ? 2 : 1, minus(b, sink->origin));
    set_float_corner(triangle, field->is_left_handed ? 1 : 2, minus(c, sink->origin));
}

static void hand_on_field_cell(const height_field *field, uint32_t forward, uint32_t right,
                               const lope_box *parts, triangle_sink *sink)
{
    const double first = field_height(field, forward, right);
    const double ahead = field_height(field, forward + 1, right);
    const double beside = field_height(field, forward, right + 1);
    const double across = field_height(field, forward + 1, right + 1);
    const bool meets_ahead = heights_meet_box(first, ahead, across, parts);
    const bool meets_beside = heights_meet_box(first, across, beside, parts);
    if (!meets_ahead && !meets_beside) {
        return;
    }
    if (field->materials) {
        set_sink_material(sink, field->materials[forward + right * field->forward.cells]);
    }
    make_room_in_sink(sink, 2);
    const lope_vec3 from = field_point(field, forward, right, first);
    const lope_vec3 to = field_point(field, forward + 1, right + 1, across);
    if (meets_ahead) {
        hand_on_field_triangle(field, from, field_point(field, forward + 1, right, ahead), to, sink);
    }
    if (meets_beside) {
        hand_on_field_triangle(field, from, to, field_point(field, forward, right + 1, beside), sink);
    }
}

static void hand_on_field_tile(const height_field *field, cell_span forward, cell_span right,
                               const lope_box *parts, triangle_sink *sink)
{
    const uint32_t first_forward = first_cell_of_tile(&field->forward, forward.first);
    const uint32_t first_right = first_cell_of_tile(&field->right, right.first);
    const double height = field_height(field, first_forward, first_right);
    sink->origin = field_point(field, first_forward, first_right, isnan(height) ? 0 : height);
    for (uint32_t row = right.first; row < right.end; row++) {
        for (uint32_t column = forward.first; column < forward.end; column++) {
            hand_on_field_cell(field, column, row, parts, sink);
        }
    }
    flush_sink(sink);
}

void lope_height_field_search(const height_field *field, const lope_box *box, triangle_sink *sink)
{
    const lope_box parts = box_widened(
        box_along_axes(box, field->inverse[0], field->inverse[1], field->inverse[2]), field->grain);
    const cell_span columns = cells_between(&field->forward, parts.min.x, parts.max.x);
    for (cell_span rows = cells_between(&field->right, parts.min.y, parts.max.y); rows.first < rows.end;) {
        const cell_span right = take_tile_cells(&field->right, &rows);
        for (cell_span left = columns; left.first < left.end;) {
            hand_on_field_tile(field, take_tile_cells(&field->forward, &left), right, &parts, sink);
        }
    }
}
