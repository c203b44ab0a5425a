//! Which source file uses which, following re-exports to where a thing is defined.

use std::collections::{BTreeMap, BTreeSet};

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};

/// A path such as `["grade", "run"]`, from the crate's root or as it is written.
type Path = Vec<String>;

/// For each module, such as `grade::run`, the others that it uses.
pub(crate) type Graph = BTreeMap<String, BTreeSet<String>>;

/// What one file names.
#[derive(Default)]
struct Mentions {
    /// Each name that it imports, and from where.
    imports: BTreeMap<String, Path>,
    paths: Vec<Path>,
    is_folder: bool,
}

impl Mentions {
    fn import(&mut self, tree: &syn::UseTree, mut path: Path) {
        let name = match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(&step.tree, path);
            }
            syn::UseTree::Group(group) => {
                return (group.items.iter()).for_each(|item| self.import(item, path.clone()));
            }
            syn::UseTree::Glob(_) => return self.paths.push(path),
            syn::UseTree::Name(leaf) => (&leaf.ident, None),
            syn::UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
        };
        path.extend((name.0 != "self").then(|| name.0.to_string()));
        let local = name.1.or(path.last().cloned()).unwrap();
        self.imports.insert(local, path.clone());
        self.paths.push(path);
    }
}

impl Visit<'_> for Mentions {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(&item.tree, Path::new());
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names = path.segments.iter().map(|step| step.ident.to_string());
        (self.paths).extend(Some(names.collect::<Path>()).filter(|path| path.len() > 1));
        visit::visit_path(self, path);
    }

    /// Most macros, such as `format!` and `vec!`, take a list of expressions.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments =
            call.parse_body_with(Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated);
        arguments
            .iter()
            .flatten()
            .for_each(|argument| self.visit_expr(argument));
    }

    /// The only modules written inline are tests.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

/// `sources` has each file's path within `src`, and its text.
pub(crate) fn graph(sources: &[(String, String)]) -> Graph {
    let mut modules = BTreeMap::new();
    for (file, text) in sources {
        let names = file.trim_end_matches(".rs").split('/');
        let module = names.filter(|name| !["mod", "lib"].contains(name));
        let mut mentions = Mentions {
            is_folder: file.ends_with("mod.rs") || file == "lib.rs",
            ..Mentions::default()
        };
        mentions.visit_file(&syn::parse_file(text).unwrap());
        modules.insert(module.map(str::to_owned).collect::<Path>(), mentions);
    }
    let uses = |(module, mentions): (&Path, &Mentions)| {
        let homes = (mentions.paths.iter()).filter_map(|path| home(&modules, module, path));
        // Naming a folder uses nothing in it.
        let used = homes.filter(|(home, is_item)| *is_item || !modules[home].is_folder);
        let others = used.filter(|(home, _)| home != module);
        let names = others.map(|(home, _)| home.join("::"));
        (module.join("::"), names.collect())
    };
    modules.iter().map(uses).collect()
}

/// The module that a path leads to, and whether it goes on to an item there. `None` is another crate.
fn home(modules: &BTreeMap<Path, Mentions>, from: &Path, path: &[String]) -> Option<(Path, bool)> {
    let mut at = from.clone();
    for (index, name) in path.iter().enumerate() {
        let child = [&at[..], std::slice::from_ref(name)].concat();
        let import = modules[&at].imports.get(name);
        match (name.as_str(), import) {
            ("crate", _) => at.clear(),
            ("super", _) => _ = at.pop(),
            ("self", _) => {}
            _ if modules.contains_key(&child) => at = child,
            (_, Some(import)) if import[0] != *name => match home(modules, &at, import)? {
                (module, false) => at = module,
                item => return Some(item),
            },
            _ => return (index > 0).then_some((at, true)),
        }
    }
    Some((at, false))
}

/// The same uses, each as one between two neighbours in the innermost folder that holds both ends.
/// So a folder counts as one module, which uses whatever any of its files uses.
pub(crate) fn between_neighbours(graph: &Graph) -> Graph {
    let mut neighbours = Graph::new();
    for (module, used) in graph {
        for other in used {
            // A folder's own file, `mod.rs`, is a neighbour of the others in it.
            let ends = [module, other].map(|name| Vec::from_iter(name.split("::").chain(["mod"])));
            let shared = ends[0]
                .iter()
                .zip(&ends[1])
                .take_while(|(a, b)| a == b)
                .count();
            let [from, to] = ends.map(|names| names[..=shared].join("::"));
            neighbours.entry(from).or_default().insert(to);
        }
    }
    neighbours
}

/// Some modules that use one another in a circle, if there are any.
pub(crate) fn circle(graph: &Graph) -> Option<Vec<String>> {
    let mut rest = graph.clone();
    loop {
        let before = rest.clone();
        rest.retain(|_, used| used.iter().any(|other| before.contains_key(other)));
        if rest.len() == before.len() {
            break;
        }
    }
    let mut walk = vec![rest.keys().next()?.clone()];
    loop {
        let mut used = rest[walk.last()?].iter();
        let next = used.find(|other| rest.contains_key(*other))?;
        match walk.iter().position(|seen| seen == next) {
            Some(start) => return Some(walk.split_off(start)),
            None => walk.push(next.clone()),
        }
    }
}
