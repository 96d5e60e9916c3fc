// The pages are plain forms. This adds what a form cannot do: sending large files, keeping what is
// typed, following a job, and picking areas on a map.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const one = (selector, within = document) => within.querySelector(selector);

function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });
}

one("[data-focus]")?.focus();

// An error in the list at the top leads to its field.
on("click", ".errors a[href$='-field']", (link, event) => {
  const field = one(link.getAttribute("href"));
  event.preventDefault();
  for (const each of all("details")) if (each.contains(field)) each.open = true;
  one("input:not([type=hidden]), select, textarea", field)?.focus({ preventScroll: true });
  field.scrollIntoView();
});

// Drafts: what is typed is kept in the audit's folder, so that a closed tab loses nothing.

let draftTimer = null;
let draftSent = Promise.resolve();

function keepDraft(form) {
  clearTimeout(draftTimer);
  draftTimer = null;
  const body = new URLSearchParams(new FormData(form));
  body.set("action", "draft");
  const keepalive = body.toString().length < 60000; // a browser's limit for a closing page
  draftSent = fetch(location.href, { method: "POST", body, keepalive }).catch(() => {});
  return draftSent;
}

on("input", "[data-drafts]", (form, event) => {
  if (!event.target.name) return;
  clearTimeout(draftTimer);
  draftTimer = setTimeout(() => keepDraft(form), 500);
});

on("submit", "[data-drafts]", async (form, event) => {
  clearTimeout(draftTimer);
  draftTimer = null;
  if (!draftSent) return;
  event.preventDefault(); // a draft that arrived after the answers would outlive them
  await draftSent;
  draftSent = null;
  setTimeout(() => form.requestSubmit(event.submitter));
});

document.addEventListener("visibilitychange", () => {
  if (document.hidden && draftTimer) keepDraft(one("[data-drafts]"));
});

// Another dataset has other columns, labels and areas, so the fields are fetched again.
on("change", "[data-changes-form]", () => {
  for (const box of all(".picker input:checked")) box.checked = false; // area 5 is now another
  refreshFields();
});

async function refreshFields() {
  const fields = one("[data-fields]");
  const asked = (fields.dataset.asked = Math.random().toString());
  fields.setAttribute("aria-busy", "true");
  await keepDraft(fields.closest("form"));
  const page = await (await fetch(location.href, { headers: { "X-Wait": "yes" } })).text();
  if (fields.dataset.asked !== asked) return;
  const fresh = one("[data-fields]", new DOMParser().parseFromString(page, "text/html"));
  const focused = document.activeElement.id;
  if (one("details.more[open]", fields)) one("details.more", fresh).open = true;
  fields.replaceWith(fresh);
  document.getElementById(focused)?.focus();
  all(".picker").forEach(showTicks);
}

const changedElsewhere = one("[data-version]");
if (changedElsewhere) {
  window.addEventListener("focus", async () => {
    const { version } = await (await fetch(changedElsewhere.dataset.url)).json();
    changedElsewhere.hidden = version === changedElsewhere.dataset.version;
  });
}

// Long lists of tick boxes, and the map beside them

function showTicks(picker) {
  const ticked = all("input:checked", picker);
  const values = new Set(ticked.map((box) => box.value));
  for (const area of all(".area", picker)) area.classList.toggle("picked", values.has(area.dataset.id));
  const names = ticked.map((box) => box.nextElementSibling.textContent).join(", ");
  const summary = one("[data-ticked]", picker);
  const listed = names && names.length < 150 ? `: ${names}` : "";
  if (summary) summary.textContent = `${ticked.length || "None"} ticked${listed}`;
}

function tick(boxes, isTicked) {
  for (const box of boxes) box.checked = isTicked(box);
  boxes[0]?.dispatchEvent(new Event("input", { bubbles: true }));
}

all(".picker").forEach(showTicks);
on("input", ".picker", showTicks);
on("input", "[data-finds]", (search) => {
  const wanted = search.value.trim().toLowerCase();
  for (const option of all(".option", search.closest(".picker"))) {
    option.hidden = !option.textContent.toLowerCase().includes(wanted);
  }
});
on("keydown", "[data-finds]", (_, event) => event.key === "Enter" && event.preventDefault());
on("click", "[data-ticks]", (button) => {
  tick(all(".option:not([hidden]) input", button.closest(".picker")), () => !!button.dataset.ticks);
});
on("click", "[data-group]", (button) => {
  const labels = JSON.parse(button.dataset.group);
  const options = one(".options", button.closest(".picker"));
  const boxes = all("input", options).filter((box) => labels.includes(box.value));
  options.prepend(...boxes.map((box) => box.closest(".option"))); // where they can be checked
  options.scrollTop = 0;
  tick(boxes, () => true);
});
on("click", "[data-picks] .area", (area) => {
  const boxes = all("input[type=checkbox]", area.closest(".picker"));
  tick(boxes.filter((box) => box.value === area.dataset.id), (box) => !box.checked);
});
on("click", "[data-zoom]", (button) => {
  const view = one(".view", button.closest(".map"));
  const svg = one("svg", view);
  const before = Number(svg.dataset.scale || 1);
  const scale = Math.min(Math.max(before * button.dataset.zoom, 1), 12);
  const middle = (start, side) => ((start + side / 2) * scale) / before - side / 2;
  const [left, top] = [middle(view.scrollLeft, view.clientWidth), middle(view.scrollTop, view.clientHeight)];
  svg.dataset.scale = scale;
  svg.style.width = svg.style.height = `${scale * 100}%`;
  view.scrollTo(left, top);
});

// A finding quotes a figure by its path, so that it cannot go stale.
on("click", "[data-quotes-in]", (button) => {
  const text = document.getElementById(button.dataset.quotesIn);
  text.setRangeText(`{${button.previousElementSibling.value}}`, text.selectionStart, text.selectionEnd, "end");
  text.dispatchEvent(new Event("input", { bubbles: true }));
  text.focus();
});

// Files

function send(url, file, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest(); // fetch cannot report how much has been sent
    const fail = () => reject(new Error(request.response?.problem || `${file.name} could not be copied. Check that auditkit is running and that the disk has room.`));
    request.open("PUT", url);
    request.responseType = "json";
    request.upload.onprogress = (event) => onProgress(event.loaded);
    request.onload = () => (request.status === 204 ? resolve() : fail());
    request.onerror = fail;
    request.send(file);
  });
}

async function upload(zone, named) {
  const files = named.filter(([name]) => !/(^|\/)(\.|~\$|__MACOSX)/.test(name));
  const [bar, status] = [one("progress", zone), one("[role=status]", zone)];
  const problems = [];
  let done = 0;
  bar.max = files.reduce((sum, [, file]) => sum + file.size, 1);
  bar.hidden = false;
  status.classList.remove("error");
  for (const [name, file] of files) {
    status.textContent = `Copying ${name}`;
    const url = `${zone.dataset.upload}/${name.split("/").map(encodeURIComponent).join("/")}`;
    if (file.size > zone.dataset.largest) problems.push(`${name} is larger than the limit.`);
    else await send(url, file, (sent) => (bar.value = done + sent)).catch((error) => problems.push(error.message));
    done += file.size;
  }
  bar.hidden = true;
  if (problems.length || !files.length) {
    const copied = files.length - problems.length;
    status.classList.add("error");
    status.textContent = problems.join("\n") || "There were no files in that.";
    if (copied) status.append(`\n${copied} other files were copied. Reload this page to go on with them.`);
  } else if (zone.dataset.fills) {
    const field = document.getElementById(zone.dataset.fills);
    const earlier = field.type === "textarea" ? field.value.trim() : "";
    field.value = `${earlier}\nfiles/${files[0][0]}`.trim();
    field.dispatchEvent(new Event("input", { bubbles: true }));
    status.textContent = "Attached.";
  } else if (zone.closest("[data-fields]")) {
    refreshFields();
  } else {
    zone.closest("form").submit();
  }
}

async function filesIn(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((ok, no) => entry.file(ok, no))]];
  const reader = entry.createReader();
  const found = [];
  for (let batch; (batch = await new Promise((ok, no) => reader.readEntries(ok, no))).length; ) {
    for (const each of batch) found.push(...(await filesIn(each)));
  }
  return found;
}

on("change", "[data-upload] input[type=file]", (input) => {
  upload(input.closest("[data-upload]"), [...input.files].map((file) => [file.webkitRelativePath || file.name, file]));
});

// The whole page takes a drop, since a miss would make the browser leave the app to show the file.
const dropZone = one(".drop");
if (dropZone) {
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      event.preventDefault();
      dropZone.classList.toggle("over", type === "dragover");
    });
  }
  document.addEventListener("drop", async (event) => {
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const found = items.map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry ? filesIn(entry) : [[file.name, file]];
    });
    upload(dropZone, (await Promise.all(found)).flat());
  });
}

// A job's progress

async function follow(job) {
  const step = one("[data-step]", job);
  const answers = one("[data-answers]", job);
  try {
    const progress = await (await fetch(job.dataset.progress)).json();
    if (progress.ended) return location.replace(location.href.split("#")[0]);
    if (step.textContent !== progress.step) step.textContent = progress.step;
    if (progress.answers && !answers.children.length) answers.innerHTML = progress.answers;
    setTimeout(follow, 250, job);
  } catch {
    step.textContent = "auditkit has stopped. Start it again: your audit is saved.";
    one("progress", job).hidden = true;
  }
}

all("[data-progress]").forEach(follow);

// The spec's text: line numbers, with the faulty ones marked

const editor = one(".editor textarea");
if (editor) {
  const gutter = one(".gutter");
  const faulty = new Set(all("[data-line]").map((link) => Number(link.dataset.line)));
  const number = () => {
    const count = editor.value.split("\n").length;
    while (gutter.children.length > count) gutter.lastChild.remove();
    while (gutter.children.length < count) {
      const line = gutter.appendChild(document.createElement("div"));
      line.textContent = gutter.children.length;
      line.classList.toggle("at-fault", faulty.has(gutter.children.length));
    }
  };
  number();
  editor.addEventListener("input", number);
  editor.addEventListener("scroll", () => (gutter.scrollTop = editor.scrollTop));
  on("click", "[data-line]", (link, event) => {
    const lines = editor.value.split("\n");
    const at = Math.min(Number(link.dataset.line) || 1, lines.length) - 1;
    const start = lines.slice(0, at).reduce((sum, line) => sum + line.length + 1, 0);
    event.preventDefault();
    editor.focus();
    editor.setSelectionRange(start, start + lines[at].length);
    editor.scrollTop = Math.max(at - 5, 0) * gutter.firstChild.offsetHeight;
  });
}
