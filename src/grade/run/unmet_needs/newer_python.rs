//! Telling from a Python error that the program is right on a later version than this one.

use regex_lite::Regex;

/// The version that brought some syntax, its name, the error that older versions give, and a
/// pattern for the line of source.
const SYNTAX: &[(&str, &str, &str, &str)] = &[
    (
        "3.10",
        "match",
        "SyntaxError: invalid syntax",
        r"^match\b.+:$",
    ),
    (
        "3.10",
        "zip(strict=...)",
        "TypeError: zip() takes no keyword",
        r"\bstrict\s*=",
    ),
    (
        "3.10",
        "these data classes",
        "got an unexpected keyword argument",
        r"(dataclass|field)\(.*(slots|kw_only)",
    ),
    (
        "3.10",
        "bisect(key=...)",
        "'key' is an invalid keyword argument",
        "bisect|insort",
    ),
    (
        "3.11",
        "except*",
        "SyntaxError: invalid syntax",
        r"^except\s*\*.+:",
    ),
    (
        "3.12",
        "the type statement",
        "SyntaxError: invalid syntax",
        r"^type\s+\w+(\[.+\])?\s*=\s*\S",
    ),
    (
        "3.12",
        "type parameters",
        "SyntaxError: ",
        r"^((async\s+)?def\s+\w+\[.+\]\s*\(|class\s+\w+\[.+\](\(.*\))?\s*:)",
    ),
    (
        "3.12",
        "its f-strings",
        "SyntaxError: f-string: unmatched '['",
        r"\{",
    ),
    (
        "3.12",
        "its f-strings",
        "SyntaxError: f-string: unmatched '('",
        r"\{",
    ),
    (
        "3.12",
        "its f-strings",
        "SyntaxError: f-string: expecting '}'",
        r"\{",
    ),
    ("3.12", "its f-strings", "cannot include a backslash", r"\{"),
    (
        "3.12",
        "its f-strings",
        "SyntaxError: unterminated string",
        r#"\bf["'].*\{$"#,
    ),
    (
        "3.14",
        "except without brackets",
        "SyntaxError: ",
        r"^except\s+[\w.]+(\s*,\s*(\w+\.)*[A-Z]\w+)+\s*:",
    ),
    (
        "3.14",
        "t-strings",
        "SyntaxError: invalid syntax",
        r#"[=(,]\s*t["']|^return t["']"#,
    ),
];

/// What each version added to the modules and types that courses use, as `dir` shows.
const NAMES: [(&str, &str); 5] = [
    (
        "3.10",
        "Counter.total int.bit_count itertools.pairwise statistics.correlation \
         statistics.covariance statistics.linear_regression types.NoneType types.UnionType \
         typing.Concatenate typing.ParamSpec typing.TypeAlias typing.TypeGuard",
    ),
    (
        "3.11",
        "ExceptionGroup BaseExceptionGroup asyncio.TaskGroup asyncio.timeout contextlib.chdir \
         datetime.UTC enum.StrEnum enum.member enum.nonmember enum.verify math.cbrt math.exp2 \
         operator.call typing.LiteralString typing.Never typing.NotRequired typing.Required \
         typing.Self typing.TypeVarTuple typing.Unpack typing.assert_never typing.assert_type \
         typing.dataclass_transform typing.reveal_type",
    ),
    (
        "3.12",
        "Fraction.is_integer int.is_integer Path.walk calendar.Day calendar.Month \
         collections.abc.Buffer itertools.batched math.sumprod random.binomialvariate \
         typing.TypeAliasType typing.override",
    ),
    (
        "3.13",
        "Path.from_uri Path.full_match copy.replace enum.EnumDict glob.translate math.fma \
         os.process_cpu_count queue.ShutDown re.PatternError statistics.kde typing.NoDefault \
         typing.ReadOnly typing.TypeIs warnings.deprecated",
    ),
    (
        "3.14",
        "Decimal.from_number Fraction.from_number float.from_number Path.copy Path.copy_into \
         Path.move Path.move_into date.strptime functools.Placeholder heapq.heapify_max \
         heapq.heappop_max heapq.heappush_max heapq.heappushpop_max heapq.heapreplace_max \
         operator.is_none operator.is_not_none uuid.uuid6 uuid.uuid7 uuid.uuid8",
    ),
];

/// Such as "Python 3.10 or later for match", if `error` shows that a newer Python is needed.
/// `error` is the last line of `traceback`.
pub(super) fn need(error: &str, traceback: &str) -> Option<String> {
    let (version, feature) = new_name(error).or_else(|| {
        let (_, frame) = traceback.rsplit_once("  File \"")?;
        let source = frame.lines().nth(1).filter(|line| line.starts_with(' '))?;
        let source = source.split(" #").next()?.trim();
        new_syntax(error, source).or_else(|| lazy_annotation(error, source))
    })?;
    Some(format!("Python {version} or later for {feature}"))
}

/// The version that added the function, class or method that `error` says does not exist, and its
/// full name: `("3.12", "itertools.batched")`, say.
fn new_name(error: &str) -> Option<(&'static str, &'static str)> {
    let name = match Vec::from_iter(error.split('\''))[..] {
        ["ImportError: cannot import name ", name, _, module, ..] => format!("{module}.{name}"),
        [kind, owner, _, name, ..] if kind.starts_with("AttributeError: ") => {
            let owner = owner
                .trim_start_matches("Posix")
                .trim_start_matches("Windows");
            format!(
                "{}.{name}",
                owner
                    .trim_start_matches("datetime.")
                    .trim_start_matches("decimal.")
            )
        }
        ["NameError: name ", name, ..] => name.to_owned(),
        _ => return None,
    };
    NAMES
        .iter()
        .find_map(|(version, names)| Some((*version, names.split(' ').find(|new| *new == name)?)))
}

/// The version that would accept this line of `source`, and the name of the syntax that it uses.
fn new_syntax(error: &str, source: &str) -> Option<(&'static str, &'static str)> {
    let is_closed =
        |[open, close]: [char; 2]| source.matches(open).count() == source.matches(close).count();
    // A line that ends in an opening bracket or a comma goes on below. In any other line, brackets
    // that do not match are the student's mistake.
    let is_whole = source.ends_with(['(', '{', '[', ','])
        || [['{', '}'], ['[', ']'], ['(', ')']]
            .into_iter()
            .all(is_closed);
    let fits = |(_, _, words, pattern): &&(&str, &str, &str, &str)| {
        error.contains(words) && Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(source))
    };
    let (version, feature, ..) = SYNTAX.iter().find(fits).filter(|_| is_whole)?;
    Some((version, feature))
}

/// Version 3.14, if `error` comes from a type annotation in this line of `source`. From that
/// version an annotation is not evaluated when it is met, so it can name a class that is defined
/// later.
fn lazy_annotation(error: &str, source: &str) -> Option<(&'static str, &'static str)> {
    let culprit = match Vec::from_iter(error.split('\''))[..] {
        ["NameError: name ", name, ..] => format!(r"\b{}\b", regex_lite::escape(name)),
        ["TypeError: unsupported operand type(s) for |: ", ..] => r"\|".to_owned(),
        _ => return None,
    };
    let annotated = match source.split([' ', ':']).next()? {
        "else" | "try" | "except" | "finally" | "lambda" => return None,
        "def" | "async" | ")" if source.ends_with([',', '(']) => source,
        "def" | "async" | ")" => source.rsplit_once(':')?.0,
        // A variable with its type, or a parameter on a line of its own.
        _ => Regex::new(r"^\*{0,2}[\w.]+\s*:.*")
            .ok()?
            .find(source)?
            .as_str(),
    };
    // What follows `=` is a value, and not an annotation.
    let in_annotation = Regex::new(&format!(r"(:|->)[^=:({{]*{culprit}")).ok()?;
    in_annotation
        .is_match(annotated)
        .then_some(("3.14", "its type annotations"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_pattern_compiles() {
        for (.., pattern) in super::SYNTAX {
            regex_lite::Regex::new(pattern).unwrap();
        }
    }
}
