package rollbook.internal.report.text;

import java.util.List;
import java.util.Map;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Inputs;
import rollbook.internal.answer.Story;
import rollbook.internal.source.InputValue;

/** One narrated trial as text: each step beside its line of the rules, then how it ended. */
public final class StoryText {
  private static final int MOST_FACES = 200;

  private StoryText() {}

  public static String of(String title, Map<String, InputValue> inputs, Story story, Ink ink) {

    String how = story.seed() == null ? "with the dice that you gave" : "seed " + story.seed();
    StringBuilder out = new StringBuilder(ink.bold(Printable.of(title))).append('\n');
    out.append(Printable.of(Inputs.before(inputs, how))).append("\n\n");
    int lastLine = story.steps().stream().mapToInt(Story.Step::line).max().orElse(0);
    for (Story.Step step : story.steps()) {
      // Rules of one line need no line numbers.
      out.append(lastLine <= 1 ? "  " : ink.faint(place(step.line(), lastLine)));
      out.append(Printable.of(text(step))).append('\n');
    }
    out.append(story.steps().isEmpty() || story.ending().isEmpty() ? "" : "\n");
    story
        .ending()
        .forEach(
            (name, value) ->
                out.append(Printable.of(name) + " = " + ink.bold(Printable.of(value)) + "\n"));
    return out.toString();
  }

  private static String place(int line, int lastLine) {
    int width = Integer.toString(lastLine).length();
    String number = Integer.toString(line);
    return line == 0
        ? " ".repeat("  line ".length() + width + 2)
        : "  line " + " ".repeat(width - number.length()) + number + "  ";
  }

  private static String text(Story.Step step) {
    if (step instanceof Story.Told told) {
      return told.text();
    }
    Story.Rolled rolled = (Story.Rolled) step;
    List<String> faces = rolled.faces();
    int more = faces.size() - MOST_FACES;
    String shown = String.join(", ", more > 0 ? faces.subList(0, MOST_FACES) : faces);
    return rolled.dice()
        + ": "
        + (faces.isEmpty() ? "no dice" : shown)
        + (more > 0 ? " and " + Figures.count(more) + " more" : "");
  }
}
