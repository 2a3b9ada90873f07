import re
import subprocess
from pathlib import Path

import kibitz

ROOT = Path(__file__).parents[2]


def test_the_command_and_the_package_have_the_projects_version(command):
    version = re.search(r"project\(kibitz VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
    assert kibitz.__version__ == version
    assert command("--version").stdout == f"kibitz {version}\n"


def test_a_failed_build_names_every_library_that_dev_installs():
    script = ". scripts/setup.sh; apt_packages build"
    wanted = subprocess.check_output(["bash", "-c", script], cwd=ROOT, text=True).split()
    advice = (ROOT / "pyproject.toml").read_text().split("after-failure")[1]
    assert [name for name in wanted if name.endswith("-dev") and name not in advice] == []


def test_the_docs_python_runs():
    blocks = 0
    for page in ("python.md", "python-learning.md"):
        text = (ROOT / "docs" / page).read_text()
        names = {"__name__": "__main__"}
        for block in re.findall(r"<!-- tested in Python -->\n```python\n(.*?)```", text, re.S):
            exec(block, names)
            blocks += 1
    assert blocks >= 6
