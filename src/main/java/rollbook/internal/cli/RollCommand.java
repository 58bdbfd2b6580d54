package rollbook.internal.cli;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Story;
import rollbook.internal.engine.Rules;
import rollbook.internal.report.text.StoryText;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/** Narrates one trial. */
final class RollCommand implements Command {
  @Override
  public void describe(Usage usage) {
    usage
        .arguments(
            "FILE|EXPRESSION [NAME=VALUE...]",
            "FILE is a .dice file, the name of a shipped game, or - for standard input.")
        .option("--dice", "FACES", "Use these faces, in the order that the dice are rolled.")
        .option("--seed", "N", "Repeat a roll.")
        .examples("'4d6kh3'", "koffing health=9 --dice 5,5,5,5,5,6");
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    List<String> plain = arguments.plain();
    if (plain.isEmpty()) {
      throw arguments.wrong("Say what to roll: dice such as `2d6`, a file, or a shipped game.");
    }
    String forced = arguments.text("--dice");
    if (forced != null && arguments.has("--seed")) {
      throw arguments.wrong("`--dice` leaves nothing for `--seed` to choose.");
    }
    Source file = file(plain.get(0), terminal);
    // An expression typed without quotes arrives in pieces.
    int pieces = 1;
    while (file == null
        && pieces < plain.size()
        && !plain.get(pieces).matches("[\\p{L}_][\\p{L}\\p{N}_]*=.+")) {
      pieces++;
    }
    String text = String.join(" ", plain.subList(0, pieces));
    Rules rules =
        file == null
            ? Rules.expressionOrRules(
                Source.of(GameFiles.INLINE, text), Rules.Reach.FILES, Limits.STANDARD)
            : GameFiles.rules(file);
    terminal.report(rules.book().warnings());
    List<Map<String, InputValue>> given =
        new InputValues(rules, plain.subList(pieces, plain.size())).combinations();
    if (given.size() > 1) {
      throw Refusal.of(
          "usage",
          "`roll` plays one trial, so each input takes one value.",
          "To compare several values, use `rollbook run`.");
    }
    Map<String, InputValue> inputs = rules.inputs(given.get(0));
    Story story =
        forced == null
            ? rules.roll(inputs, RunFlags.seed(arguments, null))
            : rules.roll(inputs, faces(forced));
    String title =
        file == null && rules.book().title() == null ? text.replace('\n', ' ') : rules.title();
    rules.book().notes().forEach(note -> terminal.note("note: " + note));
    terminal.print(StoryText.of(title, inputs, story, terminal.ink()));
    return DONE;
  }

  /** Null if the argument is to be read as an expression. */
  private static @Nullable Source file(String name, Terminal terminal) {
    // Windows allows none of these in a file's name.
    if (name.matches("(?s).*[*?<>|\"\n].*") && !GameFiles.looksLikeFile(name)) {
      return null;
    }
    Optional<Source> found = GameFiles.find(name, terminal);
    boolean loneWord = name.matches("[\\p{L}_-]{3,}") && !GameFiles.looksLikeDice(name);
    if (found.isEmpty() && (loneWord || GameFiles.looksLikeFile(name))) {
      throw GameFiles.missing(name);
    }
    return found.orElse(null);
  }

  /** Faces are parted by commas; numbers may also be parted by spaces. */
  private static List<String> faces(String text) {
    return Pattern.compile("\\s*,\\s*|(?<=\\d)\\s+(?=-?\\d)")
        .splitAsStream(text.strip())
        .map(face -> face.replaceAll("[\"“”]", "").replace('−', '-'))
        .filter(face -> !face.isEmpty())
        .toList();
  }
}
