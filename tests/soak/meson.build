lope_soak = executable('lope-soak', 'soak.c', '../movement/rubble.c', dependencies: test_support_dep)
test('soak-runs', lope_soak, args: ['0', '6'], timeout: 300)
# A bot ends this one pinched between two sheets and a ceiling, with its rim on an edge.
test('soak-pinch', lope_soak, args: ['5629', '1'], timeout: 300)
