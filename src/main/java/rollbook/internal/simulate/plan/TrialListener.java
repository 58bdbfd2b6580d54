package rollbook.internal.simulate.plan;

import java.util.List;
import rollbook.internal.core.Die;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Stmt;
import rollbook.internal.simulate.random.Generator;
import rollbook.internal.simulate.value.DeckState;
import rollbook.internal.simulate.value.ListedPool;
import rollbook.internal.source.Span;

/** Hears what happens in a trial that is planned to be told, and may force its dice. */
public interface TrialListener {
  /** Why a handful of dice is thrown. */
  enum Wave {
    FIRST,
    REROLL,
    EXTRA
  }

  /** Whether a numbered or custom die takes its face from {@link #forcedFace}. */
  boolean forces(Die die);

  /** The sides are the faces of a numbered die, or bounds on each side of a custom one. */
  long forcedFace(Die die, List<Interval> sides, Span span);

  /** Hears of dice that have no suffix; the sides are those of a numbered die. */
  void rolled(Die die, long sides, ListedPool faces, Wave wave, Span span);

  /** Draws cards, of which the deck has enough, into an empty pool. */
  void deal(DeckState deck, int count, Generator random, ListedPool into, Span span);

  /** Hears a value for the next line, or for the trial's ending. */
  void value(String text);

  void tell(Stmt.Tell tell);
}
