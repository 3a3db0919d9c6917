project('lope', 'c',
  version: '2.0.0',
  license: 'MIT',
  meson_version: '>=1.0.1',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'warning_level=3', 'buildtype=release',
                    'default_library=both'])

cc = meson.get_compiler('c')
libm = cc.find_library('m', required: false)
public_include = include_directories('include')

# A fused multiply-add rounds once where other processors round twice.
exact_args = cc.get_supported_arguments('-ffp-contract=off', '-fno-math-errno')
add_project_arguments(exact_args, '-DLOPE_CONTRACTION_IS_OFF', language: 'c')
add_project_arguments(
  cc.get_supported_arguments('-Wconversion', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes',
                             '-Wcast-qual', '-Wvla', '-Wundef', '-Wformat=2', '-Wwrite-strings'),
  language: 'c')

if get_option('fuzzers')
  assert(cc.get_id() == 'clang', 'The fuzzers need libFuzzer: set CC=clang.')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: ['c', 'cpp'])
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: ['c', 'cpp'])
endif

# A project that includes lope gets only the adapters that it asks for.
features = {}
foreach name : ['json', 'sdl2', 'sdl3', 'jolt', 'bullet']
  features += {name: get_option(name).disable_auto_if(meson.is_subproject())}
endforeach

python = find_program('python3')

subdir('src')
subdir('src/packaging')

if not meson.is_subproject()
  subdir('examples')
  subdir('tests')
endif
