/* Gives each width's copy of the kernels names of its own. kernels.c includes this before the copies, and
 * again after them to take the macros away. */
#ifndef OF_WIDTH

#define JOINED(name, width) name##_##width
#define JOINED_VALUE(name, width) JOINED(name, width)
#define OF_WIDTH(name) JOINED_VALUE(name, WIDTH)
#define box_of_path OF_WIDTH(box_of_path)
#define box_of_triangles OF_WIDTH(box_of_triangles)
#define boxes_come_near OF_WIDTH(boxes_come_near)
#define comes_inside_edge OF_WIDTH(comes_inside_edge)
#define comes_inside_edges OF_WIDTH(comes_inside_edges)
#define drop_onto_edges OF_WIDTH(drop_onto_edges)
#define drop_to_edge OF_WIDTH(drop_to_edge)
#define find_normals OF_WIDTH(find_normals)
#define gap_of_corners OF_WIDTH(gap_of_corners)
#define gap_on_axis OF_WIDTH(gap_on_axis)
#define gap_to_edge OF_WIDTH(gap_to_edge)
#define gap_to_planes OF_WIDTH(gap_to_planes)
#define gap_to_triangles OF_WIDTH(gap_to_triangles)
#define gap_where OF_WIDTH(gap_where)
#define hit_edges OF_WIDTH(hit_edges)
#define hit_faces OF_WIDTH(hit_faces)
#define is_over_face OF_WIDTH(is_over_face)
#define kernels_of_width OF_WIDTH(kernels_of_width)
#define lane_box OF_WIDTH(lane_box)
#define lane_drop OF_WIDTH(lane_drop)
#define lane_gap OF_WIDTH(lane_gap)
#define lane_mask OF_WIDTH(lane_mask)
#define lane_path OF_WIDTH(lane_path)
#define lane_sides OF_WIDTH(lane_sides)
#define lane_triangles OF_WIDTH(lane_triangles)
#define lanes OF_WIDTH(lanes)
#define lanes3 OF_WIDTH(lanes3)
#define lanes3_advanced OF_WIDTH(lanes3_advanced)
#define lanes3_at OF_WIDTH(lanes3_at)
#define lanes3_cross OF_WIDTH(lanes3_cross)
#define lanes3_dot OF_WIDTH(lanes3_dot)
#define lanes3_from OF_WIDTH(lanes3_from)
#define lanes3_least OF_WIDTH(lanes3_least)
#define lanes3_minus OF_WIDTH(lanes3_minus)
#define lanes3_most OF_WIDTH(lanes3_most)
#define lanes3_of OF_WIDTH(lanes3_of)
#define lanes3_scaled OF_WIDTH(lanes3_scaled)
#define lanes3_store OF_WIDTH(lanes3_store)
#define lanes3_where OF_WIDTH(lanes3_where)
#define lanes_clamped OF_WIDTH(lanes_clamped)
#define list_groups OF_WIDTH(list_groups)
#define near_group OF_WIDTH(near_group)
#define offer_edge_hits OF_WIDTH(offer_edge_hits)
#define overlap_triangles OF_WIDTH(overlap_triangles)
#define path_of OF_WIDTH(path_of)
#define place_triangles OF_WIDTH(place_triangles)
#define placed_corners OF_WIDTH(placed_corners)
#define shorter_drop OF_WIDTH(shorter_drop)
#define sides_of OF_WIDTH(sides_of)
#define square_gap_to_box OF_WIDTH(square_gap_to_box)
#define store_contacts OF_WIDTH(store_contacts)
#define store_new_lanes OF_WIDTH(store_new_lanes)
#define sweep_bounded OF_WIDTH(sweep_bounded)
#define sweep_edges OF_WIDTH(sweep_edges)
#define sweep_faces OF_WIDTH(sweep_faces)
#define sweep_groups OF_WIDTH(sweep_groups)
#define sweep_triangles OF_WIDTH(sweep_triangles)
#define triangles_at OF_WIDTH(triangles_at)
#define triangles_come_near OF_WIDTH(triangles_come_near)
#define triangles_in OF_WIDTH(triangles_in)
#define would_land_on_face OF_WIDTH(would_land_on_face)

#else

#undef OF_WIDTH
#undef box_of_path
#undef box_of_triangles
#undef boxes_come_near
#undef comes_inside_edge
#undef comes_inside_edges
#undef drop_onto_edges
#undef drop_to_edge
#undef find_normals
#undef gap_of_corners
#undef gap_on_axis
#undef gap_to_edge
#undef gap_to_planes
#undef gap_to_triangles
#undef gap_where
#undef hit_edges
#undef hit_faces
#undef is_over_face
#undef kernels_of_width
#undef lane_box
#undef lane_drop
#undef lane_gap
#undef lane_mask
#undef lane_path
#undef lane_sides
#undef lane_triangles
#undef lanes
#undef lanes3
#undef lanes3_advanced
#undef lanes3_at
#undef lanes3_cross
#undef lanes3_dot
#undef lanes3_from
#undef lanes3_least
#undef lanes3_minus
#undef lanes3_most
#undef lanes3_of
#undef lanes3_scaled
#undef lanes3_store
#undef lanes3_where
#undef lanes_clamped
#undef list_groups
#undef near_group
#undef offer_edge_hits
#undef overlap_triangles
#undef path_of
#undef place_triangles
#undef placed_corners
#undef shorter_drop
#undef sides_of
#undef square_gap_to_box
#undef store_contacts
#undef store_new_lanes
#undef sweep_bounded
#undef sweep_edges
#undef sweep_faces
#undef sweep_groups
#undef sweep_triangles
#undef triangles_at
#undef triangles_come_near
#undef triangles_in
#undef would_land_on_face

#endif
