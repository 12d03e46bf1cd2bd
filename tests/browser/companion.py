"""The companion for cardboard, used as a person would: by its roles and its English names."""

import re

from playwright.sync_api import expect

GEARS = [None, "1st", "2nd", "3rd", "4th", "5th", "6th"]


class CompanionScreen:
    """A phone, the device that goes round, or the television."""

    def __init__(self, page):
        self.page = page
        self.sheet = page.locator("#sheet")
        self.sign = page.locator("#sign, #turn")
        self.log = page.get_by_role("list", name="Commentary")

    def _send(self, button):
        """Returns once the server has taken it."""
        with self.page.expect_response(lambda reply: reply.request.method == "POST") as sent:
            button.click()
        assert sent.value.ok, sent.value.text()

    def confirm(self):
        self._send(self.sheet.locator(".confirming"))
        expect(self.sheet).to_be_hidden()

    def _button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def invitation(self):
        return self.page.get_by_label("Send this link").input_value()

    def take_seat(self, invitation, name):
        self.page.goto(invitation)
        self._send(self._button(f"This is me: {name}"))

    def start(self):
        self._send(self._button("Start the race"))

    def gear(self, gear):
        self._send(self._button(re.compile(f"^{GEARS[gear]} gear")))

    def roll(self, face):
        """The number on the table's die, for a gear or a test."""
        self._send(
            self.page.get_by_role("group", name="The number rolled").get_by_text(str(face), exact=True)
        )

    def turn(self, gear, face):
        self.gear(gear)
        self.roll(face)

    def report(self, what, *choices):
        """As `report("Overshot", "2 cells")`, `report("Touched", "Ada")` or `report("Crossed the line")`."""
        self._button(what).click()
        for choice in choices:
            self.sheet.locator(".offers").get_by_role("button", name=re.compile(f"^{choice}")).click()
        self.confirm()

    def drag(self, name, place):
        """Moves one car in the order of play, with the mouse."""
        self._button(re.compile("[Cc]hange the order")).click()
        rows = self.sheet.get_by_role("listitem")
        rows.get_by_text(name, exact=True).drag_to(rows.nth(place - 1))
        self.confirm()

    def gauge(self, name, part):
        """On the television. It has the text "Tyres: 4 of 6"."""
        return self.page.locator("#field li", has_text=name).locator(f'[data-part="{part}"] .unseen')

    def placings(self):
        return self.page.get_by_role("list", name="Result").locator("strong")
