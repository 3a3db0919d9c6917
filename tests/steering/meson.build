test_programs += {'name': 'steering', 'sources': files('test_steering.c')}
