
/**
 * The calls of one case, on their way to being classes.
 *
 * <p>Each call becomes a class that extends the one before, with a static field for each variable
 * that it declares. A field needs its type spelled out, so each case is first written as one method,
 * its sketch, from which javac works out the types.
 */
class ParlourCase {
    /** What jshell imports as it starts. */
    private static final String[] IMPORTS = {
        "io", "math", "net", "nio.file", "util", "util.concurrent", "util.function", "util.prefs",
        "util.regex", "util.stream",
    };

    final ParlourSources sources;
    /** How the names of this case's classes start: its calls are `ParlourCall3_0`, and so on. */
    final String prefix;
    final List<ParlourSnippet> snippets;
    /** Each call's code, with class names put before the student's static members. */
    final List<String> codes = new ArrayList<>();
    /** For each call, as JSON: where the student's method that it uses is defined. */
    final List<String> callPlaces = new ArrayList<>();
    /** The source of each call's class, up to the first that does not compile. */
    List<ParlourCompiler.Unit> calls = new ArrayList<>();
    ParlourCompiler.Unit sketch;
    /** As JSON: the event that says why the next call does not compile. */
    String refusal = "null";

    ParlourCase(int number, List<ParlourSnippet> snippets, ParlourSources sources) {
        this.sources = sources;
        this.prefix = "ParlourCall" + number;
        this.snippets = snippets;
    }

    /** The package for the calls. It is the student's own, so that they can use what is not public. */
    String packageName() {
        return sources.packages.isEmpty() ? "" : sources.packages.first();
    }

    /** All that goes above a class, with the imports among the first `count` calls. */
    String header(int count) {
        StringBuilder header = new StringBuilder(packageName().isEmpty() ? "" : "package " + packageName() + ";");
        Arrays.stream(IMPORTS).forEach(name -> header.append("import java." + name + ".*;"));
        sources.packages.tailSet(packageName(), false).forEach(name -> header.append("import " + name + ".*;"));
        for (int index = 0; index < count; index++) {
            header.append(snippets.get(index).form == ParlourSnippet.Form.IMPORT ? codes.get(index) : "");
        }
        return header.toString();
    }

    /**
     * Writes the whole case as one method. Each call is in a block within the one before, so that
     * it can declare a name again.
     */
    ParlourCompiler.Unit writeSketch() {
        Map<String, String> known = new HashMap<>(sources.owners);
        StringBuilder members = new StringBuilder();
        StringBuilder body = new StringBuilder();
        for (ParlourSnippet snippet : snippets) {
            String code = snippet.qualifiedCode(known);
            codes.add(code);
            if (snippet.form == ParlourSnippet.Form.EXPRESSION) {
                boolean mayBeVoid = snippet.trees.get(0) instanceof MethodInvocationTree;
                body.append(mayBeVoid ? code + ";" : "String.valueOf(" + code + ");");
            } else if (snippet.form != ParlourSnippet.Form.IMPORT) {
                (snippet.form == ParlourSnippet.Form.MEMBER ? members : body).append(code);
            }
            body.append("\n{");
        }
        sketch = new ParlourCompiler.Unit(prefix, header(snippets.size()) + "class " + prefix + " {"
                + members + "static void sketch() throws Throwable {" + body + "}".repeat(snippets.size()) + "}}");
        return sketch;
    }

    /** Writes a class for each call. javac must have analysed the sketch first. */
    void writeClasses() {
        List<? extends Tree> types = sketch.tree.getTypeDecls();
        List<? extends Tree> members = ((ClassTree) types.get(types.size() - 1)).getMembers();
        BlockTree block = ((MethodTree) members.get(members.size() - 1)).getBody();
        for (int index = 0; index < snippets.size(); index++) {
            List<? extends StatementTree> statements = block.getStatements();
            block = (BlockTree) statements.get(statements.size() - 1);
            statements = statements.subList(0, statements.size() - 1);
            callPlaces.add(placeOf(statements));
            String name = prefix + "_" + index;
            String parent = index == 0 ? "" : " extends " + prefix + "_" + (index - 1);
            String text = "class " + name + parent + " {" + body(index, statements) + "}";
            calls.add(new ParlourCompiler.Unit(name, header(index + 1) + text));
        }
    }

    /** The variable or method that a part of the sketch refers to. */
    Element elementOf(Tree tree) {
        return sketch.trees.getElement(TreePath.getPath(sketch.tree, tree));
    }

    /** Where the student's method that some statements call is defined. In `f(g())` that is `f`. */
    String placeOf(List<? extends StatementTree> statements) {
        String[] found = {null};
        new TreeScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void nothing) {
                boolean isCall = tree instanceof MethodInvocationTree || tree instanceof NewClassTree;
                if (found[0] == null && isCall) {
                    Element callee = elementOf(tree);
                    if (callee instanceof ExecutableElement) {
                        String name = callee.getEnclosingElement().getSimpleName() + "." + callee.getSimpleName();
                        int count = ((ExecutableElement) callee).getParameters().size();
                        found[0] = sources.places.get(name + "/" + count);
                    } else {
                        // The arguments do not fit, so only the name is known.
                        Tree name = tree instanceof NewClassTree ? ((NewClassTree) tree).getIdentifier()
                                : ((MethodInvocationTree) tree).getMethodSelect();
                        found[0] = sources.places.get(name.toString().replaceAll("(?s).*\\.", ""));
                    }
                }
                return super.scan(tree, nothing);
            }
        }.scan(statements, null);
        return String.valueOf(found[0]);
    }

    /** The members of a call's class. `sketched` is what stands for the call in the sketch. */
    String body(int index, List<? extends StatementTree> sketched) {
        ParlourSnippet snippet = snippets.get(index);
        String code = codes.get(index);
        String members = snippet.form == ParlourSnippet.Form.MEMBER ? code : "";
        String statements = "";
        String value = null;
        if (snippet.form == ParlourSnippet.Form.EXPRESSION) {
            Tree call = ((ExpressionStatementTree) sketched.get(0)).getExpression();
            TypeMirror type = sketch.trees.getTypeMirror(TreePath.getPath(sketch.tree, call));
            boolean isSilent = (type != null && type.getKind() == TypeKind.VOID)
                    || (snippet.isAssignment() && !snippet.showsValue);
            statements = isSilent ? code + ";" : "";
            value = isSilent ? null : code;
        } else if (snippet.form == ParlourSnippet.Form.STATEMENTS) {
            statements = code;
            for (StatementTree statement : sketched) {
                if (statement instanceof VariableTree) {
                    String name = ParlourSources.declaredName(statement);
                    String field = prefix + "_" + index + "." + name;
                    members += "static " + typeOf(statement) + " " + name + ";";
                    boolean hasValue = ((VariableTree) statement).getInitializer() != null;
                    statements += hasValue ? field + " = " + name + ";" : "";
                    value = snippet.showsValue ? field : null;
                }
            }
        }
        return members + "static " + (value == null ? "void" : "Object") + " run_" + index + "() throws Throwable {"
                + statements + (value == null ? "" : "return " + value + ";") + "}";
    }

    /** A variable's type as source code, or `Object` if it cannot be written or the program lacks it. */
    String typeOf(StatementTree variable) {
        Element element = elementOf(variable);
        if (element == null || element.asType().getKind() == TypeKind.ERROR) {
            return "Object";
        }
        String type = element.asType().toString();
        boolean isWritable = !type.contains("&") && !type.contains("<any") && !type.contains("<anonymous ");
        return isWritable ? type.replaceAll("[\\w.]*" + prefix + "\\.", "") : "Object";
    }

    /** Drops the first call that does not compile and all after it, and notes why. */
    void cutAtError() {
        for (int index = 0; index < calls.size(); index++) {
            Diagnostic<?> error = calls.get(index).error;
            if (error != null) {
                refusal = compileErrorEvent(index, error);
                calls = calls.subList(0, index);
            }
        }
    }

    /** The event, as JSON, for a call that does not compile. */
    String compileErrorEvent(int index, Diagnostic<?> error) {
        Matcher shared = Pattern.compile(ParlourSources.AMBIGUOUS + "\\.(\\w+)").matcher(codes.get(index));
        if (shared.find()) {
            String why = "More than one class defines " + shared.group(1) + ".";
            return "{\"event\":\"undecided\",\"error\":" + ParlourRunner.json(why) + "}";
        }
        String message = error.getMessage(Locale.ROOT).replaceAll("\n *location: class [\\w.]*Parlour.*", "");
        Matcher symbol = Pattern.compile("symbol: +\\w+ ([\\w$]+)").matcher(message);
        boolean isMissing = symbol.find() && !sources.defined.contains(symbol.group(1));
        return "{\"event\":\"uncompiled\",\"error\":" + ParlourRunner.json(message)
                + ",\"place\":" + callPlaces.get(index)
                + ",\"missing\":" + (isMissing ? ParlourRunner.json(symbol.group(1)) : "null")
                + ",\"defined\":" + ParlourCompiler.json(sources.defined) + "}";
    }

    /** This case as JSON, which java.rs reads as a `CompiledCase`. */
    String reply() {
        Map<String, byte[]> classes = new TreeMap<>();
        List<String> names = new ArrayList<>();
        List<Boolean> assigns = snippets.stream().map(ParlourSnippet::isAssignment).collect(Collectors.toList());
        for (ParlourCompiler.Unit call : calls) {
            classes.putAll(call.classes);
            names.add((packageName().isEmpty() ? "" : packageName() + ".") + prefix + "_" + names.size());
        }
        return "{\"classes\":" + ParlourCompiler.json(classes) + ",\"names\":" + ParlourCompiler.json(names)
                + ",\"places\":" + callPlaces + ",\"assigns\":" + assigns + ",\"refusal\":" + refusal + "}";
    }
}
