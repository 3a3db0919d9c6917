# The adapters for physics engines are C++ behind C headers.
physics_adapters = {}

wants_physics = features['jolt'].allowed() or features['bullet'].allowed()
if wants_physics and add_languages('cpp', native: false, required: features['jolt'].enabled() or features['bullet'].enabled())
  cpp = meson.get_compiler('cpp')
  jolt = dependency('Jolt', method: 'cmake', modules: 'Jolt::Jolt', required: features['jolt'], include_type: 'system')
  if jolt.found()
    # Meson gives a library from CMake no run-time path, but it does give one to a library that it finds itself.
    jolt_folders = []
    foreach prefix : get_option('cmake_prefix_path')
      jolt_folders += meson.global_source_root() / prefix / 'lib'
    endforeach
    jolt_file = cpp.find_library('Jolt', dirs: jolt_folders, required: false)
    # Jolt's headers turn their assertions on in any build without NDEBUG, whatever its library has.
    jolt = declare_dependency(dependencies: [jolt, jolt_file],
      compile_args: ['-DJPH_NO_DEBUG', cpp.get_supported_arguments('-fno-rtti', '-fno-sanitize=vptr')])
  endif
  physics_adapters += {
    'jolt': [jolt, files('../jolt/adapter.cpp', '../jolt/characters.cpp', '../jolt/geometry.cpp', '../jolt/queries.cpp')],
    'bullet': [dependency('bullet', required: features['bullet'], include_type: 'system'),
               files('../bullet/adapter.cpp', '../bullet/geometry.cpp', '../bullet/hulls.cpp')],
  }
endif

lope_jolt_dep = dependency('', required: false)
lope_bullet_dep = lope_jolt_dep
foreach name, parts : physics_adapters
  engine = parts[0]
  if engine.found()
    adapter = library('lope-' + name, parts[1],
      include_directories: public_include,
      cpp_args: ['-DLOPE_BUILDING', cpp.get_supported_arguments('-ffp-contract=off', '-Wconversion', '-Wshadow')],
      gnu_symbol_visibility: 'inlineshidden',
      override_options: 'cpp_std=c++17',
      link_with: lope,
      dependencies: engine,
      version: meson.project_version(),
      install: true)
    set_variable('lope_' + name, adapter)
    set_variable('lope_' + name + '_dep', declare_dependency(
      link_with: get_option('default_library') == 'both' ? adapter.get_static_lib() : adapter,
      dependencies: [lope_dep, engine.partial_dependency(link_args: true, links: true)]))
    # For C++ that calls the engine itself. Its compiler options would not suit C.
    set_variable(name + '_dep', engine)
  endif
endforeach
