//! What Blackboard's receipts and Gradescope's metadata say about a download.

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;
use yaml_rust2::{Yaml, YamlLoader};

use super::entry::{DownloadContext, Entry, file_name, is_plain_name};
use crate::grade::run::MIB;
use crate::grade::submission::tree::{Item, Kind};

const METADATA: &str = "submission_metadata.yml";

/// Whether a file is the receipt that Blackboard adds to each attempt.
pub(crate) fn is_receipt(file: &Path) -> bool {
    static RECEIPT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"_\d{4}(?:-\d\d){5}\.txt$").expect("a valid pattern"));
    RECEIPT.is_match(&file.to_string_lossy())
}

/// Sets each entry's student name, username and original file name from Blackboard's receipts.
///
/// A receipt's labels are in the site's language, so its fields are found by their layout. It stays
/// in the submission, since it holds any answer that was typed into the site.
pub(super) fn read_blackboard_receipts(
    entries: &mut [Entry],
    context: &DownloadContext,
) -> Result<(), String> {
    let (mut people, mut originals) = (HashMap::new(), HashMap::new());
    let receipts = entries.iter().filter(|entry| entry.item.kind == Kind::File);
    // Blackboard puts a prefix before each uploaded file's name. Only a receipt keeps its whole name.
    for receipt in receipts.filter(|entry| entry.file == file_name(&entry.item)) {
        let text = context.text(&receipt.item.path, MIB).unwrap_or_default();
        // A receipt starts like `Name: Ann Lee (alee)`.
        let value = |line: &str| Some(line.split_once(':')?.1.trim().to_owned());
        if let Some(who) = text.lines().next().and_then(value)
            && let Some((name, username)) = who.trim_end_matches(')').rsplit_once(" (")
            && receipt.owner.ends_with(&format!("_{username}"))
        {
            people.insert(receipt.owner.clone(), [name, username].map(str::to_owned));
        }
        // Each file has two indented lines: its original name, and then its name in the download.
        let indented = text.lines().filter(|line| line.starts_with('\t'));
        let values: Vec<String> = indented.filter_map(value).collect();
        for pair in values.windows(2).filter(|pair| is_plain_name(&pair[0])) {
            originals.insert((receipt.owner.clone(), pair[1].clone()), pair[0].clone());
        }
    }
    for entry in entries {
        if let Some([name, username]) = people.get(&entry.owner) {
            (entry.name, entry.id) = (name.clone(), Some(username.clone()));
            entry.people = vec![vec![name.clone()]];
        }
        if let Some(original) = originals.get(&(entry.owner.clone(), file_name(&entry.item))) {
            entry.file = original.clone();
        }
    }
    Ok(())
}

/// Sets who handed in each entry, and when, from the export's `submission_metadata.yml` if it has one.
pub(super) fn read_gradescope_metadata(
    entries: &mut [Entry],
    context: &DownloadContext,
) -> Result<(), String> {
    let items = context.tree.list(context.folder).unwrap_or_default();
    let is_metadata = |item: &&Item| item.kind == Kind::File && item.path.ends_with(METADATA);
    let Some(file) = items.iter().find(is_metadata) else {
        return Ok(());
    };
    let text = context.text(&file.path, 512 * MIB).unwrap_or_default();
    let documents = YamlLoader::load_from_str(&text).map_err(|why| format!("{METADATA}: {why}"))?;
    let Some(records) = documents.first() else {
        return Err(format!("{METADATA} is empty, or cannot be read"));
    };
    for entry in entries {
        let record = &records[entry.name.as_str()];
        let submitters = record[":submitters"]
            .as_vec()
            .map_or(&[][..], Vec::as_slice);
        // Joins one value for each submitter, from the first of `keys` that they have.
        let all = |keys: [&str; 2], separator| {
            let one = |person: &Yaml| keys.iter().find_map(|key| scalar(&person[*key]));
            let found: Option<Vec<String>> = submitters.iter().map(one).collect();
            Some(found?.join(separator)).filter(|text| !text.is_empty())
        };
        if let Some(names) = all([":name", ":email"], " and ") {
            entry.name = names;
        }
        entry.id = all([":sid", ":email"], " ");
        if let Some(owner) = all([":email", ":sid"], " ") {
            entry.owner = owner;
        }
        entry.attempt = scalar(&record[":created_at"]).unwrap_or_default();
        let known_by = |person: &Yaml| {
            let keys = [":email", ":sid", ":name"].iter();
            keys.filter_map(|key| scalar(&person[*key])).collect()
        };
        if !submitters.is_empty() {
            entry.people = submitters.iter().map(known_by).collect();
        }
    }
    Ok(())
}

/// A YAML string or number as text, unless it is empty.
fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) if !text.is_empty() => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}
