"""Formula Dé as a library. The names here are the whole public surface: see docs/surface.md."""

from formulade.bots.bot import Bot
from formulade.circuits.lookup import load_board
from formulade.engine.race import Race
from formulade.errors import BadFileError, FormuladeError, IllegalAnswerError
from formulade.records.new import new_race
from formulade.records.reader import load_record, read_record
from formulade.records.writer import record_of, save_record, state_of

__all__ = [
    "BadFileError",
    "Bot",
    "FormuladeError",
    "IllegalAnswerError",
    "Race",
    "load_board",
    "load_record",
    "new_race",
    "read_record",
    "record_of",
    "save_record",
    "state_of",
]
