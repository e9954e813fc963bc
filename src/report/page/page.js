// Themes, tabs, sorting, filtering and the saving of charts. The page reads well without any of it.
"use strict";

function element(tag, className, text) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  if (text !== undefined) node.textContent = text;
  return node;
}

function button(text, className, action) {
  const node = element("button", className, text);
  node.type = "button";
  node.addEventListener("click", action);
  return node;
}

function addThemeSwitch() {
  const root = document.documentElement;
  const flip = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  };
  document.querySelector("nav > div").append(button("Light / dark", "theme", flip));
}

function addTabs(group) {
  const panels = [...group.children];
  if (panels.length < 2) return;
  const show = (chosen) => {
    panels.forEach((panel, index) => {
      panel.hidden = index !== chosen;
      tabs[index].setAttribute("aria-pressed", index === chosen);
    });
  };
  const tabs = panels.map((panel, index) => button(panel.dataset.tab, "", () => show(index)));
  const bar = element("div", "controls");
  bar.append(...tabs);
  group.prepend(bar);
  show(0);
}

function makeSortable(table) {
  const body = table.tBodies[0];
  if (body.rows.length < 3) return;
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => {
    const isFigure = heading.classList.contains("figure");
    const compare = isFigure
      ? (a, b) => a.dataset.value - b.dataset.value
      : (a, b) => a.textContent.localeCompare(b.textContent);
    const sort = () => {
      const before = heading.getAttribute("aria-sort");
      const descending = before ? before === "ascending" : isFigure;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
      const sign = descending ? -1 : 1;
      body.append(...[...body.rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
    };
    heading.replaceChildren(button(heading.textContent, "", sort));
  });
}

function addFilter(holder) {
  const field = element("input");
  field.type = "search";
  field.placeholder = field.ariaLabel = "Filter";
  field.addEventListener("input", () => {
    const words = field.value.toLowerCase().split(/\s+/);
    for (const row of holder.querySelector("tbody").rows) {
      row.hidden = !words.every((word) => row.textContent.toLowerCase().includes(word));
    }
  });
  const bar = element("div", "controls");
  bar.append(field);
  holder.prepend(bar);
}

// A saved chart has no style sheet, so each shape takes its present look along.
function standalone(chart) {
  const copy = chart.cloneNode(true);
  const copies = copy.querySelectorAll("*");
  chart.querySelectorAll("*").forEach((shape, index) => {
    const look = getComputedStyle(shape);
    for (const name of ["fill", "stroke", "stroke-width", "stroke-linecap", "font-size", "text-anchor"]) {
      copies[index].setAttribute(name, look.getPropertyValue(name));
    }
  });
  const margin = 10;
  const box = chart.viewBox.baseVal;
  const frame = { x: -margin, y: -margin, width: box.width + 2 * margin, height: box.height + 2 * margin };
  const ground = document.createElementNS(chart.namespaceURI, "rect");
  for (const [name, value] of Object.entries(frame)) ground.setAttribute(name, value);
  ground.setAttribute("fill", getComputedStyle(chart.closest(".card")).backgroundColor);
  copy.prepend(ground);
  copy.setAttribute("viewBox", Object.values(frame).join(" "));
  copy.setAttribute("width", frame.width);
  copy.setAttribute("height", frame.height);
  copy.setAttribute("font-family", getComputedStyle(chart).fontFamily);
  return new XMLSerializer().serializeToString(copy);
}

function addSaveButton(chart) {
  const save = () => {
    const link = element("a");
    link.download = chart.getAttribute("aria-label").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-") + ".svg";
    link.href = "data:image/svg+xml;charset=utf-8," + encodeURIComponent(standalone(chart));
    link.click();
  };
  chart.closest(".card").append(button("Save SVG", "save", save));
}

addThemeSwitch();
document.querySelectorAll(".tabs").forEach(addTabs);
document.querySelectorAll("table").forEach(makeSortable);
document.querySelectorAll(".filtered").forEach(addFilter);
document.querySelectorAll(".chart").forEach(addSaveButton);
