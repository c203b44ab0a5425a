
/** The names that a student's files define, and their lines. */
class ParlourSources {
    /** The owner of a name that several classes define. No such class exists, so a use of it fails. */
    static final String AMBIGUOUS = "ParlourAmbiguous";

    /** The class that defines each static member. A method's key ends in `(`, as in `price(`. */
    final Map<String, String> owners = new HashMap<>();
    /** The owners within each file. Where several classes define a name, the main file's wins. */
    private final Map<String, Map<String, String>> ownersByFile = new HashMap<>();
    /** Where each method is defined, by `Class.name/parameters` and by its name alone. */
    final Map<String, String> places = new HashMap<>();
    /** The names of all classes and methods, from which to suggest one for a name that is missing. */
    final Set<String> defined = new LinkedHashSet<>();
    final TreeSet<String> packages = new TreeSet<>();

    /** Reads every Java file below `root`. `entry` is the name of the program's main file. */
    ParlourSources(Path root, String entry) throws IOException {
        Map<ParlourCompiler.Unit, String> files = new LinkedHashMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.sorted().collect(Collectors.toList())) {
                if (path.toString().endsWith(".java") && Files.isRegularFile(path)) {
                    String text = new String(Files.readAllBytes(path), StandardCharsets.UTF_8);
                    files.put(new ParlourCompiler.Unit("X", text), path.getFileName().toString());
                }
            }
        }
        ParlourCompiler.parse(new ArrayList<>(files.keySet()));
        List<String> outermost = new ArrayList<>();
        files.forEach((unit, file) -> {
            String home = Objects.toString(unit.tree.getPackageName(), "");
            for (Tree type : unit.tree.getTypeDecls()) {
                String name = home.isEmpty() ? declaredName(type) : home + "." + declaredName(type);
                // A file that the build left out, such as a test, has no class.
                String built = String.valueOf(name).replace('.', '/') + ".class";
                if (type instanceof ClassTree && ClassLoader.getSystemResource(built) != null) {
                    packages.add(home);
                    outermost.add(declaredName(type));
                    readClass(unit, file, (ClassTree) type, name);
                }
            }
        });
        owners.putAll(ownersByFile.getOrDefault(entry, Map.of()));
        owners.keySet().removeAll(outermost);
    }

    /** Notes a class's members. `owner` is its full name, or null if it is within another class. */
    private void readClass(ParlourCompiler.Unit unit, String file, ClassTree type, String owner) {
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
                int start = unit.start(isConstructor ? method : method.getReturnType());
                String place = "[" + ParlourRunner.json(file) + "," + unit.tree.getLineMap().getLineNumber(start)
                        + "," + ParlourRunner.json(shown) + "]";
                String fullName = declaredName(type) + "." + method.getName();
                places.putIfAbsent(fullName + "/" + method.getParameters().size(), place);
                places.putIfAbsent(shown, place);
                defined.add(shown);
            }
        }
    }

    /** The name that a tree declares, in the form of a key of `owners`, or else null. */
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
}
