package rollbook.internal.simulate;

import java.util.IdentityHashMap;
import rollbook.internal.core.Die;
import rollbook.internal.core.Stmt;
import rollbook.internal.source.Span;

/** Throws an interpreter's dice and draws its cards: at random, unless a subclass knows better. */
class Hand {
  /** Why a handful of dice is thrown. */
  enum Wave {
    FIRST,
    REROLL,
    EXTRA
  }

  private final IdentityHashMap<Die.Custom, Weights> weights = new IdentityHashMap<>();

  /** Throws dice that have no suffix. */
  Pool roll(Interpreter trial, Die die, int count, Wave wave, Span span) {
    Pool faces = new Pool();
    for (int i = 0; i < count; i++) {
      faces.add(face(trial, die, span));
    }
    return faces;
  }

  long face(Interpreter trial, Die die, Span span) {
    if (die instanceof Die.Numbered numbered) {
      return numbered.lowest() + trial.generator.below(numbered.sides().valueIn(trial.slots()));
    }
    if (die instanceof Die.Computed computed) {
      return trial.whole(computed.face());
    }
    Die.Custom custom = (Die.Custom) die;
    Weights known = weights.get(custom);
    if (known == null) {
      known = new Weights(custom);
      weights.put(custom, known);
    }
    return face(trial, custom.sides().get(known.pick(trial.generator)).die(), span);
  }

  /** Draws cards, of which the pile has enough. */
  Pool draw(Interpreter trial, Pile pile, int count, Span span) {
    Pool cards = new Pool();
    for (int i = 0; i < count; i++) {
      cards.add(pile.draw(trial.generator));
    }
    return cards;
  }

  /** Hears a line of narration. */
  void tell(Interpreter trial, Stmt.Tell tell) {}
}
