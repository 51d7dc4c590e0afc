// Runs simcord's page, and adds two habits of Discord's own app.
import "./simcord.js";

const timeline = document.getElementById("channel-timeline");
const messages = document.getElementById("channel-message-list");
const SETTLE_MS = 1500; // a message grows while its images load

// A new message scrolls into sight, unless the reader takes over.
let newest = null;
let followUntil = 0;

function follow() {
  if (performance.now() < followUntil) {
    timeline.scrollTop = timeline.scrollHeight;
    requestAnimationFrame(follow);
  }
}

new MutationObserver(() => {
  if (messages.lastElementChild !== newest) {
    newest = messages.lastElementChild;
    followUntil = performance.now() + SETTLE_MS;
    follow();
  }
}).observe(messages, { childList: true });

for (const gesture of ["wheel", "pointerdown", "keydown"]) {
  timeline.addEventListener(gesture, () => (followUntil = 0), { passive: true });
}

// An empty box asks for its suggestions.
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".command-option-input") && !target.value) {
    target.dispatchEvent(new Event("input"));
  }
});
