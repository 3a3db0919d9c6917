foreach subject : ['sweeps', 'overlaps', 'rays', 'gathering']
  test_programs += {'name': subject, 'sources': files('test_' + subject + '.c', 'encounters.c')}
endforeach
test_programs += {'name': 'conformance', 'sources': files('test_conformance.c')}
