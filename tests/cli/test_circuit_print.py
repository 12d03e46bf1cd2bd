import pypdfium2
import pytest
from typer.testing import CliRunner

from formulade import BadFileError
from formulade.cli import app


def run(file, *options):
    return CliRunner().invoke(app, ["circuit", "print", "monza", "-o", str(file), *options])


def test_it_writes_the_pdf_and_says_its_size(tmp_path):
    said = run(tmp_path / "monza.pdf", "--paper", "letter", "--track-only", "--language", "it").stdout
    pages = pypdfium2.PdfDocument((tmp_path / "monza.pdf").read_bytes())
    assert f"cm for 16 mm cars, as {len(pages) - 3} tiles on Letter" in said
    assert sorted(pages[1].get_size()) == pytest.approx([612, 792])
    assert "Cruscotto" in pages[len(pages) - 2].get_textpage().get_text_range()


@pytest.mark.parametrize(
    ("file", "car", "reason"), [("a.pdf", "nan", "from 8 to 40 mm"), ("missing/a.pdf", "16", "a.pdf")]
)
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, file, car, reason):
    error = run(tmp_path / file, "--car", car).exception
    assert isinstance(error, BadFileError)
    assert reason in str(error)
    assert not list(tmp_path.iterdir())
