package rollbook.internal.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Inputs;
import rollbook.internal.answer.Story;
import rollbook.internal.check.Example;
import rollbook.internal.check.Lowered;
import rollbook.internal.check.Narration;
import rollbook.internal.core.Monitor;
import rollbook.internal.exact.Solver;
import rollbook.internal.simulate.Narrator;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;

/** Tries a file's {@code expect} and {@code example} lines. */
final class OwnTests {

  private final Rules rules;
  private final Limits limits;

  OwnTests(Rules rules, Limits limits) {
    this.rules = rules;
    this.limits = limits;
  }

  List<Claim> run() {
    List<Claim> claims = new ArrayList<>();
    Derivations run =
        new Derivations(
            rules.book(), rules.inputs(Map.of()), new Solver(limits), limits, Monitor.NONE);
    for (Lowered.Expectation expected : run.rules().lowered().expectations()) {
      claims.add(
          new Claim(
              expected.span(), Expectations.failure(expected, run.exactly(expected.asked()))));
    }
    for (Example example : rules.book().examples()) {
      claims.add(new Claim(example.span(), failure(example)));
    }
    claims.sort(Comparator.comparingInt(claim -> claim.span().start()));
    return claims;
  }

  private @Nullable Diagnostic failure(Example example) {
    Map<String, String> ending;
    try {
      Narration told = rules.book().narrate(rules.inputs(example.inputs()), example);
      Story story =
          TrialTeller.tell(
              told,
              limits,
              () -> {},
              program ->
                  Narrator.force(program, told.ending(), example.faces(), example.span(), limits));
      ending = new LinkedHashMap<>(story.ending());
    } catch (Refusal refusal) {
      Diagnostic cause = refusal.diagnostics().get(0);
      Span place = cause.span();
      String where =
          place == null || place.line() == example.span().line()
              ? ""
              : "This example fails at line " + place.line() + ". ";
      return cause.at(example.span()).saying(where + cause.message());
    }
    if ("true".equals(ending.remove(Narration.CLAIM))) {
      return null;
    }
    StringJoiner found = new StringJoiner(", ", " They give ", ".").setEmptyValue("");
    ending.forEach((name, value) -> found.add(name + " = " + value));
    return Diagnostic.error(
        "example",
        example.span(),
        "These dice do not give `" + example.claim() + "`." + found,
        "To see each step, use `rollbook roll` with `--dice '"
            + String.join(",", example.faces())
            + "'`"
            + (example.inputs().isEmpty()
                ? "."
                : " and `" + String.join(" ", Inputs.arguments(example.inputs())) + "`."));
  }
}
