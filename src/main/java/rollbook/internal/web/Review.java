package rollbook.internal.web;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import rollbook.internal.check.Sentence;
import rollbook.internal.engine.Rules;
import rollbook.internal.parse.Highlights;
import rollbook.internal.source.Refusal;

/**
 * All that the page can know of some rules without running them.
 *
 * @param sound whether they can run; if not, there are no inputs and nothing is said back
 */
record Review(
    boolean sound,
    List<Highlights.Mark> highlights,
    List<Problem> problems,
    String title,
    List<Slider> inputs,
    List<Sentence> readBack) {

  static Review of(Request request) {
    List<Highlights.Mark> highlights = Highlights.of(request.source());
    try {
      Rules rules = request.rules(1);
      return new Review(
          true,
          highlights,
          Problem.of(rules.book().warnings()),
          Objects.requireNonNullElse(rules.book().title(), ""),
          rules.book().inputs().stream().map(Slider::of).toList(),
          rules.readBack(Map.of()));
    } catch (Refusal refusal) {
      return new Review(
          false, highlights, Problem.of(refusal.diagnostics()), "", List.of(), List.of());
    }
  }
}
