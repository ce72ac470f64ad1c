# Install with: pre-commit install. The tools are the locked ones of the project's environment.
repos:
  - repo: local
    hooks:
      - id: ruff
        name: ruff
        entry: .uv/bin/uv run ruff check --force-exclude
        language: system
        types_or: [python, jupyter]
      - id: ruff-format
        name: ruff format
        entry: .uv/bin/uv run ruff format --force-exclude
        language: system
        types: [python]
      - id: mypy
        name: mypy
        entry: .uv/bin/uv run mypy
        language: system
        files: ^(blrlib|blrcourse)/
        pass_filenames: false
      - id: notebooks
        name: notebooks are built
        entry: .uv/bin/uv run blr build --check
        language: system
        files: ^(lectures|solutions|exercises)/
        pass_filenames: false
