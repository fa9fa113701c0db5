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
  if (news) announce($("span", news).textContent);
  if (news && !news.matches(".refused") && !$("em", news) && news.textContent.length < 90) fade();
  else clearTimeout(fading);
}

function closeDialog() {
  $("dialog")?.remove();
  history.replaceState(null, "", page().dataset.here);
  document.getElementById(opener)?.focus({ preventScroll: true });
}

// What was tapped stays under the thumb, whatever has appeared above it.
function draw(html, address, how) {
  const focused = document.activeElement?.id;
  if (!$("dialog")) opener = focused;
  const anchor = document.getElementById(opener)?.closest(".row, .card");
  const top = anchor?.getBoundingClientRect().top;
  const scrolled = $("dialog")?.scrollTop;
  const news = how === "quietly" && $("#news");
  const url = new URL(address, location);
  const elsewhere = url.pathname !== location.pathname || how === "away";
  page().replaceWith(parsed(html));
  drawn += 1;
  if (news) page().append(news);
  document.title = page().dataset.title;
  history[elsewhere ? "pushState" : "replaceState"](null, "", url);
  const same = anchor && document.getElementById(anchor.id);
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
    history.replaceState(null, "", address);
    announce($("#title-1").textContent);
  } catch {
    complain(OFFLINE);
  }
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
  const form = target.form;
  if (form?.id === "asking") storage((kept) => kept.setItem(draftKey(form), JSON.stringify(typedIn(form))));
  clearTimeout(typing);
  if (form) typing = setTimeout(() => (form.id === "asking" ? preview(form) : search(target)), TYPING_MS);
});

addEventListener("popstate", () => location.pathname + location.search !== page().dataset.here && location.reload());
document.addEventListener("visibilitychange", poll);
document.documentElement.classList.add("script");
setInterval(poll, POLL_MS);
dress();
