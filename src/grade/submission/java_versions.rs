//! Telling that a program which this machine's Java refuses was written for a newer one.

use std::fs;
use std::path::Path;

use regex_lite::Regex;

use super::PrepareError;
use crate::files::real_path;

/// From this version, `main` need not be public or static, take arguments, or be in a class.
pub(super) const SIMPLE_MAIN: u32 = 25;

/// The version that brought a feature, its name, and what an older `javac` prints for it. The
/// errors quote the source, so a pattern can match that too. The newest come first.
const FEATURES: &[(u32, &str, &str)] = &[
    (25, "the class IO", r"symbol: +(variable|class) IO\b"),
    (25, "import module", r"import module \w"),
    (
        25,
        "statements before super(...)",
        "call to (super|this) must be first statement in constructor",
    ),
    (
        24,
        "stream gatherers",
        r"symbol: +(variable|class) Gatherers?\b",
    ),
    (
        22,
        "the unnamed variable _",
        "'_' is a keyword|unnamed variables are a preview",
    ),
    (
        21,
        "patterns",
        r"(patterns?|null) in switch|record patterns|\b(instanceof|case) +[A-Z][\w.<>]*\((var|int|long|double|char|boolean|[A-Z]\w*) +\w|\bcase +[A-Z]\w* +\w+ +when\b",
    ),
    (
        21,
        "a method of its library",
        r"symbol: +method ((get|add|remove)(First|Last)|reversed|(first|last)Entry)\(.*\s+location: .*(List|Set|Map)<|symbol: +method (clamp|ceilDiv)\(.*\s+location: class Math|symbol: +method repeat\(.*\s+location: .*StringBuilder|symbol: +(method (ofVirtual|startVirtualThread|newVirtualThreadPerTaskExecutor)\(|class Sequenced)",
    ),
    (
        17,
        "records, text blocks or switch with ->",
        r#"\brecord +[A-Z]\w* *\(|"""|\bcase .*->|\binstanceof +[A-Z]\w* +\w|symbol: +method (toList\(\)|formatted\()"#,
    ),
];

/// The major version of the development kit that holds this `javac`, if it says.
pub(super) fn installed(javac: &Path) -> Option<u32> {
    let javac = real_path(javac).ok()?;
    let release = fs::read_to_string(javac.parent()?.with_file_name("release")).ok()?;
    let (_, version) = release.split_once("JAVA_VERSION=\"")?;
    // Java 8 calls itself 1.8.
    let version = version.strip_prefix("1.").unwrap_or(version);
    version.split(['.', '"', '-']).next()?.parse().ok()
}

/// Turns a failed build into this machine's fault, if the compiler's errors show a feature of a
/// newer Java than the `installed` one. Any other problem is returned as it is.
pub(super) fn blame_if_too_old(problem: PrepareError, installed: u32) -> PrepareError {
    let message = problem.to_string();
    let Some((_, errors)) = message.split_once('\n') else {
        return problem;
    };
    let mut newer = FEATURES.iter().filter(|(version, ..)| *version > installed);
    match newer.find(|(.., sign)| Regex::new(sign).is_ok_and(|sign| sign.is_match(errors))) {
        Some((version, feature, _)) => PrepareError::Machine(format!(
            "{}\n{errors}",
            too_old(installed, *version, feature)
        )),
        None => problem,
    }
}

/// The message for a program that uses a feature which the installed Java does not have.
pub(super) fn too_old(installed: u32, needed: u32, feature: &str) -> String {
    format!(
        "the program needs Java {needed} or later for {feature}, and this machine has Java {installed}"
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_pattern_compiles() {
        for (.., sign) in super::FEATURES {
            regex_lite::Regex::new(sign).unwrap();
        }
    }
}
