from random import Random

import pytest
from pettingzoo.test import api_test, seed_test

from formulade import BadFileError, IllegalAnswerError, new_race, read_record, record_of, state_of
from formulade.learn import RaceEnv
from formulade.study.learning.numbering import ACTIONS, numbered
from formulade.study.learning.observations import SIZE

EVERYTHING = {"slipstream": True, "compounds": True, "stock_only": True}
SETTINGS = [
    {"agents": 1},
    {"agents": 3, "opponents": ["rookie"], "weather": "roll", "rules": EVERYTHING},
    {"agents": 10, "laps": 3, "rules": {"book": "formula-d", "points": 6}},
    {"agents": 2, "rules": {"book": "formula-d-basic", "points": 99}},
]


@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.slow
def test_pettingzoos_own_tests(board, setting):
    api_test(RaceEnv(board, **setting), num_cycles=200)
    seed_test(lambda: RaceEnv(board, **setting), num_cycles=100)


def test_the_manuals_example(examples, capsys):
    names = {}
    exec(examples[1], names)
    assert names["env"].agents == []
    assert all(names["returns"].values())
    assert "Monza, round" in capsys.readouterr().out
    assert (ACTIONS, SIZE) == (198, 1364)


@pytest.mark.parametrize(
    ("rules", "kinds"),
    [
        (EVERYTHING, {"gear", "move", "slipstream", "pit"}),
        ({"book": "formula-d-basic", "points": 99}, {"gear", "move", "pit"}),
    ],
)
def test_every_option_has_one_action_and_the_rewards_add_up(board, rules, kinds):
    env, pick, met = RaceEnv(board, agents=8, laps=3, rules=rules), Random(1), set()

    def liking(option):
        if env.race.question.kind == "gear":
            car = env.race.question.car
            owing = car.cell.corner and car.stops < car.cell.corner.stops
            return -abs(option.gear - (2 if owing else 3 + (car.cell.to_corner > 6)))
        if env.race.question.kind == "pit":
            return pick.random()
        return -sum(option.cost.values()), option.cell.in_pits, pick.random()

    for seed in range(2):
        env.reset(seed=seed)
        returns = dict.fromkeys(env.agents, 0.0)
        for agent in env.agent_iter():
            seen, reward, terminated, _, info = env.last()
            returns[agent] += reward
            if terminated:
                prize = 1 - (info["place"] - 1) / 8 if info["place"] else -1
                assert returns[agent] == pytest.approx(prize - info["rounds"] * 0.01 / 3)
                met.add(info["status"])
                env.step(None)
                continue
            options, question = env.options(agent), env.race.question
            met.add(question.kind)
            assert seen["action_mask"].sum() == len(question.options)
            assert set(map(id, options.values())) == set(map(id, question.options))
            assert seen["observation"][4] == pytest.approx(question.car.gear / 6)
            env.step(max(options, key=lambda action: liking(options[action])))
        assert state_of(read_record(record_of(env.race))) == state_of(env.race)
    assert met >= {*kinds, "finished"}


def test_a_lanes_first_action_is_its_longest_move(board):
    race = new_race(board, [{"name": "A", "cell": "L1", "lap": 1, "gear": 3}]).after(
        [{"gear": 3}, {"die": 6}]
    )
    moves = numbered(race.question)
    assert [(moves[action].cell.lane, moves[action].short) for action in (6, 7, 8)] == [
        (0, 0),
        (0, 1),
        (0, 2),
    ]


def test_a_masked_action_changes_nothing(board):
    env = RaceEnv(board)
    env.reset(seed=1)
    before = env.race
    with pytest.raises(IllegalAnswerError, match="can't take action 5, only 0"):
        env.step(5)
    assert env.race is before


@pytest.mark.parametrize(
    "setting", [{"agents": 0}, {"agents": 11}, {"weather": "snow"}, {"render_mode": "3d"}]
)
def test_impossible_settings_are_refused(board, setting):
    with pytest.raises(BadFileError):
        RaceEnv(board, **setting)
