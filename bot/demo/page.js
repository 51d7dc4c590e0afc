// Runs simcord's page, and adds three habits of Discord's own app.
import "./simcord.js";

const timeline = document.getElementById("channel-timeline");
const messages = document.getElementById("channel-message-list");
const SETTLE_MS = 1500; // a message grows while its images load

// The newest message scrolls into sight when it arrives or grows, unless the reader takes over.
let newest = null;
let newestText = "";
let followUntil = 0;

function follow() {
  if (performance.now() < followUntil) {
    timeline.scrollTop = timeline.scrollHeight;
    requestAnimationFrame(follow);
  }
}

function withoutTimes(message) {
  const times = [...message.querySelectorAll("time")].map((time) => time.textContent);
  return times.reduce((text, time) => text.replace(time, ""), message.textContent);
}

new MutationObserver(() => {
  const last = messages.lastElementChild;
  const text = last ? withoutTimes(last) : "";
  if (last !== newest || text !== newestText) {
    const following = performance.now() < followUntil;
    [newest, newestText] = [last, text];
    followUntil = performance.now() + SETTLE_MS;
    if (!following) follow();
  }
}).observe(messages, { childList: true, subtree: true });

for (const gesture of ["wheel", "pointerdown", "keydown"]) {
  timeline.addEventListener(gesture, () => (followUntil = 0), { passive: true });
}

// An empty box asks for its suggestions.
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".command-option-input") && !target.value) {
    target.dispatchEvent(new Event("input"));
  }
});

// A relative time keeps counting. The page draws it once, and marks it no differently from a date or a time of day.
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
const IS_ABSOLUTE = /\d{4}|\d:\d\d/;

// The page keeps its language to itself, so the last formatter that it made is borrowed.
let format = null;
Intl.RelativeTimeFormat = class extends Intl.RelativeTimeFormat {
  constructor(...settings) {
    super(...settings);
    format = this;
  }
};

setInterval(() => {
  for (const time of messages.querySelectorAll("time.discord-timestamp")) {
    if (!format || IS_ABSOLUTE.test(time.textContent)) continue;
    const seconds = (new Date(time.dateTime) - Date.now()) / 1000;
    const [unit, size] = UNITS.find(([, each]) => Math.abs(seconds) >= each) ?? UNITS.at(-1);
    const text = format.format(Math.round(seconds / size), unit);
    if (time.textContent !== text) time.textContent = text;
  }
}, 250);
