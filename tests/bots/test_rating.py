from random import Random

import pytest

from formulade import new_race
from formulade.bots.aim import WIN
from formulade.bots.coaching.judges import RaceJudge, asked, judge_for, ranked
from formulade.bots.coaching.rating import FAULTLESS, PLACES, Drive, judge_drive, level_at, ratings_after
from formulade.bots.roster import LEVELS, make_bot
from formulade.engine.race import Race

JUDGE = RaceJudge(WIN)


def driven(choose, rounds=99, names=("Ada", "Bruno")):
    """The race, and the entries of Ada, whose answers `choose` gives."""
    race, dice, rival, entries = new_race("monza", list(names), laps=1), Random(1), make_bot("pro"), []
    while (question := race.question) and race.round <= rounds:
        if question.kind == "die":
            race = race.answer(dice.choice(question.options).answer)
        elif question.car.seat:
            race = race.answer(rival.answer(race))
        else:
            entries.append(len(race.log))
            race = race.answer(choose(race))
    return race, entries


def drive_of(played, entries):
    return judge_drive(judge_for(Race(played.start), WIN), played, entries)[0]


def by_the_coach(race):
    return ranked(JUDGE, race, JUDGE.contenders(race))[0][0].answer


def flat_out(race):
    return asked(race).options[-1].answer


def test_the_coachs_answers_lose_nothing_and_a_rookies_lose_more_than_a_pros():
    coach, pro, rookie = (
        drive_of(*driven(choose))
        for choose in (by_the_coach, make_bot("pro").answer, make_bot("rookie").answer)
    )
    assert (coach.loss, coach.mistakes) == (0, {})
    assert 0 < pro.loss / pro.par < rookie.loss / rookie.par
    assert max(rookie.mistakes, key=rookie.mistakes.get) == "low_gear"


def test_dawdling_is_named_even_where_it_does_not_change_the_result(monkeypatch):
    played, entries = driven(lambda race: asked(race).options[0].answer, rounds=5)
    monkeypatch.setattr(RaceJudge, "grade", lambda *_: "good")
    drive, for_puzzles = judge_drive(JUDGE, played, entries)
    assert (drive.loss > 1, max(drive.mistakes, key=drive.mistakes.get), for_puzzles) == (
        True,
        "low_gear",
        [],
    )


def test_only_the_given_entries_are_judged():
    played, entries = driven(make_bot("rookie").answer, rounds=9)
    whole, first, rest = (drive_of(played, each) for each in (entries, entries[:7], entries[7:]))
    assert 0 < first.par < whole.par == pytest.approx(first.par + rest.par)
    assert first.loss + rest.loss == pytest.approx(whole.loss)


def test_retiring_keeps_the_losses_so_far_and_adds_none():
    played, entries = driven(make_bot("rookie").answer, rounds=9)
    while asked(played).car.seat or asked(played).kind != "gear":
        played = played.answer(asked(played).options[0].answer)
    retired = played.answer({"retire": True})
    assert drive_of(retired, [*entries, len(played.log)]) == drive_of(played, entries)
    assert drive_of(played, entries).loss > 0


@pytest.mark.parametrize("names", [("Ada", "Bruno"), ("Ada",)])
def test_crashing_is_no_way_to_save_rounds_and_no_choice_costs_more_than_one(names):
    played, entries = driven(flat_out, names=names)
    assert played.cars[0].status == "out"
    assert max(drive_of(played, [entry]).loss for entry in entries) == 1
    assert ratings_after([drive_of(played, entries)])[0] < PLACES["rookie"]


def test_a_short_race_weighs_less_and_an_old_one_fades():
    usual, short, long = Drive(4, 4, {}), Drive(0, 1, {}), Drive(0, 4, {})
    assert ratings_after([usual]) == [FAULTLESS / 2]
    assert FAULTLESS / 2 < ratings_after([usual, short])[1] < ratings_after([usual, long])[1]
    assert ratings_after([long, usual])[1] < ratings_after([usual, long])[1]


def test_a_few_faultless_turns_prove_little():
    assert level_at(ratings_after([Drive(0, 0.1, {})])[0]) in ("rookie", "amateur")
    assert ratings_after([Drive(0, 4, {})]) == [FAULTLESS]


def test_each_level_has_its_place_in_order():
    assert [level_at(place) for place in sorted(PLACES.values())] == list(LEVELS)
    assert (level_at(0), level_at(FAULTLESS)) == ("rookie", "legend")
