project('game', 'c')

lope = dependency('lope', version: '>=1.0', fallback: 'lope')
test('game', executable('game', '../consumer.c', dependencies: lope), args: lope.version())
