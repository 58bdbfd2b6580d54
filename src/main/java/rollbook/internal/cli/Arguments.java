package rollbook.internal.cli;

import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Spelling;

/**
 * A command's arguments, and the forms in which people type their values.
 *
 * @param plain those that are not flags, in order
 * @param flags the value of each flag that was given
 */
record Arguments(String command, List<String> plain, Map<String, String> flags) {
  boolean has(String flag) {
    return flags.containsKey(flag);
  }

  @Nullable String text(String flag) {
    return flags.get(flag);
  }

  /** Refuses a command line that lacks something, or has too much. */
  Refusal wrong(String message) {
    return Refusal.of("usage", message, "`rollbook " + command + " --help` has examples.");
  }

  /** A count from 1 up, written 1000000, 1_000_000, 1,000,000 or 1e6. */
  @Nullable Long count(String flag, long most) {
    String text = text(flag);
    if (text == null) {
      return null;
    }
    if (text.matches("\\d+(_\\d+)*|\\d{1,3}(,\\d{3})+|\\d+(\\.\\d+)?[eE]\\+?\\d{1,3}")) {
      BigDecimal count = new BigDecimal(text.replaceAll("[_,]", "")).stripTrailingZeros();
      if (count.compareTo(BigDecimal.valueOf(most)) > 0) {
        throw Refusal.of(
            "limit",
            "`" + flag + " " + text + "` is past the limit of " + Limits.grouped(most) + ".");
      }
      if (count.signum() > 0 && count.scale() <= 0) {
        return count.longValueExact();
      }
    }
    throw invalid(
        flag, "a whole number from 1 up", most > 1_000_000 ? "100000, 100_000 or 1e5" : "2");
  }

  @Nullable Long seed() {
    String text = text("--seed");
    try {
      return text == null ? null : Long.valueOf(text);
    } catch (NumberFormatException e) {
      throw invalid("--seed", "a whole number of up to 18 digits", "42");
    }
  }

  /** A number above 0, written 0.95 or 95%, with a decimal point or comma. */
  @Nullable BigDecimal share(String flag, String example) {
    String text = text(flag);
    if (text == null) {
      return null;
    }
    if (text.matches("(\\d+|\\d*[.,]\\d+)([eE]-?\\d{1,2})? ?%?")) {
      BigDecimal number = new BigDecimal(text.replace(',', '.').replaceAll("[ %]", ""));
      if (number.signum() > 0) {
        return text.endsWith("%") ? number.movePointLeft(2) : number;
      }
    }
    throw invalid(flag, "a percentage above 0", example);
  }

  /** One of the given words, in any letter case; the first of them if the flag is not given. */
  String choice(String flag, List<String> choices) {
    String text = flags.getOrDefault(flag, choices.get(0)).toLowerCase(Locale.ROOT);
    if (choices.contains(text)) {
      return text;
    }
    throw Refusal.of(
        "usage",
        "`" + flag + "` cannot be `" + text(flag) + "`.",
        Spelling.didYouMean(text, choices, "It can be " + String.join(", ", choices) + "."));
  }

  Refusal invalid(String flag, String wanted, String example) {
    return Refusal.of(
        "usage",
        "`" + flag + "` takes " + wanted + ", not `" + text(flag) + "`.",
        "For example: " + example + ".");
  }

  static Path path(String name) {
    try {
      return Path.of(name);
    } catch (InvalidPathException e) {
      throw Refusal.of("no-file", "`" + name + "` cannot be the name of a file here.");
    }
  }

  /** The argument as a shell must be given it. */
  static String quoted(String argument) {
    return argument.matches("[\\w./=,:%+@-]+")
        ? argument
        : "'" + argument.replace("'", "'\\''") + "'";
  }
}
