import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.jar.JarFile;

/**
 * Runs a JVM program once for each line on stdin, each time with its classes loaded anew.
 *
 * <p>The arguments are its folder or jar, its main class (empty for a jar), and the files for its
 * stdin, stdout and stderr. `run/host.rs` describes the lines that are exchanged.
 */
public final class WarmHost {
    // The program's classes are edited to use these three and `exit` in place of the JVM's own.
    public static volatile FileDescriptor in;
    public static volatile FileDescriptor out;
    public static volatile FileDescriptor err;

    private static volatile Run current;

    public static void exit(int status) {
        current.end(status);
        throw new Error("the program has called System.exit");
    }

    public static void main(String[] arguments) throws Exception {
        File home = new File(arguments[0]);
        String mainClass = arguments[1];
        if (mainClass.isEmpty()) {
            try (JarFile jar = new JarFile(home)) {
                mainClass = jar.getManifest().getMainAttributes().getValue("Main-Class");
            }
        }
        URLClassLoader library = new URLClassLoader(new URL[] {home.toURI().toURL()});
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        PrintStream replies = System.out;
        Properties properties = System.getProperties();
        Locale locale = Locale.getDefault();
        TimeZone zone = TimeZone.getDefault();

        replies.println("ready");
        for (String order = orders.readLine(); order != null; order = orders.readLine()) {
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(locale);
            TimeZone.setDefault(zone);
            Thread.setDefaultUncaughtExceptionHandler(null);
            long started = System.nanoTime();
            current = new Run(arguments[2], arguments[3], arguments[4]);
            String[] own = order.isEmpty() ? new String[0] : order.split("\t");
            int status = current.perform(new FreshLoader(library), mainClass, own);
            replies.println((status & 0xFF) + " " + (System.nanoTime() - started) / 1000 + " 0");
        }
    }

    /** One run of the program, with its streams. */
    private static final class Run {
        /** Every run's threads are in it, and none outlasts its run. */
        private static final ThreadGroup THREADS = new ThreadGroup("main");

        private final FileInputStream input;
        private final FileOutputStream output;
        private final FileOutputStream errors;
        private volatile boolean hasThrown;
        private Integer status;

        Run(String inputPath, String outputPath, String errorPath) throws IOException {
            input = new FileInputStream(inputPath);
            output = new FileOutputStream(outputPath, true);
            errors = new FileOutputStream(errorPath, true);
            in = input.getFD();
            out = output.getFD();
            err = errors.getFD();
            // As the JVM makes its own, which it does not flush at the end either.
            System.setIn(new BufferedInputStream(input));
            System.setOut(new PrintStream(new BufferedOutputStream(output), true, "UTF-8"));
            System.setErr(new PrintStream(new BufferedOutputStream(errors), true, "UTF-8"));
        }

        int perform(ClassLoader loader, String mainClass, String[] arguments) throws Exception {
            Thread main = new Thread(THREADS, () -> callMain(loader, mainClass, arguments), "main");
            main.setContextClassLoader(loader);
            main.start();
            joinThreads(false);
            int first = end(hasThrown ? 1 : 0);
            joinThreads(true);
            return first;
        }

        private void callMain(ClassLoader loader, String mainClass, String[] arguments) {
            try {
                Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) arguments);
            } catch (Throwable thrown) {
                hasThrown = true;
                System.err.print("Exception in thread \"main\" ");
                boolean isWrapped = thrown instanceof InvocationTargetException;
                (isWrapped ? thrown.getCause() : thrown).printStackTrace();
            }
        }

        /** A daemon that never ends makes this wait until the judge ends the host. */
        private static void joinThreads(boolean daemonsToo) throws InterruptedException {
            boolean hasJoined = true;
            while (hasJoined) {
                hasJoined = false;
                Thread[] threads = new Thread[THREADS.activeCount() + 1];
                for (Thread thread : Arrays.copyOf(threads, THREADS.enumerate(threads))) {
                    if (daemonsToo || !thread.isDaemon()) {
                        thread.join();
                        hasJoined = true;
                    }
                }
            }
        }

        /** From here on, nothing that the program writes arrives. The first status stands. */
        synchronized int end(int newStatus) {
            if (status == null) {
                status = newStatus;
                try {
                    input.close();
                    output.close();
                    errors.close();
                } catch (IOException failure) {
                    Runtime.getRuntime().halt(1);
                }
            }
            return status;
        }
    }

    /** Defines the program's classes anew, so that their static fields start afresh. */
    private static final class FreshLoader extends ClassLoader {
        private static final Map<String, byte[]> EDITED = new Hashtable<>();

        private final URLClassLoader library;

        FreshLoader(URLClassLoader library) {
            this.library = library;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            // Kotlin's library is slow to load, and only its reader of stdin keeps any state.
            if (name.startsWith("kotlin.") && !name.startsWith("kotlin.io.")) {
                return library.loadClass(name);
            }
            URL file = library.findResource(name.replace('.', '/') + ".class");
            if (file == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] bytes = EDITED.computeIfAbsent(name, key -> redirected(read(file)));
            return defineClass(name, bytes, 0, bytes.length);
        }

        private static byte[] read(URL file) {
            try (InputStream stream = new BufferedInputStream(file.openStream())) {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                for (int next = stream.read(); next >= 0; next = stream.read()) {
                    bytes.write(next);
                }
                return bytes.toByteArray();
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    private static final List<String> REDIRECTED = Arrays.asList("java/lang/System.exit",
            "java/io/FileDescriptor.in", "java/io/FileDescriptor.out", "java/io/FileDescriptor.err");

    // The constant pool of a class file, as section 4.4 of the JVM's specification has it.
    private static final int POOL_COUNT_AT = 8;
    private static final byte TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, METHOD = 10;
    /** The bytes that follow each tag. A text has its letters besides. */
    private static final int[] BYTES_BY_TAG =
            {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    /** A class file in which each use of one of `REDIRECTED` names this class as its owner. */
    private static byte[] redirected(byte[] bytes) {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(POOL_COUNT_AT);
        int[] starts = new int[count];
        int end = POOL_COUNT_AT + 2;
        for (int entry = 1; entry < count; entry++) {
            byte tag = bytes[end];
            starts[entry] = end;
            end += 1 + BYTES_BY_TAG[tag] + (tag == TEXT ? file.getChar(end + 1) : 0);
            if (tag == LONG || tag == DOUBLE) {
                entry++; // These two count twice.
            }
        }
        for (int start : starts) {
            if (bytes[start] == FIELD || bytes[start] == METHOD) {
                String owner = nameOf(file, starts, file.getChar(start + 1));
                String member = nameOf(file, starts, file.getChar(start + 3));
                if (REDIRECTED.contains(owner + "." + member)) {
                    file.putChar(start + 1, (char) (count + 1));
                }
            }
        }
        file.putChar(POOL_COUNT_AT, (char) (count + 2));

        byte[] name = WarmHost.class.getName().getBytes();
        ByteBuffer edited = ByteBuffer.allocate(bytes.length + name.length + 6).put(bytes, 0, end);
        edited.put(TEXT).putChar((char) name.length).put(name).put(CLASS).putChar((char) count);
        return edited.put(bytes, end, bytes.length - end).array();
    }

    /** The text that an entry for a class, or for a member's name and type, points to first. */
    private static String nameOf(ByteBuffer file, int[] starts, int entry) {
        int text = starts[file.getChar(starts[entry] + 1)];
        return new String(file.array(), text + 3, file.getChar(text + 1));
    }
}
