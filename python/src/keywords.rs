//! A call's keyword arguments, which come as a JSON object.

use std::str::FromStr;

use clap::{Arg, ArgAction, Args, Command, FromArgMatches};
use corefkit::{Choice, Error, Result};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::failure::usage;

/// Each is taken once. `None` counts as left out.
pub struct Keywords {
    given: Map<String, Value>,
    known: Vec<String>,
}

impl FromPyObject<'_, '_> for Keywords {
    type Error = PyErr;

    fn extract(json: Borrowed<PyAny>) -> PyResult<Self> {
        let given = serde_json::from_str(&json.extract::<String>()?);
        Ok(Self {
            given: given.map_err(|error| usage(format!("an option cannot be read: {error}")))?,
            known: Vec::new(),
        })
    }
}

impl Keywords {
    /// Fills a struct of options as the command line does, with a keyword for each of its flags.
    pub fn fill<T: Args + FromArgMatches>(&mut self) -> Result<T> {
        let (mut command, mut words) = (T::augment_args(Command::new("").no_binary_name(true)), Vec::new());
        for option in command.clone().get_arguments() {
            let (flag, name) = (format!("--{}", option.get_long().unwrap_or_default()), keyword(option));
            let takes_values = option.get_action().takes_values();
            let values = match self.optional::<Value>(&name)? {
                None => continue,
                Some(Value::Bool(is_set)) if !takes_values => {
                    words.extend(is_set.then_some(flag));
                    continue;
                }
                Some(Value::Array(values)) if matches!(option.get_action(), ArgAction::Append) => {
                    // An item of a list may hold a comma.
                    command = command.mut_arg(option.get_id(), |option| option.value_delimiter(None));
                    values
                }
                Some(Value::String(list)) if option.get_value_delimiter().is_some() => {
                    list.split(',').map(|item| item.trim().into()).collect()
                }
                Some(value) => vec![value],
            };
            for value in values {
                words.push(match value {
                    Value::String(text) if takes_values => format!("{flag}={text}"),
                    Value::Number(number) if takes_values => format!("{flag}={number}"),
                    other => return Err(wrong(&name, format!("{other} is no value of this option"))),
                });
            }
        }
        let filled = command.try_get_matches_from_mut(words).and_then(|matches| T::from_arg_matches(&matches));
        filled.map_err(|error| in_keywords(&error, &command))
    }

    pub fn optional<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>> {
        self.known.push(name.into());
        let value = self.given.shift_remove(name).unwrap_or_default();
        serde_json::from_value(value).map_err(|error| wrong(name, error))
    }

    /// Replaces `setting`, if the keyword is given.
    pub fn set<T: DeserializeOwned>(&mut self, name: &'static str, setting: &mut T) -> Result<()> {
        if let Some(value) = self.optional(name)? {
            *setting = value;
        }
        Ok(())
    }

    pub fn flag(&mut self, name: &'static str) -> Result<bool> {
        Ok(self.optional(name)?.unwrap_or_default())
    }

    /// A list, or one value.
    pub fn list<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<Vec<T>> {
        if let Some(value) = self.given.get_mut(name).filter(|value| value.is_string()) {
            *value = Value::Array(vec![value.take()]);
        }
        Ok(self.optional(name)?.unwrap_or_default())
    }

    /// A list of names, or one string with commas between them.
    pub fn names(&mut self, name: &'static str) -> Result<Vec<String>> {
        if let Some(value) = self.given.get_mut(name)
            && let Some(text) = value.as_str()
        {
            *value = text.split(',').map(str::trim).collect();
        }
        self.list(name)
    }

    pub fn choice<T: Choice>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.optional::<String>(name)?.map(|text| T::named(&text).map_err(|error| wrong(name, error))).transpose()
    }

    pub fn parsed<T: FromStr<Err: ToString>>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.optional::<String>(name)?.map(|text| text.parse().map_err(|error| wrong(name, error))).transpose()
    }

    /// Refuses a keyword that nothing took.
    pub fn finish(mut self) -> Result<()> {
        let Some(name) = self.given.keys().next() else { return Ok(()) };
        self.known.sort_unstable();
        self.known.dedup();
        Err(Error::Usage(format!("`{name}` is no option of this call, which takes {}", self.known.join(", "))))
    }
}

/// `from` is a reserved word of Python.
fn keyword(option: &Arg) -> String {
    option.get_long().map_or("", |flag| if flag == "from" { "from_format" } else { flag }).replace('-', "_")
}

/// The cause that clap gives, without its advice for a shell.
fn in_keywords(error: &clap::Error, command: &Command) -> Error {
    let message = error.to_string();
    let cause = message.trim_start_matches("error: ").lines().take_while(|line| !line.is_empty());
    let cause = Vec::from_iter(cause.map(str::trim)).join(" ");
    let options = command.get_arguments();
    Error::Usage(options.fold(cause, |cause, option| cause.replace(&option.to_string(), &keyword(option))))
}

pub fn wrong(name: &str, why: impl ToString) -> Error {
    Error::Usage(format!("{name}: {}", why.to_string()))
}
