// The document viewer. A corpus's words only ever become text nodes.
"use strict";

const COLOURS = 6;
const TALLEST = 3;

class Viewer {
  constructor(root, data) {
    this.data = data;
    this.pane = root.querySelector(".text-pane");
    this.explanation = root.querySelector("#explanation");
    this.documents = this.menu("Document", data.documents.map((doc) => doc.name), () => this.show());
    this.systems = this.menu("System", data.systems, () => this.show());
    this.systems.hidden = data.systems.length < 2;
    this.chains = this.menu("Chain", [], () => this.choose(this.firsts[this.chains.selectedIndex - 1], true));
    this.nextMention = button("Next mention", "", () => this.advance(this.chainOf(this.current)));
    this.nextError = button("Next error", "", () => this.advance(this.errors));
    this.nextError.hidden = data.systems.length === 0;
    root.querySelector(".controls").append(this.documents, this.systems, this.chains, this.nextMention, this.nextError);
    this.pane.addEventListener("click", (event) => {
      const mention = event.target.closest(".mention")?.mention;
      this.choose(mention === this.current ? undefined : mention, false);
    });
    this.show();
  }

  menu(label, names, action) {
    const menu = element("select");
    menu.ariaLabel = label;
    menu.append(...names.map((name) => new Option(name)));
    menu.addEventListener("change", action);
    return menu;
  }

  // A mention is stored as [chain, spans, partner, antecedent of its faulty link]; -1 is "none".
  load(name, rows, isKey) {
    const side = { name, isKey, chains: new Map() };
    side.mentions = rows.map(([chain, spans, partner, fault]) => {
      const mention = { side, chain, spans, partner, fault, nodes: [] };
      if (!side.chains.has(chain)) side.chains.set(chain, []);
      side.chains.get(chain).push(mention);
      return mention;
    });
    return side;
  }

  show() {
    this.doc = this.data.documents[this.documents.selectedIndex];
    const view = this.doc.views[Math.max(this.systems.selectedIndex, 0)];
    this.sides = [this.load("Key", view.key, true)];
    if (view.response) this.sides.push(this.load(this.systems.value, view.response, false));

    const row = (className, cells) => {
      const node = element("div", className);
      node.append(...cells);
      return node;
    };
    const columns = this.sides.map((side) => this.write(side));
    const rows = this.doc.sentences.map((_, index) => row("sentence", columns.map((column) => column[index])));
    if (this.doc.omitted) rows.push(element("p", "note", `The last ${this.doc.omitted} words are not shown.`));
    const heading = row("sentence heading", this.sides.map((side) => element("div", "", side.name)));
    this.pane.replaceChildren(heading, ...rows);
    this.pane.scrollTop = 0;

    const chains = [...this.sides[0].chains.values()].filter((chain) => chain.length > 1);
    this.firsts = chains.map((chain) => chain[0]);
    const names = chains.map((chain) => `${chain[0].chain + 1}: ${this.text(chain[0], 5)} (${chain.length})`);
    this.chains.replaceChildren(...["All chains", ...names].map((name) => new Option(name)));
    this.errors = this.sides.flatMap((side) => side.mentions).filter((m) => m.fault !== -1 || this.isUnmatched(m));
    this.errors.sort((a, b) => a.spans[0] - b.spans[0]);
    this.nextError.disabled = this.errors.length === 0;
    this.choose(undefined, false);
  }

  isUnmatched(mention) {
    return this.sides.length > 1 && mention.partner === -1;
  }

  // The stretches of words that mentions cover, by their first word. A zero ends before it starts.
  pieces(side) {
    const starts = new Map();
    for (const mention of side.mentions) {
      for (let index = 0; index < mention.spans.length; index += 2) {
        const [first, last] = mention.spans.slice(index, index + 2);
        if (!starts.has(first)) starts.set(first, []);
        starts.get(first).push({ mention, first, last, opens: index === 0, closes: index + 2 === mention.spans.length });
      }
    }
    return starts;
  }

  // One element for each sentence. A mention that crosses another, or a sentence's end, is drawn in parts.
  write(side) {
    const starts = this.pieces(side);
    let carried = [];
    let position = 0;
    return this.doc.sentences.map((words) => {
      const line = element("div");
      line.dataset.side = side.name;
      line.dir = "auto";
      const open = [];
      const inner = () => open.at(-1)?.node ?? line;
      const writeZeros = () => {
        for (const piece of (starts.get(position) ?? []).filter((piece) => piece.last < piece.first)) {
          inner().append(this.frame(piece, true));
          piece.node.append("∅");
          this.close(piece);
          inner().append(" ");
        }
      };
      for (const word of words) {
        writeZeros();
        const fresh = (starts.get(position) ?? []).filter((piece) => piece.last >= position);
        for (const piece of [...carried.splice(0), ...fresh].sort((a, b) => b.last - a.last)) {
          inner().append(this.frame(piece, piece.first === position));
          open.push(piece);
          open.slice(-TALLEST - 1).reverse().forEach((outer, height) => this.raise(outer.node, height));
        }
        inner().append(word);
        const outermost = open.findIndex((piece) => piece.last === position);
        for (const piece of outermost < 0 ? [] : open.splice(outermost).reverse()) {
          if (piece.last === position) this.close(piece);
          else carried.push(piece);
        }
        inner().append(" ");
        position += 1;
      }
      carried = [...open.splice(0), ...carried];
      if (words === this.doc.sentences.at(-1)) writeZeros();
      return line;
    });
  }

  raise(node, height) {
    node.style.setProperty("--height", Math.max(height, node.style.getPropertyValue("--height")));
  }

  frame(piece, isStart) {
    const { mention } = piece;
    const node = element("span", `mention c${mention.chain % COLOURS}`);
    node.classList.toggle("alone", mention.side.chains.get(mention.chain).length === 1);
    node.classList.toggle("unmatched", this.isUnmatched(mention));
    if (isStart && piece.opens) {
      node.classList.add("opens");
      if (mention.fault !== -1) node.append(element("span", "flag", mention.side.isKey ? "?" : "×"));
    }
    node.mention = mention;
    mention.nodes.push(node);
    piece.node = node;
    return node;
  }

  close(piece) {
    piece.node.classList.toggle("closes", piece.closes);
    piece.node.append(element("sub", "", piece.mention.chain + 1));
  }

  text(mention, longest = 14) {
    this.doc.words ??= this.doc.sentences.flat();
    const words = [];
    for (let index = 0; index < mention.spans.length; index += 2) {
      words.push(...this.doc.words.slice(mention.spans[index], mention.spans[index + 1] + 1));
    }
    return words.slice(0, longest).join(" ") + (words.length > longest ? " …" : "") || "∅";
  }

  chainOf(mention) {
    return mention.side.chains.get(mention.chain);
  }

  advance(mentions) {
    this.choose(mentions[(mentions.indexOf(this.current) + 1) % mentions.length], true);
  }

  // Lights up a mention's chain, and the same mentions on the other side, whatever chains they are in there.
  choose(mention, scrolls) {
    this.current = mention;
    this.pane.querySelectorAll(".chosen").forEach((node) => node.classList.remove("chosen", "current"));
    this.pane.classList.toggle("has-choice", Boolean(mention));
    this.nextMention.disabled = !mention;
    this.chains.selectedIndex = mention ? this.firsts.indexOf(this.chainOf(mention)[0]) + 1 : 0;
    this.explanation.textContent = mention ? this.explain(mention) : "Click a mention to follow its chain.";
    if (!mention) return;
    const other = this.sides.find((side) => side !== mention.side);
    for (const member of this.chainOf(mention)) {
      const nodes = [...member.nodes, ...(other?.mentions[member.partner]?.nodes ?? [])];
      nodes.forEach((node) => node.classList.add("chosen"));
    }
    mention.nodes.forEach((node) => node.classList.add("current"));
    if (scrolls && mention.nodes.length) this.pane.scrollTop = mention.nodes[0].offsetTop - this.pane.clientHeight / 3;
  }

  explain(mention) {
    const { side } = mention;
    const size = this.chainOf(mention).length;
    const where = side.isKey ? "the key" : side.name;
    const facts = [`“${this.text(mention)}” is ${size > 1 ? `one of ${size} mentions` : "alone"} in chain ${mention.chain + 1} of ${where}.`];
    if (this.isUnmatched(mention)) facts.push(side.isKey ? "The system did not find it." : "The key does not have it.");
    if (mention.fault !== -1) {
      const antecedent = this.text(side.mentions[mention.fault]);
      facts.push(side.isKey ? `The system misses its link to “${antecedent}”.` : `Its link to “${antecedent}” is wrong.`);
    }
    return facts.join(" ");
  }
}

{
  const root = document.getElementById("viewer");
  if (root) new Viewer(root, JSON.parse(document.getElementById("viewer-data").textContent));
}
