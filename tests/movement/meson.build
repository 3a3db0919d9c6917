foreach subject : ['worked_values', 'velocity', 'walking', 'falling', 'jumping', 'crouching', 'modes', 'bases',
                   'forces', 'rotation', 'surfaces', 'crowds', 'dynamic_bodies', 'root_motion', 'source_types',
                   'extensions', 'prediction', 'drawing', 'settings', 'hosts', 'world', 'rest', 'bad_input',
                   'passing', 'callbacks']
  test_programs += {'name': subject, 'sources': files('test_' + subject + '.c')}
endforeach
test_programs += {'name': 'rubble', 'sources': files('test_rubble.c', 'rubble.c')}
test_programs += {'name': 'traps', 'sources': files('test_traps.c', 'rubble.c')}

laden_source = files('laden.c')
test_programs += {'name': 'saves', 'sources': [files('test_saves.c'), laden_source]}
test_programs += {'name': 'snapshots', 'sources': [files('test_snapshots.c'), laden_source],
                  'dependencies': declare_dependency(compile_args: [
                    '-D_POSIX_C_SOURCE=200809L',
                    '-DSTORED_SNAPSHOTS="@0@"'.format(meson.current_source_dir() / 'snapshots')])}
test_programs += {'name': 'warping', 'sources': files('test_warping.c')}
