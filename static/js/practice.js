// The practice table: sends each tap, and asks for the computer players' moves at the chosen pace.
import { fieldsOf, reportFailure, updatePage } from "./actions.js";
import { byId } from "./dom.js";
import { RequestFailed, inTurn } from "./page.js";
import { setTrouble } from "./trouble.js";

const PARTS = "[data-part]";
const RETRY_MS = 2000;
const LIKELIEST_MOVES = [".bids .primary", ".bids button:enabled", ".ways-on .primary", ".fan button:enabled:not(.barred)"];

const form = byId("move");
let timer;
let byKeyboard = false;

// How long to `pause` after this move, and whether the table is `waiting` for a computer player.
const table = () => form.elements.version.dataset;
const tools = () => [...document.querySelectorAll(".tools > *")];

// A key that was pressed is gone after most moves, and the keyboard would have to start from the top.
function refocus(tool, action) {
  const choices = [document.querySelector(".hinted")];
  if (action.startsWith("pick:")) choices.push(document.querySelector(`[value="${action}"]`));
  if (tool?.disabled === false) choices.push(tool);
  for (const selector of LIKELIEST_MOVES) choices.push(document.querySelector(selector));
  choices.find(Boolean)?.focus();
}

async function send(action, version) {
  const body = fieldsOf(form);
  body.set("version", version);
  body.set("do", action);
  const toolInFocus = tools().indexOf(document.activeElement);
  const shouldDraw = (page) => page.getElementById("move");
  const { response, changed } = await updatePage(form.getAttribute("action"), { body, parts: PARTS, shouldDraw });
  if (!changed) throw new RequestFailed("This game is no longer here.", 404);
  setTrouble("action", null);
  // The style sheet animates what is fresh.
  for (const part of document.querySelectorAll(PARTS)) part.classList.toggle("fresh", changed.includes(part));
  document.body.classList.add("moving");
  document.body.style.setProperty("--pause", `${table().pause}ms`);
  if (byKeyboard && document.activeElement === document.body) refocus(tools()[toolInFocus], action);
  // After a refusal, the laptop may be thinking for somebody else.
  stepAfter(response.ok ? table().pause : RETRY_MS);
}

function move(action) {
  // A card, a pass or a bid is for the table as the user saw it. The rest go with the version that the last answer left.
  const seen = form.elements.version.value;
  const isForWhatWasSeen = /^(card|pass|bid):/.test(action) || ["next hand", "again", "throw in"].includes(action);
  clearTimeout(timer);
  inTurn(async () => {
    clearTimeout(timer);
    document.body.setAttribute("aria-busy", "true");
    try {
      await send(action, isForWhatWasSeen ? seen : form.elements.version.value);
    } catch (error) {
      reportFailure(error, action === "step" ? "The game goes on when it is back." : "Try that again.");
      if (!error.status) stepAfter(RETRY_MS);
    }
    document.body.removeAttribute("aria-busy");
  });
}

// Asks for a computer player's move, if one is due.
function stepAfter(pause) {
  clearTimeout(timer);
  if ("waiting" in table() && !document.hidden) timer = setTimeout(() => move("step"), Number(pause));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  move(event.submitter.value);
});
document.addEventListener("click", ({ target, detail }) => {
  byKeyboard = !detail;
  if (target.matches("[data-slow]")) target.textContent = "Thinking…";
  // A tap on the cloth says "get on with it".
  const isOnCloth = target.closest(".cloth") && !target.closest(".over");
  if (isOnCloth && !document.body.hasAttribute("aria-busy")) stepAfter(0);
});
document.addEventListener("visibilitychange", () => stepAfter(table().pause));
addEventListener("pagehide", () => clearTimeout(timer));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
stepAfter(table().pause);
