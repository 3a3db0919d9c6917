test_programs += {'name': 'combinations', 'sources': files('test_combinations.c', 'medley.c'),
                  'dependencies': [dependency('threads')]}
