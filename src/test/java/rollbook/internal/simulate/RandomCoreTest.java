package rollbook.internal.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import rollbook.internal.answer.Outcome;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Program;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;

/** The fast plan, walked and compiled, against the plain one, on random core programs. */
class RandomCoreTest {
  static final int SCALE = Integer.getInteger("rollbook.test.scale", 1);

  /** Small, so that programs come to the limits on dice and passes. */
  private static final Limits TIGHT = Games.limits(60, 2000, 1000);

  @Test
  void programsWithoutLuckGiveTheSameValuesOrTheSameFault() {
    int answered = 0;
    int failed = 0;
    for (int seed = 0; seed < 400 * SCALE; seed++) {
      Program program = RandomCore.program(seed, false);
      Limits limits = seed % 2 == 0 ? TIGHT : Games.limits(1_000_000, 2000, 1000);
      Object fast = Samples.outcome(program, () -> Samples.fast(program, 3, limits));
      Object plain = Samples.outcome(program, () -> Samples.plain(program, 3, limits));
      if (plain instanceof Diagnostic fault && isOfGrowth(fault)) {
        // Dice are thrown in waves by one and singly by the other, so either limit may come first.
        assertThat(fast).as("seed %d", seed).isInstanceOf(Diagnostic.class);
      } else {
        assertThat(fast).as("seed %d", seed).isEqualTo(plain);
      }
      failed += plain instanceof Diagnostic ? 1 : 0;
      answered += plain instanceof Diagnostic ? 0 : 1;
    }
    assertThat(answered).isGreaterThan(200 * SCALE);
    assertThat(failed).isGreaterThan(20 * SCALE);
  }

  private static boolean isOfGrowth(Diagnostic fault) {
    return fault.code().equals("endless-loop") || fault.code().equals("limit");
  }

  @Test
  void programsWithLuckGiveTheSameDistributions() {
    int trials = 2000;
    int compared = 0;
    for (int seed = 0; seed < 100 * SCALE; seed++) {
      Program program = RandomCore.program(seed, true);
      Limits limits = Games.limits(5000, 2000, 1000);
      List<Map<Outcome, Long>> expected;
      List<Map<Outcome, Long>> actual;
      try {
        expected = Samples.counts(Samples.plain(program, trials, limits), program.words());
      } catch (Fault fault) {
        assertThatThrownBy(() -> Samples.fast(program, 100 * trials, limits))
            .as("seed %d: only the plain plan raised %s", seed, fault.getMessage())
            .isInstanceOf(Fault.class);
        continue;
      }
      try {
        actual = Samples.counts(Samples.fast(program, trials, limits), program.words());
      } catch (Fault fault) {
        // A rare fault may miss one sample by luck, but not a far larger one.
        assertThatThrownBy(() -> Samples.plain(program, 100 * trials, limits))
            .as("seed %d: only the fast plan raised %s", seed, fault.getMessage())
            .isInstanceOf(Fault.class);
        continue;
      }
      for (int i = 0; i < expected.size(); i++) {
        assertThat(Samples.alike(expected.get(i), actual.get(i), trials))
            .as("seed %d, question %d: %s against %s", seed, i, actual.get(i), expected.get(i))
            .isGreaterThan(Samples.TOO_UNLIKELY);
      }
      compared++;
    }
    assertThat(compared).isGreaterThan(40 * SCALE);
  }
}
