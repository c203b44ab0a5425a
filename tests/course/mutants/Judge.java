import java.lang.reflect.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/**
 * Usage: java Judge.java FOLDER COUNT
 *
 * <p>Plays FOLDER/games.txt with the programs 0.txt to COUNT.txt, and prints for each but the first
 * whether it does the `same` as the first, `differs`, or is `uncompiled`.
 *
 * <p>The programs are compiled and run in this process. Each loop counts its turns, which bounds
 * both time and memory.
 */
public class Judge {
    /** What is added to each program, in place of its keyboard, its screen and its dice. */
    static final String HARNESS = """
        static Iterator<String> answers; static StringBuilder seen; static int loops; static Random dice;
        static String typed() { loops = 0; seen.append('<'); return answers.next(); }
        static void print(Object text) { seen.append(text); }
        static void println(Object text) { seen.append(text).append('\\n'); }
        static void countTurn() { if (++loops > 2000) throw new Error(); }
        public static String play(List<String> game) {
            answers = game.iterator(); seen = new StringBuilder(); loops = 0; dice = new Random(game.hashCode());
            try { main(null); } catch (Throwable error) { seen.append(error.getClass()); }
            return seen.toString();
        }
        """;

    static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    static final StandardJavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);

    /** The program's `play`, or null if it does not compile. */
    static Method compile(Path folder, int number) throws Exception {
        String source = Files.readString(folder.resolve(number + ".txt"))
                .replace("KEYBOARD.nextLine()", "typed()").replace("System.out.", "").replace("DICE.", "dice.")
                .replaceAll("(?m)^ *(while|for) \\(.*\\{$", "$0 countTurn();")
                .replace("public class Pebble {", "public class Pebble {" + HARNESS);
        Path file = Files.createDirectory(folder.resolve("" + number)).resolve("Pebble.java");
        Files.writeString(file, source.replace("import java.util.List;", "import java.util.*;"));
        List<String> flags = List.of("-proc:none", "-XDstringConcat=inline");
        if (!JAVAC.getTask(null, FILES, report -> {}, flags, null, FILES.getJavaFileObjects(file)).call()) {
            return null;
        }
        URL[] classes = {file.getParent().toUri().toURL()};
        return new URLClassLoader(classes, null).loadClass("Pebble").getMethod("play", List.class);
    }

    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[0]);
        Map<List<String>, Object> expected = new LinkedHashMap<>();
        Method original = compile(folder, 0);
        for (String line : Files.readAllLines(folder.resolve("games.txt"))) {
            List<String> game = List.of(line.split(",", -1));
            expected.put(game, original.invoke(null, game));
        }
        for (int number = 1; number <= Integer.parseInt(arguments[1]); number++) {
            Method mutant = compile(folder, number);
            String verdict = mutant == null ? "uncompiled" : "same";
            for (Map.Entry<List<String>, Object> game : expected.entrySet()) {
                if (verdict.equals("same") && !mutant.invoke(null, game.getKey()).equals(game.getValue())) {
                    verdict = "differs";
                }
            }
            System.out.println(verdict);
        }
    }
}
