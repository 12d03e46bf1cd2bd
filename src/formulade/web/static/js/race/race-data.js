import { embedded } from "../lib/dom.js";
import { _, language } from "../lib/i18n.js";
import { carPicture, numberDisc } from "../lib/livery.js";
import { mateOf } from "../lib/pairs.js";

/** What never changes during this race. @type {RaceData} */
export const race = embedded("data");
// The daily challenge's bot goes by its level, in the viewer's language.
if (race.daily && !race.seats[0].person) race.seats[0].name = _("Champion");

/** @param {number} seat */
export const nameOf = (seat) => race.seats[seat].name;

/** @param {number[]} seats */
export const namesOf = (seats) => new Intl.ListFormat(language).format(seats.map(nameOf));

/** @param {number} seat */
export const colourOf = (seat) => race.seats[seat].colour;

/** @param {number} seat */
export const discOf = (seat) => numberDisc(seat, colourOf(seat), race.seats[seat].second);

/** @param {number} seat */
export const pictureOf = (seat) => carPicture(colourOf(seat), race.seats[seat].second);

/** Whether its driver has another car. @param {number} seat */
export const isPaired = (seat) => Boolean(mateOf(race.seats, race.seats[seat]));

/** Words that name no car, with its name if its driver has two. @param {number} seat @param {string} words */
export const aboutCar = (seat, words) => (isPaired(seat) ? `${nameOf(seat)} · ${words}` : words);

/** @param {string} cell */
export const poseOf = (cell) => race.cells[cell].pose;

/** The centres of these cells, as an SVG `points` attribute. @param {string[]} cells */
export const pointsOf = (cells) => cells.map((cell) => poseOf(cell).slice(0, 2)).join(" ");

/** @param {Scene} scene @param {number} seat */
export const isPerson = (scene, seat) => scene.drivers[seat] === "person";

/** @param {Car} car */
export const lapOf = (car) => Math.min(Math.max(car.lap, 1), race.laps);

/** In qualifying a car has the track to itself. @param {Scene} scene @param {number} seat */
export const isOnBoard = ({ cars, stage, turn }, seat) =>
  cars[seat].status === "racing" && stage !== "draw" && (stage !== "qualifying" || turn === seat);
