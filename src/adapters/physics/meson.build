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
    has_asserts = cpp.links('#include <Jolt/Jolt.h>\nint main() { return !JPH::AssertFailed; }',
      args: '-DJPH_ENABLE_ASSERTS', dependencies: [jolt, jolt_file], name: 'Jolt has assertions')
    # A static Jolt has globals that a shared adapter would get a second set of.
    is_jolt_shared = cpp.compiles('#ifndef JPH_SHARED_LIBRARY\n#error\n#endif', dependencies: jolt,
      name: 'Jolt is a shared library')
    jolt = declare_dependency(dependencies: [jolt, jolt_file],
      compile_args: ['-DJPH_NO_DEBUG', has_asserts ? '-DJPH_ENABLE_ASSERTS' : [], cpp.get_supported_arguments('-fno-rtti', '-fno-sanitize=vptr')])
  endif
    bullet_sources = files('../bullet/adapter.cpp', '../bullet/geometry.cpp', '../bullet/hulls.cpp', '../bullet/ids.cpp',
    '../bullet/mesh_prints.cpp', '../bullet/triangles.cpp')
  physics_adapters += {
    'jolt': [jolt, files('../jolt/adapter.cpp', '../jolt/characters.cpp', '../jolt/geometry.cpp', '../jolt/queries.cpp',
                         '../jolt/stamps.cpp')],
    'bullet': [dependency('bullet', required: features['bullet'], include_type: 'system'), bullet_sources],
    'bullet-float64': [dependency(features['bullet'].allowed() ? 'bullet-float64' : '', required: false,
                                  include_type: 'system'), bullet_sources],
  }
endif

lope_jolt_dep = dependency('', required: false)
lope_bullet_dep = lope_jolt_dep
lope_bullet_float64_dep = lope_jolt_dep
foreach name, parts : physics_adapters
  engine = parts[0]
  if engine.found()
        kind = name == 'jolt' and not is_jolt_shared ? 'static' : get_option('default_library')
    adapter = build_target('lope-' + name, parts[1],
      target_type: kind == 'both' ? 'both_libraries' : kind + '_library',
      include_directories: public_include,
      cpp_args: ['-DLOPE_BUILDING', cpp.get_supported_arguments('-ffp-contract=off', '-Wconversion', '-Wshadow')],
      gnu_symbol_visibility: 'inlineshidden',
      override_options: 'cpp_std=c++17',
      link_with: lope,
      dependencies: engine,
            kwargs: kind == 'static' ? {} : {'version': meson.project_version()},
      install: true)
        set_variable('lope_' + name.underscorify() + '_dep', declare_dependency(
      link_with: kind == 'both' ? adapter.get_static_lib() : adapter,
      dependencies: [lope_dep, engine.partial_dependency(link_args: true, links: true)]))
    # For C++ that calls the engine itself. Its compiler options would not suit C.
    set_variable(name.underscorify() + '_dep', engine)
  endif
endforeach
