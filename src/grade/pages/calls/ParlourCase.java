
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
    final String prefix;
    final List<ParlourSnippet> snippets;
    final List<String> codes = new ArrayList<>();
    final List<String> callPlaces = new ArrayList<>();
    List<ParlourCompiler.Unit> calls = new ArrayList<>();
    ParlourCompiler.Unit sketch;
    String refusal = "null";

    ParlourCase(int number, List<ParlourSnippet> snippets, ParlourSources sources) {
        this.sources = sources;
        this.prefix = "ParlourCall" + number;
        this.snippets = snippets;
    }

    /** The calls are in the student's own package, so that what is not public can be called. */
    String home() {
        return sources.packages.isEmpty() ? "" : sources.packages.first();
    }

    /** All that goes above a class, with the imports among the first `count` calls. */
    String header(int count) {
        StringBuilder header = new StringBuilder(home().isEmpty() ? "" : "package " + home() + ";");
        Arrays.stream(IMPORTS).forEach(name -> header.append("import java." + name + ".*;"));
        sources.packages.tailSet(home(), false).forEach(name -> header.append("import " + name + ".*;"));
        for (int index = 0; index < count; index++) {
            header.append(snippets.get(index).form == ParlourSnippet.Form.IMPORT ? codes.get(index) : "");
        }
        return header.toString();
    }

    /** Each call is in a block within the one before, so that it can declare a name again. */
    ParlourCompiler.Unit sketch() {
        Map<String, String> known = new HashMap<>(sources.owners);
        StringBuilder members = new StringBuilder();
        StringBuilder body = new StringBuilder();
        for (ParlourSnippet snippet : snippets) {
            String code = snippet.code(known);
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

    Element elementOf(Tree tree) {
        return sketch.trees.getElement(TreePath.getPath(sketch.tree, tree));
    }

    /** Where the outermost of the student's methods that some statements call is sources.defined. */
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

    /** `Object` serves for a type that cannot be written, or that the program lacks. */
    String typeOf(StatementTree variable) {
        Element element = elementOf(variable);
        if (element == null || element.asType().getKind() == TypeKind.ERROR) {
            return "Object";
        }
        String type = element.asType().toString();
        boolean isWritable = !type.contains("&") && !type.contains("<any") && !type.contains("<anonymous ");
        return isWritable ? type.replaceAll("[\\w.]*" + prefix + "\\.", "") : "Object";
    }

    void cutAtError() {
        for (int index = 0; index < calls.size(); index++) {
            Diagnostic<?> error = calls.get(index).error;
            if (error != null) {
                refusal = refusal(index, error);
                calls = calls.subList(0, index);
            }
        }
    }

    String refusal(int index, Diagnostic<?> error) {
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

    String reply() {
        Map<String, byte[]> classes = new TreeMap<>();
        List<String> names = new ArrayList<>();
        List<Boolean> assigns = snippets.stream().map(ParlourSnippet::isAssignment).collect(Collectors.toList());
        for (ParlourCompiler.Unit call : calls) {
            classes.putAll(call.classes);
            names.add((home().isEmpty() ? "" : home() + ".") + prefix + "_" + names.size());
        }
        return "{\"classes\":" + ParlourCompiler.json(classes) + ",\"names\":" + ParlourCompiler.json(names)
                + ",\"places\":" + callPlaces + ",\"assigns\":" + assigns + ",\"refusal\":" + refusal + "}";
    }
}
