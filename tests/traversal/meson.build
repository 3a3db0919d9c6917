test_programs += {'name': 'ladder', 'sources': files('test_ladder.c')}
test_programs += {'name': 'traversal', 'sources': files('test_traversal.c')}
test_programs += {'name': 'traversal-rubble', 'sources': files('test_bots.c', '../movement/rubble.c')}
