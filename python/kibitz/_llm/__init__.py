"""llm:MODEL, a language model behind an OpenAI-compatible endpoint. See docs/language-models.md."""

from __future__ import annotations

import functools
import importlib.util
import sys
from pathlib import Path

from kibitz._core import InputError
from kibitz._llm.agent import LanguageModel
from kibitz._llm.settings import read_settings


def load_language_model(text: str) -> tuple[object, list[bytes]]:
    """The agent for the text after "llm:", and the marks that tell it from other agents."""
    settings = read_settings(text)
    if importlib.util.find_spec("openai") is None:
        raise InputError(f"it needs the openai package: {sys.executable} -m pip install openai")
    package = Path(__file__).parents[1]
    # Other words in the prompt make another agent.
    sources = sorted([*package.glob("_llm/*.py"), *package.glob("*/_briefing.py")])
    marks = [settings.identity().encode(), *(source.read_bytes() for source in sources)]
    return functools.partial(LanguageModel, settings), marks
