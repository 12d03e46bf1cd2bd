/** The page shown with no connection. A plain link would lose an invitation, which is after the #. */
document.getElementById("again")?.addEventListener("click", (event) => {
  event.preventDefault();
  location.reload();
});
addEventListener("online", () => location.reload());
