//! Learns the classes of names from the entity types of a corpus's mentions.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rustc_hash::FxHashMap;

use super::{CLASSES, HIDDEN, Namer, SHAPES, Sighting, Use};
use crate::annotate::model::TagColumn;
use crate::annotate::model::embeddings::EmbeddingLearner;
use crate::annotate::model::vectors::Vectors;
use crate::annotate::model::weights::Key;
use crate::annotate::names::{self, Class};
use crate::annotate::token::Token;
use crate::document::Document;
use crate::learn::neural::{Adam, Int8Linear, Matrix, Plan, Tape, drop_out};

const EPOCHS: usize = 12;
const BATCH: usize = 32;
const RATE: f32 = 0.002;
const EMBEDDING_RATE: f32 = 0.03;
const WEIGHT_DECAY: f32 = 0.3;
const DROPOUT: f32 = 0.3;
/// Most names in new text are unknown, so this share of uses is shown without the features that spell the name out.
const UNSPELLED: f64 = 0.6;
/// So many uses of one name are learnt from a document, as its main names would drown the rest.
const USES: usize = 3;
/// The treebanks have few businesses. These stand in for other organisations, so that the vectors of their like are
/// understood. Model-labelled.
const BUSINESSES: &str = "Google Microsoft Intel Samsung Sony Nokia Toyota Honda Nissan Volkswagen Boeing Airbus Siemens
    Nestle Unilever Pfizer Novartis Merck Bayer Exxon Chevron BP Walmart Tesco Costco Starbucks Nike Adidas Disney Netflix
    Verizon Vodafone Comcast Citigroup Barclays HSBC Visa Mastercard PayPal Oracle Cisco Dell Lenovo Huawei Panasonic
    Philips Toshiba Uber Airbnb Lufthansa Ryanair FedEx Enron Monsanto Pepsi Ikea Reuters Chrysler Renault Qualcomm
    Nvidia Adobe Yahoo Alibaba Xerox Kodak Motorola Halliburton Lockheed Gazprom Allianz Aldi Heineken Sears Nintendo";
const BUSINESS_USES: usize = 3;
const MIN_COUNT: u32 = 3;

impl Namer {
    /// `None` if no name has an entity type.
    pub fn train(documents: &[Document], column: TagColumn, vectors: &Vectors) -> Option<Self> {
        let lessons = lessons(documents, column, vectors);
        lessons.iter().find(|(_, class)| *class != Class::Other)?;
        let random = &mut Pcg64Mcg::seed_from_u64(0);
        let features = lessons.iter().flat_map(|(sighting, _)| sighting.features.iter().copied());
        let mut embeddings = EmbeddingLearner::new(features, MIN_COUNT, HIDDEN);
        let mut plan = Plan::default();
        let layers = SHAPES.map(|(inputs, outputs)| plan.layer(inputs, outputs));
        let mut weights = plan.weights(random);
        let mut order: Vec<_> = lessons.iter().cycle().take(EPOCHS * lessons.len()).collect();
        order.chunks_mut(lessons.len()).for_each(|epoch| epoch.shuffle(random));
        let mut adam = Adam::new(&weights, RATE, WEIGHT_DECAY, order.len().div_ceil(BATCH));
        for batch in order.chunks(BATCH) {
            let values = batch.iter().flat_map(|(sighting, _)| &sighting.vectors).copied().collect();
            let mut input = Matrix { width: SHAPES[0].0, values };
            drop_out(&mut input, DROPOUT, random);
            let (mut embedded, mut shown) = (Matrix::zeros(batch.len(), HIDDEN), Vec::new());
            for ((name, _), sum) in batch.iter().zip(embedded.rows_mut()) {
                let features =
                    if random.random_bool(UNSPELLED) { &name.features[..name.general] } else { &name.features };
                let kept = features.iter().filter(|_| !random.random_bool(DROPOUT.into()));
                let rows: Vec<usize> = kept.filter_map(|&feature| embeddings.row(feature)).collect();
                embeddings.add_to(&rows, sum);
                shown.push(rows);
            }
            let mut tape = Tape::new(&weights);
            let (input, embedded) = (tape.constant(input), tape.input(embedded));
            let hidden = tape.sum().layer(layers[0], input).whole(embedded).rectify();
            let scores = tape.linear(layers[1], hidden);
            tape.cross_entropy(scores, CLASSES, batch.iter().map(|(_, class)| Some(*class as usize)));
            let gradient = tape.backward();
            for (rows, derivatives) in shown.iter().zip(gradient.input().rows()) {
                embeddings.learn(rows, derivatives, EMBEDDING_RATE * adam.pace());
            }
            adam.step(&mut weights, &gradient);
        }
        Some(Self { embeddings: embeddings.finish(), layers: layers.map(|it| Int8Linear::new(&weights[it])).into() })
    }
}

fn lessons(documents: &[Document], column: TagColumn, vectors: &Vectors) -> Vec<(Sighting, Class)> {
    let mut lessons = Vec::new();
    let listed = BUSINESSES.split_whitespace().filter(|name| vectors.spelled(name).is_known());
    let mut businesses = std::iter::repeat_n(listed, BUSINESS_USES).flatten();
    for document in documents.iter().filter(|document| !document.mentions().is_empty()) {
        let Some(whole) = names::whole(document) else { continue };
        let mut tokens = column.tokens(document, whole);
        let spans = names::spans(document, &tokens);
        let mut seen: FxHashMap<Key, usize> = FxHashMap::default();
        for (&span, class) in spans.iter().zip(names::annotated_classes(document, &spans)) {
            let Some(class) = class else { continue };
            let name = Use::new(&tokens, span);
            if *seen.entry(name.whole).and_modify(|uses| *uses += 1).or_default() < USES {
                lessons.push((Sighting::new(&name, document, &tokens, span, vectors), class));
                if class == Class::Organisation
                    && span.first == span.last
                    && let Some(business) = businesses.next()
                {
                    let at = span.first.index();
                    let stand_in = Token::new(business, tokens[at].tag);
                    let own = std::mem::replace(&mut tokens[at], stand_in);
                    lessons.push((Sighting::new(&Use::new(&tokens, span), document, &tokens, span, vectors), class));
                    tokens[at] = own;
                }
            }
        }
    }
    lessons
}
