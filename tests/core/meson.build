test_programs += {'name': 'core', 'sources': files('test_core.c'),
                  'dependencies': declare_dependency(
                    compile_args: '-DPROJECT_VERSION="@0@"'.format(meson.project_version()))}
