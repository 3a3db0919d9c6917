test_programs += {'name': 'pawn', 'sources': files('test_pawn.c')}
