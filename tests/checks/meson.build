foreach check : ['layers', 'docs']
  test(check, python, args: [files(check + '.py'), meson.project_source_root()])
endforeach

nm = find_program('nm', required: false)
if nm.found() and not meson.is_cross_build()
  test('rings', python, args: [files('rings.py'), nm.full_path(), meson.project_build_root() / 'src'], depends: lope)
endif
