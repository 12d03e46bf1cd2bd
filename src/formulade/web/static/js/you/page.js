/** Other pages link straight to the private link, which is folded away. */
const unfold = () => document.getElementById(location.hash.slice(1))?.closest("details")?.setAttribute("open", "");

addEventListener("hashchange", unfold);
unfold();
