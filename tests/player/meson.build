test_programs += {'name': 'player', 'sources': files('test_player.c')}
