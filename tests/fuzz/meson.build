# Each target is NAME.c with a corpus in corpus/NAME: {'name': ..., 'dependencies': [...]}.
fuzzers = []
if lope_json_dep.found()
  fuzzers += [{'name': 'assets', 'dependencies': lope_json_dep}, {'name': 'profile', 'dependencies': lope_json_dep}]
endif
fuzzers += {'name': 'mesh'}
fuzzers += {'name': 'snapshot', 'sources': laden_source}
fuzzers += {'name': 'saves', 'sources': laden_source}
foreach name : ['net_moves', 'net_answer', 'net_pose', 'net_feed']
  fuzzers += {'name': name, 'sources': 'packets.c', 'dependencies': match_dep}
endforeach
if sim_dep.found()
  fuzzers += {'name': 'scenario', 'dependencies': [sim_dep]}
endif

replay = static_library('fuzz-replay', 'replay.c', dependencies: test_support_dep)

foreach fuzzer : fuzzers
  name = fuzzer['name']
  sources = [name + '.c', fuzzer.get('sources', [])]
  dependencies = [test_support_dep, fuzzer.get('dependencies', [])]
  if get_option('fuzzers')
    executable('fuzz-' + name, sources, dependencies: dependencies, link_args: '-fsanitize=fuzzer')
  else
    test('corpus-' + name,
      executable('replay-' + name, sources, dependencies: dependencies, link_whole: replay),
      args: meson.current_source_dir() / 'corpus' / name,
      protocol: 'tap', env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'}, timeout: 300)
  endif
endforeach
