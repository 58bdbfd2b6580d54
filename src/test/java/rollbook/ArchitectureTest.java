package rollbook;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the arrows that docs/internals/architecture.md draws. */
class ArchitectureTest {
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("rollbook");

  private static final Map<String, String> MAY_USE =
      Map.ofEntries(
          Map.entry("source", ""),
          Map.entry("answer", "source"),
          Map.entry("syntax", "source"),
          Map.entry("core", "source"),
          Map.entry("parse", "source syntax"),
          Map.entry("check", "source syntax parse core lower explain"),
          Map.entry("lower", "source syntax core check"),
          Map.entry("explain", "source syntax check"),
          Map.entry("simulate", "source core answer"),
          Map.entry("exact", "source core answer"),
          Map.entry("strategy", "source core answer exact"),
          Map.entry("calculate", "source core answer"),
          Map.entry(
              "engine",
              "source syntax parse core check answer simulate exact strategy calculate working"),
          Map.entry("api", "source core check answer engine"),
          Map.entry("report", "source syntax check answer engine"),
          Map.entry("experiment", "source syntax parse core check answer engine"),
          Map.entry("spreadsheet", "source"),
          Map.entry("fit", "spreadsheet source core check answer engine report"),
          Map.entry("working", "source core answer"),
          Map.entry(
              "classroom",
              "spreadsheet source syntax parse core check answer engine report experiment"),
          Map.entry(
              "web",
              "source syntax parse core check answer engine report spreadsheet experiment"
                  + " classroom fit"),
          Map.entry(
              "cli",
              "spreadsheet source core check answer engine report experiment classroom fit web"));

  private static String part(JavaClass type) {
    return type.getPackageName().equals("rollbook") ? "api" : type.getPackageName().split("\\.")[2];
  }

  @Test
  void eachPackageUsesOnlyThoseBelowIt() {
    Set<String> strays = new TreeSet<>();
    for (JavaClass type : MAIN) {
      List<String> allowed = List.of((part(type) + " " + MAY_USE.get(part(type))).split(" "));
      type.getDirectDependenciesFromSelf().stream()
          .map(dependency -> dependency.getTargetClass().getBaseComponentType())
          .filter(
              target ->
                  target.getPackageName().startsWith("rollbook") && !allowed.contains(part(target)))
          .forEach(target -> strays.add(type.getName() + " uses " + target.getName()));
    }
    assertThat(strays).isEmpty();
  }

  @Test
  void noClassNameOccursTwice() {
    assertThat(
            MAIN.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({
    "org.antlr.., parse",
    "org.yaml.., experiment",
    "org.objectweb.., simulate",
    "picocli.., cli",
    "io.javalin.., web"
  })
  void aLibraryStaysInItsPackage(String library, String owner) {
    noClasses()
        .that()
        .resideOutsideOfPackage("rollbook.internal." + owner + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(MAIN);
  }

  @ParameterizedTest
  @CsvSource({
    "check.resolve, check.types check.lint lower explain",
    "check.types, check.lint lower explain",
    "check.lint, explain"
  })
  void aStageOfCheckingKnowsNoLaterOne(String stage, String later) {
    noClasses()
        .that()
        .resideInAPackage("rollbook.internal." + stage)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            ("rollbook.internal." + later.replace(" ", " rollbook.internal.")).split(" "))
        .check(MAIN);
  }

  @Test
  void onlyTheCommandLineTouchesTheStandardStreams() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..cli..")
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .orShould()
        .accessField(System.class, "in")
        .check(MAIN);
  }

  @Test
  void whatTheApiRunsNeedsNoOptionalLibrary() {
    classes()
        .that()
        .resideInAnyPackage(
            "rollbook",
            "..source..",
            "..syntax..",
            "..parse..",
            "..core..",
            "..check..",
            "..lower..",
            "..explain..",
            "..answer..",
            "..simulate..",
            "..exact..",
            "..engine..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "",
            "rollbook..",
            "java..",
            "org.antlr..",
            "org.jspecify..",
            "org.objectweb..",
            "org.apache.commons.numbers..",
            "org.apache.commons.statistics..",
            "org.apache.commons.text..")
        .check(MAIN);
  }
}
