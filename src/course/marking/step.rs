//! The steps of an assignment: what each must handle, and how beginners get it wrong.

/// With more faults than this together, a match could be luck.
const MOST_FAULTS: usize = 3;

/// One part of an assignment, such as taking turns, which is marked by itself.
pub(crate) struct Step {
    pub id: &'static str,
    /// Its part of the rules mark, out of 100. A step with a share of 0 is about the window, and
    /// earns the display mark instead.
    pub share: f64,
    /// What the step must do, for a mistake that has no name.
    pub rule: &'static str,
    pub checks: &'static [Check],
    /// The known mistakes that can show in it.
    pub faults: &'static [Fault],
}

/// One situation that a step must handle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Check {
    /// What is true of a program that fails it. No two checks of a game have the same.
    pub title: &'static str,
    pub role: CheckRole,
    /// How much it counts beside the step's other checks.
    pub weight: f64,
    /// How many times it must be seen to hold, in order to count as holding.
    pub fewest_times: usize,
}

/// How a check counts towards its step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CheckRole {
    /// The step is not done until this has been seen to hold.
    Needed,
    /// Another step's fault can keep the situation from arising, which is not held against this one.
    IfItArises,
    /// Even a program that does nothing passes it, as with "the game does not end early". So it
    /// earns marks only beside a check of another role.
    Passive,
    /// It judges a whole game, for a program whose single moves cannot be seen. Each game then
    /// counts as a check of its own.
    WholeGame,
}

impl Check {
    pub(crate) const fn needed(title: &'static str) -> Self {
        Check::new(title, CheckRole::Needed)
    }

    pub(crate) const fn if_it_arises(title: &'static str) -> Self {
        Check::new(title, CheckRole::IfItArises)
    }

    pub(crate) const fn passive(title: &'static str) -> Self {
        Check::new(title, CheckRole::Passive)
    }

    pub(crate) const fn whole_game(title: &'static str) -> Self {
        Check::new(title, CheckRole::WholeGame)
    }

    pub(crate) const fn with_weight(self, weight: f64) -> Self {
        Check { weight, ..self }
    }

    pub(crate) const fn seen_at_least(self, fewest_times: usize) -> Self {
        Check {
            fewest_times,
            ..self
        }
    }

    const fn new(title: &'static str, role: CheckRole) -> Self {
        Check {
            title,
            role,
            weight: 1.0,
            fewest_times: 1,
        }
    }
}

impl Step {
    /// Whether the step is about the window, and not about the rules.
    pub(super) fn is_display(&self) -> bool {
        self.share == 0.0
    }
}

/// A mistake that beginners make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub id: &'static str,
    /// What the program does, in one line.
    pub title: &'static str,
    /// What it should do.
    pub rule: &'static str,
}

/// Defines each fault as a constant, from its name, id, rule and title in that order.
macro_rules! faults {
    ($($name:ident $id:literal $rule:tt $title:literal;)+) => {
        $(pub(super) const $name: Fault = Fault { id: $id, title: $title, rule: $rule };)+
    };
}
pub(crate) use faults;

/// Every smallest set of these faults, perhaps the empty one, that `explains` a program.
pub(crate) fn smallest_explanations(
    catalogue: &[Fault],
    explains: impl Fn(&[Fault]) -> bool,
) -> Vec<Vec<Fault>> {
    let of_size = |size| {
        let mut sets = combinations(catalogue, size);
        sets.retain(|set| explains(set));
        Some(sets).filter(|sets| !sets.is_empty())
    };
    (0..=MOST_FAULTS).find_map(of_size).unwrap_or_default()
}

/// Every way to choose `size` of these faults.
fn combinations(faults: &[Fault], size: usize) -> Vec<Vec<Fault>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let ending_at = |last: usize| {
        let starts = combinations(&faults[..last], size - 1).into_iter();
        starts.map(move |start| [start, vec![faults[last]]].concat())
    };
    (0..faults.len()).flat_map(ending_at).collect()
}
