/** What the teacher says. A child of eight should be able to read it aloud. */
import { _ } from "../lib/i18n.js";

/** @type {Record<string, string>} */
export const MISTAKES = {
  braked: _("You stopped early, and that wore your brakes. The green cells are free."),
  skipped: _("Jumping down more than one gear wears the car. Change one gear at a time."),
  overshot: _("Too fast! You flew past the corner and wore your tyres. Try a lower gear."),
  spun: _("Your last tyre point went, so the car spun! Pick a cell with a blue ring."),
  out: _("Too fast! In a real race your car would be out. Try a lower gear."),
};

const noTyresYet = _("That used your brakes, which come next. First try a cell that costs only tyres.");

/** @type {Record<string, LessonWords>} */
export const LESSONS = {
  gears: {
    title: _("Gears"),
    steps: [
      _("Your red car starts in 1st gear, and its die says 2. Pick a cell with a blue ring, then Confirm."),
      _("Each gear has its own die, and a higher gear goes further. Pick 2nd gear!"),
      _("You rolled 4, so you drive 4 cells. Pick a green cell: those are free."),
    ],
    passed: _("That is a whole turn: gear, die, cell. Each turn you can go one gear up or down."),
    mistakes: { missed: _("1st gear only goes 1 or 2 cells. Change up to 2nd to go faster.") },
  },
  corners: {
    title: _("Corners"),
    steps: [
      _("A corner! Its yellow flag says 1, so you must stop inside it once. Pick a gear that is not too fast."),
      _("Now stop inside the corner, on a cell with a little flag."),
    ],
    passed: _("You made your stop. Next turn you can leave the corner for free."),
    mistakes: { missed: _("That cell is outside the corner. Pick one with a little flag.") },
  },
  overshoot: {
    title: _("Going too far"),
    steps: [_("Oops, 8 is too many! Each cell past the corner costs 1 tyre point. Pick a cell with a blue ring.")],
    passed: _("That is called an overshoot. Look at your tyres: if they reach 0, the car spins."),
    mistakes: { braked: noTyresYet, overshot: noTyresYet },
    part: "tyres",
  },
  braking: {
    title: _("Braking"),
    steps: [
      _("Too fast again, and your tyres are worn! Brake to stop in the corner: each cell less costs 1 brake point."),
    ],
    passed: _("Your brakes saved your tyres. You have only a few, so keep them for when you need them."),
    mistakes: { overshot: _("You still went past the corner, and that wore your tyres. Brake a little more.") },
    part: "brakes",
  },
  overtaking: {
    title: _("Overtaking"),
    steps: [
      _("The blue car is ahead, and the road is straight. Pick a gear fast enough to pass it!"),
      _("You can't drive through a car, so you go round it. Pick a green cell in front of the blue car."),
    ],
    passed: _("You are in the lead! If you stop right next to a car, the black die says whether you bump."),
    mistakes: { missed: _("The blue car is still in front. You need a bigger die: go up a gear.") },
  },
  stops: {
    title: _("Long corners"),
    steps: [
      _("This flag says 2, and you have stopped here only once. Pick a slow gear to stop again."),
      _("Stay inside the corner, on a cell with a little flag."),
    ],
    passed: _("Two stops made! Always read the flag: miss two stops, and your car is out."),
    mistakes: { missed: _("That cell is outside the corner. Pick one with a little flag.") },
  },
  pits: {
    title: _("The pits"),
    steps: [
      _("Your tyres are nearly gone. Drive into the pit lane, to your red box."),
      _("Here you get new tyres! A short stop is quick, and a long one also mends the car. Choose, then Confirm."),
    ],
    passed: _("Look: your tyres are full again. You can stop here on every lap but the last."),
    mistakes: {
      missed: _("You drove past the pits with your old tyres. Pick the cell with the blue ring."),
      braked: _("You drove past the pits with your old tyres. Pick the cell with the blue ring."),
    },
    part: "tyres",
  },
  flag: {
    title: _("The finish"),
    steps: [
      _("Now it is the last lap, with no corners left. Pick the fastest gear you can!"),
      _("The first car over the line wins. Pick a cell with the chequered flag!"),
    ],
    passed: _("You won the race!"),
    mistakes: { missed: _("That die is too small to reach the line. Go up a gear.") },
  },
};
