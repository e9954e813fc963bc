// The document viewer: its controls, what a choice lights up, and the words that explain it.

const MOST_NAMED = 3;
const HIGHLIGHTS = ["chosen", "current", "antecedent", "extra"];
const DOCUMENT_LINK = "#document=";
const ERRORS = {
  "All errors": (mention) => mention.fault !== -1 || mention.isUnmatched,
  "Wrong links": (mention) => mention.fault !== -1 && !mention.side.isKey,
  "Missed links": (mention) => mention.fault !== -1 && mention.side.isKey,
  "Unmatched mentions": (mention) => mention.isUnmatched,
};

class Viewer {
  constructor(root, data) {
    this.data = data;
    this.stage = root.querySelector(".stage");
    this.pane = root.querySelector(".text-pane");
    this.explanation = root.querySelector("#explanation");
    this.legend = (name) => root.querySelector(`#${name}-legend`);
    this.documents = new Menu("Document", () => this.open(), "Find a document");
    this.systems = new Menu("System", () => this.switchSystem());
    this.chains = new Menu("Chain", () => this.choose(this.firsts[this.chains.index - 1]), "Find a name");
    this.kinds = new Menu("Error kind", () => this.highlight(this.current));
    this.documents.fill(data.documents.map((doc) => doc.name));
    this.systems.fill(data.labels);
    this.kinds.fill(Object.keys(ERRORS));
    this.link = this.documents.node.appendChild(element("a", "", "Link"));
    this.link.title = "A link to this document";
    this.documents.node.hidden = data.documents.length < 2;
    this.systems.node.hidden = data.systems.length < 2;
    this.mentionSteps = this.stepper("Mention", "No chain chosen", () => this.current?.members ?? []);
    this.errorSteps = this.stepper("Error", "No errors", () => this.errors());
    this.doubtSteps = this.stepper("Doubt", "No doubts", () => this.doubts);
    this.errorSteps.node.hidden = this.kinds.node.hidden = data.systems.length === 0;
    const steppers = element("span", "steppers");
    steppers.append(this.errorSteps.node, this.doubtSteps.node, this.mentionSteps.node);
    const menus = [this.documents, this.systems, this.chains, this.kinds];
    root.querySelector(".controls").append(...menus.map((menu) => menu.node), steppers);
    this.pane.addEventListener("click", (event) => {
      if (event.target.closest(".fold")) return;
      const speaker = event.target.closest(".speaker")?.speaker();
      const mention = speaker ?? event.target.closest(".mention")?.mention;
      this.choose(mention === this.current ? undefined : mention, true);
    });
    this.pane.addEventListener("scroll", () => {
      clearTimeout(this.pending);
      this.pending = setTimeout(() => this.remember(), 150);
    });

    const { doc = this.linked() ?? 0, system = 0, place, view } = history.state ?? {};
    this.documents.show(doc < data.documents.length ? doc : 0);
    this.systems.show(system < data.systems.length ? system : 0);
    this.place = place;
    this.draw();
    this.returnTo(view);
    if (!history.state && this.linked() !== undefined) this.stage.scrollIntoView();
    addEventListener("hashchange", () => {
      if (this.linked() !== undefined) this.documents.pick(this.linked());
      this.remember();
    });
  }

  // The document that the address names.
  linked() {
    const index = this.data.documents.findIndex((doc) => linkTo(doc) === location.hash);
    return index < 0 ? undefined : index;
  }

  errors() {
    return this.mentions.filter(Object.values(ERRORS)[this.kinds.index]);
  }

  // Previous, a counter and Next, for a list of mentions that the current one may or may not be in.
  stepper(name, whenEmpty, list) {
    const noun = name.toLowerCase();
    const rank = () => (this.current ? list().filter((mention) => inOrder(mention, this.current) < 0).length : 0);
    const isListed = () => list().includes(this.current);
    const go = (step) => this.choose(list().at((rank() + (step > 0 && !isListed() ? 0 : step)) % list().length));
    const [previous, next] = [button("‹", "", () => go(-1)), button("›", "", () => go(1))];
    previous.append(element("span", "", " Previous"));
    next.prepend(element("span", "", "Next "));
    [previous.ariaLabel, next.ariaLabel] = [`Previous ${noun}`, `Next ${noun}`];
    const [node, counter] = [element("span", `stepper ${noun}s`), element("output")];
    node.append(previous, counter, next);
    const update = () => {
      const count = list().length;
      previous.disabled = next.disabled = count === 0;
      if (isListed()) counter.textContent = `${name} ${rank() + 1} of ${count}`;
      else if (rank() > 0) counter.textContent = `After ${noun} ${rank()} of ${count}`;
      else counter.textContent = count > 0 ? counted(count, noun) : whenEmpty;
    };
    return { node, update };
  }

  draw() {
    const doc = this.data.documents[this.documents.index];
    const { key, response } = doc.views[this.systems.index];
    this.link.href = linkTo(doc);
    this.sides = [new Side(doc, key, "the key", true, Boolean(response))];
    if (response) this.sides.push(new Side(doc, response, this.data.systems[this.systems.index], false, true));

    const row = (className, cells) => {
      const node = element("div", className);
      node.append(...cells);
      return node;
    };
    const lines = (index) => this.sides.map((side) => side.lines[index]);
    this.rows = doc.sentences.map((_, index) => (doc.flows ? lines(index)[0] : row("sentence", lines(index))));
    const body = element("div", doc.flows ? "flow" : response ? "compared" : "");
    if (doc.flows) body.dir = "auto";
    this.rows.forEach((node) => body.append(node));
    if (doc.omitted) body.append(element("p", "note", `The last ${counted(doc.omitted, "word")} are not shown.`));
    this.heading = row("sentence heading", ["Key", this.sides[1]?.name].map((name) => element("div", "", name)));
    this.heading.hidden = !response;
    this.pane.replaceChildren(this.heading, body);
    this.pane.scrollTop = 0;

    const chains = [...this.sides[0].chains.values()].filter((chain) => chain.length > 1);
    this.firsts = chains.sort((a, b) => b.length - a.length).map((chain) => chain[0]);
    const name = ({ chain, members }) => `${chain + 1}: ${doc.names[chain]} (${members.length})`;
    const spellings = ({ side, chain, members }) => [doc.names[chain], ...new Set(members.map((one) => side.text(one)))];
    const words = (index) => (index > 0 ? spellings(this.firsts[index - 1]).join("\n") : "");
    this.chains.fill(["All chains", ...this.firsts.map(name)], words);
    this.mentions = this.sides.flatMap((side) => side.mentions).filter((mention) => mention.nodes.length > 0);
    this.mentions.sort((a, b) => a.at - b.at).forEach((mention, order) => (mention.order = order));
    this.doubts = this.mentions.filter((mention) => mention.isDoubtful);
    this.doubtSteps.node.hidden = this.legend("doubt").hidden = this.doubts.length === 0;
    this.legend("zero").hidden = this.mentions.every((mention) => mention.spans.length > 0);
    this.legend("speaker").hidden = !this.pane.querySelector(".speaker");
  }

  open() {
    this.draw();
    this.choose(undefined);
  }

  switchSystem() {
    const view = this.view();
    this.draw();
    this.returnTo(view);
    this.remember();
  }

  // The first sentence in view, and whether the chosen mention is in view too.
  view() {
    const top = this.pane.scrollTop;
    const row = this.rows.findIndex((node) => node.offsetTop + node.offsetHeight > top);
    const [chosen, shown] = [this.current?.nodes[0].getBoundingClientRect(), this.window()];
    const hasChoice = Boolean(chosen) && chosen.bottom > shown.top && chosen.top < shown.top + shown.height;
    return row < 0 ? undefined : { row, offset: top - this.rows[row].offsetTop, hasChoice };
  }

  // Chooses the words that were last chosen, on the same side if they are a mention there; else the next error.
  returnTo(view) {
    if (this.rows[view?.row]) this.pane.scrollTop = this.rows[view.row].offsetTop + view.offset;
    const { at, spans, isKey } = this.place ?? {};
    const same = this.mentions.filter((mention) => mention.at === at && String(mention.spans) === String(spans));
    const near = this.place && (this.errors().find((error) => error.at >= at) ?? this.errors().at(-1));
    this.highlight(same.find((mention) => mention.side.isKey === isKey) ?? same[0] ?? near);
    if (this.current && (view?.hasChoice ?? true)) this.reveal(this.current, true);
  }

  remember() {
    const state = { doc: this.documents.index, system: this.systems.index, place: this.place, view: this.view() };
    try {
      history.replaceState(state, "", location.hash.startsWith(DOCUMENT_LINK) ? this.link.href : undefined);
    } catch {
      // A browser may limit how often this is done, or forbid it in a frame. Then Back starts afresh.
    }
  }

  choose(mention, wasClicked = false) {
    this.place = mention && { at: mention.at, spans: mention.spans, isKey: mention.side.isKey };
    // What was clicked stays under the pointer, though folded sentences open above it.
    const before = mention?.nodes[0]?.getBoundingClientRect().top;
    this.highlight(mention);
    if (mention) {
      if (wasClicked) this.pane.scrollTop += mention.nodes[0].getBoundingClientRect().top - before;
      this.reveal(mention, wasClicked);
      this.stage.scrollIntoView({ block: "nearest" });
    }
    this.remember();
  }

  partnerOf(mention) {
    return this.sides.find((side) => side !== mention.side)?.mentions[mention.partner];
  }

  // The mentions that the other side puts with a chain's mentions, and that the chain does not have.
  extrasOf({ members }) {
    const partners = new Set(members.map((member) => this.partnerOf(member)).filter(Boolean));
    const chains = new Set([...partners].map((partner) => partner.members));
    return [...chains].flat().filter((mention) => !partners.has(mention)).sort(inOrder);
  }

  highlight(mention) {
    this.current = mention;
    this.unfold();
    this.pane.querySelectorAll(".chosen, .extra").forEach((node) => node.classList.remove(...HIGHLIGHTS));
    this.pane.classList.toggle("has-choice", Boolean(mention));
    const inKey = mention?.side.isKey ? mention : mention && this.partnerOf(mention);
    const members = inKey?.members ?? this.sides[0].chains.get(mention?.chain);
    this.chains.show(this.firsts.indexOf(members?.[0]) + 1);
    [this.mentionSteps, this.errorSteps, this.doubtSteps].forEach((steps) => steps.update());
    this.explanation.replaceChildren(...(mention ? this.explain(mention) : ["Click a mention to follow its chain."]));
    this.explanation.scrollTop = 0;
    if (!mention) return;
    const mark = (mentions, name) => mentions.forEach((one) => one?.nodes.forEach((node) => node.classList.add(name)));
    mark(mention.members.flatMap((member) => [member, this.partnerOf(member)]), "chosen");
    mark(this.extrasOf(mention), "extra");
    mark([mention], "current");
    mark([mention.side.mentions[mention.fault]], "antecedent");
    this.pane.style.setProperty("--extra", mention.side.isKey ? '"added"' : '"left out"');
  }

  // Shows a mention together with the antecedent of its faulty link, if need be by folding what lies between.
  reveal(mention, mayStay) {
    const antecedent = mention.side.mentions[mention.fault] ?? mention;
    const fits = () => this.extent(antecedent, mention).height <= this.window().height;
    if (!fits() && mention.sentence > antecedent.sentence) this.fold(antecedent, mention);
    this.scrollTo(fits() ? antecedent : mention, mention, mayStay);
  }

  extent(first, last) {
    const [{ top }, { bottom }] = [first, last].map(({ nodes }) => nodes[0].getBoundingClientRect());
    return { top: top - 8, height: bottom - top + 16 };
  }

  window() {
    const top = this.pane.getBoundingClientRect().top + this.heading.offsetHeight;
    return { top, height: this.pane.clientHeight - this.heading.offsetHeight };
  }

  scrollTo(first, last, mayStay) {
    const [wanted, shown] = [this.extent(first, last), this.window()];
    const [above, spare] = [wanted.top - shown.top, Math.max(shown.height - wanted.height, 0)];
    if (!mayStay || above < 0 || above > spare) this.pane.scrollTop += above - spare / 3;
  }

  fold(antecedent, mention) {
    const rows = this.rows.slice(antecedent.sentence + 1, mention.sentence);
    const [key, response] = [this.sides[0].lines[mention.sentence], this.sides[1].lines[antecedent.sentence]];
    // On a narrow screen the two sides take turns, so one line of the other side lies between them too.
    const nodes = this.heading.offsetHeight > 0 ? rows : [...rows, mention.side.isKey ? response : key];
    if (nodes.length === 0) return;
    const what = rows.length > 0 ? `the ${counted(rows.length, "sentence")}` : "what is";
    const opener = button(`Show ${what} between them`, "fold", () => this.unfold());
    nodes.forEach((node) => (node.hidden = true));
    this.rows[mention.sentence].before(opener);
    this.folded = { nodes, opener };
  }

  unfold() {
    this.folded?.nodes.forEach((node) => (node.hidden = false));
    this.folded?.opener.remove();
    this.folded = undefined;
  }

  // A mention's words, as a link that scrolls to it.
  quote(mention, longest) {
    const link = element("a", "quote", `“${mention.side.text(mention, longest)}”`);
    link.href = "#viewer";
    link.addEventListener("click", (event) => {
      event.preventDefault();
      if (!mention.nodes.length) return;
      if (mention.nodes[0].closest("[hidden]")) this.unfold();
      this.scrollTo(mention, mention, false);
    });
    return link;
  }

  explain(mention) {
    const { side, members } = mention;
    const size = members.length > 1 ? `one of ${members.length} mentions` : "alone";
    const where = this.sides.length === 1 ? "" : side.isKey ? " of the key" : " of the response";
    const words = [this.quote(mention), ` is ${size} in chain ${mention.chain + 1}${where}.`];
    if (mention.confidence < 1) {
      const percent = Math.round(100 * mention.confidence);
      words.push(` It stands for “${side.doc.names[mention.chain]}” with a probability of ${percent}%.`);
    }
    const antecedent = side.mentions[mention.fault];
    if (antecedent && side.isKey) words.push(" The response misses its link to ", this.quote(antecedent), ".");
    else if (antecedent) words.push(" Its link to ", this.quote(antecedent), " is wrong.");
    if (mention.isUnmatched) words.push(side.isKey ? " The response does not have it." : " The key does not have it.");
    if (mention.spans.length === 0) words.push(" ∅ is a zero: a pronoun that is understood but not written.");
    const extras = this.extrasOf(mention);
    if (extras.length > 0) {
      const count = counted(extras.length, "mention");
      words.push(side.isKey ? ` The response adds ${count} to this chain` : ` The response leaves out ${count}`);
      extras.slice(0, MOST_NAMED).forEach((extra, index) => words.push(index ? ", " : ": ", this.quote(extra, 4)));
      words.push(extras.length > MOST_NAMED ? " and more." : ".");
    }
    return words;
  }
}

function linkTo(doc) {
  return DOCUMENT_LINK + encodeURIComponent(doc.name).replaceAll("'", "%27");
}

function inOrder(a, b) {
  return a.order - b.order;
}

{
  const root = document.getElementById("viewer");
  const data = root && JSON.parse(document.getElementById("viewer-data").textContent);
  if (data?.documents.length) new Viewer(root, data);
}
