package rollbook.internal.web.api;

import static rollbook.internal.web.api.JsonValues.object;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import rollbook.internal.engine.Mender;
import rollbook.internal.engine.Rules;
import rollbook.internal.parse.Highlights;
import rollbook.internal.parse.RuleParser;
import rollbook.internal.source.Fix;
import rollbook.internal.source.Refusal;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;

/** All that the page can know of some rules without running them. */
final class Review {
  private static final Set<Query.Kind> ONE_NUMBER =
      Set.of(
          Query.Kind.CHANCE,
          Query.Kind.MEAN,
          Query.Kind.VARIANCE,
          Query.Kind.DEVIATION,
          Query.Kind.MEDIAN,
          Query.Kind.PERCENTILE,
          Query.Kind.MODE);

  private Review() {}

  static Reply of(Request request, Job job) {
    List<?> highlights =
        Highlights.of(request.source()).stream()
            .map(one -> object("start", one.start(), "end", one.end(), "style", one.style().name()))
            .toList();
    try {
      Rules rules = request.rules(1);
      return Reply.json(
          "sound", true,
          "highlights", highlights,
          "problems", Problems.of(rules.book().warnings(), Request.TYPED),
          "title", Objects.requireNonNullElse(rules.book().title(), ""),
          "inputs", rules.book().inputs().stream().map(Slider::of).toList(),
          "statements", changeable(rules),
          "questions", questions(rules),
          "readBack",
              rules.readBack(Map.of()).stream()
                  .map(sentence -> object("depth", sentence.depth(), "text", sentence.text()))
                  .toList());
    } catch (Refusal refusal) {
      return Reply.json(
          "sound",
          false,
          "highlights",
          highlights,
          "problems",
          Problems.of(refusal.diagnostics(), Request.TYPED),
          "mendable",
          refusal.diagnostics().stream()
                  .filter(one -> one.remedies().stream().anyMatch(Fix::certain))
                  .count()
              > 1);
    }
  }

  /** The rules after every fix that has only one meaning. */
  static Reply mended(Request request, Job job) {
    Mender.Mended mended =
        Mender.mend(request.source(), Rules.Reach.SHIPPED_GAMES, job.quota().limits());
    return Reply.json("rules", mended.source().text());
  }

  /** The statements of one line that a variant may change: the game's, not its questions. */
  private static List<?> changeable(Rules rules) {
    BitSet ofTheGame = new BitSet();
    Walk.statements(rules.script().statements()).stream()
        .filter(one -> !(one instanceof Declaration) || one instanceof Declaration.Named)
        .map(Statement::span)
        .filter(span -> !span.text().contains("\n"))
        .forEach(span -> ofTheGame.set(span.start(), span.end()));
    // A statement may stand for only a part of its sentence, and a variant names the whole.
    return RuleParser.sentences(rules.script().source()).stream()
        .filter(span -> !ofTheGame.get(span.start(), span.end()).isEmpty())
        .map(span -> object("line", span.line(), "text", span.text()))
        .toList();
  }

  /** The file's own questions that have one number for an answer, as homework needs. */
  private static List<?> questions(Rules rules) {
    return Walk.only(rules.script().statements(), Declaration.Show.class).stream()
        .map(Declaration.Show::query)
        .filter(query -> ONE_NUMBER.contains(query.kind()))
        .map(query -> query.span().text().replaceFirst("(?i)^show\\s+(the\\s+)?", ""))
        .map(text -> object("answer", text, "ask", asked(text)))
        .toList();
  }

  /** A question for a pupil. One that was typed as a sentence is that already. */
  private static String asked(String text) {
    if (text.matches("(?is)(.*,\\s*)?(what|how|about how)\\b.*")) {
      return text + "?";
    }
    return text.matches("(?is)(.*,\\s*)?(find|work out|calculate|determine|write|estimate)\\b.*")
        ? text + "."
        : "What is the " + text + "?";
  }
}
