scene_fixture = files('scene_fixture.c')
foreach topic : ['shapes', 'changes', 'parts', 'volumes', 'refusals']
  test_programs += {'name': 'scene-' + topic, 'sources': [files('test_@0@.c'.format(topic)), scene_fixture]}
endforeach

benchmark('scene', executable('bench-scene', 'bench_scene.c', scene_fixture, dependencies: test_support_dep),
  timeout: 300)
