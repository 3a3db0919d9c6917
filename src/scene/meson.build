lope_sources += files('bodies.c', 'box_tree.c', 'changes.c', 'height_field.c', 'history.c', 'hull.c', 'id_map.c', 'parts.c', 'shape.c',
                      'mesh.c', 'mesh_search.c', 'mesh_pieces.c', 'navigation.c', 'packed_tree.c', 'saving.c', 'scene.c', 'serving.c',
                      'making.c')
