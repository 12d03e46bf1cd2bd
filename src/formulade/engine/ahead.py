"""A car's next turn, looked at before it comes."""

from formulade.engine.order import running_order
from formulade.engine.race import Race
from formulade.engine.turn import begin_turn


def turns_to_come(race: Race) -> list[tuple[int, int]]:
    """The round and seat of each racing car's next turn, in order of play. The car in play is left out.

    A car that has played this round has its place in the next, unless one that has yet to play passes it.
    """
    table = race.table
    this_round = [seat for seat in table.yet_to_play if table.cars[seat].racing]
    played = (car.seat for car in running_order(table.cars) if car.seat not in (*this_round, table.playing))
    return [*((table.round, seat) for seat in this_round), *((table.round + 1, seat) for seat in played)]


def moving_before(race: Race, seat: int) -> list[int]:
    """The other cars that will not be where they are now when that seat's next turn comes."""
    seats = [each for _, each in turns_to_come(race)]
    return [
        *([race.table.playing] if race.cars[race.table.playing].racing else []),
        *seats[: seats.index(seat)],
    ]


def turn_ahead(race: Race, seat: int) -> Race:
    """A race in which that turn has just begun, on a road clear of the cars that move before it."""
    table = race.table.copy()
    table.round, table.yet_to_play = next(n for n, each in turns_to_come(race) if each == seat), ()
    for other in moving_before(race, seat):
        table.put(table.cars[other]._replace(status="out"))
    begin_turn(table, seat)
    return Race(race.start, table)
