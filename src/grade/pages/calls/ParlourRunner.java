
/**
 * Makes the calls of one `jshell` case, and reports what each did. Each report is a line of JSON
 * among the program's own output, and events.rs reads them.
 *
 * <p>It is started for every case, so it has no lambda and joins no strings with `+`: the first use
 * of either takes longer than most cases do.
 */
class ParlourRunner {
    private static final java.io.PrintStream REPORTS = System.out;
    private static final int MOST_FRAMES = 20;

    /** Each argument is the class of one call. */
    public static void main(String[] classes) throws Exception {
        report(new StringBuilder("\"started\""));
        report(new StringBuilder("\"loaded\""));
        for (String name : classes) {
            String method = "run".concat(name.substring(name.lastIndexOf('_')));
            java.lang.reflect.Method call = Class.forName(name).getDeclaredMethod(method);
            call.setAccessible(true);
            try {
                Object value = call.invoke(null);
                String shown = call.getReturnType() == void.class ? "null" : json(shown(value));
                report(new StringBuilder("\"returned\",\"shown\":").append(shown));
            } catch (java.lang.reflect.InvocationTargetException wrapper) {
                report(raised(wrapper.getCause()));
            } catch (Throwable inToString) {
                report(raised(inToString));
            }
        }
        // A thread that the program has started must not keep the case waiting.
        Runtime.getRuntime().halt(0);
    }

    /** Prints an event, given all of its JSON that comes after the key `event`. */
    private static void report(StringBuilder event) {
        System.out.flush();
        REPORTS.println(event.insert(0, "#parlour-event:{\"event\":").append('}'));
        REPORTS.flush();
    }

    /** The event for an exception: its type and those above it, and a trace of the student's frames. */
    private static StringBuilder raised(Throwable error) {
        StringBuilder event = new StringBuilder("\"raised\",\"types\":[");
        for (Class<?> type = error.getClass(); type != Object.class; type = type.getSuperclass()) {
            event.append(type == error.getClass() ? "" : ",").append(json(type.getSimpleName()));
        }
        StringBuilder trace = new StringBuilder("Exception in thread \"main\" ");
        for (int depth = 0; error != null && depth < 5; error = error.getCause(), depth++) {
            // A page's variables are fields of our classes, whose names mean nothing to a student.
            String summary = error.toString().replaceAll("[\\w.]*ParlourCall[\\d_]+\\.", "");
            trace.append(depth == 0 ? "" : "Caused by: ").append(summary).append('\n');
            int frames = 0;
            for (StackTraceElement frame : error.getStackTrace()) {
                boolean isOurs = String.valueOf(frame.getFileName()).startsWith("Parlour");
                if (!isOurs && frame.getModuleName() == null && frames++ < MOST_FRAMES) {
                    trace.append("\tat ").append(frame).append('\n');
                }
            }
        }
        return event.append("],\"trace\":").append(json(trace.toString()));
    }

    /** A value as jshell shows it. */
    private static String shown(Object value) {
        if (value instanceof String || value instanceof Character) {
            return quoted(value.toString(), value instanceof String ? '"' : '\'');
        } else if (value == null || !value.getClass().isArray()) {
            return String.valueOf(value);
        }
        int length = java.lang.reflect.Array.getLength(value);
        String type = value.getClass().getSimpleName();
        StringBuilder text = new StringBuilder(type).insert(type.indexOf('[') + 1, length).append(" { ");
        for (int index = 0; index < length; index++) {
            text.append(index == 0 ? "" : ", ").append(shown(java.lang.reflect.Array.get(value, index)));
        }
        return text.append(" }").toString();
    }

    /** A string or a character as a Java literal. */
    private static String quoted(String text, char quote) {
        StringBuilder quoted = new StringBuilder().append(quote);
        for (char next : text.toCharArray()) {
            int named = "\b\t\n\f\r\\".indexOf(next);
            if (named >= 0 || next == quote) {
                quoted.append('\\').append(named >= 0 ? "btnfr\\".charAt(named) : quote);
            } else if (Character.isISOControl(next)) {
                quoted.append(String.format("\\%03o", (int) next));
            } else {
                quoted.append(next);
            }
        }
        return quoted.append(quote).toString();
    }

    /** A JSON string that is all ASCII, and so survives any console. */
    static String json(String text) {
        StringBuilder json = new StringBuilder("\"");
        // Encoding it replaces any half of a surrogate pair, which JSON cannot hold.
        java.nio.charset.Charset utf8 = java.nio.charset.StandardCharsets.UTF_8;
        for (char next : new String(String.valueOf(text).getBytes(utf8), utf8).toCharArray()) {
            if (next < ' ' || next > '~' || next == '"' || next == '\\') {
                json.append("\\u").append(Integer.toHexString(0x10000 + next).substring(1));
            } else {
                json.append(next);
            }
        }
        return json.append('"').toString();
    }
}
