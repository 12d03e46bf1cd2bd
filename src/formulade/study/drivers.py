"""From a name in `--bots` to a driver that any process can make."""

import sys
import traceback
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import import_module
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from formulade.bots.bot import Bot
from formulade.bots.roster import BOT_NAMES, make_bot
from formulade.errors import FormuladeError
from formulade.study.users_bot import UsersBot

_shared = cache(make_bot)


@dataclass(frozen=True)
class BuiltIn:
    name: str

    def make(self) -> Bot:
        return _shared(self.name)


@dataclass(frozen=True)
class UsersClass:
    """A user's class. Its module's source travels with it, so a cluster needs no copy of the file."""

    name: str
    folder: str
    file: str
    package: str | None
    source: str | None
    """None for a compiled module or a package."""

    def make(self) -> Bot:
        """A new bot from a new run of its module, so that nothing is left over from another race."""
        module_name, _, class_name = self.name.partition(":")
        _look_in(self.folder)
        if self.source is None:
            module = import_module(module_name)
        else:
            module = sys.modules[module_name] = ModuleType(module_name)
            module.__file__, module.__package__ = self.file, self.package
            exec(_compiled(self.source, self.file), vars(module))
        return UsersBot(getattr(module, class_name)())


BotSource = BuiltIn | UsersClass


def find_driver(name: str) -> BotSource:
    if ":" not in name:
        if name not in BOT_NAMES:
            raise FormuladeError(
                "“{name}” is not a computer driver ({names}). Name your own as module:Class.",
                name=name[:80],
                names=", ".join(BOT_NAMES),
            )
        return BuiltIn(name)
    module_name, _, class_name = name.partition(":")
    if module_name.endswith(".py") or not all(map(str.isidentifier, (*module_name.split("."), class_name))):
        raise FormuladeError(
            "“{name}” is not module:Class. For the class MyBot in mybot.py, write mybot:MyBot.",
            name=name[:80],
        )
    folder = str(Path.cwd())
    _look_in(folder)
    module = _imported(module_name)
    file = getattr(module, "__file__", None) or module_name
    found = getattr(module, class_name, None)
    if not isinstance(found, type):
        raise FormuladeError("{file} has no class “{name}”.", file=file, name=class_name)
    if not callable(getattr(found, "answer", None)) or "answer" in getattr(found, "__abstractmethods__", ()):
        raise FormuladeError("{name} needs a method answer(self, race).", name=name)
    loader, source = module.__loader__, None
    if isinstance(loader, SourceFileLoader) and not hasattr(module, "__path__"):
        source = loader.get_source(module_name)
    return UsersClass(name, folder, file, module.__package__, source)


def told(error: BaseException) -> str:
    """The traceback, from where it leaves the code that called the bot."""
    report = traceback.TracebackException.from_exception(error)
    ours = (str(Path(__file__).parents[1]), "<frozen", str(Path(import_module.__code__.co_filename).parent))
    while report.stack and report.stack[0].filename.startswith(ours):
        del report.stack[0]
    if isinstance(error, FormuladeError) and not report.stack:
        return str(error)  # the game's own refusal, whose causes are not the user's code
    return "".join(report.format()).rstrip()


def _imported(name: str) -> ModuleType:
    try:
        return import_module(name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            raise FormuladeError(
                "There is no module “{name}” in {folder} or among the installed ones.",
                name=name,
                folder=Path.cwd(),
            ) from error
        raise FormuladeError("Importing “{name}” failed.\n{why}", name=name, why=told(error)) from error


def _look_in(folder: str) -> None:
    # Last, so that a stray file there can't stand in for a library that the game imports later.
    if folder not in sys.path:
        sys.path.append(folder)


@lru_cache(maxsize=16)
def _compiled(source: str, file: str) -> CodeType:
    return compile(source, file, "exec", dont_inherit=True)
