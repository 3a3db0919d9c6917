match_dep = declare_dependency(link_with: static_library('test-match', 'match.c', dependencies: test_support_dep))

foreach topic : ['prediction', 'clocks', 'cheats', 'observers', 'packets', 'bandwidth', 'api']
  test_programs += {'name': 'net-' + topic, 'sources': files('test_' + topic + '.c'), 'dependencies': [match_dep]}
endforeach

test_programs += {'name': 'net-lobby', 'sources': files('test_lobby.c', 'lobby.c')}
if is_variable('net_example_programs')
  test('net-enet', python, args: [files('enet_round.py'), net_example_programs], timeout: 120)
endif
