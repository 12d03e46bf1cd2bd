"""A way is one line of a file. Its name and its OpenStreetMap tags say how likely it is to be on the lap."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from formulade.circuits.importing.lines import Line, as_line, check_count

SIDE_ROAD = 0.15
"""The worth of a pit lane, a kart track or a building."""

# Mappers seldom tag a pit lane or a layout as such: they name it, in their own language.
_PITS = re.compile(
    r"\bpits?\b|pits?(lane|stra|road)|\bbox(es|en\w*)?\b|boksz|\bstands\b|paddock|ピット|维修|пит-?лейн"
)
_BY_THE_PITS = re.compile(
    r"straight|\b(bend|corner|hill|turn|curv[ae]|virage|droite|subida|rec?ta|retti\w+)\b"
    r"|gerade|kurve|bocht|ストレート|コーナー"
)
_GRAND_PRIX = re.compile(r"grand prix|grande? pr[eê]mio|(?<!moto )\bgp\b|\bf1\b|formula (1|one)")
_OTHER_TRACK = re.compile(
    r"kart|カート|卡丁|rally|(moto|auto)cross|\bmx\b|drift|ドリフト|\bdrag\b|off.?road|skid|school|handling"
    r"|penalty|long.?lap|escape|run.?off|\b(access|service|support|safety)\b"
)
_OTHER_LAYOUT = re.compile(
    r"\bmoto(s|gp|rcycles?|rbikes?|rrad\w*)?\b|\bbikes?\b|二輪|2輪|endurance|\boval|óvalo|sopraelevata|anello"
    r"|\b(bypass|alternat\w+|old|former|ancien\w*|ex|formula e|(inner|outer|test) (circuit|track))\b"
)
_SHORT_LAYOUT = re.compile(
    r"short|ショート|kurz|\b(link|cut.?through|connect\w+|raccordo|junior)\b"
    r"|\b(national|club|east|west|north|south) (circuit|course|layout|track)"
)
_CARS = {"motor", "motorsport", "motorsports", "motor_racing", "racing", "formula_one", "multi"}
_UNPAVED = {"unpaved", "dirt", "earth", "ground", "gravel", "mud", "sand", "grass", "compacted", "clay"}
_AREAS = {"yes", "sports_centre", "stadium", "park", "pitch"}
_NOT_A_ROAD = ("building", "landuse", "natural", "barrier", "amenity", "area:highway")


@dataclass(frozen=True, eq=False)
class Way:
    """`role` among the tags is its role in a circuit's relation, and `circuit` is that relation's name."""

    line: Line
    name: str = ""
    tags: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def _words(self) -> str:
        said = (self.tags.get(key, "") for key in ("name:en", "role", "raceway", "service"))
        return " ".join([self.name, *said])[:400].lower().replace("_", " ")

    @property
    def is_mapped(self) -> bool:
        """Whether it comes from OpenStreetMap."""
        origin = self.tags.get("id") or self.tags.get("@id", "")
        return "highway" in self.tags or origin.startswith(("way/", "node/", "relation/"))

    @property
    def is_raceway(self) -> bool:
        return self.tags.get("highway") == "raceway" or "circuit" in self.tags

    @property
    def is_street(self) -> bool:
        return "highway" in self.tags and not self.is_raceway

    @cached_property
    def is_pit_lane(self) -> bool:
        return bool(_PITS.search(self._words) and not _BY_THE_PITS.search(self._words))

    @property
    def is_for_others(self) -> bool:
        """Karts, rally cars, a racing school or the marshals."""
        sports = set(re.split(r"\s*;\s*", self.tags.get("sport", "motor")))
        return bool(
            _OTHER_TRACK.search(f"{self._words} {self.tags.get('circuit', '')[:99].lower()}")
            or sports.isdisjoint(_CARS)
            or self.tags.get("surface") in _UNPAVED
        )

    @property
    def is_one_way(self) -> bool:
        """A public road's arrows are for its traffic, and a race may go against them."""
        return self.tags.get("highway") == "raceway" and self.tags.get("oneway") in ("yes", "true", "1", "-1")

    @property
    def is_backwards(self) -> bool:
        return self.tags.get("role") == "backward" or (self.is_one_way and self.tags["oneway"] == "-1")

    @property
    def say(self) -> int:
        """How much its direction counts towards the lap's."""
        if self.is_pit_lane:
            return 20
        if self.is_one_way or self.tags.get("role") in ("forward", "backward"):
            return 10
        return 3 if self.tags.get("highway") == "raceway" else 1

    @cached_property
    def worth(self) -> float:
        """From 0 to 1: how much a metre of it counts. Under a half, no lap gains by a detour along it."""
        tags = self.tags
        area = _AREAS & {tags.get("area"), tags.get("leisure")} or any(key in tags for key in _NOT_A_ROAD)
        closed = any(tags.get(key) == "yes" or f"{key}:highway" in tags for key in ("disused", "abandoned"))
        if self.is_pit_lane or self.is_for_others or area or closed:
            return SIDE_ROAD
        if _GRAND_PRIX.search(f"{self._words} {tags.get('circuit', '')[:99].lower()}"):
            return 1
        if self.is_street or _OTHER_LAYOUT.search(self._words):
            return 0.4
        if tags.get("importance") == "international":
            return 1
        if _SHORT_LAYOUT.search(self._words):
            return 0.7
        if "circuit" in tags:
            return 0.95
        return 0.67 + 0.08 * bool(self.name) + 0.15 * self.is_one_way


def text_tags(tags: object) -> dict[str, str]:
    pairs = tags.items() if isinstance(tags, dict) else ()
    return {key.lower(): value for key, value in pairs if isinstance(value, str)}


def membership(role: object, relation: object) -> dict[str, str]:
    """The tags that a way gets from a relation, which may also be a bus route or a boundary."""
    tags = text_tags(relation)
    if not {"circuit", "raceway", "motor"} & {tags.get(key) for key in ("type", "route", "highway", "sport")}:
        return text_tags({"role": role}) if "pit" in str(role) else {}
    return text_tags({"role": role, "circuit": tags.get("name", ""), "sport": tags.get("sport")})


def mapped_ways(elements: list[dict[str, Any]]) -> Iterator[Way]:
    """From the elements of an Overpass answer. A way has its points, or the numbers of its nodes."""
    places = {node["id"]: node for node in elements if node["type"] == "node"}
    found: dict[tuple[str, object], dict[str, Any]] = {}
    for element in elements:
        parts = [(element["id"], element, text_tags(element.get("tags")))]
        for member in element.get("members", ()):
            parts.append((member["ref"], member, membership(member.get("role"), element.get("tags"))))
        for number, part, tags in parts:
            known = found.setdefault((part["type"], number), {"tags": {"id": f"{part['type']}/{number}"}})
            if _GRAND_PRIX.search(known["tags"].get("circuit", "")[:99].lower()):
                tags = {key: value for key, value in tags.items() if key not in ("circuit", "role")}
            known |= part | {"tags": known["tags"] | tags}
    check_count(sum(len(part.get("geometry") or part.get("nodes", ())) for part in found.values()))
    for part in found.values():
        points = part.get("geometry") or [places.get(number) for number in part.get("nodes", ())] or [part]
        line = as_line([(point["lon"], point["lat"]) for point in points if point and "lat" in point])
        if len(line) > 1 or part["tags"].keys() & {"raceway", "role"}:
            yield Way(line, part["tags"].get("name", ""), part["tags"])
