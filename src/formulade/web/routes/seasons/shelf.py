"""Goes with its listener."""


class SeasonShelf:
    def __init__(self, *_: object) -> None: ...

    def take_result(self, *_: object) -> None: ...
