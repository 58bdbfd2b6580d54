package rollbook.internal.classroom.worksheet;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.engine.Rules;
import rollbook.internal.experiment.Yaml;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;
import rollbook.internal.spreadsheet.TypedText;

/**
 * A teacher's words, with a place for an input's value at each {@code {name}}.
 *
 * @param parts texts, with the name of an input between each and the next
 */
public record Prose(String text, List<String> parts) {
  private static final Pattern BLANK = Pattern.compile("\\{\\{|}}|\\{([^{}]*)}");
  private static final Pattern NUMBER_SIGN = Pattern.compile(" #\\d.*?(?= +# |$)");

  public String with(Map<String, InputValue> inputs) {
    return IntStream.range(0, parts.size())
        .mapToObj(at -> at % 2 == 0 ? parts.get(at) : String.valueOf(inputs.get(parts.get(at))))
        .collect(Collectors.joining());
  }

  boolean mentions(String input) {
    return IntStream.range(0, parts.size())
        .anyMatch(at -> at % 2 == 1 && parts.get(at).equals(input));
  }

  /** Reads words from YAML, where a space and a {@code #} start a comment even in mid-sentence. */
  record Reader(Rules game, @Nullable Integer trials, List<Diagnostic> warnings) {
    Prose read(Yaml value) {
      warnIfCut(value, true);
      String text = Prose.text(value);
      List<String> parts = new ArrayList<>();
      StringBuilder part = new StringBuilder();
      Matcher blank = BLANK.matcher(text);
      while (blank.find()) {
        blank.appendReplacement(part, "");
        String name = blank.group(1);
        if (name == null) {
          part.append(blank.group().charAt(0));
        } else if (trials != null && name.strip().equalsIgnoreCase("trials")) {
          part.append(Limits.grouped(trials));
        } else {
          parts.add(part.toString());
          parts.add(value.blaming(() -> game.input(name.strip())).name());
          part.setLength(0);
        }
      }
      parts.add(blank.appendTail(part).toString());
      return new Prose(text, parts);
    }

    String title(Yaml value) {
      Prose title = read(value);
      if (title.parts().size() > 1) {
        throw value.refuse("A title is the same on every sheet, so it cannot hold an input.");
      }
      return TypedText.spaced(title.parts().get(0));
    }

    /**
     * Warns of a comment that may have been meant as part of the value.
     *
     * @param sentence whether the value is one that {@link #read} reads
     */
    void warnIfCut(Yaml value, boolean sentence) {
      String text = sentence ? Prose.text(value) : value.text();
      String rest = after(value).substring(text.length() - value.text().length());
      if (rest.matches(" #\\S.*")
          || (sentence && rest.startsWith(" #") && !text.matches("(?s).*[.?!]"))) {
        warnings.add(
            Diagnostic.warning(
                "yaml-comment",
                value.span(),
                "`" + rest.strip() + "` is left out, as a `#` starts a comment.",
                "To keep it, put the whole text in quotes. If it is a comment, put two spaces"
                    + " before it."));
      }
    }
  }

  /** The value's text, which goes on through a number such as "#1". */
  public static String text(Yaml value) {
    Matcher rest = NUMBER_SIGN.matcher(after(value));
    return value.text() + (rest.lookingAt() ? rest.group().stripTrailing() : "");
  }

  /** The rest of the line on which a value without quotes ends. */
  private static String after(Yaml value) {
    Span span = value.span();
    if (span.text().matches("[\"'“‘„|>].*")) {
      return "";
    }
    // A value of several lines has each line end as a space.
    String all = span.source().text();
    int end = span.start();
    for (String word : value.text().split("\\s+", -1)) {
      end = Math.max(end, all.indexOf(word, end) + word.length());
    }
    int lineEnd = all.indexOf('\n', end);
    return all.substring(end, lineEnd < 0 ? all.length() : lineEnd);
  }
}
