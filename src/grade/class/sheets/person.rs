//! Someone with a row in a gradebook, and the names that they answer to.

use unicode_normalization::UnicodeNormalization;

pub(crate) struct Person {
    /// The index of their row.
    pub row: usize,
    /// Their name as the gradebook writes it. It is empty in anonymous marking.
    pub name: String,
    /// The cell that holds the download's id, such as `Participant 123`.
    pub id: String,
    pub(super) group: String,
    /// What Moodle says of their work, such as `Submitted for grading - 3 hours late`.
    pub(super) status: String,
    /// Whether the system would ignore a new mark.
    pub(super) is_locked: bool,
    /// Their logins, numbers and e-mail addresses, and each address without its domain.
    accounts: Vec<String>,
    /// Their name in either order, alone and after each account.
    names: Vec<String>,
}

impl Person {
    pub(super) fn new(row: usize, id: &str, name_cells: &[&str], account_cells: &[&str]) -> Self {
        let filled = name_cells.iter().copied().filter(|cell| !cell.is_empty());
        let name = Vec::from_iter(filled).join(", ");
        let (one, other) = (name.split_once(','))
            .or(name.rsplit_once(' '))
            .unwrap_or((&name, ""));
        let mut accounts = Vec::new();
        // Brightspace writes `#` before each, so that a spreadsheet keeps leading zeros.
        for account in account_cells.iter().map(|it| it.trim_start_matches('#')) {
            accounts.push(account.to_owned());
            accounts.extend(account.split_once('@').map(|(start, _)| start.to_owned()));
        }
        accounts.retain(|account| !account.is_empty());
        let starts = [""].into_iter().chain(accounts.iter().map(String::as_str));
        let names = starts.filter(|_| !name.is_empty()).flat_map(|start| {
            [[start, one, other], [start, other, one]].map(|words| words.join(" "))
        });
        Person {
            names: names.collect(),
            row,
            name,
            id: id.to_owned(),
            group: String::new(),
            status: String::new(),
            is_locked: false,
            accounts,
        }
    }

    /// What to call them in a message.
    pub(crate) fn label(&self) -> &str {
        match self.name.is_empty() {
            true => self.key(),
            false => &self.name,
        }
    }

    /// What tells them from everyone else, in this export and the next.
    pub(crate) fn key(&self) -> &str {
        let mut keys = [&self.id].into_iter().chain(&self.accounts);
        keys.find(|key| !key.is_empty()).unwrap_or(&self.name)
    }

    /// Every way to write their accounts and their name.
    pub(super) fn spellings(&self) -> impl Iterator<Item = &String> {
        self.accounts.iter().chain(&self.names)
    }

    /// All that an instructor might call them.
    pub(crate) fn aliases(&self) -> impl Iterator<Item = &String> {
        [&self.name, &self.id].into_iter().chain(self.spellings())
    }

    /// Whether `key` is one of their accounts or their name.
    ///
    /// An account must be spelt exactly, since `jsmith (2)` is not `jsmith2`, nor `a.lee` `alee`. A
    /// name may lose its spaces and punctuation, but `Ann Alee` is not `Anna Lee`.
    pub(super) fn answers_to(&self, key: &str) -> bool {
        let is_name = |name: &String| {
            let allowed = word_ends(name);
            letters_and_digits(name) == letters_and_digits(key)
                && word_ends(key).iter().all(|it| allowed.contains(it))
        };
        let is_account = |account: &String| lower_case(account) == lower_case(key.trim());
        self.accounts.iter().any(is_account) || self.names.iter().any(is_name)
    }

    /// Moodle's word for a participant, and the number after it.
    pub(super) fn participant(&self) -> (&str, &str) {
        let word = (self.id).trim_end_matches(|character: char| character.is_ascii_digit());
        self.id.split_at(word.len())
    }

    /// Whether Moodle says that their work was late.
    pub(crate) fn is_late(&self) -> bool {
        let mut remarks = self.status.split(" - ");
        remarks.any(|remark| remark.trim_end().ends_with(" late"))
    }

    /// Whether Moodle says that they uploaded work but never submitted it.
    pub(super) fn is_draft(&self) -> bool {
        self.status.starts_with("Draft")
    }
}

fn lower_case(text: &str) -> String {
    text.nfc().flat_map(char::to_lowercase).collect()
}

/// Only the letters and digits, in lower case, which is all that some downloads keep of a name.
pub(super) fn letters_and_digits(text: &str) -> String {
    lower_case(text).replace(|letter: char| !letter.is_alphanumeric(), "")
}

/// Where each word ends, counting only letters and digits.
fn word_ends(text: &str) -> Vec<usize> {
    let text = lower_case(text);
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    let mut end = 0;
    let end_of = |word: &str| {
        end += word.len();
        end
    };
    words.filter(|word| !word.is_empty()).map(end_of).collect()
}
