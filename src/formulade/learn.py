"""Races as a PettingZoo environment: see docs/studying.md."""

from importlib.util import find_spec

if not (find_spec("pettingzoo") and find_spec("gymnasium")):
    raise ModuleNotFoundError("formulade.learn needs PettingZoo: pip install 'formulade[learn]'")

from formulade.study.learning.environment import RaceEnv

__all__ = ["RaceEnv"]
