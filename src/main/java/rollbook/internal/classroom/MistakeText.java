package rollbook.internal.classroom;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Inputs;
import rollbook.internal.classroom.MistakeSurvey.Effect;
import rollbook.internal.classroom.MistakeSurvey.Finding;
import rollbook.internal.report.text.Ink;
import rollbook.internal.report.text.Printable;
import rollbook.internal.syntax.Query;

/** A survey of mistakes, for a terminal. */
final class MistakeText {
  private final MistakeSurvey survey;
  private final Function<List<String>, String> command;
  private final Ink ink;
  private final StringBuilder out = new StringBuilder();

  MistakeText(MistakeSurvey survey, Function<List<String>, String> command, Ink ink) {
    this.survey = survey;
    this.command = command;
    this.ink = ink;
  }

  String all() {
    out.append(ink.bold(Printable.of(survey.game.title()))).append('\n');
    line(
        Inputs.before(
            survey.inputs,
            survey.trials == null ? "computed answers" : Figures.count(survey.trials, "trial")));
    line("");
    for (int at = 0; at < survey.keys.size(); at++) {
      Key key = survey.keys.get(at);
      List<BigDecimal> ends = key.ends(key.places());
      line(
          "  Question "
              + (at + 1)
              + ", "
              + question(at)
              + ": "
              + shown(key.solution())
              + (survey.trials == null
                  ? ""
                  : "; " + end(key, ends.get(0)) + " to " + end(key, ends.get(1)) + " passes"));
    }
    if (survey.findings.isEmpty() && survey.skipped.isEmpty()) {
      line("");
      line("These rules have none of the parts that are commonly misread.");
    }
    List<Finding> hidden =
        survey.findings.stream().filter(f -> !f.effect().seen() && !isIdle(f)).toList();
    heading("Hidden: a program may do this, and still pass", hidden);
    for (int at = 0; at < hidden.size(); at++) {
      out.append(at == 0 ? "" : "\n");
      hidden(hidden.get(at));
    }
    List<Finding> seen = survey.findings.stream().filter(f -> f.effect().seen()).toList();
    heading("Seen: a program that does this fails at least 9 times in 10", seen);
    for (Finding finding : seen) {
      Effect effect = finding.effect();
      line(
          "  "
              + finding.mistake().named()
              + ": "
              + question(effect.question())
              + " is "
              + shown(effect.wrong()));
    }
    List<Finding> idle = survey.findings.stream().filter(MistakeText::isIdle).toList();
    heading(
        "No difference: the answers are the same, and nothing that was tried shows these", idle);
    idle.forEach(finding -> line("  " + finding.mistake().named()));
    heading("Not tried", survey.skipped);
    survey.skipped.forEach(mistake -> line("  " + mistake.named() + ": " + mistake.obstacle()));
    survey.notes.forEach(note -> out.append('\n').append(note).append('\n'));
    return out.toString();
  }

  private static boolean isIdle(Finding finding) {
    return finding.effect().right().sameAs(finding.effect().wrong())
        && finding.better() == null
        && finding.roll() == null;
  }

  private void hidden(Finding finding) {
    Effect effect = finding.effect();
    out.append("  ").append(ink.yellow(Printable.of(finding.mistake().named()))).append('\n');
    line(
        effect.right().sameAs(effect.wrong())
            ? "    Cannot be seen here: every answer is exactly the same."
            : "    Here " + effect(effect));
    Effect better = finding.better();
    if (better != null) {
      line(
          "    With "
              + String.join(" ", Inputs.arguments(better.inputs()))
              + ", "
              + effect(better));
    }
    if (finding.moreTrials() != null) {
      line("    " + Figures.count(finding.moreTrials(), "trial") + " would show it.");
    }
    WorkedRoll roll = finding.roll();
    if (roll != null) {
      List<String> arguments = new ArrayList<>(Inputs.arguments(roll.inputs()));
      arguments.addAll(List.of("--dice", String.join(",", roll.faces())));
      line(
          "    This roll gives "
              + roll.right()
              + "; the mistake"
              + (roll.faces().equals(roll.mistakenFaces())
                  ? ""
                  : ", which rolls " + String.join(",", roll.mistakenFaces()) + ",")
              + " gives "
              + roll.mistaken()
              + ":");
      line("      " + command.apply(arguments));
    } else if (better == null && finding.moreTrials() == null) {
      line("    No other inputs, and no roll, that were tried show it.");
    }
  }

  private String effect(Effect effect) {
    long percent = (long) Math.floor(100 * effect.caught());
    String fails =
        survey.trials == null
            ? (effect.seen() ? "fails" : "rounds to the same")
            : "fails "
                + (percent < 1 ? "under 1" : percent >= 99 ? "over 99" : percent)
                + "% of the time";
    String wrong = shown(effect.wrong());
    String right = shown(effect.right());
    return question(effect.question())
        + " is "
        + (wrong.equals(right) ? "a hair off " : wrong + " instead of ")
        + right
        + ", which "
        + fails
        + ".";
  }

  private String question(int at) {
    return Queries.wording(survey.exam.questions().get(at));
  }

  private String shown(Solution solution) {
    return solution.kind() == Query.Kind.TIMES
        ? Figures.number(solution.expected(survey.trials))
        : solution.shown();
  }

  private static String end(Key key, BigDecimal end) {
    return key.isChance() ? end.movePointRight(2).toPlainString() + "%" : end.toPlainString();
  }

  private void heading(String text, List<?> items) {
    if (!items.isEmpty()) {
      out.append('\n').append(ink.bold(text)).append('\n');
    }
  }

  private void line(String text) {
    out.append(Printable.of(text)).append('\n');
  }
}
