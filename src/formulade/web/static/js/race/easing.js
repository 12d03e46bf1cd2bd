/** How a car gathers speed and sheds it: the part of the way that is done after a part of the time. @param {number} time */
export const eased = (time) => time * time * (3 - 2 * time);

/** The reverse of `eased`. @param {number} way */
export const whenEased = (way) => 0.5 - Math.sin(Math.asin(1 - 2 * way) / 3);
