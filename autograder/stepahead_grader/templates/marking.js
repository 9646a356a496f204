"use strict";
// One marker's page. The HTML in `page` was escaped when the page was made. What the marker types
// is only ever shown as text.
const $ = (id) => document.getElementById(id);
const page = JSON.parse($("page").textContent);
const REUSE_KEYS = "qwerty";
const prefix = `stepahead/${page.id}/${page.marker}/`;

// An entry for each answer, so that two open tabs cannot undo each other's work.
const marks = new Map();
let canStore = true;
let unsaved = false;
try {
  localStorage[prefix] = "";
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(prefix) && key !== prefix) marks.set(key.slice(prefix.length), JSON.parse(localStorage[key]));
  }
} catch {
  canStore = false;
}
for (const [key, entry] of Object.entries(page.done)) {
  if (entry.at > (marks.get(key)?.at ?? 0)) marks.set(key, entry);
}

const answer = () => page.answers[at];
const question = () => page.questions[answer().question];
const blank = () => ({ mark: null, comment: "", lines: [] });
const given = () => marks.get(answer().key) ?? blank();
const isMarked = (each) => (marks.get(each.key)?.mark ?? null) !== null;
const ticks = () => question().lines.map((line) => given().lines.some(([text, earned]) => earned && text === line.text));
let at = Math.max(page.answers.findIndex((each) => !isMarked(each)), 0);

function store(key, entry) {
  marks.set(key, entry);
  unsaved = true;
  try {
    localStorage[prefix + key] = JSON.stringify(entry);
  } catch {
    canStore = false;
  }
}

function change(values) {
  store(answer().key, { ...given(), ...values, at: Date.now() });
  showCount();
}

function tick(ticked) {
  const { lines, most } = question();
  const sum = lines.reduce((total, line, n) => total + (ticked[n] ? line.points : 0), 0);
  // Three lines of 0.33 make the full point.
  const mark = sum && ticked.every(Boolean) ? most : Math.min(Math.round(sum * 100) / 100, most);
  change({ mark, lines: lines.map((line, n) => [line.text, ticked[n]]) });
  showMark();
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function showCount(notice = "") {
  const done = page.answers.filter(isMarked).length;
  $("count").textContent = `${done} of ${page.answers.length} marked`;
  if (!canStore) notice ||= "This browser keeps nothing for this page. Save your marks before you close it.";
  if (done === page.answers.length) notice ||= "All are marked. Save the marks, and send that file to the instructor.";
  $("notice").textContent = notice;
}

function showMark() {
  ticks().forEach((ticked, n) => ($("lines").querySelectorAll("input")[n].checked = ticked));
  $("mark").value = given().mark ?? "";
  $("comment").value = given().comment;
}

// In the order in which they were first written, so that each keeps its key.
function reusable() {
  const written = [...marks.values()].sort((one, other) => one.at - other.at);
  return [...new Set(written.flatMap((entry) => entry.comment.split("\n")).filter((text) => text.trim()))];
}

function reuse(text) {
  const lines = given().comment.split("\n").filter(Boolean);
  change({ comment: (lines.includes(text) ? lines.filter((line) => line !== text) : [...lines, text]).join("\n") });
  showMark();
}

let offered = [];
function show() {
  $("position").textContent = `Answer ${at + 1}`;
  $("answer").innerHTML = answer().html;
  for (const id of ["statement", "model"]) $(id).innerHTML = question()[id];
  $("most").textContent = question().most;
  $("lines").replaceChildren(...question().lines.map((line, n) => element("label", {},
    element("kbd", {}, n + 1),
    element("input", { type: "checkbox", onchange: () => toggle(n) }),
    element("div", { innerHTML: line.html }),
    element("span", { className: "quiet" }, +line.points.toFixed(2)))));
  const all = reusable();
  offered = [...new Set([...offered.filter((text) => all.includes(text)), ...all])];
  $("reusable").replaceChildren(...offered.map((text, n) =>
    element("button", { onclick: () => reuse(text) }, REUSE_KEYS[n] ? element("kbd", {}, REUSE_KEYS[n]) : "", ` ${text}`)));
  showMark();
  showCount();
  document.activeElement.blur();
  scrollTo(0, 0);
}

function toggle(n) {
  tick(ticks().map((ticked, other) => ticked !== (other === n)));
}

function move(to) {
  at = (to + page.answers.length) % page.answers.length;
  show();
}

// An answer is never given 0 for want of a key.
function next() {
  if (!isMarked(answer())) return showCount("This answer has no mark yet. Tick a line, enter 0, or skip it.");
  const later = [...page.answers.keys()].map((n) => (at + 1 + n) % page.answers.length);
  move(later.find((n) => !isMarked(page.answers[n])) ?? Math.min(at + 1, page.answers.length - 1));
}

// With those of an earlier page too, whose answers may since have gone to another marker.
function save() {
  const file = { format: page.format, assignment: page.assignment, marker: page.marker, marks: Object.fromEntries(marks) };
  const href = URL.createObjectURL(new Blob([JSON.stringify(file, null, 1)], { type: "application/json" }));
  element("a", { href, download: `${page.assignment} ${page.marker}.json` }).click();
  unsaved = false;
}

$("load").onchange = async () => {
  try {
    const file = JSON.parse(await $("load").files[0].text());
    if (file.assignment !== page.assignment || file.marker !== page.marker) throw new Error();
    for (const [key, entry] of Object.entries(file.marks)) {
      if (entry.at > (marks.get(key)?.at ?? 0)) store(key, entry);
    }
    show();
  } catch {
    showCount(`That file does not hold ${page.marker}'s marks for ${page.assignment}.`);
  }
  $("load").value = "";
};
$("mark").oninput = () => {
  // A field for numbers would drop a decimal comma, and so read 0,5 as 5.
  const typed = $("mark").value.trim().replace(",", ".");
  const isValid = /^(\d+\.?\d*|\.\d+)$/.test(typed) && Number(typed) <= question().most;
  change({ mark: isValid ? Number(typed) : null, lines: ticks().includes(true) ? given().lines : [] });
  if (!isValid) showCount(`A mark is a number from 0 to ${question().most}.`);
};
$("comment").oninput = () => change({ comment: $("comment").value });
$("open").onclick = () => $("load").click();
$("save").onclick = save;
$("next").onclick = next;
$("back").onclick = () => move(at - 1);
$("skip").onclick = () => move(at + 1);
onbeforeunload = (event) => unsaved && !canStore ? event.preventDefault() : undefined;
onstorage = ({ key, newValue }) => {
  if (key?.startsWith(prefix) && key !== prefix && newValue) marks.set(key.slice(prefix.length), JSON.parse(newValue));
  showMark();
  showCount();
};

const KEYS = {
  Enter: next,
  ArrowLeft: $("back").onclick,
  ArrowRight: $("skip").onclick,
  0: () => tick(question().lines.map(() => false)),
  a: () => question().lines.length ? tick(question().lines.map(() => true)) : (change({ mark: question().most }), showMark()),
  c: () => $("comment").focus(),
  m: () => $("mark").select(),
  s: save,
};
onkeydown = (event) => {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const isTyping = ["comment", "mark"].includes(event.target.id);
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (key === "Escape") return event.target.blur();
  if (isTyping && (key !== "Enter" || event.shiftKey)) return;
  if (key === "Enter" && event.target.matches(":is(button, summary):focus-visible")) return;
  const line = /^[1-9]$/.test(key) && key <= question().lines.length;
  const text = offered[REUSE_KEYS.indexOf(key)];
  const action = line ? () => toggle(key - 1) : text ? () => reuse(text) : KEYS[key];
  if (action) {
    event.preventDefault();
    if (!event.repeat || key.startsWith("Arrow")) action();
  }
};
show();
