// The key or a response of one document, drawn. A corpus's words only ever become text nodes.

const COLOURS = 6;
const TALLEST = 3;
// A mention or a speaker is doubtful if it is more probably wrong than right.
const DOUBTFUL = 0.5;
const [ZERO_BEFORE, OPEN, REOPEN, CUT, PAUSE, CLOSE, ZERO_AFTER] = Array(7).keys();

class Side {
  constructor(doc, { mentions, marks, quotations = [] }, name, isKey, isCompared) {
    Object.assign(this, { doc, name, isKey, chains: new Map() });
    this.mentions = mentions.map(([chain, spans, partner, fault, confidence = 1]) => {
      const isUnmatched = isCompared && partner === -1;
      const mention = { side: this, chain, spans, partner, fault, isUnmatched, at: spans[0], nodes: [] };
      Object.assign(mention, { confidence, isDoubtful: confidence < DOUBTFUL });
      if (!this.chains.has(chain)) this.chains.set(chain, []);
      mention.members = this.chains.get(chain);
      mention.members.push(mention);
      return mention;
    });
    this.quotations = new Map(quotations.map(([first, ...speaker]) => [first, speaker]));
    this.lines = this.draw(marks);
  }

  // One element for each sentence. The marks nest, and none stays open at a sentence's end.
  draw(marks) {
    let [position, next] = [0, 0];
    return this.doc.sentences.map((words, sentence) => {
      const line = element(this.doc.flows ? "span" : "div");
      const open = [line];
      const apply = (lastSign) => {
        for (; marks[next] === position && marks[next + 1] <= lastSign; next += 3) {
          const mention = this.mentions[marks[next + 2]];
          mention.sentence ??= sentence;
          this.mark(open, marks[next + 1], mention, position);
        }
      };
      for (const word of words) {
        if (position === 0) line.append(this.gap(0));
        if (this.quotations.has(position)) open.at(-1).append(this.speaker(position));
        apply(REOPEN);
        open.at(-1).append(word);
        apply(ZERO_AFTER);
        position += 1;
        open.at(-1).append(this.gap(position));
      }
      if (!this.doc.flows) line.dir = "auto";
      line.normalize();
      return line;
    });
  }

  mark(open, sign, mention, position) {
    const isZero = sign === ZERO_BEFORE || sign === ZERO_AFTER;
    if (sign === ZERO_AFTER) open.at(-1).append(" ");
    if (isZero || sign <= REOPEN) {
      open.push(open.at(-1).appendChild(this.frame(mention, sign !== REOPEN)));
      open.slice(1).slice(-TALLEST - 1).reverse().forEach((outer, height) => {
        outer.style.setProperty("--height", Math.max(height, outer.style.getPropertyValue("--height")));
      });
    }
    if (isZero) {
      mention.at = position + (sign === ZERO_AFTER ? 0.25 : -0.25);
      open.at(-1).title = "A zero: a pronoun that is understood but not written";
      open.at(-1).append("∅");
    }
    if (isZero || sign >= CUT) {
      const node = open.pop();
      node.classList.toggle("closes", isZero || sign === CLOSE);
      if (sign !== CUT) node.append(element("sub", "", `${mention.chain + 1}${mention.isDoubtful ? "?" : ""}`));
    }
    if (sign === ZERO_BEFORE) open.at(-1).append(" ");
  }

  frame(mention, opens) {
    const node = element("span", `mention c${mention.chain % COLOURS}`);
    node.classList.toggle("alone", mention.members.length === 1);
    node.classList.toggle("unmatched", mention.isUnmatched);
    node.classList.toggle("doubtful", mention.isDoubtful);
    node.classList.toggle("opens", opens);
    if (opens && mention.fault !== -1) node.append(element("span", "flag", this.isKey ? "?" : "×"));
    node.mention = mention;
    mention.nodes.push(node);
    return node;
  }

  // The label before a quotation. Its text is an attribute, so that it is not copied with the story.
  speaker(position) {
    const [chain, confidence] = this.quotations.get(position);
    const node = element("span", `speaker c${chain % COLOURS}`);
    node.classList.toggle("doubtful", confidence < DOUBTFUL);
    node.dataset.name = this.doc.names[chain] + (confidence < DOUBTFUL ? "?" : "");
    node.title = `The speaker, with a probability of ${Math.round(100 * confidence)}%`;
    const nearer = (a, b) => (Math.abs(b.at - position) < Math.abs(a.at - position) ? b : a);
    node.speaker = () => this.chains.get(chain)?.reduce(nearer);
    return node;
  }

  gap(position) {
    return this.doc.gaps[position] ?? " ";
  }

  text(mention, longest = 10) {
    this.doc.words ??= this.doc.sentences.flat();
    const words = [];
    for (let index = 0; index < mention.spans.length; index += 2) {
      const [first, last] = mention.spans.slice(index, index + 2);
      const before = (offset) => (offset > 0 ? this.gap(first + offset) : index > 0 ? " … " : "");
      words.push(...this.doc.words.slice(first, last + 1).map((word, offset) => before(offset) + word));
    }
    return words.slice(0, longest).join("") + (words.length > longest ? " …" : "") || "∅";
  }
}
