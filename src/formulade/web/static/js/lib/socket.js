/** A socket that is opened again whenever it drops. */

/** The server sends something every 20 seconds, so a longer silence is a connection that has dropped unnoticed. */
const SILENCE_MS = 50_000;
const GONE = 4404;

/** @param {() => string} path asked again for each socket @param {(message: any) => void} receive @param {(up: boolean) => void} onState */
export function keepOpen(path, receive, onState, failures = 0) {
  const socket = new WebSocket(location.origin.replace("http", "ws") + path());
  const giveUp = () => {
    clearTimeout(silence);
    socket.onclose = socket.onmessage = null;
    socket.close();
    removeEventListener("offline", giveUp);
    onState(false);
    // At random, so that a restarted server is not rushed by everyone at once.
    const wait = Math.min(400 * 2 ** failures, 5000) * (0.5 + Math.random());
    setTimeout(() => keepOpen(path, receive, onState, failures + 1), wait);
  };
  let silence = setTimeout(giveUp, SILENCE_MS);
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(giveUp, SILENCE_MS);
    if (failures) dispatchEvent(new Event("reached"));
    failures = 0;
    onState(true);
    receive(JSON.parse(data));
  };
  socket.onclose = ({ code }) => (code === GONE ? location.reload() : giveUp());
  addEventListener("offline", giveUp);
}
