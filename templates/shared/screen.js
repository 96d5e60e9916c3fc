document.documentElement.classList.add("scripted");

function dataOf(id) {
  return JSON.parse(document.getElementById(id).textContent);
}

// Strings among the children become text nodes, never markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function closeOnLeaving(panel, close) {
  for (const type of ["click", "focusin"]) {
    document.addEventListener(type, (event) => event.composedPath().includes(panel) || close());
  }
  document.addEventListener("keydown", (event) => event.key === "Escape" && close());
}

// Wherever the text names a table's file, the name becomes a link to the copy in this page.
function linkFiles(files) {
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) if (walker.currentNode.data.includes("tables/")) texts.push(walker.currentNode);
  const addresses = {};
  const link = (name) => {
    addresses[name] ??= URL.createObjectURL(new Blob([files[name]], { type: "text/csv" }));
    const title = {{ say("download") | tojson }};
    return element("a", { href: addresses[name], download: `${name}.csv`, title }, `tables/${name}.csv`);
  };
  for (const text of texts.filter((each) => each.parentElement.closest("p, td, li"))) {
    const pieces = text.data.split(/tables\/(\w+)\.csv/);
    const linked = (name) => (Object.hasOwn(files, name) ? link(name) : `tables/${name}.csv`);
    text.replaceWith(...pieces.map((piece, at) => (at % 2 ? linked(piece) : piece)));
  }
}

linkFiles(dataOf("file-data"));
for (const menu of document.querySelectorAll(".bar details")) {
  const close = () => (menu.open = false);
  closeOnLeaving(menu, close);
  menu.querySelector("div").addEventListener("click", close);
}
