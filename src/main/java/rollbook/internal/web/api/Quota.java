package rollbook.internal.web.api;

import java.util.List;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.core.Question;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;

/**
 * How large one request's work may be.
 *
 * @param rowsInAll what the tables of all its runs share, since they are held at once
 */
public record Quota(Limits limits, int rowsInAll, int questions, long downloadBytes) {
  /** For a server, which a class may share. */
  public static final Quota SHARED =
      new Quota(
          limits(64 << 10, 100_000, 1_000_000, 200, 20_000, 40L << 20), 150_000, 50, 12 << 20);

  /** For the page that computes by itself: the command line's limits, as far as a tab holds. */
  public static final Quota OWN_COMPUTER =
      new Quota(
          limits(
              Limits.STANDARD.fileBytes(),
              Limits.STANDARD.dice(),
              Limits.STANDARD.passes(),
              2_000,
              Limits.STANDARD.tableRows(),
              Limits.STANDARD.exactBytes()),
          Limits.STANDARD.tableRows(),
          1_000,
          100 << 20);

  private static final String ELSEWHERE = "download the rules and use the command line.";
  private static final int TABLES_IN_SNAPSHOTS = 240;

  /** What a row takes in JSON, apart from its fraction, whose two parts take 0.6 for each bit. */
  private static final int ROW_BYTES = 350;

  private static Limits limits(int bytes, int dice, long passes, int runs, int rows, long memory) {
    Limits standard = Limits.STANDARD;
    return new Limits(
        bytes,
        standard.nesting(),
        dice,
        standard.sides(),
        passes,
        runs,
        rows,
        standard.quickWork(),
        standard.fullWork(),
        memory);
  }

  /** The limits for a request whose runs have that many tables in all. */
  Limits limitsFor(long tables) {
    int rows = (int) Math.min(limits.tableRows(), rowsInAll / Math.max(1, tables));
    return limits(
        limits.fileBytes(),
        limits.dice(),
        limits.passes(),
        limits.sweepRuns(),
        rows,
        limits.exactBytes());
  }

  /** How many of the questions are answered by a table; refuses too many questions. */
  int tables(List<Question> asked) {
    if (asked.size() > questions) {
      throw Refusal.at(
          "limit",
          asked.get(questions).span(),
          "These rules ask more than the playground's limit of "
              + Limits.grouped(questions)
              + " questions.",
          "Leave some out, or " + ELSEWHERE);
    }
    return (int)
        asked.stream()
            .map(Question::ask)
            .filter(ask -> ask instanceof Question.Distribution || ask instanceof Question.First)
            .count();
  }

  /** Each snapshot holds each table again, so a run of many tables records fewer. */
  static int snapshots(int wanted, int tables) {
    return Math.min(wanted, TABLES_IN_SNAPSHOTS / Math.max(1, tables));
  }

  /** Refuses results whose tables would be too large when written out in full. */
  public Results writable(Results results) {
    long bytes = 0;
    for (Run run : results.runs()) {
      for (Answer answer : run.answers()) {
        for (Answer.Row row :
            answer instanceof Answer.Table table ? table.rows() : List.<Answer.Row>of()) {
          Fraction fraction = row.exact() == null ? null : row.exact().fraction();
          bytes += ROW_BYTES + (fraction == null ? 0 : fraction.denominator().bitLength() * 3L / 5);
          if (bytes > downloadBytes) {
            throw Refusal.of(
                "limit",
                "These tables are too long for the playground's limit on a download.",
                "Ask for less, or " + ELSEWHERE);
          }
        }
      }
    }
    return results;
  }
}
