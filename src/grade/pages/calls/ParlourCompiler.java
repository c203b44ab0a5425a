import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeKind;
import javax.tools.*;

/**
 * Turns the calls of `jshell` cases into classes, as jshell does, but for a whole suite at once.
 * It runs none of a student's code. java.rs starts it, and reads the JSON that it writes.
 *
 * <p>Each call becomes a class that extends the one before, with a static field for each variable
 * that it declares. A field needs its type spelled out, so each case is first written as one method,
 * its sketch, from which javac works out the types.
 */
class ParlourCompiler {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);
    private static final List<String> FLAGS = List.of(
            "-proc:none", "-implicit:none", "-nowarn", "-g", "-Xmaxerrs", "100000",
            "-XDshould-stop.ifError=FLOW", "-XDstringConcat=inline");

    /** What jshell imports as it starts. */
    private static final String[] IMPORTS = {
        "io", "math", "net", "nio.file", "util", "util.concurrent", "util.function", "util.prefs",
        "util.regex", "util.stream",
    };

    /** Stands where the class should, before a name that several classes define. */
    private static final String AMBIGUOUS = "ParlourAmbiguous";

    /** The class that defines each static member. A method's name is followed by `(`. */
    private final Map<String, String> owners = new HashMap<>();
    /** Where several classes define one name, the program's first file has the last word. */
    private final Map<String, Map<String, String>> ownersByFile = new HashMap<>();
    /** Where each method is defined, by `Class.name/parameters` and by its name alone. */
    private final Map<String, String> places = new HashMap<>();
    private final Set<String> defined = new LinkedHashSet<>();
    private final TreeSet<String> packages = new TreeSet<>();

    /**
     * Given the folder of a student's sources, the name of the first, a file of cases and a file for the
     * reply, compiles the cases. Given nothing, parses the calls on its input, and prints our own
     * classes for later use.
     */
    public static void main(String[] arguments) throws IOException {
        if (arguments.length == 0) {
            System.out.println(prepare(new String(System.in.readAllBytes(), StandardCharsets.UTF_8)));
            return;
        }
        ParlourCompiler compiler = new ParlourCompiler();
        compiler.readSources(Path.of(arguments[0]), arguments[1]);
        Files.writeString(Path.of(arguments[3]), compiler.compile(Files.readString(Path.of(arguments[2]))));
    }

    private static String prepare(String request) throws IOException {
        List<ParlourSnippet> snippets = snippets(request);
        ParlourSnippet.parse(snippets);
        List<String> errors = new ArrayList<>();
        for (ParlourSnippet snippet : snippets) {
            Diagnostic<?> error = snippet.error;
            String why = error == null ? "there is nothing to run" : error.getMessage(Locale.ROOT);
            long line = error == null ? 1 : Math.max(1, error.getLineNumber() - 1);
            errors.add(snippet.form != null ? "null" : "[" + line + "," + ParlourRunner.json(why.split("\n")[0]) + "]");
        }
        Map<String, byte[]> classes = new TreeMap<>();
        for (Class<?> outer : List.of(ParlourCompiler.class, ParlourSnippet.class, ParlourRunner.class)) {
            for (Class<?> inner : outer.getNestMembers()) {
                classes.put(inner.getName(), outer.getResourceAsStream(inner.getName() + ".class").readAllBytes());
            }
        }
        return "{\"classes\":" + json(classes) + ",\"errors\":" + errors + "}";
    }

    private static List<ParlourSnippet> snippets(String encoded) {
        List<ParlourSnippet> snippets = new ArrayList<>();
        String[] calls = encoded.split("\037");
        for (int index = 0; index < calls.length; index++) {
            // jshell keeps an expression's value under its number, for later calls.
            String name = "$" + (index + 1);
            Pattern use = Pattern.compile("(?<![\\w\"$])" + Pattern.quote(name) + "\\b");
            String later = String.join("\n", Arrays.copyOfRange(calls, index + 1, calls.length));
            boolean isKept = later.contains(name) && use.matcher(later.replaceAll("\"[^\"\n]*\"", "")).find();
            String source = (isKept ? "var " + name + " = " : "") + calls[index].substring(1);
            snippets.add(new ParlourSnippet(source, calls[index].startsWith("+")));
        }
        return snippets;
    }

    private static String json(Map<String, byte[]> classes) {
        StringJoiner json = new StringJoiner(",", "{", "}");
        classes.forEach((name, bytes) -> json.add(ParlourRunner.json(name.replace('.', '/') + ".class")
                + ":" + ParlourRunner.json(new String(bytes, StandardCharsets.ISO_8859_1))));
        return json.toString();
    }

    private static String json(Collection<String> texts) {
        return texts.stream().map(ParlourRunner::json).collect(Collectors.joining(",", "[", "]"));
    }

    /** A file of source, and what javac has made of it. */
    static class Unit extends SimpleJavaFileObject {
        private static int count;

        final String text;
        final Map<String, byte[]> classes = new TreeMap<>();
        CompilationUnitTree tree;
        Trees trees;
        /** The first that was reported. */
        Diagnostic<?> error;

        Unit(String name, String text) {
            super(URI.create("string:///" + count++ + "/" + name + ".java"), Kind.SOURCE);
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreErrors) {
            return text;
        }

        int start(Tree part) {
            return (int) trees.getSourcePositions().getStartPosition(tree, part);
        }

        int end(Tree part) {
            return (int) trees.getSourcePositions().getEndPosition(tree, part);
        }
    }

    /** Parses some units, and returns the task with which to go further. */
    static JavacTask parse(List<Unit> units) throws IOException {
        if (units.isEmpty()) {
            return null;
        }
        DiagnosticListener<JavaFileObject> listener = report -> {
            if (report.getKind() == Diagnostic.Kind.ERROR && report.getSource() instanceof Unit) {
                Unit unit = (Unit) report.getSource();
                unit.error = unit.error == null ? report : unit.error;
            }
        };
        JavaFileManager inMemory = new ForwardingJavaFileManager<JavaFileManager>(FILES) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject source) {
                return new SimpleJavaFileObject(URI.create("string:///output"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return new ByteArrayOutputStream() {
                            @Override
                            public void close() {
                                ((Unit) source).classes.put(name, toByteArray());
                            }
                        };
                    }
                };
            }
        };
        JavacTask task = (JavacTask) JAVAC.getTask(null, inMemory, listener, FLAGS, null, units);
        Iterator<? extends CompilationUnitTree> parsed = task.parse().iterator();
        for (Unit unit : units) {
            unit.tree = parsed.next();
            unit.trees = Trees.instance(task);
        }
        return task;
    }

    /** What a tree declares, as `owners` has it, or else null. */
    static String declaredName(Tree tree) {
        return tree instanceof MethodTree ? ((MethodTree) tree).getName() + "("
                : tree instanceof VariableTree ? ((VariableTree) tree).getName().toString()
                : tree instanceof ClassTree ? ((ClassTree) tree).getSimpleName().toString() : null;
    }

    static boolean isStatic(Tree member) {
        ModifiersTree modifiers = member instanceof MethodTree ? ((MethodTree) member).getModifiers()
                : member instanceof VariableTree ? ((VariableTree) member).getModifiers()
                : member instanceof ClassTree ? ((ClassTree) member).getModifiers() : null;
        return modifiers == null || modifiers.getFlags().contains(Modifier.STATIC);
    }

    /** Learns the names that the student's files define, and their lines. */
    private void readSources(Path root, String entry) throws IOException {
        Map<Unit, String> files = new LinkedHashMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.sorted().collect(Collectors.toList())) {
                if (path.toString().endsWith(".java") && Files.isRegularFile(path)) {
                    String text = new String(Files.readAllBytes(path), StandardCharsets.UTF_8);
                    files.put(new Unit("X", text), path.getFileName().toString());
                }
            }
        }
        parse(new ArrayList<>(files.keySet()));
        List<String> outermost = new ArrayList<>();
        files.forEach((unit, file) -> {
            String home = Objects.toString(unit.tree.getPackageName(), "");
            for (Tree type : unit.tree.getTypeDecls()) {
                String name = home.isEmpty() ? declaredName(type) : home + "." + declaredName(type);
                // A file that the build left out, such as a test, has no class.
                if (type instanceof ClassTree && ClassLoader.getSystemResource(name.replace('.', '/') + ".class") != null) {
                    packages.add(home);
                    outermost.add(declaredName(type));
                    readClass(unit, file, (ClassTree) type, name);
                }
            }
        });
        owners.putAll(ownersByFile.getOrDefault(entry, Map.of()));
        owners.keySet().removeAll(outermost);
    }

    /** `owner` is the class's full name, or null if it is within another. */
    private void readClass(Unit unit, String file, ClassTree type, String owner) {
        defined.add(declaredName(type));
        for (Tree member : type.getMembers()) {
            String name = declaredName(member);
            if (name != null && owner != null && (isStatic(member) || member instanceof ClassTree)) {
                owners.merge(name, owner, (one, other) -> one.equals(other) ? one : AMBIGUOUS);
                ownersByFile.computeIfAbsent(file, unused -> new HashMap<>()).put(name, owner);
            }
            if (member instanceof ClassTree) {
                readClass(unit, file, (ClassTree) member, null);
            } else if (member instanceof MethodTree) {
                MethodTree method = (MethodTree) member;
                boolean isConstructor = method.getReturnType() == null;
                String shown = isConstructor ? declaredName(type) : method.getName().toString();
                long line = unit.tree.getLineMap().getLineNumber(unit.start(isConstructor ? method : method.getReturnType()));
                String place = "[" + ParlourRunner.json(file) + "," + line + "," + ParlourRunner.json(shown) + "]";
                places.putIfAbsent(declaredName(type) + "." + method.getName() + "/" + method.getParameters().size(), place);
                places.putIfAbsent(shown, place);
                defined.add(shown);
            }
        }
    }

    private String compile(String request) throws IOException {
        List<Case> cases = new ArrayList<>();
        List<ParlourSnippet> snippets = new ArrayList<>();
        for (String encoded : request.split("\036")) {
            cases.add(new Case(cases.size(), snippets(encoded)));
            snippets.addAll(cases.get(cases.size() - 1).snippets);
        }
        ParlourSnippet.parse(snippets);
        parse(cases.stream().map(Case::sketch).collect(Collectors.toList())).analyze();
        cases.forEach(Case::writeClasses);
        // javac writes no class while any has an error, so each case is cut at its first.
        for (boolean isClean = false; !isClean; ) {
            List<Unit> units = cases.stream().flatMap(each -> each.calls.stream()).collect(Collectors.toList());
            if (!units.isEmpty()) {
                parse(units).generate();
            }
            isClean = units.stream().allMatch(unit -> unit.error == null);
            cases.forEach(Case::cutAtError);
        }
        return cases.stream().map(Case::reply).collect(Collectors.joining(",", "[", "]"));
    }

    private class Case {
        final String prefix;
        final List<ParlourSnippet> snippets;
        final List<String> codes = new ArrayList<>();
        final List<String> callPlaces = new ArrayList<>();
        List<Unit> calls = new ArrayList<>();
        Unit sketch;
        String refusal = "null";

        Case(int number, List<ParlourSnippet> snippets) {
            this.prefix = "ParlourCall" + number;
            this.snippets = snippets;
        }

        /** The calls are in the student's own package, so that what is not public can be called. */
        String home() {
            return packages.isEmpty() ? "" : packages.first();
        }

        /** All that goes above a class, with the imports among the first `count` calls. */
        String header(int count) {
            StringBuilder header = new StringBuilder(home().isEmpty() ? "" : "package " + home() + ";");
            Arrays.stream(IMPORTS).forEach(name -> header.append("import java." + name + ".*;"));
            packages.tailSet(home(), false).forEach(name -> header.append("import " + name + ".*;"));
            for (int index = 0; index < count; index++) {
                header.append(snippets.get(index).form == ParlourSnippet.Form.IMPORT ? codes.get(index) : "");
            }
            return header.toString();
        }

        /** Each call is in a block within the one before, so that it can declare a name again. */
        Unit sketch() {
            Map<String, String> known = new HashMap<>(owners);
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
            sketch = new Unit(prefix, header(snippets.size()) + "class " + prefix + " {" + members
                    + "static void sketch() throws Throwable {" + body + "}".repeat(snippets.size()) + "}}");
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
                calls.add(new Unit(name, header(index + 1) + "class " + name + parent + " {" + body(index, statements) + "}"));
            }
        }

        Element elementOf(Tree tree) {
            return sketch.trees.getElement(TreePath.getPath(sketch.tree, tree));
        }

        /** Where the outermost of the student's methods that some statements call is defined. */
        String placeOf(List<? extends StatementTree> statements) {
            String[] found = {null};
            new TreeScanner<Void, Void>() {
                @Override
                public Void scan(Tree tree, Void nothing) {
                    if (found[0] == null && (tree instanceof MethodInvocationTree || tree instanceof NewClassTree)) {
                        Element callee = elementOf(tree);
                        if (callee instanceof ExecutableElement) {
                            found[0] = places.get(callee.getEnclosingElement().getSimpleName() + "." + callee.getSimpleName()
                                    + "/" + ((ExecutableElement) callee).getParameters().size());
                        } else {
                            // The arguments do not fit, so only the name is known.
                            Tree name = tree instanceof NewClassTree ? ((NewClassTree) tree).getIdentifier()
                                    : ((MethodInvocationTree) tree).getMethodSelect();
                            found[0] = places.get(name.toString().replaceAll("(?s).*\\.", ""));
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
                javax.lang.model.type.TypeMirror type = sketch.trees.getTypeMirror(TreePath.getPath(sketch.tree, call));
                boolean isSilent = (type != null && type.getKind() == TypeKind.VOID)
                        || (snippet.isAssignment() && !snippet.showsValue);
                statements = isSilent ? code + ";" : "";
                value = isSilent ? null : code;
            } else if (snippet.form == ParlourSnippet.Form.STATEMENTS) {
                statements = code;
                for (StatementTree statement : sketched) {
                    if (statement instanceof VariableTree) {
                        String name = declaredName(statement);
                        String field = prefix + "_" + index + "." + name;
                        members += "static " + typeOf(statement) + " " + name + ";";
                        statements += ((VariableTree) statement).getInitializer() == null ? "" : field + " = " + name + ";";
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
            String type = element == null || element.asType().getKind() == TypeKind.ERROR ? "&" : element.asType().toString();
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
            Matcher shared = Pattern.compile(AMBIGUOUS + "\\.(\\w+)").matcher(codes.get(index));
            if (shared.find()) {
                return "{\"event\":\"ambiguous\",\"error\":" + ParlourRunner.json("More than one class defines " + shared.group(1) + ".") + "}";
            }
            String message = error.getMessage(Locale.ROOT).replaceAll("\n *location: class [\\w.]*Parlour.*", "");
            Matcher symbol = Pattern.compile("symbol: +\\w+ ([\\w$]+)").matcher(message);
            boolean isMissing = symbol.find() && !defined.contains(symbol.group(1));
            return "{\"event\":\"uncompiled\",\"error\":" + ParlourRunner.json(message) + ",\"place\":" + callPlaces.get(index)
                    + ",\"missing\":" + (isMissing ? ParlourRunner.json(symbol.group(1)) : "null") + ",\"defined\":" + json(defined) + "}";
        }

        String reply() {
            Map<String, byte[]> classes = new TreeMap<>();
            List<String> names = new ArrayList<>();
            for (Unit call : calls) {
                classes.putAll(call.classes);
                names.add((home().isEmpty() ? "" : home() + ".") + prefix + "_" + names.size());
            }
            return "{\"classes\":" + json(classes) + ",\"names\":" + json(names) + ",\"places\":" + callPlaces + ",\"refusal\":" + refusal + "}";
        }
    }
}
