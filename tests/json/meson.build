if lope_json_dep.found()
  folder = declare_dependency(
    compile_args: ['-D_POSIX_C_SOURCE=200809L', '-DTEST_FOLDER="@0@"'.format(meson.current_source_dir() / '.')])
  test_programs += {'name': 'json', 'sources': files('test_json.c'),
                    'dependencies': [lope_json_dep, input_rig_dep, folder]}
endif
