package rollbook.internal.classroom.roster;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import rollbook.internal.spreadsheet.TypedText;

/**
 * A student.
 *
 * @param name as the roster has it, without stray spaces
 * @param key the same for every way to type the name; a sheet is drawn from it, so it never changes
 * @param ids IDs and e-mail addresses, each under its column's heading as words
 */
public record Student(String name, String key, Map<String, String> ids) {
  private static final Pattern NUMBERED = Pattern.compile("student ([1-9][0-9]{0,5})");

  public static Student named(String name) {
    return new Student(TypedText.spaced(name), TypedText.folded(name), Map.of());
  }

  /** The N of "Student N"; 0 for any other name. */
  public int number() {
    Matcher numbered = NUMBERED.matcher(key);
    return numbered.matches() ? Integer.parseInt(numbered.group(1)) : 0;
  }

  /** Like the {@link #looseKey}, and without accents, hyphens or apostrophes. */
  public String plainKey() {
    String bare =
        Normalizer.normalize(TypedText.words(key), Normalizer.Form.NFD)
            .replaceAll("[\\u0300-\\u036f]", "");
    for (String pair : "øo łl đd ðd ıi æae œoe þth".split(" ", -1)) {
      bare = bare.replace(pair.substring(0, 1), pair.substring(1));
    }
    return Arrays.stream(bare.split(" ")).sorted().collect(Collectors.joining(" "));
  }

  /** Whether the two have different IDs or addresses under one heading. */
  public boolean isApartFrom(Student other) {
    return ids.entrySet().stream()
        .anyMatch(
            id ->
                !other
                    .ids
                    .getOrDefault(id.getKey(), id.getValue())
                    .equalsIgnoreCase(id.getValue()));
  }

  /** The same for "Lovelace, Ada" and "Ada Lovelace", and for "Student 7" and "7". */
  public String looseKey() {
    return number() > 0
        ? Integer.toString(number())
        : Arrays.stream(key.split("[ ,]+")).sorted().collect(Collectors.joining(" "));
  }
}
