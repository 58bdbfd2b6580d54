package rollbook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.tngtech.archunit.core.domain.AccessTarget.CodeUnitAccessTarget;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import rollbook.internal.source.Disk;
import rollbook.internal.web.api.Route;

/**
 * Holds the kernel to what a browser can run, far sooner than its compiler would. The kernel is all
 * that the page's routes reach, short of the classes that have a twin in src/browser.
 */
class PortabilityTest {
  private static final Path BROWSER = Path.of("src/browser/java");
  private static final String CLASS_LIBRARY = "org/teavm/classlib/";

  private static final Pattern BARRED =
      Pattern.compile(
          String.join(
              "|",
              "java\\.lang\\.(Thread|Process.*|reflect\\..*|invoke\\..*)",
              "java\\.util\\.concurrent\\.(locks\\..*|.*(Executor|Future|Queue|Pool|Latch).*)",
              "java\\.(io\\.(RandomAccess)?File.*|nio\\.file\\.Files|net\\..*|awt\\..*)",
              "javax\\..*",
              "org\\.(objectweb|jfree|apache\\.batik|eclipse)\\..*",
              "com\\.fasterxml\\.jackson\\.databind\\..*"));

  private static final Set<JavaClass> KERNEL = kernel();
  private static final Map<String, Set<String>> METHODS = new HashMap<>();

  private static Set<JavaClass> kernel() {
    JavaClass root =
        new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("rollbook")
            .get(Route.class);
    Set<JavaClass> reached = new HashSet<>();
    Deque<JavaClass> waiting = new ArrayDeque<>(List.of(root));
    while (!waiting.isEmpty()) {
      JavaClass type = waiting.pop().getBaseComponentType();
      if (type.getName().startsWith("rollbook.") && !hasTwin(type.getName()) && reached.add(type)) {
        type.getDirectDependenciesFromSelf().forEach(use -> waiting.push(use.getTargetClass()));
      }
    }
    // The page gives every text a folder of its own, so it never comes to this class.
    reached.removeIf(type -> type.isEquivalentTo(Disk.class));
    return reached;
  }

  private static boolean hasTwin(String name) {
    String path = name.replaceFirst("^java\\.", "rollbook.browser.jdk.").replace('.', '/');
    return Files.exists(BROWSER.resolve(path.replaceFirst("/(\\w+)(\\$.*)?$", "/Browser$1.java")));
  }

  @Test
  void theKernelIsAllFromTextToDocuments() {
    assertThat(KERNEL.stream().map(type -> type.getPackageName().split("\\.")[2]).distinct())
        .contains("parse", "check", "simulate", "exact", "report", "experiment", "classroom");
  }

  @Test
  void itUsesNoThreadsFilesReflectionDrawingOrBytecode() {
    assertThat(
            KERNEL.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> BARRED.matcher(use.getTargetClass().getName()).matches())
                .map(use -> use.getOriginClass().getName() + ": " + use.getTargetClass().getName())
                .collect(Collectors.toSet()))
        .isEmpty();
  }

  @Test
  void theBrowserHasEachMethodOfTheJdkThatItCalls() throws IOException {
    assumeTrue(!methodsOf("java/lang/String").isEmpty(), "the quick build has no TeaVM");
    String supplied = Files.readString(BROWSER.resolve("rollbook/browser/jdk/JdkMethods.java"));
    Set<String> missing = new TreeSet<>();
    for (JavaClass type : KERNEL) {
      for (JavaAccess<?> access : type.getAccessesFromSelf()) {
        JavaClass owner = access.getTargetOwner();
        if (access.getTarget() instanceof CodeUnitAccessTarget called
            && owner.getName().startsWith("java.")
            && !owner.getName().startsWith("java.time.")
            && !hasTwin(owner.getName())
            && !isSupplied(called, supplied)
            && !methodsOf(owner.getName().replace('.', '/')).contains(signature(called))) {
          missing.add(called.getFullName() + " in " + type.getSimpleName());
        }
      }
    }
    assertThat(missing).as("to avoid, or to add to JdkMethods").isEmpty();
  }

  private static boolean isSupplied(CodeUnitAccessTarget called, String source) {
    String parameters =
        called.getRawParameterTypes().stream()
            .map(
                type -> type.getBaseComponentType().isPrimitive() ? type.getSimpleName() + " " : "")
            .map(type -> Pattern.quote(type))
            .collect(Collectors.joining("[^{]*"));
    String form = "@Supplies\\((value = )?%s\\.class[^{]* %s\\([^{]*%s";
    return Pattern.compile(
            form.formatted(called.getOwner().getSimpleName(), called.getName(), parameters))
        .matcher(source)
        .find();
  }

  private static String signature(CodeUnitAccessTarget called) {
    return called.getName()
        + called.getRawParameterTypes().stream().map(type -> type.reflect().getTypeName()).toList();
  }

  /** TeaVM's String is org.teavm.classlib.java.lang.TString. */
  private static String original(String name) {
    return name.replaceFirst("^org.teavm.classlib.(.*[./])T", "$1");
  }

  /** The signatures that TeaVM's class of this name has or inherits. */
  private static Set<String> methodsOf(String name) {
    if (METHODS.containsKey(name)) {
      return METHODS.get(name);
    }
    Set<String> methods = new HashSet<>();
    METHODS.put(name, methods);
    String own =
        name.startsWith("java/") ? CLASS_LIBRARY + name.replaceFirst("(.*/)", "$1T") : name;
    try (InputStream in = ClassLoader.getSystemResourceAsStream(own + ".class")) {
      if (in != null) {
        ClassReader reader = new ClassReader(in);
        reader.accept(new Signatures(methods), ClassReader.SKIP_CODE);
        List<String> parents = new ArrayList<>(List.of(reader.getInterfaces()));
        parents.add(reader.getSuperName());
        parents.stream()
            .flatMap(parent -> List.copyOf(methodsOf(original(parent))).stream())
            .forEach(methods::add);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return methods;
  }

  private static final class Signatures extends ClassVisitor {
    private final Set<String> found;

    Signatures(Set<String> found) {
      super(Opcodes.ASM9);
      this.found = found;
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String generic, String[] thrown) {
      List<String> parameters =
          Stream.of(Type.getArgumentTypes(descriptor))
              .map(type -> original(type.getClassName()))
              .toList();
      found.add(name + parameters);
      // A method whose name Java would not allow there, such as getClass, has it in @Rename.
      return new MethodVisitor(api) {
        @Override
        public AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
          return new AnnotationVisitor(api) {
            @Override
            public void visit(String key, Object value) {
              if (annotation.endsWith("/Rename;")) {
                found.add(value.toString() + parameters);
              }
            }
          };
        }
      };
    }
  }
}
