package rollbook.internal.classroom.mistakes;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Inputs;
import rollbook.internal.classroom.key.AnswerForm;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.key.Queries;
import rollbook.internal.classroom.key.Solution;
import rollbook.internal.classroom.mistakes.MistakeSurvey.Effect;
import rollbook.internal.classroom.mistakes.MistakeSurvey.Finding;
import rollbook.internal.report.model.Block;
import rollbook.internal.report.model.Block.Item;
import rollbook.internal.report.model.Document;
import rollbook.internal.syntax.Query;

/**
 * A survey of mistakes, for a teacher to read.
 *
 * @param command makes a command line of the arguments that follow the rule file's name
 */
public record MistakeReport(MistakeSurvey survey, Function<List<String>, String> command) {
  public Document document() {
    List<Item> questions = new ArrayList<>();
    for (AnswerKey key : survey.keys) {
      List<BigDecimal> ends = key.ends(key.places());
      String passes =
          survey.trials == null || key.accepted().isEmpty()
              ? ""
              : "; " + end(key, ends.get(0)) + " to " + end(key, ends.get(1)) + " passes";
      int at = questions.size();
      questions.add(
          new Item(
              0,
              "Question "
                  + survey.numbers.get(at)
                  + ", "
                  + question(at)
                  + ": "
                  + shown(key.solution())
                  + passes));
    }
    List<Block> blocks = new ArrayList<>(List.of(new Block.Outline(questions)));
    if (survey.findings.isEmpty() && survey.skipped.isEmpty()) {
      blocks.add(Block.text("These rules have none of the parts that are commonly misread."));
    }
    List<Item> hidden = new ArrayList<>();
    List<Item> seen = new ArrayList<>();
    List<Item> idle = new ArrayList<>();
    for (Finding finding : survey.findings) {
      Effect effect = finding.effect();
      String named = finding.mistake().named();
      if (effect.seen()) {
        seen.add(
            new Item(
                0, named + ": " + question(effect.question()) + " is " + shown(effect.wrong())));
      } else if (effect.right().sameAs(effect.wrong())
          && finding.better() == null
          && finding.roll() == null) {
        idle.add(new Item(0, named));
      } else {
        hidden.add(new Item(0, named));
        remedies(finding).forEach(line -> hidden.add(new Item(1, line)));
      }
    }
    section(blocks, "Hidden: a program may do this, and still pass", hidden);
    section(blocks, "Seen: a program that does this fails at least 9 times in 10", seen);
    section(
        blocks,
        "No difference: the answers are the same, and nothing that was tried shows these",
        idle);
    section(
        blocks,
        "Not tried",
        survey.skipped.stream().map(m -> new Item(0, m.named() + ": " + m.obstacle())).toList());
    survey.notes.forEach(note -> blocks.add(Block.note(note)));
    String trials =
        survey.trials == null ? "computed answers" : Figures.count(survey.trials, "trial");
    return new Document(survey.game.title(), Inputs.before(survey.inputs, trials), blocks);
  }

  private static void section(List<Block> blocks, String heading, List<Item> items) {
    if (!items.isEmpty()) {
      blocks.add(new Block.Section(heading, List.of(new Block.Outline(items))));
    }
  }

  private List<String> remedies(Finding finding) {
    Effect effect = finding.effect();
    List<String> lines = new ArrayList<>();
    lines.add(
        effect.right().sameAs(effect.wrong())
            ? "Cannot be seen here: every answer is exactly the same."
            : "Here " + effect(effect));
    Effect better = finding.better();
    if (better != null) {
      lines.add(
          "With " + String.join(" ", Inputs.arguments(better.inputs())) + ", " + effect(better));
    }
    if (finding.moreTrials() != null) {
      lines.add(Figures.count(finding.moreTrials(), "trial") + " would show it.");
    }
    Counterexample roll = finding.roll();
    if (roll != null) {
      lines.add("This roll " + roll.difference() + ":");
      lines.add(command.apply(roll.arguments()));
    } else if (lines.size() == 1) {
      lines.add("No other inputs, and no roll, that were tried show it.");
    }
    return lines;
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
    if (survey.keys.get(at).form().notation() == AnswerForm.Notation.CHOICE) {
      return "the first chance less the second";
    }
    return Queries.wording(survey.exam.questions().get(at));
  }

  private String shown(Solution solution) {
    return solution.kind() == Query.Kind.TIMES
        ? Figures.number(solution.expected(survey.trials))
        : solution.shown();
  }

  private static String end(AnswerKey key, BigDecimal end) {
    return key.isChance() ? end.movePointRight(2).toPlainString() + "%" : end.toPlainString();
  }
}
