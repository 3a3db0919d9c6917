foreach subject : ['worked_values', 'velocity', 'walking', 'falling', 'jumping', 'crouching', 'modes', 'bases',
                   'forces', 'rotation', 'surfaces', 'crowds', 'dynamic_bodies', 'root_motion', 'source_types',
                   'extensions', 'prediction', 'drawing', 'settings', 'hosts', 'world', 'bad_input', 'rubble']
  test_programs += {'name': subject, 'sources': files('test_' + subject + '.c')}
endforeach

if is_variable('ladder_dep')
  test_programs += {'name': 'ladder', 'sources': files('test_ladder.c'), 'dependencies': [ladder_dep]}
endif
