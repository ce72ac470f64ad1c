name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: write

concurrency:
  group: site
  cancel-in-progress: true

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - name: Build the site
        run: |
          python3 -m pip install -qU --target .uv uv
          .uv/bin/uv run --locked --no-dev --extra site \
            blr site --pdf --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      # A branch, and not an uploaded artifact, since Colab opens only notebooks in a repository.
      - name: Replace the branch gh-pages
        run: |
          export GIT_DIR="$PWD/.git" GIT_WORK_TREE="$PWD/site" GIT_INDEX_FILE="$RUNNER_TEMP/index"
          cd site
          git add --all --force
          commit=$(git -c user.name=github-actions -c user.email=github-actions@users.noreply.github.com \
            commit-tree "$(git write-tree)" -m "Build the site from $GITHUB_SHA")
          git push --force origin "$commit:refs/heads/gh-pages"
