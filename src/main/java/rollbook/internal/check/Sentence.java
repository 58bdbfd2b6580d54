package rollbook.internal.check;

/**
 * A line of the rules, said back in unambiguous English.
 *
 * @param depth how many blocks it stands inside
 * @param line where it is written; 0 for what the rules leave unsaid
 */
public record Sentence(Topic topic, int depth, int line, String text) {
  /** What a sentence is about; a student's sheet has only the rules. */
  public enum Topic {
    INPUT,
    RULE,
    QUESTION
  }
}
