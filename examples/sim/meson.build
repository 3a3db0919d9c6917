# The scenario player: a library for the playground, the tests and the benchmark, and lope-sim around it.
if not lope_json_dep.found()
  subdir_done()
endif

level_libraries = []
foreach name : ['tinyobjloader_double', 'tinygltf', 'glu']
  library = dependency(name, required: get_option('levels'), include_type: 'system')
  level_libraries += library.found() ? library : []
endforeach
has_level_files = level_libraries.length() == 3 and add_languages('cpp', native: false, required: get_option('levels'))

sim_sources = files(
  # Reading
  'mesh.c', 'node.c', 'problem.c', 'read_body.c', 'read_character.c', 'read_effect.c', 'read_settings.c',
  'read_source.c', 'read_timeline.c', 'scenario.c', 'text_file.c',
  
  # Playing
  'actor.c', 'backend.c', 'backend_builtin.c', 'cast.c', 'level.c', 'link.c', 'network.c', 'pool.c', 'record.c',
  'rollback.c', 'run.c', 'tick.c',
  # Reporting
  'number.c', 'options.c', 'plot.c', 'plot_level.c', 'plot_samples.c', 'program.c', 'summary.c', 'trace.c')
sim_dependencies = [lope_dep, lope_json_dep, dependency('jansson'), dependency('threads')]
sim_args = ['-D_XOPEN_SOURCE=700']
if has_level_files
  sim_args += '-DSIM_HAS_LEVEL_FILES'
  sim_dependencies += level_libraries
  sim_sources += files('level_files/accessors.cpp', 'level_files/assemble.cpp', 'level_files/gltf.cpp',
    'level_files/load.cpp', 'level_files/obj.cpp', 'level_files/polygons.cpp')
else
  sim_sources += files('level_file_missing.c')
endif

foreach name : ['jolt', 'bullet']
  adapter_dep = get_variable('lope_' + name + '_dep')
  if adapter_dep.found()
    sim_args += '-DSIM_HAS_' + name.to_upper()
    sim_dependencies += declare_dependency(dependencies: adapter_dep,
      link_with: static_library('sim-' + name, 'backend_' + name + '.cpp',
        dependencies: [adapter_dep, get_variable(name + '_dep')]))
  endif
endforeach

sim_dep = declare_dependency(
  link_with: static_library('sim', sim_sources, c_args: sim_args, cpp_args: [sim_args, '-DTINYOBJLOADER_USE_DOUBLE'],
    dependencies: sim_dependencies),
  compile_args: sim_args,
  include_directories: '..',
  dependencies: sim_dependencies)

lope_sim = executable('lope-sim', 'main.c', dependencies: sim_dep)
