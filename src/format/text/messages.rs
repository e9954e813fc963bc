//! A chat as a JSON list of `messages`, which is read as the transcript of it.

use serde_json::{Map, Value};

use super::Style;
use crate::document::{Document, Format, SourceText};

pub(in crate::format) const KEY: &str = "messages";
const SPEAKERS: [&str; 7] = ["name", "speaker", "author", "from", "sender", "user", "role"];
const CONTENTS: [&str; 4] = ["content", "text", "message", "value"];

pub(in crate::format) fn is_chat(object: &Map<String, Value>) -> bool {
    let has_own = ["clusters", "sentences", "tokens"].iter().any(|key| object.contains_key(*key));
    object.get(KEY).is_some_and(Value::is_array) && !has_own
}

/// `file_name` is for a chat that has no `id`.
pub(in crate::format) fn read(mut object: Map<String, Value>, file_name: &str) -> Result<Document, String> {
    let mut transcript = String::new();
    let messages = object.shift_remove(KEY).unwrap_or_default();
    for (number, message) in (1..).zip(messages.as_array().into_iter().flatten()) {
        let speaker = SPEAKERS.iter().find_map(|key| message[key].as_str().or_else(|| message[key]["name"].as_str()));
        let content = CONTENTS.iter().find_map(|key| message.get(key));
        let Some((speaker, content)) = speaker.zip(content) else {
            return Err(format!("message {number} needs a `role` or a `name`, and a `content` or a `text`"));
        };
        // A content may be a list of parts, and is null where a model only calls a tool.
        let parts = content.as_array().map_or(std::slice::from_ref(content), Vec::as_slice);
        let said: Vec<_> = parts.iter().filter_map(|part| part.as_str().or_else(|| part["text"].as_str())).collect();
        if !said.is_empty() {
            transcript += &format!("{}: {}\n", speaker.trim(), said.join(" "));
        }
    }
    let id = object.get("id").map(|id| id.as_str().map_or_else(|| id.to_string(), str::to_owned));
    let mut document = super::read(&transcript, id.as_deref().unwrap_or(file_name), Style::default());
    (document.name, document.origin.format) = (id.unwrap_or_default(), Format::Offsets);
    document.source.iter_mut().for_each(|source| source.columns = SourceText::columns_of(&object));
    Ok(document)
}
