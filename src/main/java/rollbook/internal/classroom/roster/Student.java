package rollbook.internal.classroom.roster;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import rollbook.internal.spreadsheet.TypedText;

/**
 * A student.
 *
 * @param name as the roster has it, without stray spaces
 * @param key the same for every way to type the name; a sheet is drawn from it, so it never changes
 */
public record Student(String name, String key) {
  private static final Pattern NUMBERED = Pattern.compile("student ([1-9][0-9]{0,5})");

  public static Student named(String name) {
    return new Student(TypedText.spaced(name), TypedText.folded(name));
  }

  /** The N of "Student N"; 0 for any other name. */
  public int number() {
    Matcher numbered = NUMBERED.matcher(key);
    return numbered.matches() ? Integer.parseInt(numbered.group(1)) : 0;
  }

  /** The same for "Lovelace, Ada" and "Ada Lovelace", and for "Student 7" and "7". */
  public String looseKey() {
    return number() > 0
        ? Integer.toString(number())
        : Arrays.stream(key.split("[ ,]+")).sorted().collect(Collectors.joining(" "));
  }
}
