lope_soak = executable('lope-soak', 'soak.c', '../movement/rubble.c', dependencies: test_support_dep)
test('soak-runs', lope_soak, args: ['0', '6'], timeout: 300)
