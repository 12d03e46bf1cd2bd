"""The typeface of PNGs and PDFs. A machine may have no fonts, and PDF's own know western Europe only."""

from importlib.resources import files

FAMILY = "Source Sans Pro"


def font_file(bold: bool) -> str:
    return str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{'Bold' if bold else 'Regular'}.ttf")
