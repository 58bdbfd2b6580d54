package rollbook.internal.check;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import rollbook.internal.core.Program;

/**
 * What is suspected of a file for one set of inputs.
 *
 * @param program asks for the chance of each probe
 * @param questions each probe's place among the program's questions
 */
public record Probed(
    List<Suspicion> suspicions,
    Program program,
    IdentityHashMap<Suspicion.Probe, Integer> questions) {
  public int place(Suspicion.Probe probe) {
    return Objects.requireNonNull(questions.get(probe));
  }
}
