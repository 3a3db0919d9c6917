test_programs += {'name': 'core', 'sources': files('test_core.c')}
