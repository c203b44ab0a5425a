
/** One call, parsed by javac as whichever of the four forms it fits. */
class ParlourSnippet {
    /**
     * The forms that a call can take, in the order in which they are tried. javac parses only whole
     * files, so each form has the text that makes a file of such a call.
     */
    enum Form {
        IMPORT("", ";"),
        EXPRESSION("class X { Object o =", ";}"),
        STATEMENTS("class X { void m() {", ";}}"),
        MEMBER("class X {", ";}");

        final String before;
        final String after;

        Form(String before, String after) {
            this.before = before;
            this.after = after;
        }
    }

    /** Whether the page shows a value for it, which it need not for a declaration. */
    final boolean showsValue;

    /** `null` if it does not parse, and then `error` says why. */
    Form form;
    Diagnostic<?> error;
    /** The syntax trees of the call itself, without the text that was put around it. */
    List<? extends Tree> trees;

    private final String source;
    private ParlourCompiler.Unit unit;

    ParlourSnippet(String source, boolean showsValue) {
        this.source = source;
        this.showsValue = showsValue;
    }

    /** Finds the form of each call. All are parsed together, since javac is slow to start. */
    static void parse(List<ParlourSnippet> snippets) throws IOException {
        for (Form form : Form.values()) {
            List<ParlourCompiler.Unit> units = new ArrayList<>();
            List<ParlourSnippet> unparsed = new ArrayList<>();
            for (ParlourSnippet snippet : snippets) {
                if (snippet.form == null) {
                    // The call starts on the second line, and may end in a comment.
                    String text = String.join("\n", form.before, snippet.source, form.after);
                    snippet.unit = new ParlourCompiler.Unit("X", text);
                    units.add(snippet.unit);
                    unparsed.add(snippet);
                }
            }
            ParlourCompiler.parse(units);
            for (ParlourSnippet snippet : unparsed) {
                snippet.tryAs(form);
            }
        }
    }

    /** Takes this form if the call, just parsed as one, really has it. */
    private void tryAs(Form candidate) {
        if (unit.error != null) {
            // If no form fits, the error for statements is the one that makes most sense to a person.
            error = candidate == Form.STATEMENTS ? unit.error : error;
            return;
        }
        List<Tree> found = new ArrayList<>(unit.tree.getImports());
        if (candidate != Form.IMPORT) {
            found.addAll(((ClassTree) unit.tree.getTypeDecls().get(0)).getMembers());
        }
        if (candidate == Form.EXPRESSION) {
            found = found.size() == 1 ? List.of(((VariableTree) found.get(0)).getInitializer()) : List.of();
        } else if (candidate == Form.STATEMENTS) {
            found = new ArrayList<>(((MethodTree) found.get(0)).getBody().getStatements());
            found.removeIf(tree -> tree instanceof EmptyStatementTree);
            // A class must outlive its call, so it cannot be a local one.
            found = found.stream().anyMatch(tree -> tree instanceof ClassTree) ? List.of() : found;
        }
        if (!found.isEmpty()) {
            form = candidate;
            trees = found;
        }
    }

    /** Whether it is there to give a variable a value. */
    boolean isAssignment() {
        String kind = trees.get(0).getKind().name();
        return kind.equals("VARIABLE") || kind.endsWith("ASSIGNMENT") || kind.endsWith("CREMENT");
    }

    /**
     * The call's code as it must be written outside the student's class: `price(3)` becomes
     * `Fares.price(3)`, and a method that the call declares becomes static.
     *
     * <p>`owners` is as in `ParlourSources`. What the call itself declares is taken out of it, since
     * that hides the student's name from then on.
     */
    String qualifiedCode(Map<String, String> owners) {
        new TreeScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void nothing) {
                owners.remove(ParlourSources.declaredName(tree));
                return super.scan(tree, nothing);
            }
        }.scan(trees, null);
        TreeMap<Integer, String> prefixes = new TreeMap<>();
        new TreeScanner<Void, String>() {
            @Override
            public Void visitMethodInvocation(MethodInvocationTree call, String unused) {
                scan(call.getMethodSelect(), call.getMethodSelect() instanceof IdentifierTree ? "(" : "");
                return scan(call.getArguments(), "");
            }

            @Override
            public Void visitIdentifier(IdentifierTree name, String suffix) {
                String owner = owners.get(name.getName() + suffix);
                if (owner != null && form != Form.IMPORT) {
                    prefixes.put(unit.start(name), owner + ".");
                }
                return null;
            }
        }.scan(trees, "");
        for (Tree tree : form == Form.MEMBER ? trees : List.<Tree>of()) {
            if (!ParlourSources.isStatic(tree)) {
                prefixes.merge(unit.start(tree), "static ", (owner, word) -> word + owner);
            }
        }
        int end = unit.end(trees.get(trees.size() - 1));
        StringBuilder code = new StringBuilder(unit.text.substring(0, end));
        prefixes.descendingMap().forEach((at, prefix) -> code.insert((int) at, prefix));
        return code.substring(form.before.length() + 1);
    }
}
