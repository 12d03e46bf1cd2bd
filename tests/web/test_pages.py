import pytest

from formulade.language import language


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({}, "en"),
        ({"accept-language": "it-IT,it;q=0.9,en;q=0.8"}, "it"),
        ({"accept-language": "de, en;q=0.5, it;q=0.7"}, "it"),
        ({"accept-language": "de"}, "en"),
        ({"accept-language": "it", "cookie": "language=en"}, "en"),
        ({"accept-language": "en", "cookie": "language=it"}, "it"),
        ({"accept-language": "it", "cookie": "language=xx"}, "it"),
    ],
)
def test_the_language_follows_the_switch_and_then_the_browser(client, headers, code):
    page = client.get("/", headers=headers).text
    assert f'<html lang="{code}"' in page
    assert f"{language(code).gettext('Quick race')}</button>" in page


@pytest.mark.parametrize("code", ["en", "fr", "it"])
def test_every_page_is_served(client, code):
    race = client.post("/api/quick-race").json()["url"]
    for path in ("/", "/new", "/how-to-play", "/circuits/monza.svg", race):
        assert client.get(path, headers={"accept-language": code}).status_code == 200


@pytest.mark.parametrize("path", ["/nowhere", "/races/none", "/static/none.js", "/circuits/none.svg"])
def test_a_wrong_address_gets_a_page(client, path):
    response = client.get(path)
    assert response.is_client_error
    assert response.headers["content-type"].startswith("text/html")
