/** The daily challenge's page: sharing the result. */
export {};

// Only some browsers can share, and only over HTTPS. Copying works everywhere.
const [share, line] = [document.getElementById("share"), document.querySelector("textarea")];
if (share && line && "share" in navigator) {
  share.hidden = false;
  // It is refused whenever the person closes the sheet without choosing.
  share.onclick = () => navigator.share({ text: line.value }).catch(() => {});
}
