"""Getting a user’s circuit ready."""

from formulade.circuits.layout import Layout
from formulade.language import Language


def named_in(words: Language, layout: Layout) -> Layout:
    """For a layout straight from the importer, which numbers the corners in English."""
    corners = [
        corner.model_copy(update={"name": words.gettext("Turn {n}", n=n)})
        for n, corner in enumerate(layout.corners, 1)
    ]
    return layout.model_copy(update={"corners": tuple(corners)})
