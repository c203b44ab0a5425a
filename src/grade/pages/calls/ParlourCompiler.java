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
import javax.lang.model.type.TypeMirror;
import javax.tools.*;

/**
 * Turns the calls of `jshell` cases into classes, as jshell does, but for a whole suite at once.
 * It runs none of a student's code. java.rs starts it, and reads the JSON that it writes.
 */
class ParlourCompiler {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);
    private static final List<String> FLAGS = List.of(
            "-proc:none", "-implicit:none", "-nowarn", "-g", "-Xmaxerrs", "100000",
            "-XDshould-stop.ifError=FLOW", "-XDstringConcat=inline");

    private static final List<Class<?>> OURS = List.of(
            ParlourCompiler.class, ParlourSnippet.class, ParlourSources.class, ParlourCase.class,
            ParlourRunner.class);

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
        ParlourSources sources = new ParlourSources(Path.of(arguments[0]), arguments[1]);
        String reply = compile(Files.readString(Path.of(arguments[2])), sources);
        Files.writeString(Path.of(arguments[3]), reply);
    }

    private static String prepare(String request) throws IOException {
        List<ParlourSnippet> snippets = snippets(request);
        ParlourSnippet.parse(snippets);
        List<String> errors = new ArrayList<>();
        for (ParlourSnippet snippet : snippets) {
            Diagnostic<?> error = snippet.error;
            String why = error == null ? "there is nothing to run" : error.getMessage(Locale.ROOT);
            long line = error == null ? 1 : Math.max(1, error.getLineNumber() - 1);
            String problem = "[" + line + "," + ParlourRunner.json(why.split("\n")[0]) + "]";
            errors.add(snippet.form == null ? problem : "null");
        }
        Map<String, byte[]> classes = new TreeMap<>();
        for (Class<?> outer : OURS) {
            for (Class<?> inner : outer.getNestMembers()) {
                InputStream file = outer.getResourceAsStream(inner.getName() + ".class");
                classes.put(inner.getName(), file.readAllBytes());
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

    static String json(Map<String, byte[]> classes) {
        StringJoiner json = new StringJoiner(",", "{", "}");
        classes.forEach((name, bytes) -> json.add(ParlourRunner.json(name.replace('.', '/') + ".class")
                + ":" + ParlourRunner.json(new String(bytes, StandardCharsets.ISO_8859_1))));
        return json.toString();
    }

    static String json(Collection<String> texts) {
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
            public JavaFileObject getJavaFileForOutput(
                    Location place, String name, JavaFileObject.Kind kind, FileObject source) {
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

    private static String compile(String request, ParlourSources sources) throws IOException {
        List<ParlourCase> cases = new ArrayList<>();
        List<ParlourSnippet> snippets = new ArrayList<>();
        for (String encoded : request.split("\036")) {
            cases.add(new ParlourCase(cases.size(), snippets(encoded), sources));
            snippets.addAll(cases.get(cases.size() - 1).snippets);
        }
        ParlourSnippet.parse(snippets);
        parse(cases.stream().map(ParlourCase::sketch).collect(Collectors.toList())).analyze();
        cases.forEach(ParlourCase::writeClasses);
        // javac writes no class while any has an error, so each case is cut at its first.
        for (boolean isClean = false; !isClean; ) {
            List<Unit> units =
                    cases.stream().flatMap(each -> each.calls.stream()).collect(Collectors.toList());
            if (!units.isEmpty()) {
                parse(units).generate();
            }
            isClean = units.stream().allMatch(unit -> unit.error == null);
            cases.forEach(ParlourCase::cutAtError);
        }
        return cases.stream().map(ParlourCase::reply).collect(Collectors.joining(",", "[", "]"));
    }
}
