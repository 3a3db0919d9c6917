if not get_option('examples').disabled()
  test('minimal', minimal)
endif

if not sim_dep.found()
  subdir_done()
endif

sim_harness_dep = declare_dependency(
  link_with: static_library('sim-harness', 'harness.c', dependencies: [sim_dep, test_support_dep]),
  compile_args: '-DSOURCE_FOLDER="@0@"'.format(meson.project_source_root()),
  dependencies: sim_dep)

foreach name : ['files', 'playing', 'refusals', 'reports', 'sameness']
  test_programs += {'name': 'sim-' + name, 'sources': files('test_' + name + '.c'), 'dependencies': [sim_harness_dep]}
endforeach
