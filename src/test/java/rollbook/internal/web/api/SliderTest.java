package rollbook.internal.web.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.check.Input;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Sweep;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

class SliderTest {
  private static Input input(String value) {
    return Rules.load(
            Source.of("case.dice", "input x = " + value + "\nshow mean of x"),
            Rules.Reach.SHIPPED_GAMES,
            Limits.STANDARD)
        .input("x");
  }

  @ParameterizedTest
  @CsvSource({
    "10%, 1, 0%..100%:5%",
    "10% from 0 to 25%, 1, 0%..25%:1%",
    "0.3, 0.01, 0..1:0.05",
    "1.5, 0.1, 0..3:0.1",
    "1/2 from 1/3 to 2/3, 0.01, 0.34..0.66:0.01",
    "0.5 from 0.5 to 0.5, 0.1, 0.5..0.5:0.1"
  })
  void aShareSlidesInRoundStepsThatTheInputTakes(String value, String step, String sweep) {
    Input input = input(value);
    Map<?, ?> slider = (Map<?, ?>) Slider.of(input);
    assertThat(slider.get("step")).isEqualTo(step);
    assertThat(slider.get("sweep")).isEqualTo(sweep);
    assertThat(Sweep.values("x", sweep, Limits.STANDARD))
        .allSatisfy(one -> assertThat(input.taking(one)).isEqualTo(one));
  }

  @Test
  void diceHaveOnlyABox() {
    assertThat(Slider.of(input("2d6")))
        .isEqualTo(Map.of("name", "x", "prompt", "", "standard", "2d6"));
  }
}
