# Install with: pre-commit install. The tools are the locked ones of the project's environment.
repos:
  - repo: local
    hooks:
      - id: ruff
        name: ruff
        entry: .venv/bin/ruff check --force-exclude
        language: system
        types_or: [python, jupyter]
      - id: ruff-format
        name: ruff format
        entry: .venv/bin/ruff format --force-exclude
        language: system
        types: [python]
      - id: mypy
        name: mypy
        entry: .venv/bin/mypy
        language: system
        files: ^(blrlib|blrcourse)/
        pass_filenames: false
      - id: notebooks
        name: notebooks are built
        entry: .venv/bin/blr build --check
        language: system
        files: ^(lectures|solutions|exercises)/
        pass_filenames: false
