jansson = dependency('jansson', version: '>=2.10', required: features['json'])
lope_json_dep = jansson
if not jansson.found()
  subdir_done()
endif

iconv = dependency('iconv')
lope_json = library('lope-json', 'files.c', 'json.c', 'reader.c', 'schema.c', 'text.c', 'writer.c',
  include_directories: public_include,
  c_args: '-DLOPE_BUILDING',
  gnu_symbol_visibility: 'hidden',
  link_with: lope,
  dependencies: [jansson, iconv],
  version: meson.project_version(),
  install: true)

lope_json_dep = declare_dependency(
  link_with: get_option('default_library') == 'both' ? lope_json.get_static_lib() : lope_json,
  dependencies: [lope_dep, jansson, iconv])
