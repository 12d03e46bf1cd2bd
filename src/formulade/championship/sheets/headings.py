"""What each column of a sheet is for, told by its heading and, between rivals, by what it holds."""

import re
from collections.abc import Sequence
from functools import lru_cache

from formulade.championship.sheets import cells
from formulade.errors import BadFileError

Columns = dict[str, list[int]]
"""For each role, the columns that could fill it, best first."""

# Without accents, spaces or punctuation, and best first.
_HEADINGS = {
    "race": "race gara racename nomegara namerace grandprix grandprixname granpremio gp gpname corsa event "
    "eventname evento meetingname racetitle circuit circuitname circuito track trackname pista venue "
    "location grandprixid circuitid circuitref races gare carrera corrida rennen course epreuve courses",
    "round": "round roundnumber raceround roundno roundnum rnd racenumber raceno prova tappa raceid "
    "meetingkey date racedate eventdate data manche",
    "year": "year season anno stagione raceyear seasonyear ano temporada saison jahr annee",
    "session": "session sessionname sessiontype sessione racetype eventtype type tipo sprint issprint seance",
    "table": "table tavolo tableno tablenumber tisch mesa heat batteria girone poule",
    "driver": "driver pilota drivername nomepilota fullname driverfullname namedriver player playername "
    "giocatore concorrente racer name nome drivers piloti piloto pilote fahrer nomdupilote joueur "
    "pilotes nom",
    "given": "givenname firstname forename drivergivenname driverfirstname driverforename prenom",
    "family": "familyname lastname surname cognome driverfamilyname driverlastname driversurname "
    "nomdefamille",
    "id": "driverref driverid driverdriverid drivercode abbreviation code",
    "position": "positiontext classifiedposition position posizione finishingposition finishposition "
    "finalposition raceposition posizionefinale posizionediarrivo posizionedarrivo piazzamento finpos "
    "finishpos finalpos racepos pos positionnumber place placing posto finish fin arrivo result raceresult "
    "risultato positionorder positiondisplayorder ordinediarrivo finalplace finishplace finishingplace "
    "classification classifica rank posicion posicao platz arrivee ordredarrivee resultat "
    "classement rang",
    "status": "status racestatus finishstatus stato esito timeretired reasonretired retirementreason "
    "dnfreason totaltimegapretirement timegap out time racetime statut tempsabandon",
    "retired": "dnf isdnf retired ritirato abandon",
    "team": "team scuderia squadra teamname constructor constructorname nameconstructor costruttore teams "
    "constructors entrant constructorref constructorid constructorconstructorid teamid car escuderia equipo "
    "equipe ecurie constructeur",
    "points": "points punti pts puntigara punteggio point score puntos pontos punkte",
    "total": "total totale totalpoints totalpts puntitotali totalepunti tot totaldespoints",
    "adjustment": "adjustment adjustments adj pointsadjustment rettifica rettifiche correzione correzioni "
    "aggiustamento variazione modifica bonusmalus bonus bonuspoints puntibonus sprintpoints puntisprint "
    "ajustement ajustements",
    "penalty": "penalty penalties penaltypoints penalita penalizzazione malus penalite penalites",
    "note": "note notes nota comment comments commento commenti remarks osservazioni commentaire "
    "commentaires remarque remarques",
    "pole": "pole poleposition grid gridposition gridpos gridpositionnumber startinggrid startingposition "
    "startposition startpos griglia grille",
    "number": "no number carnumber drivernumber carno numero",
    "tally": "wins vittorie podiums podi starts presenze victoires departs",
    "points table": "pointstable",
    "out points": "outpoints",
    "points for pole": "pointsforpole",
    "best rounds": "bestrounds",
    "round points table": "roundpointstable",
    "starts at": "startsat",
    "second car of": "secondcarof",
    "build points": "buildpoints",
    "race set-up": "racesetup",
}
_HEADING = {word: (n, role) for role, words in _HEADINGS.items() for n, word in enumerate(words.split())}
_NAMING = {"driver", "family", "given", "id"}
# Tables that were joined in pandas mark the first one's columns with _x.
_PADDING = re.compile(r"_x$|^results?[._]|(?<=\S)\s?[(\[].*[)\]]$", re.IGNORECASE)
_FILLER = re.compile(r"^(race|gp|driver|final|official)+|(awarded|earned|scored|won)$")
_FIGURES = f"{_HEADINGS['position']} {_HEADINGS['points']}".split()


@lru_cache(maxsize=1000)
def heading(cell: str) -> str:
    word = cells.letters(_PADDING.sub("", cell.strip())) if len(cell) < 60 else ""
    core = _FILLER.sub("", word)
    return core if word not in _HEADING and core in _FIGURES else word


def roles_in(header: Sequence[str]) -> Columns:
    found = sorted((_HEADING[word], n) for n, word in enumerate(map(heading, header)) if word in _HEADING)
    columns: Columns = {}
    for (_, role), n in found:
        columns.setdefault(role, []).append(n)
    return columns


def is_header(row: Sequence[str], needs: Sequence[str] = ("position", "points")) -> bool:
    """Whether the row has a heading for the drivers, and one for any of `needs`, if there are any."""
    roles = roles_in(row).keys()
    return bool(roles & _NAMING) and (not needs or not roles.isdisjoint(needs))


def columns_of(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Columns:
    """Names come before numbers that stand for them, and an empty column comes last."""
    columns = roles_in(header)
    held = [{row[n].strip() for row in rows} - cells.NOTHING for n in range(len(header))]
    worded = {n for n, values in enumerate(held) if any(map(str.isalpha, "".join(values)))}

    def move(source: str, target: str, chosen: Sequence[int]) -> None:
        columns[source] = [n for n in columns.get(source, []) if n not in chosen]
        columns[target] = [*columns.get(target, []), *chosen]

    def headed(*words: str) -> list[int]:
        return [n for n, cell in enumerate(header) if heading(cell) in words]

    # What a bare “name” names depends on the columns beside it.
    names = headed("name", "nome", "nom")
    move("driver", "race", [n for n in names if held[n] and all("Grand Prix" in name for name in held[n])])
    if "family" in columns:
        move("driver", "given", [n for n in names if n in columns["driver"]])
    if "given" in columns:
        move("driver", "family", [n for n in headed("nom") if n in columns["driver"]])
    # A country is the race's, and not the driver's, if some driver has several.
    who = next((n for role in ("driver", "family", "id") for n in columns.get(role, [])), None)
    if not columns["race"] and who is not None:
        drivers = len({row[who] for row in rows})
        countries = headed("country", "countryname", "paese", "nazione", "pays")
        move("", "race", [n for n in countries if len({(row[who], row[n]) for row in rows}) > drivers])
    move("race", "tally", [n for n in headed("races", "gare", "courses") if n not in worded])
    if worded.intersection(columns["race"]):
        move("race", "round", [n for n in columns["race"] if n not in worded])
    move("team", "", [n for n in headed("car") if n not in worded or len(held[n]) < 2])
    move("round", "date", headed("date", "racedate", "eventdate", "data"))
    move("driver", "id", [n for n in columns.get("driver", []) if held[n] and n not in worded])
    if len(columns.get("position", [])) > 1:
        # Beside a position, a rank is that of the fastest lap, and a result may be a time or a word.
        move("position", "", headed("rank", "rang"))
        results = headed("result", "risultato", "resultat")
        move("position", "status", [n for n in results if n != columns["position"][0]])
    for role, found in columns.items():
        found.sort(key=lambda n: (not held[n], role in ("race", "team", "id") and n not in worded))
    for role in ("race", "driver", "position", "team", "table", "points", "adjustment", "penalty"):
        found = columns.get(role, [])
        for n in found if role in ("adjustment", "penalty") else found[:1]:
            twins = set(found) & set(headed(heading(header[n])))
            if any(row[n] != row[twin] for twin in twins - {n} for row in rows):
                raise BadFileError("Two columns have the heading “{heading}”.", heading=cells.tidy(header[n]))
            if len(twins) > 1:
                columns[role] = [
                    other for other in columns[role] if other == min(twins) or other not in twins
                ]
    return {role: found for role, found in columns.items() if role and found}
