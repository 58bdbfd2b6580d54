package rollbook.internal.check.resolve;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Match;
import rollbook.internal.syntax.Phrase;

/** Makes a rule that ends in {@code instead} take its dice away from the rules above it. */
final class Instead {
  static final String WORD = "instead";

  private Instead() {}

  static void apply(List<ScoringRule> rules, FileSymbols file, List<Diagnostic> mistakes) {
    for (int at = 0; at < rules.size(); at++) {
      ScoringRule rule = rules.get(at);
      Name word = rule.rule().tally();
      if (word == null
          || !word.key().equals(WORD)
          || !file.isModifier(word)
          || rule.points() == null) {
        continue;
      }
      List<ScoringRule> above =
          rules.subList(0, at).stream()
              .filter(
                  other ->
                      other.points() != null
                          && other.points().tally().key().equals(rule.points().tally().key()))
              .toList();
      Phrase.Count each = eachDie(rule);
      if (each == null
          || rule.guard() != null
          || above.isEmpty()
          || above.stream().anyMatch(other -> eachDie(other) == null)) {
        mistakes.add(
            Diagnostic.error(
                "two-readings",
                rule.span(),
                "`instead` replaces what one die scores in the rules above, and here it is unclear"
                    + " what is replaced.",
                "To replace all of the other rules, put this one first, and start them with"
                    + " `otherwise`.",
                "To add to them, leave out `instead`."));
        continue;
      }
      Face others = new Face.Combined(Face.Combined.Logic.NONE, each.match().faces(), each.span());
      rules.replaceAll(other -> above.contains(other) ? without(other, others) : other);
    }
  }

  /** The trigger of a rule that fires for single dice of the roll; else null. */
  private static Phrase.@Nullable Count eachDie(ScoringRule rule) {
    return rule.trigger() instanceof Phrase.Count each
            && each.match().groupSize() == null
            && each.pool() == null
        ? each
        : null;
  }

  private static ScoringRule without(ScoringRule rule, Face others) {
    Phrase.Count each = Objects.requireNonNull(eachDie(rule));
    List<Face> faces =
        each.match().faces().stream()
            .<Face>map(
                face ->
                    new Face.Combined(Face.Combined.Logic.ALL, List.of(face, others), face.span()))
            .toList();
    return new ScoringRule(
        rule.statement(),
        rule.rule(),
        rule.guard(),
        new Phrase.Count(new Match(null, faces, each.match().span()), null, each.span()),
        rule.points());
  }
}
