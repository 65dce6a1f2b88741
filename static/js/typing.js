// Lets a keyboard press the keypad's keys. A 1 waits a moment for a second digit, where 10 is open.

const SECOND_DIGIT_MS = 700;
const LETTERS = { n: "nil", b: "bn", u: "undo", backspace: "undo" };

// `openKey(value)` returns that key's button, if it may be pressed now.
export function listenForTyping(openKey) {
  let firstDigit = "";
  let timer;

  function press(value) {
    clearTimeout(timer);
    firstDigit = "";
    openKey(value)?.click();
  }

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const { key } = event;
    if (firstDigit) {
      if (/^\d$/.test(key) && openKey(firstDigit + key)) return press(firstDigit + key);
      press(firstDigit);
      if (key === "Enter") return event.preventDefault();
    }
    if (/^[1-9]$/.test(key) && openKey(`${key}0`)) {
      firstDigit = key;
      timer = setTimeout(() => press(key), SECOND_DIGIT_MS);
    } else {
      press(LETTERS[key.toLowerCase()] ?? key);
    }
  });
}
