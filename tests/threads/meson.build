test_programs += {'name': 'threads', 'sources': [files('test_threads.c'), golden_scenario],
                  'dependencies': [dependency('threads')]}
