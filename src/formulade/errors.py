"""The errors that users are meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager


class FormuladeError(ValueError):
    """Something that the user gave is wrong, and the message says what.

    The sentence and its values stay apart so that the pages can translate it.
    A value may itself be a `FormuladeError`: the cause, told inside a wider message.
    """

    def __init__(self, sentence: str, /, **values: object) -> None:
        super().__init__(sentence)
        self.sentence = sentence
        # A value often quotes the input, and JSON can hold half a character, which no reply can carry.
        self.values = {
            name: value.encode(errors="replace").decode() if isinstance(value, str) else value
            for name, value in values.items()
        }

    def __str__(self) -> str:
        return self.sentence.format(**self.values)


class IllegalAnswerError(FormuladeError):
    """The rules do not allow this answer now."""


class BadFileError(FormuladeError):
    """A record, board, layout or other input can't be used."""


class NotFoundError(FormuladeError):
    """Nothing is stored under that name."""


class StaleError(FormuladeError):
    """The request was made for a state that has since changed."""


class NotYoursError(FormuladeError):
    """Only someone else may do that."""


class MembersOnlyError(NotYoursError):
    """Only the club's members may do that."""


class TooLargeError(BadFileError):
    """The request's body is past its limit."""


class TooSlowError(FormuladeError):
    """The request's body did not arrive in time."""


class TooOftenError(FormuladeError):
    """The sender is past a rate. The value `seconds` says how long to wait."""


class BusyError(FormuladeError):
    """The server has as much of this work as it takes. The value `seconds` says how long to wait."""


@contextmanager
def writing_to(file: object) -> Iterator[None]:
    """Says in plain words why the system would not let it be written."""
    try:
        yield
    except OSError as error:
        raise BadFileError(
            "Can't write {file}: {reason}.", file=file, reason=error.strerror or error
        ) from error
