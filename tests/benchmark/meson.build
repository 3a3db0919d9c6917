if not sim_dep.found()
  subdir_done()
endif

benchmark_sources = files('crowd.c', 'levels.c', 'main.c', 'measure.c', 'rows_crowds.c', 'rows_match.c', 'rows_parts.c', 'rows_situations.c',
  'rows_steering.c',
  'support.c', '../net/lobby.c')
benchmark_dependencies = [sim_dep]
if is_variable('jolt_dep')
  benchmark_dependencies += declare_dependency(
    link_with: static_library('benchmark-peer', 'peer.cpp', include_directories: '../../examples',
      dependencies: [lope_dep, jolt_dep]),
    compile_args: '-DBENCH_HAS_JOLT')
endif

if navigation_dep.found()
  benchmark_dependencies += declare_dependency(dependencies: navigation_dep, compile_args: '-DBENCH_HAS_DETOUR',
    link_with: static_library('benchmark-detour', 'detour.cpp', dependencies: navigation_dep))
endif
if lope_bullet_dep.found()
  benchmark_dependencies += declare_dependency(
    link_with: static_library('benchmark-bullet', 'bullet_update.cpp', dependencies: [lope_bullet_dep, bullet_dep]))
endif

lope_benchmark = executable('lope-benchmark', benchmark_sources, dependencies: benchmark_dependencies)

# Only that every row still runs: a test does not judge times.
test('benchmark-runs', lope_benchmark,
  args: ['--characters', '4', '--ticks', '5', '--triangles', '200', '--runs', '1'], timeout: 300)
