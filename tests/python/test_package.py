import re
from pathlib import Path

import kibitz


def test_the_version_is_the_projects():
    text = (Path(__file__).parents[2] / "CMakeLists.txt").read_text()
    assert kibitz.__version__ == re.search(r"project\(kibitz VERSION (\S+)", text)[1]
