// Every job works without this. It swaps the page in place, previews prices, searches as you
// type, keeps what you were typing, and looks for other people's changes.
"use strict";

const POLL_MS = 3000;
const NEWS_MS = 8000;
const TYPING_MS = 120;
const OFFLINE = "No connection. Nothing is lost: try again when you are back.";

const $ = (selector, within = document) => within.querySelector(selector);
const page = () => $("#page");
let queue = Promise.resolve();
let waiting = 0;
let drawn = 0;
let typing, fading, opener;
let spare = history.state === "spare";

function ask(address, part, body) {
  const method = body ? "POST" : "GET";
  return fetch(address, { method, body, headers: { "X-Part": part }, signal: AbortSignal.timeout(30000) });
}

function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

function announce(text) {
  $("#announcer").textContent = text;
}

function showVerdict({ text, refused, warning = "" }) {
  const verdict = $("#verdict");
  if (!verdict) return;
  verdict.className = refused ? "refused" : "";
  verdict.firstChild.textContent = text;
  verdict.lastChild.textContent = warning;
}

function complain(text) {
  if ($("#verdict")) return showVerdict({ text, refused: true });
  $("#news")?.remove();
  const news = parsed('<aside id="news" class="refused" aria-label="What happened"><p></p></aside>');
  $("p", news).textContent = text;
  ($("dialog") || page()).append(news);
  announce(text);
  fade();
}

function fade() {
  clearTimeout(fading);
  fading = setTimeout(() => $("#news:not(:hover, :focus-within)")?.remove(), NEWS_MS);
}

// Drafts

function draftKey(form) {
  return `draft ${location.pathname} ${form.elements.offer.value}`;
}

function storage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // such as in a private window
  }
}

function typedIn(form) {
  const typed = [...new FormData(form)].filter(([name]) => /^(text|choice|sets)\./.test(name));
  return Object.fromEntries(typed);
}

function restoreDraft(form) {
  const draft = JSON.parse(storage((kept) => kept.getItem(draftKey(form))) || "null");
  if (!draft) return;
  for (const [name, value] of Object.entries(draft)) {
    if (form.elements[name]) form.elements[name].value = value;
  }
  preview(form);
}

// Drawing

function dress() {
  const dialog = $("dialog");
  if (dialog) {
    dialog.removeAttribute("open");
    dialog.showModal();
    dialog.addEventListener("cancel", closeDialog);
    $("#asking :is(input:not([type=hidden]), textarea, select, .main)")?.focus();
    if ($("#asking")) restoreDraft($("#asking"));
  }
  const news = $("#news");
  if (news) announce($("p > span", news).textContent);
  if (news && !news.matches(".refused") && !$("em, .dice", news) && news.textContent.length < 90) fade();
  else clearTimeout(fading);
}

// A dialog gets a spare entry in the history, so that Back closes it. The next dialog or page reuses it.
function record(address, elsewhere) {
  const covered = Boolean($("dialog"));
  const push = !spare && (elsewhere || covered);
  spare = !elsewhere && (spare || covered);
  history[push ? "pushState" : "replaceState"](spare ? "spare" : null, "", address);
}

function wentBack() {
  const left = spare;
  spare = history.state === "spare";
  const here = new URL(page().dataset.here, location);
  if (!left || location.pathname !== here.pathname) return location.reload();
  if ($("dialog")) return closeDialog();
  record(here);
  history.back();
}

function closeDialog() {
  $("dialog")?.remove();
  record(page().dataset.here);
  document.getElementById(opener)?.focus({ preventScroll: true });
}

// What was tapped stays under the thumb, whatever has appeared above it.
function draw(html, address, how) {
  const focused = document.activeElement?.id;
  if (!$("dialog")) opener = focused;
  const around = [".row", ".card"].map((kind) => document.getElementById(opener)?.closest(kind));
  const tops = around.filter(Boolean).map((each) => [each.id, each.getBoundingClientRect().top]);
  const scrolled = $("dialog")?.scrollTop;
  const news = how === "quietly" && $("#news");
  const url = new URL(address, location);
  const elsewhere = url.pathname !== location.pathname || how === "away";
  page().replaceWith(parsed(html));
  drawn += 1;
  if (news) page().append(news);
  document.title = page().dataset.title;
  record(url, elsewhere);
  const [id, top] = tops.find(([id]) => document.getElementById(id)) || [];
  const same = document.getElementById(id);
  const target = document.getElementById(url.searchParams.get("to"));
  if (elsewhere) scrollTo(0, 0);
  else if (same) scrollBy(0, same.getBoundingClientRect().top - top);
  if (how !== "quietly") dress();
  if (target && how !== "quietly") target.scrollIntoView();
  if ($("dialog")) {
    $("dialog").scrollTop = scrolled || 0;
    return $("dialog").querySelector(`[id="${focused}"]`)?.focus();
  }
  const next = target?.matches("input") ? target : !elsewhere && document.getElementById(opener);
  if (next || how !== "quietly") (next || $("#main")).focus({ preventScroll: true });
}

// One request at a time, so that quick taps count in order, each from the page the last one left.
function go(address, how, pressed, body) {
  pressed?.classList.add("busy");
  waiting += 1;
  queue = queue.then(async () => {
    try {
      const response = await ask(address(), "page", body?.());
      if (!response.ok) return complain((await response.json()).message);
      draw(await response.text(), response.headers.get("X-Address") || response.url, how);
      return true;
    } catch {
      complain(OFFLINE);
    } finally {
      pressed?.classList.remove("busy");
      waiting -= 1;
    }
  });
  return queue;
}

function bodyOf(form, submitter) {
  const data = new FormData(form);
  if (submitter?.name) data.set(submitter.name, submitter.value);
  return form.enctype === "multipart/form-data" ? data : new URLSearchParams(data);
}

async function preview(form) {
  if (form.enctype === "multipart/form-data") return;
  const typed = JSON.stringify(typedIn(form));
  try {
    const response = await ask(form.action, "verdict", bodyOf(form));
    const verdict = await response.json();
    const current = form.isConnected && typed === JSON.stringify(typedIn(form));
    if (current) showVerdict(response.ok ? verdict : { text: verdict.message, refused: true });
  } catch {
    if (form.isConnected) showVerdict({ text: OFFLINE, refused: true });
  }
}

async function search(input) {
  const address = new URL(page().dataset.here, location);
  const words = input.value;
  address.searchParams.set("search", words);
  address.searchParams.delete("rows");
  try {
    const response = await ask(address, "results");
    const html = await response.text();
    if (!response.ok || !input.isConnected || input.value !== words) return;
    for (const part of [...parsed(html).children]) document.getElementById(part.id)?.replaceWith(part);
    page().dataset.here = $("#act").action = address;
    record(address);
    announce($("#title-1").textContent);
  } catch {
    complain(OFFLINE);
  }
}

function narrow(input) {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain(input.value).split(/\s+/);
  const choices = [...document.querySelectorAll("dialog .choices li")];
  for (const choice of choices) {
    const said = plain(`${choice.textContent} ${choice.dataset.words || ""}`);
    choice.hidden = !words.every((word) => said.includes(word));
  }
  $("#no-choice").hidden = choices.some((choice) => !choice.hidden);
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  try {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
  } catch {
    // Without https there is no clipboard, but for this.
    if (!document.execCommand("copy")) return;
  }
  button.textContent = "✓ Copied";
}

function switchTheme() {
  const dark = getComputedStyle(document.documentElement).colorScheme === "dark";
  const theme = dark ? "light" : "dark";
  document.documentElement.dataset.theme = theme;
  document.cookie = `theme=${theme}; path=/; max-age=31536000; samesite=lax`;
}

async function poll() {
  const idle = () => !document.hidden && !waiting && !$("dialog") && !$("input:focus");
  const before = drawn;
  if (!idle()) return;
  try {
    const here = page().dataset.here;
    const pulse = await ask(here, "pulse");
    if (!pulse.ok || (await pulse.text()) === page().dataset.pulse) return;
    const response = await ask(here, "page");
    const html = await response.text();
    if (response.ok && idle() && drawn === before) draw(html, location.href, "quietly");
  } catch {
    // The next look may do better.
  }
}

document.addEventListener("click", (event) => {
  const pressed = event.target.closest("a, button");
  if (event.target.matches("dialog") && event.offsetY < 0 && !$("#asking")) return closeDialog();
  if (!pressed || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const has = (name) => name in pressed.dataset;
  if (has("copy")) return copy(pressed);
  if (has("themeSwitch")) return switchTheme();
  if (pressed.matches("a[href^='#']")) {
    event.preventDefault();
    $(pressed.hash).scrollIntoView();
    return $(pressed.hash).focus({ preventScroll: true });
  }
  if (!pressed.matches("a[href^='/']:not([download])")) return;
  event.preventDefault();
  if (has("dismiss")) return $("#news").remove();
  if (!has("close")) return go(() => pressed.href, has("stay") ? "here" : "away", pressed);
  if ($("#asking")) storage((kept) => kept.removeItem(draftKey($("#asking"))));
  closeDialog();
});

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  event.preventDefault();
  clearTimeout(typing);
  if (form.matches(".search")) return search(form.elements.search);
  if (form.id === "act") {
    return go(() => $("#act").action, "here", submitter, () => bodyOf($("#act"), submitter));
  }
  const key = draftKey(form);
  const sent = await go(() => form.action, "here", submitter, () => bodyOf(form, submitter));
  if (sent && !($("#asking") && draftKey($("#asking")) === key)) storage((kept) => kept.removeItem(key));
});

document.addEventListener("input", ({ target }) => {
  if (target.id === "narrow") return narrow(target);
  const form = target.form;
  if (form?.id === "asking") storage((kept) => kept.setItem(draftKey(form), JSON.stringify(typedIn(form))));
  clearTimeout(typing);
  if (form) typing = setTimeout(() => (form.id === "asking" ? preview(form) : search(target)), TYPING_MS);
});

addEventListener("popstate", wentBack);
document.addEventListener("visibilitychange", poll);
document.documentElement.classList.add("script");
setInterval(poll, POLL_MS);
dress();
