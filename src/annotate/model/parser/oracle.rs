//! The moves that build a known tree.

/// The arc-standard system: a word is attached once it has all its dependents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    /// The next word goes on the stack.
    Shift,
    /// The top of the stack takes the word below it as a dependent.
    Left,
    /// The top of the stack becomes a dependent of the word below it.
    Right,
}

/// The moves for a tree with one root. A word that crossing arcs keep from its head goes to an ancestor instead.
pub(super) fn moves(mut heads: Vec<Option<usize>>) -> Vec<Move> {
    while let Some(word) = shortest_crossing_arc(&heads) {
        heads[word] = heads[word].and_then(|head| heads[head]);
    }
    let mut missing = vec![0; heads.len()];
    for &head in heads.iter().flatten() {
        missing[head] += 1;
    }
    let (mut moves, mut stack) = (Vec::with_capacity(2 * heads.len()), Vec::new());
    for word in 0..heads.len() {
        stack.push(word);
        moves.push(Move::Shift);
        while let [.., below, top] = stack[..] {
            let (step, head) = match (heads[below], heads[top]) {
                (Some(head), _) if head == top => (Move::Left, top),
                (_, Some(head)) if head == below && missing[top] == 0 => (Move::Right, below),
                _ => break,
            };
            moves.push(step);
            missing[head] -= 1;
            stack.truncate(stack.len() - 2);
            stack.push(head);
        }
    }
    moves
}

/// The dependent of the shortest arc that spans a word which its head does not dominate.
fn shortest_crossing_arc(heads: &[Option<usize>]) -> Option<usize> {
    let dominates = |head, word| std::iter::successors(Some(word), |&word: &usize| heads[word]).any(|up| up == head);
    let arcs = heads.iter().enumerate().filter_map(|(word, head)| Some((word, (*head)?)));
    arcs.filter(|&(word, head)| (word.min(head) + 1..word.max(head)).any(|between| !dominates(head, between)))
        .min_by_key(|&(word, head)| word.abs_diff(head))
        .map(|(word, _)| word)
}
