package rollbook.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import rollbook.Game;

class TypeInferenceTest {
  private static String answer(String text, String question) {
    return Game.parse(text + "\nshow " + question)
        .exact()
        .figure(question)
        .fraction()
        .orElseThrow();
  }

  @Test
  void aFractionTravelsUpALongChainOfNames() {
    String chain =
        IntStream.range(0, 150)
            .mapToObj(at -> "n" + at + " = n" + (at + 1) + "\n")
            .collect(Collectors.joining());
    assertThat(answer("repeat 151 times\n" + chain + "n150 = 1 / 2\nend", "mean of n0"))
        .isEqualTo("1/2");
  }

  @Test
  void facesAreKeptAlongNamesBranchesAndDefinitions() {
    String rules = "define same(p) = p\nx = 2d2\ny = if d2 = 1 then same(x) otherwise x\nz = y";
    assertThat(answer(rules, "mean of highest of z")).isEqualTo("7/4");
  }

  @Test
  void aRerollAboveItsRollInALoopKnowsTheSides() {
    String rules =
        "n = 2\nfor i from 1 to 2\nif i = 2 then reroll 1s once otherwise roll d(n)\nend";
    assertThat(answer(rules, "mean of sum of the roll")).isEqualTo("7/4");
  }
}
