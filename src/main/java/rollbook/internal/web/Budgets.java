package rollbook.internal.web;

import java.time.Duration;
import java.util.List;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.core.Question;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;

/**
 * What one request may take.
 *
 * @param time how long it may run
 * @param crowdedTime how long it may run while another waits for its seat
 * @param patience how long it may wait for a seat
 * @param seats how many run at once
 * @param queue how many may wait
 */
record Budgets(Duration time, Duration crowdedTime, Duration patience, int seats, int queue) {
  static final Budgets STANDARD =
      new Budgets(Duration.ofSeconds(10), Duration.ofSeconds(3), Duration.ofSeconds(12), 4, 60);

  static final int RULES_BYTES = 64 << 10;

  /** JSON may spell a byte of the rules as six. */
  static final int REQUEST_BYTES = 8 * RULES_BYTES;

  static final Limits LIMITS = limits(1);

  private static final int ROWS_OF_A_TABLE = 20_000;
  private static final int ROWS_IN_ALL = 150_000;
  private static final int QUESTIONS = 50;
  private static final int TABLES_IN_SNAPSHOTS = 240;
  private static final int DOWNLOAD_BYTES = 12 << 20;

  /** What a row takes in JSON, apart from its fraction, whose two parts take 0.6 for each bit. */
  private static final int ROW_BYTES = 350;

  /** The limits for a request whose runs have that many tables in all, which are held at once. */
  static Limits limits(int tables) {
    Limits standard = Limits.STANDARD;
    return new Limits(
        RULES_BYTES,
        standard.nesting(),
        100_000,
        standard.sides(),
        1_000_000,
        200,
        Math.min(ROWS_OF_A_TABLE, ROWS_IN_ALL / Math.max(1, tables)),
        standard.quickWork(),
        standard.fullWork(),
        40L << 20);
  }

  /** How many of the questions are answered by a table; refuses too many questions. */
  static int tables(List<Question> questions) {
    if (questions.size() > QUESTIONS) {
      throw Refusal.at(
          "limit",
          questions.get(QUESTIONS).span(),
          "These rules ask more than the playground's limit of " + QUESTIONS + " questions.",
          "Leave some out, or use the command line.");
    }
    return (int)
        questions.stream()
            .map(Question::ask)
            .filter(ask -> ask instanceof Question.Distribution || ask instanceof Question.First)
            .count();
  }

  /** Each snapshot holds each table again, so a run of many tables records fewer. */
  static int snapshots(int wanted, int tables) {
    return Math.min(wanted, TABLES_IN_SNAPSHOTS / Math.max(1, tables));
  }

  /** Refuses results whose tables would be too large when written out in full. */
  static Results writable(Results results) {
    long bytes = 0;
    for (Run run : results.runs()) {
      for (Answer answer : run.answers()) {
        for (Answer.Row row :
            answer instanceof Answer.Table table ? table.rows() : List.<Answer.Row>of()) {
          Fraction fraction = row.exact() == null ? null : row.exact().fraction();
          bytes += ROW_BYTES + (fraction == null ? 0 : fraction.denominator().bitLength() * 3L / 5);
          if (bytes > DOWNLOAD_BYTES) {
            throw Refusal.of(
                "limit",
                "These tables are too long for the playground's limit on a download.",
                "Download the rules and use the command line.");
          }
        }
      }
    }
    return results;
  }
}
