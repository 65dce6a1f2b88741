// Makes plain forms quicker: pickers redraw in place, and the rules editor reads itself back as you answer.
"use strict";

(() => {
  const main = document.querySelector("main");
  let queue = Promise.resolve();

  async function fetchPage(form, action) {
    const fields = new URLSearchParams(new FormData(form));
    if (action) fields.set("do", action);
    const target = form.getAttribute("action") ?? location.pathname;
    const posted = form.method === "post";
    const response = await fetch(posted ? target : `${target}?${fields}`, posted ? { method: "POST", body: fields } : {});
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!posted) history.replaceState(null, "", response.url);
    return page;
  }

  // Taps are sent one after another, each with the state that the one before left.
  function inTurn(work) {
    main.setAttribute("aria-busy", "true");
    const mine = (queue = queue.then(work).catch(() => live.report("The laptop cannot be reached. Try that again.")));
    mine.then(() => mine === queue && main.removeAttribute("aria-busy"));
  }

  function redraw(formId, action, source) {
    const selector = source.matches("button") ? `button[value="${CSS.escape(source.value)}"]` : `[name="${source.name}"]`;
    inTurn(async () => {
      const page = await fetchPage(document.getElementById(formId), action);
      const revealed = main.querySelector("[data-reveal]")?.textContent;
      const anchorTop = () => main.querySelector(".suit")?.getBoundingClientRect().top;
      const top = anchorTop();
      main.replaceChildren(...page.querySelector("main").childNodes);
      // Whatever grew above the picker, its cards stay under the thumb.
      if (source.matches(".suit *") && anchorTop() !== undefined) scrollBy(0, anchorTop() - top);
      main.querySelector(selector)?.focus({ preventScroll: true });
      const result = main.querySelector("[data-reveal]");
      const isNews = result && result.textContent !== revealed;
      if (isNews || "top" in source.dataset) scrollTo(0, 0);
      if (isNews) {
        // The verdict's buttons arrive where the cards were, so a double tap must not reach them.
        main.classList.add("settling");
        setTimeout(() => main.classList.remove("settling"), 500);
      }
      main.querySelector(".picker [role=alert]")?.scrollIntoView({ block: "nearest" });
      live.report("");
    });
  }

  function readBack(form) {
    inTurn(async () => {
      const page = await fetchPage(form, "refresh");
      for (const part of form.querySelectorAll("[data-refresh]")) part.replaceChildren(...page.getElementById(part.id).childNodes);
      for (const question of form.querySelectorAll("[data-applies]")) question.hidden = page.getElementById(question.id).hidden;
    });
  }

  document.addEventListener("submit", (event) => {
    if (!("swap" in event.target.dataset) || !event.submitter) return;
    event.preventDefault();
    redraw(event.target.id, event.submitter.value, event.submitter);
  });

  document.addEventListener("change", ({ target }) => {
    if ("go" in target.dataset) target.form.submit();
    else if ("redraw" in target.dataset) redraw(target.form.id, "refresh", target);
    else if (target.closest("[data-editor]")) readBack(target.form);
  });

  // A preview applies what it shows, and that is no longer what its form says.
  document.addEventListener("input", ({ target }) => {
    const button = document.getElementById(target.form?.dataset.outdates)?.querySelector("button");
    if (button) Object.assign(button, { disabled: true, textContent: "Preview it again" });
  });

  for (const button of document.querySelectorAll("[data-copy]")) {
    button.hidden = false;
    button.addEventListener("click", () => {
      // navigator.clipboard does not exist on plain http.
      getSelection().selectAllChildren(document.getElementById(button.dataset.copy));
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
    });
  }
  main.querySelector("details[data-reveal]")?.scrollIntoView();
})();
