package rollbook.internal.simulate;

import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Fault;
import rollbook.internal.source.Span;

/**
 * Applies the suffixes of dice for the interpreter, in the order that a person would: all the dice
 * of a pool, then each wave of rerolls or explosions.
 */
final class Roller {
  private final Hand hand;

  /** The dice that passed a check which depends on no slot. */
  private final Set<Die> sound = Collections.newSetFromMap(new IdentityHashMap<>());

  Roller(Hand hand) {
    this.hand = hand;
  }

  Pool roll(Interpreter trial, long count, Die die, Span span) {
    Fault.checkCount(count, span, trial.limits);
    check(trial, die, span);
    return die instanceof Die.Exploding exploding
        ? explode(trial, exploding, (int) count, exploding.compound(), Hand.Wave.FIRST, span)
        : faces(trial, die, (int) count, Hand.Wave.FIRST, span);
  }

  Pool boost(Interpreter trial, Pool pool, Expr.Boost boost) {
    check(trial, boost.extra(), boost.span());
    int[] boosted = showing(pool, trial.faces(boost.faces()));
    Pool result = new Pool().copy(pool);
    Pool extra = faces(trial, boost.extra(), boosted.length, Hand.Wave.EXTRA, boost.span());
    addInto(result, boosted, extra, boost.span());
    return result;
  }

  private void check(Interpreter trial, Die die, Span span) {
    if (die instanceof Die.Numbered || !sound.contains(die)) {
      DieCheck.check(die, trial.slots(), span, trial.limits);
      if (!(die instanceof Die.Numbered) && DieCheck.slotsOf(die).isEmpty()) {
        sound.add(die);
      }
    }
  }

  /** One face for each die; that of an exploding die is its sum. */
  private Pool faces(Interpreter trial, Die die, int count, Hand.Wave wave, Span span) {
    if (die instanceof Die.Clamped clamped) {
      Pool pool = faces(trial, clamped.die(), count, wave, span);
      for (int i = 0; i < count; i++) {
        pool.set(i, Math.min(Math.max(pool.get(i), clamped.least()), clamped.most()));
      }
      return pool;
    } else if (die instanceof Die.Rerolled rerolled) {
      return reroll(trial, rerolled, count, wave, span);
    } else if (die instanceof Die.Exploding exploding) {
      return explode(trial, exploding, count, true, wave, span);
    }
    trial.spend(count);
    return hand.roll(trial, die, count, wave, span);
  }

  private Pool reroll(Interpreter trial, Die.Rerolled die, int count, Hand.Wave wave, Span span) {
    long began = trial.passes;
    FaceSet again = trial.faces(die.faces());
    Pool pool = faces(trial, die.die(), count, wave, span);
    int[] places = showing(pool, again);
    while (places.length > 0) {
      Pool fresh = faces(trial, die.die(), places.length, Hand.Wave.REROLL, span);
      for (int i = 0; i < places.length; i++) {
        pool.set(places[i], fresh.get(i));
      }
      if (die.once()) {
        break;
      }
      places = stillRolling(trial, places, fresh, again, span, began);
    }
    return pool;
  }

  private Pool explode(
      Interpreter trial, Die.Exploding die, int count, boolean sum, Hand.Wave wave, Span span) {
    long began = trial.passes;
    FaceSet again = trial.faces(die.faces());
    Expr.Atom limit = die.limit();
    long waves = limit == null ? Long.MAX_VALUE : limit.valueIn(trial.slots());
    Pool pool = faces(trial, die.die(), count, wave, span);
    int[] places = showing(pool, again);
    for (; waves > 0 && places.length > 0; waves--) {
      Pool fresh = faces(trial, die.die(), places.length, Hand.Wave.EXTRA, span);
      if (sum) {
        addInto(pool, places, fresh, span);
      } else {
        pool.addAll(fresh);
        Fault.checkCount(pool.size(), span, trial.limits);
      }
      places = stillRolling(trial, places, fresh, again, span, began);
    }
    return pool;
  }

  /** Counts a pass for each fresh die, and gives the places of those that roll yet again. */
  private static int[] stillRolling(
      Interpreter trial, int[] places, Pool fresh, FaceSet again, Span span, long began) {
    for (int i = 0; i < places.length; i++) {
      trial.pass(span, began);
    }
    int[] next = showing(fresh, again);
    for (int i = 0; i < next.length; i++) {
      next[i] = places[next[i]];
    }
    return next;
  }

  private static void addInto(Pool pool, int[] places, Pool extra, Span span) {
    for (int i = 0; i < places.length; i++) {
      pool.set(places[i], Arithmetic.add(pool.get(places[i]), extra.get(i), span));
    }
  }

  private static int[] showing(Pool pool, FaceSet faces) {
    int[] places = new int[pool.size()];
    int found = 0;
    for (int i = 0; i < places.length; i++) {
      if (faces.has(pool.get(i))) {
        places[found++] = i;
      }
    }
    return Arrays.copyOf(places, found);
  }
}
