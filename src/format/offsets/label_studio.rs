//! A task in Label Studio's JSON export: a text, labelled regions of it, and relations between those.

use serde_json::{Map, Value, json};

use super::{CLUSTERS, STRINGS, TEXT};
use crate::format::findings::{Findings, quoted};
use crate::format::standoff::{Choices, Graph, Markable, Meaning};

type Object = Map<String, Value>;

/// A file with all these keys is an export.
pub(crate) const TELLING_KEYS: [&str; 3] = ["data", "result", "from_name"];

pub(crate) fn is_task(object: &Object) -> bool {
    let has_list = |key| object.get(key).is_some_and(Value::is_array);
    object.get("data").is_some_and(Value::is_object) && (has_list("annotations") || has_list("predictions"))
}

/// The same document as an object of `offsets`. In a response, a prediction wins over an annotation.
pub(crate) fn as_offsets(mut task: Object, is_response: bool, findings: &mut Findings) -> Result<Object, String> {
    let Some(Value::Object(mut object)) = task.shift_remove("data") else {
        return Err("the task has no `data`".into());
    };
    let order = if is_response { ["predictions", "annotations"] } else { ["annotations", "predictions"] };
    let versions = order.map(|key| {
        let versions = task.get(key).and_then(Value::as_array).into_iter().flatten();
        Vec::from_iter(versions.filter(|it| it["was_cancelled"] != true).filter_map(|it| it["result"].as_array()))
    });
    let results = match versions.iter().find(|versions| !versions.is_empty()).map(Vec::as_slice) {
        None => &[][..],
        Some([only]) => only,
        Some(several) => return Err(format!("the task has {} annotations: export one for each task", several.len())),
    };

    let regions: Vec<_> = results.iter().filter(|result| result["value"].get("start").is_some()).collect();
    if !object.get(TEXT).is_some_and(Value::is_string) {
        let named =
            regions.first().and_then(|region| region["to_name"].as_str()).filter(|key| object.contains_key(*key));
        let longest = || Some(object.iter().max_by_key(|(_, value)| value.as_str().map(str::len))?.0.clone());
        let text = named.map(str::to_owned).or_else(longest).and_then(|key| object.shift_remove(&key));
        object.insert(TEXT.into(), text.unwrap_or_default());
    }
    let mut graph = Graph::default();
    let places: rustc_hash::FxHashMap<_, _> =
        regions.iter().map(|region| (region["id"].as_str(), graph.add(Markable::default()))).collect();
    for relation in results.iter().filter(|result| result["type"] == "relation") {
        let [Some(&from), Some(&to)] = ["from_id", "to_id"].map(|end| places.get(&relation[end].as_str())) else {
            return Err(format!("the relation {} lacks a region at one end", quoted(&relation.to_string())));
        };
        let label = relation["labels"][0].as_str();
        if label.is_none_or(|label| Choices::default().meaning(label, false, findings) == Meaning::Identity) {
            graph.join(from, to);
        }
    }
    let mut chains = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (at, region) in regions.iter().enumerate() {
        // A region has a result for each of its labels and choices.
        if places[&region["id"].as_str()] == at || region["id"].is_null() {
            chains.entry(graph.root(at)).or_default().push(&region["value"]);
        }
    }
    let each = |value: fn(&Value) -> Value| -> Value {
        chains.values().map(|chain| chain.iter().map(|region| value(region)).collect::<Value>()).collect()
    };
    object.insert(CLUSTERS.into(), each(|region| json!([region["start"], region["end"]])));
    object.insert(STRINGS.into(), each(|region| region["text"].as_str().map(|text| text.replace("\\n", "\n")).into()));
    object.extend(task.shift_remove("id").filter(|_| !object.contains_key("id")).map(|id| ("id".into(), id)));
    findings.note("JSON read in the layout of", "Label Studio");
    Ok(object)
}
