"""Work that the tests' processes and their servers are spared. None of it changes an answer."""

import gc
import os
from pathlib import Path

from jinja2 import FileSystemBytecodeCache

from formulade.language import LANGUAGES, language
from formulade.live import warm_up
from formulade.web import render
from formulade.workers.pool import busy

if_there_is_room = warm_up._if_there_is_room


def _no_room(problem):
    raise busy()


def economise():
    gc.set_threshold(100_000)
    # What is solved ahead of need is mostly for races that no test goes on to drive.
    warm_up._if_there_is_room = _no_room
    (folder := Path(os.environ["FORMULADE_CACHE"], "templates")).mkdir(parents=True, exist_ok=True)
    for code in LANGUAGES:
        render._environment(language(code)).bytecode_cache = FileSystemBytecodeCache(folder)
