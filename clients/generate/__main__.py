from clients.generate.files import generated_files

for path, source in generated_files().items():
    path.write_text(source, encoding="utf-8")
