//! Small classes of English words, in lower case. The lists are model-labelled.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use crate::annotate::token::Token;

/// A set of words that is built when first used.
pub(in crate::annotate) struct WordList {
    source: &'static str,
    inflected: bool,
    set: OnceLock<FxHashSet<String>>,
}

impl WordList {
    pub const fn new(source: &'static str) -> Self {
        Self { source, inflected: false, set: OnceLock::new() }
    }

    /// Also holds the regular inflections of each word.
    const fn verbs(source: &'static str) -> Self {
        Self { source, inflected: true, set: OnceLock::new() }
    }

    pub fn has(&self, token: &Token) -> bool {
        self.set.get_or_init(|| self.build()).contains(token.lower.as_ref())
    }

    fn build(&self) -> FxHashSet<String> {
        let mut set = FxHashSet::default();
        for word in self.source.split_whitespace() {
            set.insert(word.to_owned());
            if self.inflected {
                set.extend(inflections(word));
            }
        }
        set
    }
}

/// More spellings than English has; the spare ones never occur.
fn inflections(verb: &str) -> [String; 8] {
    let stem = verb.strip_suffix('e').unwrap_or(verb);
    let before_e = verb.strip_suffix('y').map_or_else(|| stem.to_owned(), |stem| format!("{stem}i"));
    let doubled: String = verb.chars().chain(verb.chars().next_back()).collect();
    [
        format!("{verb}s"),
        format!("{before_e}es"),
        format!("{stem}ed"),
        format!("{before_e}ed"),
        format!("{doubled}ed"),
        format!("{verb}ing"),
        format!("{stem}ing"),
        format!("{doubled}ing"),
    ]
}

macro_rules! lists {
    ($($(#[$doc:meta])* $name:ident = $kind:ident($words:literal);)*) => {$(
        $(#[$doc])*
        pub(in crate::annotate) static $name: WordList = WordList::$kind($words);
    )*};
}

lists! {
    BE = new("be am is are was were been being 's 'm 're s m re r ai art");
    GET = new("get gets got gotten getting");
    HAVE_OR_DO = new("have has had having 've 'd ve hath hast do does did doth dost");
    /// Verbs whose one noun phrase says what the subject is.
    LINKING = verbs("become became remain seem appear equal prove sound");
    /// Verbs whose second noun phrase says what the first is.
    NAMING = verbs("call name rename make made consider elect appoint declare dub entitle title deem proclaim label
        designate find found term nickname crown vote");
    /// Verbs whose object is the one addressed, when a clause follows.
    ADDRESSING = verbs("tell told ask allow cause remind teach taught show convince promise persuade inform warn
        assure urge advise permit");
    /// Verbs and adjectives that an infinitive completes; after others it gives a purpose.
    CONTROL = verbs("want wan go gon went have has had try get got need start allow help continue like love hate
        seem begin began begun decide ask attempt suppose require expect force wish tend consider enable choose chose
        chosen come came remember forget forgot encourage cause mean meant seek sought tell told intend lead led fail
        appear agree hope plan refuse manage learn prefer promise aim happen prove claim offer threaten urge invite
        order permit persuade convince believe think thought know known say said find found used deserve afford
        pretend cease proceed struggle strive vow opt dare bother compel oblige advise teach taught inspire prompt
        estimate report determine bind bound schedule set ought care serve");
    /// Verbs that a gerund or a participle completes.
    ASPECTUAL = verbs("start begin began begun keep kept stop continue finish avoid enjoy like love hate try consider
        remember end go went get got feel felt remain become became seem look quit mind recommend suggest involve
        include risk imagine prefer see saw hear heard");
    /// Verbs and adjectives that take an indirect question.
    ASKING = verbs("know knew known ask wonder tell told see saw seen understand understood explain decide determine
        remember forget forgot learn show say said figure find found guess imagine sure care matter think thought
        discuss describe consider examine investigate check realize question depend");
    /// Those of them after which *what* is never a relative pronoun.
    QUESTIONING = verbs("ask wonder matter guess");
    /// Verbs that take what is said or thought as their complement, even when it comes first.
    SAYING = verbs("say said ask tell told write wrote reply answer add explain note state cry shout whisper think
        thought argue claim report recall continue exclaim remark declare observe murmur mutter insist warn admit");
    /// Adjectives whose subject is also that of their infinitive, so that *it* refers.
    RAISING = new("able unable ready likely unlikely willing about due bound supposed going sure free set meant");
    /// Words that open an adverbial clause.
    ADVERBIAL_MARKERS = new("because if when while although though as since after before until till unless once so
        whereas whenever wherever where like than with without in by for despite except whilst lest cause cuz upon
        on from about of to at instead rather even now");
    /// Adverbs that can be what *be* predicates.
    PLACE_ADVERBS = new("here there where how away back out up down in on off over home around abroad ahead together
        everywhere nowhere somewhere outside inside behind alone why");
    FREE_RELATIVES = new("what whatever whoever whichever");
    INDEFINITE_PRONOUNS = new("something anything nothing everything someone anyone everyone somebody anybody
        everybody nobody none");
    MONTHS = new("january february march april may june july august september october november december jan. feb.
        mar. apr. jun. jul. aug. sep. sept. oct. nov. dec. jan feb apr aug sep sept oct nov dec");
    DAYS = new("monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow");
    /// Nouns that make an adverbial without a preposition.
    TIME_NOUNS = new("tonight day days week weeks weekend month months year years decade decades century centuries
        morning afternoon evening night nights hour hours minute minutes moment time times summer winter spring
        autumn season semester while");
    TITLES = new("mr. mr mrs. mrs ms. ms miss mister dr. dr doctor prof. professor president general gen. senator
        sen. rep. gov. governor mayor judge justice minister secretary chairman ambassador sir madam madame dame lady
        lord king queen prince princess emperor empress pope bishop archbishop cardinal rev. reverend captain capt.
        colonel col. major lieutenant lt. sergeant sgt. admiral inspector sheikh st. saint uncle aunt premier
        chancellor congressman congresswoman");
    /// Adjectives that Penn tags as proper nouns inside a name.
    NAME_ADJECTIVES = new("united new national international federal american british european french german african
        great grand royal general central northern southern eastern western democratic supreme civil social public
        holy old middle high first second medical roman catholic soviet");
    NAME_SUFFIXES = new("jr. jr sr. sr inc. inc corp. ltd. ltd co. llc plc");
    /// The last words of names of places that are no country, state or town.
    LANDMARKS = new("river lake sea ocean bay gulf island islands mountain mountains mount valley desert forest coast
        peninsula hill hills falls canyon creek beach park street road avenue square bridge station airport hall
        palace castle tower temple church cathedral mosque museum hotel stadium trail highway building garden gardens
        europe asia africa earth pacific atlantic mediterranean arctic antarctica east west north south");
    /// Other common nouns that end a name and head it.
    NAME_HEADS = new("university college school institute academy center centre foundation association society party
        council committee commission congress assembly parliament senate court department ministry office agency
        service board bureau company corporation group bank union league club team army navy force forces guard corps
        city county state states kingdom republic empire province district region territory york america korea
        zealand carolina dakota virginia jersey mexico wales ireland act law treaty war revolution cup games award
        awards prize festival fair day series show program programme project plan system news times post journal
        magazine press review library hospital house theatre theater records championship conference government");
    /// Prepositions and conjunctions of two words, by their second word.
    BEFORE_OF = new("because instead out as off regardless");
    BEFORE_TO = new("according due prior as up opposed owing");
}

/// Whether two words make one function word, such as *because of*.
pub(in crate::annotate) fn is_fixed(first: &Token, second: &Token) -> bool {
    match second.lower.as_ref() {
        "of" => BEFORE_OF.has(first),
        "to" => BEFORE_TO.has(first),
        "as" => first.is("such") || first.is("so"),
        "that" => first.is("so") || first.is("in"),
        "if" | "though" => first.is("as"),
        "than" => first.is("rather") || first.is("more") || first.is("less"),
        "order" | "case" => first.is("in"),
        "on" | "upon" => first.is("depending"),
        _ => false,
    }
}

pub(in crate::annotate) fn is_time(token: &Token) -> bool {
    TIME_NOUNS.has(token) || DAYS.has(token) || (token.is_capitalised() && MONTHS.has(token))
}
