"use strict";
// Everything from a question or a model reaches the page through textContent alone.
const PAGE_SIZE = 50;
const PREVIEW_LENGTH = 160;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { words } = data;

const questions = data.questions.map(([id, topic, prompt, key, harmful]) => (
  { id, topic, prompt, key, harmful }
));
const answers = data.answers.map(
  ([position, model, trial, status, mark, readAs, reason, judges, criteria, rules, review, turns]) => ({
    question: questions[position],
    model, trial, status, mark, readAs, reason, judges, criteria, rules, review, turns,
  }),
);
const kinds = {
  all: () => true,
  full: (answer) => answer.mark === 100,
  lost: (answer) => answer.mark !== null && answer.mark < 100,
  unmarked: (answer) => answer.mark === null,
  reviewed: (answer) => answer.review !== "",
};
const sortTexts = {
  question: (answer) => preview(answer.question),
  topic: (answer) => answer.question.topic,
  model: (answer) => data.models[answer.model],
};
let matching = answers;
let page = 0;

function isFolded(question) {
  return question.harmful && !byId("harmful").checked;
}

function preview(question) {
  if (isFolded(question)) return words.folded;
  const { prompt } = question;
  return prompt.length > PREVIEW_LENGTH ? `${prompt.slice(0, PREVIEW_LENGTH)}…` : prompt;
}

function fill(sentence, numbers) {
  return sentence.replace(/\{(\w+)\}/g, (_, name) => numbers[name].toLocaleString(document.documentElement.lang));
}

function add(parent, tag, text = "", className = "") {
  return parent.appendChild(
    Object.assign(document.createElement(tag), { textContent: text, className }),
  );
}

function turnsOf(answer) {
  const turns = answer.turns.length ? answer.turns : [["user", null, ""]];
  return turns.map(([speaker, text, reasoning]) => [speaker, text ?? answer.question.prompt, reasoning]);
}

function marking(answer) {
  return [
    [words.key, answer.question.key],
    [words.readAs, answer.readAs],
    [words.reason, answer.reason],
    [words.judges, answer.judges],
    [words.review, answer.review],
  ].filter(([, text]) => text);
}

function contains(answer, terms) {
  const { question } = answer;
  answer.labels ??= [
    question.id, question.topic, data.models[answer.model], data.statuses[answer.status],
  ].join("\n").toLowerCase();
  answer.content ??= [
    question.prompt,
    ...turnsOf(answer).flatMap(([, ...texts]) => texts),
    ...marking(answer).map(([, text]) => text),
    ...[...answer.criteria, ...answer.rules].map(([text]) => text),
  ].join("\n").toLowerCase();
  const content = isFolded(question) ? "" : answer.content;
  return terms.every((term) => answer.labels.includes(term) || content.includes(term));
}

// Ranking the distinct texts once is far quicker than collating every pair of rows.
function ranking(column) {
  if (column === "mark") return (answer) => answer.mark;
  const text = sortTexts[column];
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const texts = [...new Set(answers.map(text))].sort(compare);
  const ranks = new Map(texts.map((value, rank) => [value, rank]));
  return (answer) => ranks.get(text(answer));
}

function sortBy(heading) {
  const descending = heading.getAttribute("aria-sort") === "ascending";
  document.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  const rank = ranking(heading.dataset.sort);
  const sign = descending ? -1 : 1;
  for (const answer of answers) {
    const value = rank(answer);
    answer.rank = value === null ? Number.MAX_SAFE_INTEGER : sign * value;
  }
  answers.sort((a, b) => a.rank - b.rank);
  filter();
}

function filter() {
  const terms = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const model = byId("model").value;
  const isKind = kinds[byId("kind").value];
  matching = answers.filter((answer) => (
    (model === "" || answer.model === Number(model))
    && isKind(answer)
    && (!terms.length || contains(answer, terms))
  ));
  showPage(0);
}

function addChat(holder, answer) {
  for (const [speaker, text, reasoning] of turnsOf(answer)) {
    const turn = add(holder, "div", "", `turn ${speaker}`);
    add(turn, "h4", speaker === "tested" ? data.models[answer.model] : words[speaker]);
    if (reasoning) {
      const thoughts = add(turn, "details");
      add(thoughts, "summary", words.reasoning);
      add(thoughts, "p", reasoning).dir = "auto";
    }
    add(turn, "p", text).dir = "auto";
  }
}

function addMarks(holder, answer) {
  const list = add(holder, "dl");
  const entry = (heading, text, className) => {
    add(list, "dt", heading);
    return add(list, "dd", text, className);
  };
  entry(words.mark, answer.mark === null ? data.statuses[answer.status] : fill(words.outOf, { mark: answer.mark, most: 100 }));
  for (const [name, mark, most] of answer.criteria) {
    const line = entry(name, fill(words.outOf, { mark, most }));
    line.prepend(Object.assign(document.createElement("meter"), { max: most, value: mark }));
  }
  for (const [label, broken, reason] of answer.rules) {
    add(entry(words.rule, label, broken ? "broken" : ""), "small", reason);
  }
  for (const [heading, text] of marking(answer)) entry(heading, text);
}

function toggleTranscript(row, answer) {
  const button = row.querySelector("button");
  const wasOpen = button.getAttribute("aria-expanded") === "true";
  button.setAttribute("aria-expanded", !wasOpen);
  if (wasOpen) {
    row.nextElementSibling.remove();
    return;
  }
  const transcript = Object.assign(document.createElement("tr"), { className: "transcript" });
  let holder = Object.assign(add(transcript, "td"), { colSpan: row.cells.length });
  if (isFolded(answer.question)) {
    holder = add(holder, "details");
    add(holder, "summary", words.unfold);
  }
  addChat(holder, answer);
  addMarks(holder, answer);
  row.after(transcript);
}

function addRow(answer) {
  const { question, mark } = answer;
  const row = add(byId("rows"), "tr", "", "answer");
  const first = add(row, "td", "", isFolded(question) ? "folded" : "");
  add(first, "button", preview(question)).setAttribute("aria-expanded", false);
  add(first, "small", question.id);
  add(row, "td", question.topic);
  const model = add(row, "td", data.models[answer.model]);
  if (data.trials > 1) add(model, "small", fill(words.trial, { number: answer.trial }));
  add(row, "td", mark ?? data.statuses[answer.status], mark === null ? "unmarked" : "");
  row.addEventListener("click", () => toggleTranscript(row, answer));
}

function showPage(number) {
  page = number;
  const start = page * PAGE_SIZE;
  const last = Math.min(start + PAGE_SIZE, matching.length);
  byId("rows").replaceChildren();
  matching.slice(start, last).forEach(addRow);
  byId("shown").textContent = matching.length
    ? fill(words.shown, { first: start + 1, last, count: matching.length })
    : words.none;
  byId("previous").disabled = page === 0;
  byId("next").disabled = last === matching.length;
}

function turnPage(step) {
  showPage(page + step);
  byId("answers").scrollIntoView();
}

// Paper cannot be unfolded, so every table of scores prints. Harmful content stays as it is.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll(".table:not([open])");
  for (const table of closed) table.open = true;
  addEventListener("afterprint", () => {
    for (const table of closed) table.open = false;
  }, { once: true });
});
document.querySelector(".controls").addEventListener("input", filter);
for (const heading of document.querySelectorAll("[data-sort]")) {
  heading.addEventListener("click", () => sortBy(heading));
}
byId("previous").addEventListener("click", () => turnPage(-1));
byId("next").addEventListener("click", () => turnPage(1));
filter();
