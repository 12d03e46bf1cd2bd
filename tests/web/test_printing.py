import pypdfium2


def test_the_page_counts_the_sheets_that_the_pdf_has(client):
    # As the form sends it, with the box ticked.
    query = "paper=letter&car=12&track_only=true&extras=false&extras=true"
    page = client.get(f"/circuits/monza/print?{query}").text
    file = client.get(f"/circuits/monza/print.pdf?{query}")
    tiles = len(pypdfium2.PdfDocument(file.content)) - 3
    assert f"{tiles} sheets" in page
    assert page.count('class="tile"') == tiles
    assert file.headers["content-disposition"] == 'attachment; filename="formulade-monza-letter.pdf"'


def test_a_poster_without_extras_is_one_page(client):
    assert "One poster" in client.get("/circuits/monza/print?paper=poster").text.partition("<form")[0]
    file = client.get("/circuits/monza/print.pdf?paper=poster&extras=false")
    assert len(pypdfium2.PdfDocument(file.content)) == 1


def test_the_page_links_to_the_chosen_rulebooks_one_page(client):
    link = "/how-to-play/summary?book=formula-d"
    assert f'href="{link}"' in client.get("/circuits/monza/print?rulebook=formula-d").text
    assert client.get(link).status_code == 200


def test_bad_choices_are_refused(client):
    assert "from 8 to 40 mm" in client.get("/circuits/monza/print?car=2").text
    assert client.get("/circuits/monza/print.pdf?car=2").status_code == 422
    assert client.get("/circuits/monza/print.pdf?paper=a0").status_code == 422
    assert client.get("/circuits/atlantis/print").is_client_error
