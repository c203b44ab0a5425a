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
    /** These make javac go on after an error, so that one case's error does not hide another's. */
    private static final List<String> FLAGS = List.of(
            "-proc:none", "-implicit:none", "-nowarn", "-g", "-Xmaxerrs", "100000",
            "-XDshould-stop.ifError=FLOW", "-XDstringConcat=inline");

    /** The control characters that java.rs puts between calls and between cases. */
    private static final String CALL_SEPARATOR = "\037";
    private static final String CASE_SEPARATOR = "\036";

    private static final List<Class<?>> OURS = List.of(
            ParlourCompiler.class, ParlourSnippet.class, ParlourSources.class, ParlourCase.class,
            ParlourRunner.class);

    /**
     * With no arguments, parses the calls on standard input, and prints their errors and our own
     * class files. This is done once for a suite.
     *
     * <p>Otherwise compiles the cases against one program. The arguments are the folder of its
     * sources, the name of its main file, the file of cases, and the file for the reply.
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

    /** Parses some calls, and returns the JSON that java.rs reads as a `ParsingReply`. */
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

    /** Reads a case's calls. Each starts with `+` if the page shows a value for it, or else `-`. */
    private static List<ParlourSnippet> snippets(String encoded) {
        List<ParlourSnippet> snippets = new ArrayList<>();
        String[] calls = encoded.split(CALL_SEPARATOR);
        for (int index = 0; index < calls.length; index++) {
            // jshell keeps the value of the second call as `$2`. If a later call uses that name,
            // outside a string, then this call must declare it.
            String name = "$" + (index + 1);
            Pattern use = Pattern.compile("(?<![\\w\"$])" + Pattern.quote(name) + "\\b");
            String later = String.join("\n", Arrays.copyOfRange(calls, index + 1, calls.length));
            boolean isKept = later.contains(name) && use.matcher(later.replaceAll("\"[^\"\n]*\"", "")).find();
            String source = (isKept ? "var " + name + " = " : "") + calls[index].substring(1);
            snippets.add(new ParlourSnippet(source, calls[index].startsWith("+")));
        }
        return snippets;
    }

    /** Class files as a JSON object from path to contents, with one character for each byte. */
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
        /** The first error that javac reported in it, or null. */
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

    /**
     * Parses some units, and returns the task that can go on to analyse or compile them. Their errors
     * and class files are kept in the units themselves, and nothing is written to disk.
     */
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

    /** Compiles every case against a student's classes, and returns a JSON list of the results. */
    private static String compile(String request, ParlourSources sources) throws IOException {
        List<ParlourCase> cases = new ArrayList<>();
        List<ParlourSnippet> snippets = new ArrayList<>();
        for (String encoded : request.split(CASE_SEPARATOR)) {
            cases.add(new ParlourCase(cases.size(), snippets(encoded), sources));
            snippets.addAll(cases.get(cases.size() - 1).snippets);
        }
        ParlourSnippet.parse(snippets);
        parse(cases.stream().map(ParlourCase::writeSketch).collect(Collectors.toList())).analyze();
        cases.forEach(ParlourCase::writeClasses);
        // javac writes no class while any has an error, so each case is cut short at its first
        // error, and what is left is compiled again.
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
