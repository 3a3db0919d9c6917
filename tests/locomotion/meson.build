test_programs += {'name': 'animation-tools', 'sources': files('test_tools.c')}
test_programs += {'name': 'clip-analysis', 'sources': files('test_clip_analysis.c')}
