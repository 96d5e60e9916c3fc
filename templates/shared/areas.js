// Areas' figures: on the maps, in tables, and by name.
// Names come from users' files, so they reach the page only as text nodes.
const areaSets = dataOf("area-data");
const outlineSets = dataOf("outline-data");
const ROWS_AT_ONCE = 500;
const MOST_FOUND = 8;
const { compare } = new Intl.Collator("en", { numeric: true });
const GAP = 8; // pixels between a tooltip and its area, or the map's edge

function drawAreas(place, map, layer) {
  const set = areaSets[place];
  const drawn = outlineSets[set.outlines].map((geometry, index) => {
    const area = L.GeoJSON.geometryToLayer(geometry, areaStyle(...set.key[set.shades[index]]));
    return Object.assign(area, { index });
  });
  const bounds = L.featureGroup(drawn).getBounds();
  // A map in a frame that is not laid out yet has no size to fit, until it is resized.
  const hasRoom = () => Math.min(map.getSize().x, map.getSize().y) > 2 * GAP;
  const showAll = () => hasRoom() && map.fitBounds(bounds, { animate: false, padding: [GAP, GAP] });
  showAll();
  drawn.forEach((area) => layer.addLayer(area));
  addSwitches(map, set, drawn);
  map.getContainer().before(forPrint(map, set, drawn, bounds));
  if (L.Browser.mobile) map.dragging.disable(); // one finger scrolls the page, and two move the map

  const point = pointer(map, set, drawn);
  let chosen = null;
  const choose = (index) => point((chosen = index));
  const goTo = (index) => {
    const area = drawn[index].getBounds();
    if (!map.getBounds().contains(area)) {
      map.setView(area.getCenter(), Math.min(map.getZoom(), map.getBoundsZoom(area)), { animate: false });
    }
    choose(index);
  };
  layer.on("mouseover", (event) => point(event.propagatedFrom.index));
  layer.on("mouseout", () => point(chosen));
  layer.on("click", (event) => {
    L.DomEvent.stopPropagation(event);
    choose(event.propagatedFrom.index);
  });
  map.on("click", () => choose(null));
  map.on("resize", showAll);
  map.on("keydown", ({ originalEvent: { key } }) => {
    const step = { n: 1, p: -1 }[key.toLowerCase()];
    if (step) goTo(chosen === null ? 0 : (chosen + step + drawn.length) % drawn.length);
    if (key === "Escape") choose(null);
  });
  set.show = (index) => {
    const area = drawn[index].getBounds();
    showAll();
    // Among thousands, one area is a speck until the map comes closer.
    const close = map.getBoundsZoom(area) - 4;
    if (close > map.getZoom()) map.setView(area.getCenter(), close, { animate: false });
    choose(index);
    map.getContainer().scrollIntoView({ block: "center" });
    map.getContainer().focus({ preventScroll: true });
  };
}

function areaStyle(fillColor, isNoData) {
  const border = isNoData
    ? { color: "{{ palette.INK }}", weight: 0.6, dashArray: "2 3" }
    : { color: "{{ palette.NO_DATA }}", weight: 0.5 };
  return { fillColor, fillOpacity: 1, ...border };
}

// On paper the map is whole and shaded, whatever the reader has done to the one on the screen.
function forPrint(map, set, drawn, bounds) {
  const shape = (tag, attributes) => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return made;
  };
  const across = map.project(bounds.getNorthWest(), 0).distanceTo(map.project(bounds.getSouthEast(), 0));
  const zoom = Math.log2(5000 / across); // fine enough to round to whole points
  const corner = map.project(bounds.getNorthWest(), zoom);
  const at = (place) => map.project(place, zoom).subtract(corner).round();
  const trace = (part) => (Array.isArray(part[0]) ? part.map(trace).join("") : `M${part.map(at).map(({ x, y }) => [x, y]).join(" ")}Z`);
  const path = (areas, fill, stroke, width) => {
    const d = areas.map((area) => trace(area.getLatLngs())).join("");
    return shape("path", { d, fill, stroke, "stroke-width": width, "fill-rule": "evenodd", "vector-effect": "non-scaling-stroke" });
  };
  const size = at(bounds.getSouthEast());
  const svg = shape("svg", { class: "whole-map", viewBox: `0 0 ${size.x} ${size.y}`, overflow: "visible", "aria-hidden": true });
  const border = drawn.length > 300 ? 0.15 : 0.5;
  svg.append(
    ...set.key.map(([fill], shade) => path(drawn.filter(({ index }) => set.shades[index] === shade), fill, "{{ palette.NO_DATA }}", border)),
    path(set.outlined.map((index) => drawn[index]), "none", "black", set.outlined.length > 40 ? 0.6 : 1.8),
  );
  return svg;
}

// Without shading the areas stay, as outlines that can still be pointed at.
function addSwitches(map, set, drawn) {
  const shading = L.layerGroup().addTo(map);
  const bare = { fillOpacity: 0, color: "{{ palette.MUTED }}", weight: 0.8 };
  shading.on("remove", () => drawn.forEach((area) => area.setStyle(bare)));
  shading.on("add", () => drawn.forEach((area) => area.setStyle(areaStyle(...set.key[set.shades[area.index]]))));
  const style = { color: "#000", weight: set.outlined.length > 40 ? 0.8 : 2.5, fill: false, interactive: false };
  const outlines = L.layerGroup(set.outlined.map((index) => L.polygon(drawn[index].getLatLngs(), style)));
  const layers = { {{ say("map_shading") | tojson }}: shading };
  if (set.outlined.length) layers[{{ say("map_outline") | tojson }}] = outlines.addTo(map);
  // Below the map, where they cover no area.
  const switches = L.control.layers(null, layers, { collapsed: false }).addTo(map).getContainer();
  map.getContainer().after(switches);
}

// Returns a function that marks an area and shows its figures, or with null shows none.
// Leaflet's own tooltips are not kept inside the map, and a figure that is cut short misleads.
function pointer(map, set, drawn) {
  const renderer = L.svg({ pane: "markerPane" });
  const marks = [["white", 7], ["{{ palette.MARK }}", 3.5]].map(([color, weight]) =>
    L.polygon([], { color, weight, fill: false, interactive: false, renderer, className: "marked" }).addTo(map),
  );
  const tooltip = element("div", { className: "tooltip", role: "status" });
  map.getContainer().append(tooltip);
  let area;

  function place() {
    if (!area) return;
    const [size, bounds] = [map.getSize(), area.getBounds()];
    const [from, to] = [bounds.getNorthWest(), bounds.getSouthEast()].map((each) => map.latLngToContainerPoint(each));
    const { offsetWidth: width, offsetHeight: height } = tooltip;
    const top = from.y > size.y - to.y ? from.y - height - GAP : to.y + GAP;
    const within = (start, room) => `${Math.max(Math.min(start, room - GAP), GAP)}px`;
    tooltip.style.left = within((from.x + to.x - width) / 2, size.x - width);
    tooltip.style.top = within(top, size.y - height);
  }
  map.on("move", place);

  return (index) => {
    area = drawn[index];
    marks.forEach((mark) => mark.setLatLngs(area?.getLatLngs() ?? []));
    tooltip.replaceChildren(...(area ? [element("strong", {}, set.rows[index][0]), ...figuresOf(set, index)] : []));
    place();
  };
}

function figuresOf({ headings, rows }, index) {
  return rows[index].flatMap((cell, at) => (at && cell ? [element("div", {}, `${headings[at]}: ${cell}`)] : []));
}

function fillTable(set, place) {
  const waiting = [...set.rows.keys()].sort((a, b) => compare(set.rows[a][0], set.rows[b][0]));
  const body = element("tbody");
  const more = element("button", { onclick: addRows }, {{ say("show_more_areas") | tojson }});

  function addRows() {
    for (const index of waiting.splice(0, ROWS_AT_ONCE)) {
      const [name, ...cells] = set.rows[index];
      const heading = set.key ? element("button", { onclick: () => set.show(index) }, name) : name;
      body.append(element("tr", {}, element("th", { scope: "row" }, heading), ...cells.map((cell) => element("td", {}, cell))));
    }
    more.hidden = !waiting.length;
  }
  addRows();
  const headings = element("tr", {}, ...set.headings.map((each) => element("th", { scope: "col" }, each)));
  const table = element("table", {}, element("thead", {}, headings), body);
  const box = element("div", { className: "rows", tabIndex: 0, role: "group", ariaLabel: set.subject }, table, more);
  document.getElementById(`areas_${place}`).append(box);
}

// A name is found whatever its capitals, accents, spaces and punctuation.
function folded(name) {
  return name.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

function findByName(input, panel) {
  const byName = new Map();
  for (const set of areaSets) {
    set.rows.forEach(([name], index) => {
      if (!byName.has(name)) byName.set(name, { name, key: folded(name), places: [] });
      byName.get(name).places.push([set, index]);
    });
  }
  const entry = ([set, index]) => {
    const show = () => {
      panel.replaceChildren();
      set.show(index);
    };
    const button = set.key ? [element("button", { onclick: show }, {{ say("show_on_map") | tojson }})] : [];
    return element("li", {}, element("em", {}, set.subject), ...figuresOf(set, index), ...button);
  };

  function search() {
    const wanted = folded(input.value);
    if (!wanted) return panel.replaceChildren();
    const found = [...byName.values()].filter(({ key }) => key.includes(wanted));
    found.sort((a, b) => (b.key === wanted) - (a.key === wanted) || compare(a.name, b.name));
    const shown = found.slice(0, MOST_FOUND).flatMap(({ name, places }) => [
      element("strong", {}, name),
      element("ul", {}, ...places.map(entry)),
    ]);
    if (found.length > MOST_FOUND) shown.push(element("p", {}, {{ say("found_more") | tojson }}));
    const note = found.length ? {{ say("found_caution") | tojson }} : {{ say("found_none") | tojson }};
    panel.replaceChildren(...shown, element("p", { className: "note" }, note));
  }
  input.addEventListener("input", search);
  input.addEventListener("focus", search);
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    panel.querySelector("button")?.click();
  });
  closeOnLeaving(input.parentElement, () => panel.replaceChildren());
}

areaSets.forEach(fillTable);
findByName(document.getElementById("find-area"), document.getElementById("found-areas"));
