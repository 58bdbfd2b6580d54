package rollbook.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

class RecipesTest {
  private static Rules load(Source source) {
    return Rules.load(source, Rules.Reach.SHIPPED_GAMES, Limits.STANDARD);
  }

  static Stream<String> names() {
    return Recipes.all().stream().map(Recipes.Recipe::name);
  }

  @ParameterizedTest
  @MethodSource("names")
  void eachRunsWithNoWarningAndMeetsItsExpectation(String name) {
    assertThat(load(Recipes.find(name).orElseThrow().source()).warnings()).isEmpty();
    assertThat(load(Source.read(Path.of("rules/recipes", name + ".dice"), Limits.STANDARD)).test())
        .isNotEmpty()
        .extracting(Claim::failure)
        .containsOnlyNulls();
    assertThat(Shipped.find(name)).as("a game of the same name").isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          10 attacks; hit on 3+; wound on 4+; save on 5+                         | hit-wound-save
          d20+6 to hit vs AC 15, and a nat 20 crits for double dice              | hit-then-damage
          target makes a DC 15 dex save; half damage if successful               | saving-throw
          Sam grabs two socks out of a box, hoping for a nice colour             | bag
          how long must I wait, rolling until I see a six                        | roll-until
          our stall pays a prize, and a go should cost enough money for a profit | stake
          """)
  void anErrorWithNoFixShowsTheNearestOnce(String text, String name) {
    Refusal refusal = catchThrowableOfType(Refusal.class, () -> load(Source.of("test", text)));
    assertThat(refusal.diagnostics().stream().flatMap(error -> error.fixes().stream()))
        .filteredOn(fix -> fix.startsWith("The recipe"))
        .singleElement()
        .asString()
        .startsWith("The recipe `" + name + "`")
        .doesNotContain("\nexpect", "Found by");
  }
}
