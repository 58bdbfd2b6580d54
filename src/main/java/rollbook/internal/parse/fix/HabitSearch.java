package rollbook.internal.parse.fix;

import static rollbook.internal.parse.generated.RollbookLexer.THE;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Edit;
import rollbook.internal.source.Fix;
import rollbook.internal.source.Span;

/** Finds the shortest chain of {@link Habit}s after which a statement is faultless. */
public final class HabitSearch {
  private static final int LONGEST_CHAIN = 6;
  private static final int MOST_DRAFTS = 24;

  /** A statement after some habits were reworded. */
  private record Draft(String text, List<Habit> habits, List<String> labels) {
    Draft then(Habit habit, Habit.Reading reading) {
      return new Draft(
          reading.wording(),
          Stream.concat(habits.stream(), Stream.of(habit)).toList(),
          Stream.concat(labels.stream(), Stream.of(reading.label()))
              .filter(label -> !label.isEmpty())
              .toList());
    }
  }

  private final Span statement;

  private final Set<String> seen = new HashSet<>();
  private final List<Draft> best = new ArrayList<>();
  private int fewest = Rereader.NONSENSE;

  public HabitSearch(Span statement, Rereader rereader) {
    this.statement = statement;

    seen.add(statement.text());
    List<Draft> drafts = List.of(new Draft(statement.text(), List.of(), List.of()));
    for (int length = 1; length <= LONGEST_CHAIN && fewest > 0; length++) {
      drafts = next(drafts);
      for (Draft draft : drafts) {
        boolean rival = !best.isEmpty() && best.get(0).habits().equals(draft.habits());
        if (fewest > 0 || rival) {
          int faults = rereader.faults(statement, new Edit(statement, draft.text()));
          if (faults < fewest) {
            fewest = faults;
            best.clear();
            best.add(draft);
          } else if (faults == fewest && rival) {
            best.add(draft);
          }
        }
      }
    }
  }

  private List<Draft> next(List<Draft> drafts) {
    List<Draft> next = new ArrayList<>();
    for (Draft draft : drafts) {
      List<Lexeme> tokens = Fragments.scan(draft.text());
      List<Lexeme> words = tokens.stream().filter(token -> !token.is(THE)).toList();
      for (int at = 0;
          at < Habit.ALL.size() && next.size() < MOST_DRAFTS && !words.isEmpty();
          at++) {
        Habit habit = Habit.ALL.get(at);
        for (Habit.Reading reading : habit.reword(words)) {
          if (seen.add(reading.wording())) {
            next.add(draft.then(habit, reading));
          }
        }
      }
    }
    return next;
  }

  /** Whether it found a wording with no error left. */
  public boolean mends() {
    return fewest == 0;
  }

  /** The error, with a fix for each reading; null if every wording is nonsense. */
  public @Nullable Diagnostic offer() {
    if (best.isEmpty()) {
      return null;
    }
    List<Fix> fixes = new ArrayList<>();
    for (Draft draft : best) {
      String text = draft.text();
      fixes.add(
          draft.labels().isEmpty()
              ? Fix.certain(
                  text.isEmpty() ? "Remove it." : "Write `" + text + "`.", statement, text)
              : Fix.choice(
                  String.join("; ", draft.labels()) + ", write `" + text + "`.", statement, text));
    }
    String message =
        best.get(0).habits().stream()
            .map(Habit::message)
            .distinct()
            .collect(Collectors.joining(" "));
    return Diagnostic.error("syntax", statement, message).offering(fixes);
  }
}
