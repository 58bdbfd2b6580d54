package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Deck;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.exact.pool.Multiset;
import rollbook.internal.exact.pool.Origin;
import rollbook.internal.exact.pool.Probe;
import rollbook.internal.exact.pool.Sieve;
import rollbook.internal.source.Span;

/** Turns pools, their readings and decks into steps that would list every pool. */
final class PoolFlattener {
  /** Groups of no more faces than this are read as a count for each face. */
  private static final int FEW_FACES = 3;

  private final Flattener flattener;
  private final List<Deck> decks;
  private final Routines routines;
  private final List<Expr.Load> cards = new ArrayList<>();
  private final List<Expr.Load> cardsLeft = new ArrayList<>();

  PoolFlattener(Flattener flattener, List<Deck> decks, Routines routines) {
    this.flattener = flattener;
    this.decks = decks;
    this.routines = routines;
  }

  /** Dice from some origins that come through some sieves. */
  private record Stream(List<Origin> origins, List<Sieve> sieves) {
    static Stream of(Origin origin) {
      return new Stream(List.of(origin), List.of());
    }

    Stream then(Sieve sieve) {
      List<Sieve> more = new ArrayList<>(sieves);
      more.add(sieve);
      return new Stream(origins, more);
    }
  }

  private Expr.Load read(Stream stream, Probe probe, Span span) {
    Expr.Load target =
        flattener.names.variable(probe.fold() == Probe.Fold.LIST ? Type.POOL : Type.WHOLE);
    flattener.emit(
        new Step.Read(List.of(target), List.of(probe.after(stream.sieves)), stream.origins, span));
    return target;
  }

  private Origin held(Stream stream, Span span) {
    return stream.sieves.isEmpty()
            && stream.origins.size() == 1
            && stream.origins.get(0) instanceof Origin.Held held
        ? held
        : new Origin.Held(read(stream, Probe.LIST, span));
  }

  void into(Expr.Load target, Expr pool) {
    Span span = routines.spanOf(pool);
    Stream stream = stream(pool, span);
    Step.Read read =
        new Step.Read(
            List.of(target), List.of(Probe.LIST.after(stream.sieves)), stream.origins, span);
    boolean readsItself = new Usage(read).reads().get(target.slot());
    flattener.emit(readsItself ? new Step.Copy(target, read(stream, Probe.LIST, span)) : read);
  }

  Expr.Atom measure(Expr.Measure measure) {
    Span span = measure.span();
    Stream stream = stream(measure.pool(), span);
    Reading reading = measure.reading();
    if (reading instanceof Reading.Count count) {
      return read(stream, Probe.of(Probe.Fold.COUNT, faces(count.faces())), span);
    }
    if (reading instanceof Reading.Sum sum) {
      return read(stream, Probe.of(Probe.Fold.SUM, faces(sum.faces())), span);
    }
    if (reading instanceof Reading.Rank rank) {
      stream = stream.then(new Sieve.Keep(rank.end(), new Expr.Const(rank.place()), false));
      if (rank.place() > 1) {
        stream = stream.then(new Sieve.Keep(rank.end(), new Expr.Const(rank.place() - 1L), true));
      }
      return read(stream, Probe.SUM, span);
    }
    if (reading instanceof Reading.Groups groups) {
      return groups(stream, faces(groups.faces()), flattener.value(groups.size()), span);
    }
    return read(stream, Probe.of(Probe.Fold.valueOf(((Reading.Shape) reading).name())), span);
  }

  private Expr.Atom groups(Stream stream, Faces faces, Expr.Atom size, Span span) {
    flattener.emit(new Step.Check(Step.Rule.GROUP_SIZE, size, span));
    Set<Long> few = fewFaces(faces);
    if (few.isEmpty()) {
      return read(stream, new Probe(List.of(), Probe.Fold.GROUPS, faces, size), span);
    }
    Stream dice = Stream.of(held(stream, span));
    Expr.Atom total = null;
    for (long face : few) {
      Expr.Const one = new Expr.Const(face);
      Expr.Atom count = read(dice, Probe.of(Probe.Fold.COUNT, Faces.between(one, one)), span);
      Expr.Atom groups = flattener.binary(BinaryOp.FLOOR_DIVIDE, count, size, Type.WHOLE, span);
      total =
          total == null ? groups : flattener.binary(BinaryOp.ADD, total, groups, Type.WHOLE, span);
    }
    return Objects.requireNonNull(total);
  }

  /** The faces, if they are constant and few; else none. */
  private static Set<Long> fewFaces(Faces faces) {
    Set<Long> few = new TreeSet<>(faces.words().keySet());
    for (Faces.Range range : faces.ranges()) {
      if (!(range.low() instanceof Expr.Const low && range.high() instanceof Expr.Const high)
          || (double) high.value() - low.value() >= FEW_FACES) {
        return Set.of();
      }
      for (long offset = 0; offset < FEW_FACES && offset <= high.value() - low.value(); offset++) {
        few.add(low.value() + offset);
      }
    }
    return faces.negated() || faces.evens() || faces.odds() || few.size() > FEW_FACES
        ? Set.of()
        : few;
  }

  private Stream stream(Expr pool, Span span) {
    if (pool instanceof Expr.Dice dice) {
      Expr.Atom count = flattener.value(dice.count());
      flattener.emit(new Step.Check(Step.Rule.DICE, count, dice.span()));
      Stream rolled = Stream.of(new Origin.Rolled(count, die(dice.die(), dice.span())));
      // A die that may fail is rolled where it stands, so that the fault keeps its place.
      return isPlain(dice.die())
              || (dice.span().start() == span.start() && dice.span().end() == span.end())
          ? rolled
          : Stream.of(held(rolled, dice.span()));
    }
    if (pool instanceof Expr.Join join) {
      return join(join);
    }
    if (pool instanceof Expr.Filter filter) {
      return stream(filter.pool(), span).then(new Sieve.Only(faces(filter.faces())));
    }
    if (pool instanceof Expr.Keep keep) {
      Stream stream = stream(keep.pool(), span);
      Expr.Atom count = flattener.value(keep.count());
      flattener.emit(new Step.Check(Step.Rule.KEPT, count, keep.span()));
      return stream.then(new Sieve.Keep(keep.end(), count, keep.drop()));
    }
    if (pool instanceof Expr.Distinct distinct) {
      return stream(distinct.pool(), span).then(new Sieve.Distinct());
    }
    if (pool instanceof Expr.Without without) {
      Stream stream = Stream.of(held(stream(without.pool(), span), span));
      return stream.then(new Sieve.Without(flattener.value(without.other())));
    }
    if (pool instanceof Expr.Boost boost) {
      Stream stream = Stream.of(held(stream(boost.pool(), span), span));
      Faces faces = faces(boost.faces());
      Origin others = held(stream.then(new Sieve.Only(faces.negate())), span);
      Expr.Atom boosted = read(stream.then(new Sieve.Only(faces)), Probe.LIST, span);
      Stream both =
          new Stream(
              List.of(others, new Origin.Boosted(boosted, die(boost.extra(), boost.span()))),
              List.of());
      return Stream.of(held(both, boost.span()));
    }
    return Stream.of(new Origin.Held(flattener.value(pool)));
  }

  private boolean isPlain(Die die) {
    return die instanceof Die.Numbered numbered
        && numbered.sides() instanceof Expr.Const sides
        && sides.value() >= 1
        && sides.value() <= routines.limits().sides();
  }

  private Stream join(Expr.Join join) {
    List<Origin> origins = new ArrayList<>();
    for (Expr part : join.parts()) {
      if (part.type() != Type.POOL) {
        origins.add(new Origin.Fixed(flattener.value(part)));
        continue;
      }
      Stream stream = stream(part, join.span());
      if (stream.sieves.isEmpty()) {
        origins.addAll(stream.origins);
      } else {
        origins.add(held(stream, join.span()));
      }
    }
    return new Stream(origins, List.of());
  }

  private Faces faces(Faces faces) {
    List<Faces.Range> ranges = new ArrayList<>();
    for (Faces.Range range : faces.ranges()) {
      ranges.add(new Faces.Range(flattener.value(range.low()), flattener.value(range.high())));
    }
    return new Faces(ranges, faces.evens(), faces.odds(), faces.words(), faces.negated());
  }

  private Die die(Die die, Span span) {
    if (die instanceof Die.Numbered numbered) {
      return new Die.Numbered(numbered.lowest(), flattener.value(numbered.sides()));
    }
    if (die instanceof Die.Computed computed) {
      return new Die.Computed(routines.face(computed, flattener.scope, span));
    }
    if (die instanceof Die.Custom custom) {
      List<Die.Side> sides = new ArrayList<>();
      for (Die.Side side : custom.sides()) {
        sides.add(new Die.Side(die(side.die(), span), side.weight()));
      }
      return new Die.Custom(custom.name(), sides);
    }
    if (die instanceof Die.Clamped clamped) {
      return new Die.Clamped(die(clamped.die(), span), clamped.least(), clamped.most());
    }
    if (die instanceof Die.Rerolled rerolled) {
      return new Die.Rerolled(die(rerolled.die(), span), faces(rerolled.faces()), rerolled.once());
    }
    Die.Exploding exploding = (Die.Exploding) die;
    Expr.Atom limit = exploding.limit();
    return new Die.Exploding(
        die(exploding.die(), span),
        faces(exploding.faces()),
        exploding.compound(),
        limit == null ? null : flattener.value(limit));
  }

  void fillDecks() {
    for (int deck = 0; deck < decks.size(); deck++) {
      cards.add(flattener.names.variable(Type.POOL));
      cardsLeft.add(flattener.names.variable(Type.WHOLE));
      fill(deck);
    }
  }

  void fill(int deck) {
    List<Deck.Cards> all = decks.get(deck).cards();
    long[] pairs = new long[2 * all.size()];
    for (int at = 0; at < all.size(); at++) {
      pairs[2 * at] = all.get(at).face();
      pairs[2 * at + 1] = all.get(at).copies();
    }
    Multiset full = Multiset.ofPairs(pairs);
    flattener.emit(
        new Step.Read(cards.get(deck), Probe.LIST, new Origin.Listed(full), routines.anySpan()));
    flattener.emit(new Step.Copy(cardsLeft.get(deck), new Expr.Const(full.size())));
  }

  void draw(Stmt.Draw draw) {
    Span span = draw.span();
    Expr.Load deck = cards.get(draw.deck());
    Expr.Load left = cardsLeft.get(draw.deck());
    Expr.Atom count = flattener.value(draw.count());
    flattener.emit(new Step.Check(Step.Rule.DICE, count, span));
    flattener.emit(new Step.CheckCards(count, left, decks.get(draw.deck()), span));
    flattener.emit(new Step.Binary(left, BinaryOp.SUBTRACT, left, count, span));
    Expr.Load hand = read(Stream.of(new Origin.Dealt(count, deck)), Probe.LIST, span);
    Stream rest = Stream.of(new Origin.Held(deck)).then(new Sieve.Without(hand));
    flattener.emit(new Step.Copy(deck, read(rest, Probe.LIST, span)));
    flattener.emit(new Step.Copy(flattener.scope.variable(draw.slot()), hand));
    flattener.scope.set(draw.slot(), null);
  }
}
