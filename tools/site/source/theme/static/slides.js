// Starts the show, once its formulas are drawn and its figures move.
import { animate } from "./live.js";
import { all } from "./make.js";

// The speaker's window drives reveal.js by messages, and reveal.js would obey those of any site.
addEventListener("message", (event) => event.origin === location.origin || event.stopImmediatePropagation(), true);

// A control keeps the keys that work it. Any other key gives the keyboard back to the show.
const CONTROL_KEYS = /^(Arrow.*|Home|End|Enter|Tab|Shift)$/;
function shareKeys(event) {
  if (CONTROL_KEYS.test(event.key)) return event.stopPropagation();
  event.target.blur();
}

// A slider that moves in the speaker's window moves in the room's too.
function shareSliders(figure) {
  const [channel, sliders] = [new BroadcastChannel(figure.dataset.live), all("input", figure)];
  figure.addEventListener("input", () => channel.postMessage(sliders.map((slider) => slider.value)));
  channel.onmessage = ({ data }) => {
    sliders.forEach((slider, i) => (slider.value = data[i]));
    sliders[0]?.oninput();
  };
}

async function setMoving(figure) {
  await animate(figure);
  const controls = figure.querySelector(".controls");
  if (!controls) return;
  controls.className = "dials"; // reveal.js has styles for its own "controls".
  controls.addEventListener("keydown", shareKeys);
  figure.querySelector(".panel").prepend(controls);
  shareSliders(figure);
}

if (document.readyState !== "complete") await new Promise((done) => addEventListener("load", done));
await Promise.all([MathJax.startup?.promise, document.fonts.ready, ...all("[data-live]").map(setMoving)]);

// MathJax draws a formula, and hides a copy for screen readers. The speaker's window would show both.
for (const formula of all(".notes mjx-container")) formula.replaceWith(formula.querySelector("math"));

await Reveal.initialize({
  width: 1280, height: 720, margin: 0, maxScale: 8, display: "flex", center: false, transition: "none",
  hash: true, slideNumber: "c/t", controlsTutorial: false, scrollActivationWidth: null, plugins: [RevealNotes],
});
document.documentElement.dataset.ready = "";
