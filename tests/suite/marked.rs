//! Small corpora, written in one line.

/// A CoNLL-2012 document from text such as `[1 Ann ] fed [2 [1 her ] cat ] .`; a full stop ends a sentence.
pub fn conll(name: &str, marked: &str) -> String {
    let mut rows: Vec<(&str, Vec<String>)> = Vec::new();
    let (mut open, mut opening) = (Vec::new(), Vec::new());
    for token in marked.split_whitespace() {
        if let Some(entity) = token.strip_prefix('[') {
            open.push((entity, rows.len()));
            opening.push(format!("({entity}"));
        } else if token == "]" {
            let ((entity, start), last) = (open.pop().unwrap(), rows.len() - 1);
            let brackets = &mut rows[last].1;
            match brackets.iter().rposition(|bracket| start == last && *bracket == format!("({entity}")) {
                Some(index) => brackets[index].push(')'),
                None => brackets.push(format!("{entity})")),
            }
        } else {
            rows.push((token, std::mem::take(&mut opening)));
        }
    }
    let mut text = format!("#begin document ({name}); part 000\n");
    for sentence in rows.split_inclusive(|(word, _)| *word == ".") {
        for (index, (word, brackets)) in sentence.iter().enumerate() {
            let cell = if brackets.is_empty() { "-".into() } else { brackets.join("|") };
            text += &format!("x\t0\t{index}\t{word}\t{cell}\n");
        }
        text.push('\n');
    }
    text + "#end document\n"
}

/// A CoNLL-2012 sentence from a tree such as `(NP the/DT cat/NN )`, with mentions marked as for [`conll`].
pub fn parsed(tree: &str) -> String {
    let is_phrase = |token: &&str| token.starts_with('(') || *token == ")";
    let words = tree.split_whitespace().filter(|token| !is_phrase(token));
    let plain = conll("tree", &words.map(|token| token.split('/').next().unwrap()).collect::<Vec<_>>().join(" "));
    let mut cells = plain.lines().filter(|line| line.starts_with("x\t")).map(|line| line.rsplit('\t').next().unwrap());
    let (mut rows, mut opening) = (Vec::<(&str, &str, String)>::new(), String::new());
    for token in ["(TOP"].into_iter().chain(tree.split_whitespace()).chain([")"]) {
        match token.split_once('/') {
            Some((word, tag)) => rows.push((word, tag, std::mem::take(&mut opening) + "*")),
            None if token == ")" => rows.last_mut().unwrap().2.push(')'),
            None if is_phrase(&token) => opening += token,
            None => {}
        }
    }
    let row = |(index, (word, tag, bit))| {
        format!("x\t0\t{index}\t{word}\t{tag}\t{bit}\t-\t-\t-\t-\t*\t{}\n", cells.next().unwrap())
    };
    format!(
        "#begin document (tree); part 000\n{}\n#end document\n",
        rows.into_iter().enumerate().map(row).collect::<String>()
    )
}

/// A CoNLL-U document from rows of `ID FORM UPOS HEAD DEPREL [ENTITY]`, divided by `;`. An empty
/// node has its enhanced dependency in HEAD and DEPREL. The id 1, or 0.1, starts a sentence.
pub fn conllu(name: &str, rows: &str) -> String {
    let mut text = format!("# newdoc id = {name}\n# global.Entity = eid-etype-head-other\n");
    let mut previous = "";
    for row in rows.split(';') {
        let cells: Vec<_> = row.split_whitespace().collect();
        let [id, form, upos, head, relation, ..] = cells[..] else { panic!("a short row: {row}") };
        if matches!(id, "1" | "0.1") && !matches!(previous, "" | "0.1") {
            text.push('\n');
        }
        let syntax =
            if id.contains('.') { format!("_\t_\t{head}:{relation}") } else { format!("{head}\t{relation}\t_") };
        let misc = cells.get(5).map_or("_".into(), |entity| format!("Entity={entity}"));
        text += &format!("{id}\t{form}\t_\t{upos}\t_\t_\t{syntax}\t{misc}\n");
        previous = id;
    }
    text + "\n"
}
