/** On a phone the gallery slides sideways, and the chosen circuit may be out of sight. @param {HTMLElement} form */
export function showChosenCircuit(form) {
  const card = form.querySelector(".circuit:has(:checked)");
  if (card instanceof HTMLElement) card.parentElement?.scrollTo(card.offsetLeft - card.offsetWidth / 2, 0);
}
