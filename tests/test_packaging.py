"""What gets installed, and where it can be installed with no compiler."""

import re
import subprocess
import tomllib

import pytest
import yaml
from support import ROOT, UV

PLATFORMS = [
    "x86_64-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
]
needs_uv = pytest.mark.skipif(not UV, reason="uv is not here; run the README's line")


def uv(*arguments):
    done = subprocess.run([UV, *arguments], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def test_every_way_to_install_asks_for_the_same_python():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    python = (ROOT / ".python-version").read_text(encoding="utf-8").strip()
    conda = yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"]
    assert project["requires-python"] == f">={python}"
    assert conda == [f"python>={python}", "pip", {"pip": ["-e ."]}]
    assert f"Python {python} or newer" in (ROOT / "README.md").read_text(encoding="utf-8")


@needs_uv
@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_lock_has_wheels(platform, tmp_path):
    """The lock's own list of files is used, so this needs no network."""
    lock = tmp_path / "pylock.toml"
    uv("export", "--frozen", "--no-emit-project", "--output-file", lock)
    target = ["--python-platform", platform, "--target", tmp_path / "to"]
    assert "jupyterlab" in uv("pip", "sync", "--dry-run", "--only-binary", ":all:", *target, lock)


@needs_uv
def test_the_readmes_first_line_brings_all_that_lectures_need_and_no_tools():
    line = re.search(r"uv run (.*)blr lab", (ROOT / "README.md").read_text(encoding="utf-8"))
    packages = set(re.findall(r"^([\w-]+)==", uv("export", "--frozen", *line[1].split()), re.M))
    assert {"dask", "distributed"} <= packages
    assert not packages & {"ruff", "mypy", "playwright", "pytest", "pre-commit", "import-linter"}
