"""Taking, changing and freeing the seats of a race. Each function gives the race after it, or refuses.

Two cars that are one person's are taken and freed together.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from formulade.bots.roster import LEVELS
from formulade.championship.results import name_key
from formulade.engine.car import new_build
from formulade.errors import BadFileError, IllegalAnswerError, NotFoundError, NotYoursError, StaleError
from formulade.live.race import LiveRace
from formulade.play.actions import EndLobby, GoOnline, HandOver, Remark, Sit
from formulade.play.pairs import pair_of, second_name
from formulade.play.rivals import is_in_the_way, is_rival, rival_for
from formulade.play.setup import FEWEST_CARS, PERSON, Seat, SeatChanges, with_points


def require_online(race: LiveRace) -> LiveRace:
    if not race.game.weekend.setup.online:
        raise NotFoundError("This race is played at one screen, so it has no invitation.")
    return race


def require_new_name(name: str, others: Iterable[str]) -> None:
    """Names compare as they do in a results sheet."""
    if twin := next((other for other in others if name_key(other) == name_key(name)), None):
        raise BadFileError("Two drivers are called {name}.", name=twin)


def _held(race: LiveRace, seat: int, person: str | None) -> LiveRace:
    seating, pair = race.seating, race.pair_of(seat)
    kept, ousted, relinked = (
        {p: n for p, n in some.items() if p != person}
        for some in (seating.kept, seating.ousted, seating.relinked)
    )
    holders = tuple(person if n in pair else holder for n, holder in enumerate(race.holders))
    ahead = seating.ahead
    if person != race.holders[seat]:
        away = {n: until for n, until in ahead.away.items() if n not in pair}
        ahead = replace(
            ahead, away=away, levels={n: level for n, level in ahead.levels.items() if n not in pair}
        )
    return race.seated(holders=holders, kept=kept, ousted=ousted, relinked=relinked, ahead=ahead)


def kept_seat(race: LiveRace, person: str) -> int | None:
    seat = race.seating.kept.get(person)
    return seat if seat is not None and race.holders[seat] is None else None


def _a_rival(seats: Sequence[Seat], seat: int, level: str) -> SeatChanges:
    others = [each for n, each in enumerate(seats) if n not in pair_of(seats, seat)]
    name, colour, driver = rival_for(level, seats[seat].colour, others)
    return {"name": name, "colour": colour, "driver": driver}


def _renamed(race: LiveRace, seat: int, changes: SeatChanges) -> LiveRace:
    """A second car's name follows the first's, until it is given its own."""
    seats, race = race.game.weekend.setup.seats, race.after(Sit(seat, changes))
    for other in race.pair_of(seat):
        if (name := changes.get("name")) and seats[other].name == second_name(seats[seat].name):
            taken = (each.name for n, each in enumerate(seats) if n not in (seat, other))
            race = race.after(Sit(other, {"name": second_name(name, [name, *taken])}))
    return race


def _rivals_make_way(race: LiveRace, seat: int, changes: SeatChanges) -> LiveRace:
    """Someone who takes a rival's name or colour has it, and another rival takes that rival's seat."""
    before = race.game.weekend.setup.seats
    wanted = before[seat].model_copy(update=changes)
    for n, other in enumerate(before):
        movable = other.driver in LEVELS and is_rival(other) and n not in race.pair_of(seat)
        if movable and is_in_the_way(other, wanted):
            seats = [wanted if m == seat else each for m, each in enumerate(race.game.weekend.setup.seats)]
            race = _renamed(race, n, _a_rival(seats, n, other.driver))
    return race


def sit(race: LiveRace, person: str, seat: int, changes: SeatChanges) -> LiveRace:
    """In the lobby. A seat is in its holder's charge, or the host's while it is free."""
    race.game.require_seat(seat)
    if race.holders[seat] is None:
        race.require_owner(person)
    else:
        race.require_holder(person, seat)
    setup, changes = race.game.weekend.setup, changes.copy()
    if setup.season:
        # The championship knows its drivers by name.
        changes.pop("name", None)
    elif changes.keys() & {"name", "colour"}:
        race = _rivals_make_way(race, seat, changes)
        setup = race.game.weekend.setup
    elif (level := changes.get("driver", PERSON)) in LEVELS:
        changes.update(_a_rival(setup.seats, seat, level))
    if (name := changes.get("name")) and name != setup.seats[seat].name:
        require_new_name(name, (other.name for n, other in enumerate(setup.seats) if n != seat))
    return _held(_renamed(race, seat, changes), seat, person)


def give_points(race: LiveRace, person: str, seat: int, points: int | None) -> LiveRace:
    """In the lobby. A build that was made for other points is scaled, and put to its driver."""
    race.require_owner(person)
    race.game.require_seat(seat)
    plan, rules = race.game.weekend.setup.seats[seat], race.game.weekend.rules
    new_build(plan.name, {}, rules.for_driver(points))
    car = with_points(plan.build, rules, plan.points, points)
    return race.after(
        Sit(seat, {**car, "refitted": car["refitted"] or (plan.refitted and bool(car["build"]))})
    )


def give(race: LiveRace, seat: int, person: str) -> LiveRace:
    """Puts a person at the wheel of that seat, whoever had it. A guest keeps their say in a rewind."""
    pair = race.pair_of(seat)
    if race.seating.kept.get(person) not in pair and race.seating.ousted.get(person) not in pair:
        race = race.seated(benched=race.seating.benched.difference(pair))
    holder = race.holders[seat]
    if holder and holder not in (person, race.owner) and set(race.seats_of(holder)) <= set(pair):
        race = race.seated(ousted={**race.seating.ousted, holder: pair[0]})
    game, elsewhere, race = race.game, person not in race.holders, _held(race, seat, person)
    if game.in_lobby:
        return race.after(Sit(seat, {"driver": PERSON}))
    if not game.weekend.setup.online and elsewhere:
        race = race.after(GoOnline())
    from_bots = (n for n in pair if game.drivers[n] != PERSON and n not in race.seating.benched)
    return race.after(Remark("seat_taken", seat), *(HandOver(n, PERSON) for n in from_bots))


def relink(race: LiveRace, old: str, new: str) -> LiveRace:
    """By a seat's link. The old link keeps its say only in a rewind to a turn from its own time."""
    starters = {seat: new if each == old else each for seat, each in race.seating.starters.items()}
    race = race.seated(relinked={**race.seating.relinked, old: len(race.frames) - 1}, starters=starters)
    while seats := race.seats_of(old):
        race = give(race, seats[0], new)
    return race


def join(race: LiveRace, person: str, wanted: int | None, changes: SeatChanges) -> LiveRace:
    """Takes the `wanted` seat, or else the one kept for this person, or else the first that is free."""
    if person not in race.hosts and race.seats_of(person):
        raise StaleError("You already have a seat in this race.")
    wanted = kept_seat(race, person) if wanted is None else wanted
    kept = race.seating.kept.values()
    firsts = (race.pair_of(seat)[0] for seat in race.seats_of(None) if wanted in (None, seat))
    seats = sorted(firsts, key=lambda seat: seat in kept)
    if not seats or race.game.over:
        raise StaleError("There is no such seat free any more.")
    if race.game.in_lobby:
        race = sit(_held(race, seats[0], person), person, seats[0], {**changes, "driver": PERSON})
        others = race.pair_of(seats[0])[1:] if "build" in changes else ()
        plans = race.game.weekend.setup.seats
        alike = (n for n in others if plans[n].points == plans[seats[0]].points)
        return race.after(*(Sit(n, {"build": changes["build"]}) for n in alike))
    return give(race, seats[0], person)


def free(race: LiveRace, seat: int, by: str) -> LiveRace:
    """Someone who leaves may come back. Someone who is put out still has a say in a rewind."""
    if by not in race.hosts:
        race.require_holder(by, seat)
    require_online(race).game.require_seat(seat)
    pair, holder, seating = race.pair_of(seat), race.holders[seat], race.seating
    if holder == by:
        race = race.seated(kept={**seating.kept, by: pair[0]})
    elif holder:
        if seating.overruled and (seating.benched | race.game.clocks.absent).isdisjoint(pair):
            raise NotYoursError(
                "The drivers have had to act without you, so ask them first to hand that car to a bot."
            )
        race = race.seated(ousted={**seating.ousted, holder: pair[0]})
    race = _held(race, seat, None)
    if race.game.in_lobby:
        return race.after(*(Sit(n, {"driver": PERSON, "build": None}) for n in pair))
    return race.after(Remark("seat_left" if holder == by else "seat_freed", seat)) if holder else race


def start(race: LiveRace, person: str) -> LiveRace:
    """Seats that nobody has taken are left out."""
    race.require_owner(person)
    taken = [seat for seat, holder in enumerate(race.holders) if holder]
    if len(taken) < FEWEST_CARS:
        raise IllegalAnswerError("A race needs two cars at least. Wait for a guest, or add a bot.")
    holders = tuple(race.holders[seat] for seat in taken)
    return race.after(EndLobby(taken)).seated(holders=holders, kept={}, ousted={})
