input_rig_dep = declare_dependency(
  link_with: static_library('input-rig', 'rig.c', dependencies: test_support_dep))

foreach topic : ['keys', 'menus', 'modifiers', 'patches', 'triggers', 'actions', 'contexts', 'combos', 'listeners', 'remapping',
                 'refusals', 'properties']
  test_programs += {'name': 'input-' + topic, 'sources': files('test_@0@.c'.format(topic)),
                    'dependencies': input_rig_dep}
endforeach
