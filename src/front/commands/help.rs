//! The order of `--help`: a command's everyday flags first, and the rest under headings.
//!
//! clap lists the flags that have no heading first. A flag that several commands share is declared
//! with a heading, and a command that needs it every day lifts it out with [`everyday`].

use clap::Arg;

/// A change for `mut_args` that moves the flags with these long names to a command's first list.
pub(super) fn everyday(names: &[&str]) -> impl Fn(Arg) -> Arg {
    move |flag| match flag.get_long() {
        Some(name) if names.contains(&name) => flag.help_heading(None),
        _ => flag,
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use crate::front::Arguments;

    /// A longer list should be split under two headings.
    const MOST_IN_A_LIST: usize = 7;

    /// Each heading in a command's `--help` that has flags, and those flags without their dashes.
    fn sections(command: &str) -> Vec<(String, Vec<String>)> {
        let error = Arguments::command().try_get_matches_from(["parlour", command, "--help"]);
        let mut sections: Vec<(String, Vec<String>)> = Vec::new();
        for line in error.unwrap_err().to_string().lines() {
            if !line.starts_with(' ') && line.ends_with(':') {
                sections.push((line.trim_end_matches(':').to_owned(), Vec::new()));
            } else if let Some(rest) = line.get(6..).and_then(|it| it.strip_prefix("--")) {
                let flag = rest.split(' ').next().unwrap();
                sections.last_mut().unwrap().1.push(flag.to_owned());
            }
        }
        sections.retain(|(_, flags)| !flags.is_empty());
        sections
    }

    #[test]
    fn the_everyday_flags_come_first() {
        for (command, everyday) in [
            ("check", "watch verbose format output case step help"),
            ("grade", "out gradebook column late-penalty student help"),
            ("record", "name points hidden help"),
            ("refresh", "dry-run case help"),
        ] {
            let (heading, flags) = &sections(command)[0];
            assert_eq!((&**heading, &*flags.join(" ")), ("Options", everyday));
        }
    }

    #[test]
    fn every_flag_is_explained_in_a_short_list() {
        let parlour = Arguments::command();
        for command in parlour.get_subcommands().filter(|it| !it.is_hide_set()) {
            let sections = sections(command.get_name());
            for (heading, flags) in &sections {
                assert!(flags.len() <= MOST_IN_A_LIST, "{command}: {heading}");
            }
            for flag in command.get_arguments().filter(|it| !it.is_hide_set()) {
                assert!(flag.get_help().is_some(), "{command}: {}", flag.get_id());
                let Some(name) = flag.get_long() else {
                    continue;
                };
                let mut listed = sections.iter().flat_map(|(_, flags)| flags);
                assert!(listed.any(|it| it == name), "{command}: {name}");
            }
        }
    }

    #[test]
    fn refresh_does_not_offer_the_flags_that_it_refuses() {
        let offers_seed = |command| {
            let mut flags = sections(command).into_iter().flat_map(|(_, flags)| flags);
            flags.any(|flag| flag == "seed")
        };
        assert!(offers_seed("check") && !offers_seed("refresh"));
    }
}
