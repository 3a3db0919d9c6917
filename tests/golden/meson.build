# The test of threads plays the same scenario.
golden_scenario = files('scenario.c', 'yard.c')

golden = executable('golden', 'golden.c', golden_scenario, dependencies: lope_dep)
test('golden', golden, timeout: 300)
run_target('rewrite-golden', command: [golden, '--write', meson.current_source_dir() / 'hashes.h'])
