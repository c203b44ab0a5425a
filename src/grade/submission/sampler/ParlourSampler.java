import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** An agent that logs where the main thread is, every few milliseconds. mod.rs reads the log. */
public final class ParlourSampler extends Thread {
    private final Thread main = Thread.currentThread();

    /** Java calls this on the main thread, before the program's own main method. */
    public static void premain(String options) {
        Thread sampler = new ParlourSampler();
        sampler.setDaemon(true);
        sampler.start();
    }

    @Override
    public void run() {
        try (OutputStream log = new FileOutputStream(System.getenv("PARLOUR_LOG"), true)) {
            while (true) {
                Thread.sleep(2);
                log.write(sample().getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException | InterruptedException problem) {
            // Without samples, the report names no place.
        }
    }

    /** One line of the log: the 20 innermost calls that are not in Java's library. */
    private String sample() {
        StringBuilder record = new StringBuilder("stack");
        int calls = 0;
        for (StackTraceElement call : main.getStackTrace()) {
            if (!call.getClassName().matches("(java|jdk|sun)\\..*") && calls++ < 20) {
                record.append('\t').append(call.getFileName());
                record.append('\t').append(call.getLineNumber());
                record.append('\t').append(call.getMethodName());
            }
        }
        return record.append('\n').toString();
    }
}
