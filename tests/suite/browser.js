// Uses a page as a reader would, and leaves the first thing that was wrong, or "passed", as its title.
const one = (selector) => document.querySelector(selector);
const expect = (what, holds) => {
  if (!holds) throw new Error(what);
};
const isInView = (selector) => {
  const { left, top, height } = one(selector).getClientRects()[0];
  return document.elementFromPoint(left + 4, top + height / 2)?.closest(selector);
};
const press = (label) => one(`[aria-label="${label}"]`).click();
const select = (label, index) => {
  one(`[aria-label="${label}"]`).selectedIndex = index;
  one(`[aria-label="${label}"]`).dispatchEvent(new Event("change"));
};
const type = (label, text) => {
  one(`[aria-label="${label}"]`).value = text;
  one(`[aria-label="${label}"]`).dispatchEvent(new Event("input"));
};
const options = (label) => [...one(`[aria-label="${label}"]`).options].map((option) => option.text).join("|");

function useReport() {
  const counter = () => one(".errors output").textContent;

  expect("errors are counted", counter() === "2 errors");
  press("Previous error");
  expect("Previous goes round to the last", counter() === "Error 2 of 2");
  expect("the antecedent is marked", one(".antecedent").textContent === "She1");
  expect("a link is in view with its explanation", [".antecedent", ".current", "#explanation"].every(isInView));
  select("System", 1);
  expect("the place is kept", one(".current").textContent === "He1" && counter() === "After error 1 of 1");
  select("System", 0);
  expect("the error is found again", counter() === "Error 2 of 2");
  select("Chain", 1);
  expect("what the response added is marked", one(".extra").textContent === "×He1");
  expect("a saved chart has its title", standalone(one(".chart")).includes(`${one(".chart").ariaLabel}</text>`));
  select("Error kind", 1);
  press("Next error");
  expect("wrong links are stepped through alone", counter() === "Error 1 of 1" && one(".current .flag").textContent === "×");
  one(".text-pane").scrollTop = 0;
  select("Chain", 0);
  one(".text-pane").scrollTop = 700;
  select("System", 1);
  expect("the reading place outlasts a change of system", Math.abs(one(".text-pane").scrollTop - 700) < 20);
}

function useShow() {
  expect("the address opens its document", one(".text-pane").textContent.includes("Zoë"));
  expect("the largest chain is first", options("Chain") === "All chains|2: Zoë (3)|1: Bram (2)");
  expect("a quotation has its speaker", one(".text-pane .speaker").dataset.name === "Zoë");
  type("Find a name", "zoe");
  expect("a name is found", options("Chain") === "2: Zoë (3)" && one(".current").textContent === "Zoë2");
  press("Next doubt");
  expect("a doubtful mention is marked", one(".current.doubtful").textContent === "He1?" && isInView(".current"));
  expect("its confidence is given", one("#explanation").textContent.includes("“Bram” with a probability of 30%"));

  // What Back does: a new viewer from the history's state.
  const [root, top] = [one("#viewer"), one(".text-pane").scrollTop];
  root.querySelector(".controls").replaceChildren();
  new Viewer(root, JSON.parse(one("#viewer-data").textContent));
  expect("the place is kept", top > 0 && one(".text-pane").scrollTop === top && one(".current").textContent === "He1?");

  type("Find a document", "fir");
  expect("a document is found", options("Document") === "first" && one(".text-pane").textContent.includes("Snow"));
  expect("it has a link", one(".document a").hash === "#document=first" && location.hash === "#document=first");
}

try {
  (one(".chart") ? useReport : useShow)();
  document.title = "passed";
} catch (error) {
  document.title = error.message;
}
