package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.mentions;
import static rollbook.internal.parse.prose.Sentences.span;
import static rollbook.internal.parse.prose.Sentences.unclear;
import static rollbook.internal.parse.prose.Sentences.within;

import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.ProseParser;
import rollbook.internal.parse.generated.ProseParser.BareContext;
import rollbook.internal.parse.generated.ProseParser.BareTraitContext;
import rollbook.internal.parse.generated.ProseParser.ClaimContext;
import rollbook.internal.parse.generated.ProseParser.ComparedContext;
import rollbook.internal.parse.generated.ProseParser.ConditionContext;
import rollbook.internal.parse.generated.ProseParser.LinkContext;
import rollbook.internal.parse.generated.ProseParser.MeasureContext;
import rollbook.internal.parse.generated.ProseParser.PlainContext;
import rollbook.internal.parse.generated.ProseParser.TermContext;
import rollbook.internal.parse.generated.ProseParser.TestedContext;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Face;

/**
 * Words that a writer leaves out after {@code and} or {@code or}, because they were said before.
 * The grammar reads each part by itself, so the part would silently be about something else.
 */
final class Ellipsis {
  private static final String JOINT = "(?i)\\s*(,|,?\\s*(or|nor|and))\\s*(the\\s+)?";
  private static final String ARTICLE = "(an?\\s+)";

  private final Discourse story;
  private final TraitBuilder traits;

  Ellipsis(Discourse story) {
    this.story = story;
    this.traits = new TraitBuilder(story);
  }

  /** Refuses a list in which a word could go with one item or with all: `a red king or queen`. */
  void refuseSharedWords(ConditionContext condition) {
    List<BareTraitContext> items = within(condition, BareTraitContext.class);
    for (int at = 1; at < items.size(); at++) {
      BareTraitContext before = items.get(at - 1);
      BareTraitContext item = items.get(at);
      Span both = span(before).to(span(item));
      String between = both.source().text().substring(span(before).end(), span(item).start());
      boolean listed = between.matches(item.label() == null ? JOINT : JOINT + ARTICLE + "?");
      boolean divisor =
          isNumber(item) && before.qualifier() != null && before.qualifier().order() == null;
      if (listed && (divisor || parts(before) != parts(item))) {
        throw unclear(
            both,
            "Some of these words could go with one item of the list, or with all.",
            "Say each in full, as in `it is a red king or it is a red queen`.");
      }
    }
  }

  private int parts(BareTraitContext trait) {
    return traits.bare(trait) instanceof Face.Combined all
            && all.logic() == Face.Combined.Logic.ALL
            && trait.getChildCount() > 1
        ? all.faces().size()
        : 1;
  }

  private static boolean isNumber(BareTraitContext trait) {
    return trait.getStart().equals(trait.getStop())
        && trait.getStop().getType() == ProseParser.NUMBER;
  }

  /**
   * The earlier claim whose subject this one shares, as in `the product is odd or a multiple of 4`;
   * null if it stands by itself. Refuses a subject that cannot be carried over.
   */
  @Nullable TestedContext subjectOf(BareContext claim) {
    if (story.roll.isOneDie() || !isKindOfNumber(claim)) {
      return null;
    }
    ParserRuleContext condition = claim.getParent().getParent();
    List<ClaimContext> claims =
        condition instanceof ConditionContext whole
            ? whole.allOf().stream().flatMap(all -> all.claim().stream()).toList()
            : List.of();
    int at = claims.indexOf(claim) - 1;
    while (at >= 0 && isKindOfNumber(claims.get(at))) {
      at--;
    }
    if (at < 0 || !hasSubject(claims.get(at))) {
      return null;
    }
    ClaimContext earlier = claims.get(at);
    PlainContext plain = (PlainContext) claim.haul();
    boolean aFace = plain.trait().article() != null && isNumber(plain.trait().bareTrait());
    if (aFace && mentions(earlier, "total", "sum")) {
      return null;
    } else if (!aFace && earlier instanceof TestedContext tested && isOneNumber(tested)) {
      return tested;
    }
    throw unclear(
        span(claim),
        "It is unclear what `" + span(claim).text() + "` is said of.",
        "Name it again, as in `the first is odd or the first is a 4`.");
  }

  private boolean isKindOfNumber(ClaimContext claim) {
    return claim instanceof BareContext bare
        && bare.haul() instanceof PlainContext plain
        && plain.trait().bareTrait().quality().stream().allMatch(kind -> kind.numberKind() != null)
        && TraitBuilder.name(traits.trait(plain.trait())) == null
        && traits.trait(plain.trait()).word() == null;
  }

  private boolean hasSubject(ClaimContext claim) {
    boolean ofWords =
        within(claim, BareTraitContext.class).stream()
            .anyMatch(trait -> traits.bare(trait).word() != null);
    return !(ofWords && story.roll.isSplit())
        && (claim instanceof ComparedContext
            || !within(claim, LinkContext.class).isEmpty()
            || !within(claim, MeasureContext.class).isEmpty());
  }

  /**
   * Dice that were written out would be rolled again, and a `not` might or might not carry over.
   */
  private static boolean isOneNumber(TestedContext claim) {
    return claim.value() != null
        && claim.everyTime() == null
        && !ClaimBuilder.isNegated(claim.link())
        && !mentions(claim.link(), "are", "were")
        && claim.value().getStart().getType() != ProseParser.NOTATION
        && within(claim.value(), TermContext.class).stream()
            .allMatch(term -> term.NOTATION() == null);
  }
}
