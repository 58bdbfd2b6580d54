package rollbook.internal.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;

/** What may have happened on the way to one place in the text. */
final class Flow {
  private static final int CHUNK = 256;

  /** By slot, what a name may hold; null where nothing can have set it. Copies share chunks. */
  private final List<@Nullable Kind[]> chunks;

  boolean reachable = true;

  /** The names that the latest roll may have; two are enough to know that it is in doubt. */
  List<Variable> rolls = List.of();

  /** The statements that may have made the latest roll. */
  @Nullable RollSites sites;

  /**
   * The first of the scoring rules that have been applied to the latest roll, and any cancel among
   * them.
   */
  @Nullable Span scored;

  @Nullable Span cancelled;

  Flow() {
    this(new ArrayList<>());
  }

  private Flow(List<@Nullable Kind[]> chunks) {
    this.chunks = chunks;
  }

  /** A roll statement, or the union of two such sets. */
  static final class RollSites {
    private final @Nullable Span site;
    private List<RollSites> parts;

    RollSites(@Nullable Span site, List<RollSites> parts) {
      this.site = site;
      this.parts = parts;
    }

    /** Adds the statements that no earlier call has added. */
    void drainTo(Set<Span> read) {
      List<RollSites> unread = parts;
      parts = List.of();
      if (site != null) {
        read.add(site);
      }
      for (RollSites part : unread) {
        part.drainTo(read);
      }
    }
  }

  static Flow unreachable() {
    Flow flow = new Flow();
    flow.reachable = false;
    return flow;
  }

  Flow copy() {
    Flow copy = new Flow(new ArrayList<>(chunks));
    copy.reachable = reachable;
    copy.rolls = rolls;
    copy.sites = sites;
    copy.scored = scored;
    copy.cancelled = cancelled;
    return copy;
  }

  @Nullable Kind get(Variable variable) {
    return variable.slot / CHUNK < chunks.size()
        ? chunks.get(variable.slot / CHUNK)[variable.slot % CHUNK]
        : null;
  }

  void set(Variable variable, Kind kind) {
    if (!kind.equals(get(variable))) {
      put(variable.slot, kind);
    }
  }

  private void put(int slot, Kind kind) {
    while (chunks.size() <= slot / CHUNK) {
      chunks.add(new Kind[CHUNK]);
    }
    @Nullable Kind[] chunk = chunks.get(slot / CHUNK).clone();
    chunk[slot % CHUNK] = kind;
    chunks.set(slot / CHUNK, chunk);
  }

  /** The flow where this one and the other meet; either may be changed. */
  Flow meeting(Flow other) {
    if (reachable != other.reachable) {
      return reachable ? this : other;
    }
    absorb(other);
    scored = scored == null ? other.scored : scored;
    cancelled = cancelled == null ? other.cancelled : cancelled;
    return this;
  }

  /** Takes in the other's names and rolls, and says whether any of them was news. */
  boolean absorb(Flow other) {
    boolean news = false;
    for (int index = 0; index < other.chunks.size(); index++) {
      @Nullable Kind[] theirs = other.chunks.get(index);
      if (index == chunks.size()) {
        chunks.add(theirs);
        news = true;
      }
      for (int at = 0; at < CHUNK && chunks.get(index) != theirs; at++) {
        Kind mine = chunks.get(index)[at];
        Kind both = mine == null || theirs[at] == null ? theirs[at] : mine.or(theirs[at]);
        if (both != null && !both.equals(mine)) {
          put(index * CHUNK + at, both);
          news = true;
        }
      }
    }
    for (Variable roll : other.rolls) {
      if (rolls.size() < 2 && !rolls.contains(roll)) {
        rolls = rolls.isEmpty() ? List.of(roll) : List.of(rolls.get(0), roll);
        news = true;
      }
    }
    if (other.sites != null && !other.sites.equals(sites)) {
      sites = sites == null ? other.sites : new RollSites(null, List.of(sites, other.sites));
    }
    return news;
  }
}
