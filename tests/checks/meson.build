foreach check : ['layers', 'docs']
  test(check, python, args: [files(check + '.py'), meson.project_source_root()])
endforeach
