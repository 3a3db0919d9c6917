test_programs += {'name': 'animation-tools', 'sources': files('test_tools.c')}
test_programs += {'name': 'clip-analysis', 'sources': files('test_clip_analysis.c')}

walker_dep = declare_dependency(
  link_with: static_library('walker', 'walker.c', dependencies: test_support_dep),
  compile_args: '-DSTORED_SNAPSHOTS="@0@"'.format(meson.current_source_dir() / 'snapshots'))
foreach topic : ['actions', 'definition', 'feet', 'frames', 'mantle', 'network', 'outputs', 'pairs', 'replay',
                 'steering']
  test_programs += {'name': 'locomotion-' + topic, 'sources': files('test_' + topic + '.c'),
                    'dependencies': [walker_dep]}
endforeach
if is_variable('figure_dep')
  test_programs += {'name': 'figure', 'sources': files('test_figure.c'), 'dependencies': [walker_dep, figure_dep]}
endif

benchmark('locomotion', executable('benchmark-locomotion', 'benchmark.c', dependencies: lope_dep))
