// A menu that a search box may narrow. Its entries are known by their places in the whole list.

class Menu {
  constructor(label, action, placeholder) {
    this.select = element("select");
    this.select.ariaLabel = label;
    // On Back, a browser would otherwise put an earlier choice in the menu, and tell nobody.
    this.select.autocomplete = "off";
    this.select.addEventListener("change", () => this.pick(Number(this.select.value)));
    this.node = element("span", `menu ${label.toLowerCase().replace(" ", "-")}`);
    this.node.append(this.select);
    this.action = action;
    if (!placeholder) return;
    this.search = element("input");
    Object.assign(this.search, { type: "search", placeholder, ariaLabel: placeholder, autocomplete: "off" });
    this.search.addEventListener("input", () => this.narrow());
    this.node.prepend(this.search);
  }

  // `words` gives what an entry is found by, if that is more than its name.
  fill(names, words = (index) => names[index]) {
    Object.assign(this, { names, words, folded: undefined });
    if (this.search) this.search.value = "";
    this.list([...names.keys()]);
    this.show(0);
  }

  list(indices) {
    const options = document.createDocumentFragment();
    indices.forEach((index) => options.append(new Option(this.names[index], index)));
    if (indices.length === 0) options.append(Object.assign(new Option("Nothing found"), { disabled: true }));
    this.select.replaceChildren(options);
    this.listed = indices;
  }

  narrow() {
    this.folded ??= this.names.map((_, index) => folded(this.words(index)));
    const wanted = folded(this.search.value.trim());
    this.list([...this.names.keys()].filter((index) => this.folded[index].includes(wanted)));
    if (this.listed.length === 0) this.select.selectedIndex = 0;
    else if (wanted === "") this.show(this.index);
    else this.pick(this.listed.find((index) => this.folded[index] === wanted) ?? this.listed[0]);
  }

  pick(index) {
    const isNew = index !== this.index;
    this.show(index);
    if (isNew) this.action();
  }

  show(index) {
    this.index = index;
    if (!this.listed.includes(index)) {
      if (this.search) this.search.value = "";
      this.list([...this.names.keys()]);
    }
    this.select.value = index;
  }
}

// "zoe" finds Zoë.
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}
