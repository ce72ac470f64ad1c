"""pyproject.toml and environment.yml describe the same installation."""

import re
import tomllib

import yaml
from support import ROOT


def test_conda_and_pip_agree():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    assert pip["pip"][-1] == "-e ."
    listed = {re.sub("-base|-core", "", name) for name in conda + pip["pip"][:-1]}
    needed = project["dependencies"] + project["optional-dependencies"]["dask"]
    assert listed == {*needed, "pip", "python" + project["requires-python"]}
