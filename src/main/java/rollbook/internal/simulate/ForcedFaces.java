package rollbook.internal.simulate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Deck;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Words;
import rollbook.internal.simulate.stats.Outcomes;
import rollbook.internal.simulate.value.DeckState;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;

/** The faces that a user gave for a trial, as they typed them, handed out in order. */
final class ForcedFaces {
  private static final Pattern NUMBER = Pattern.compile("[+-]?[0-9]{1,18}");
  private static final int MOST_LISTED = 12;

  private final List<String> faces;
  private final @Nullable Span written;
  private final Words words;
  private int used;

  ForcedFaces(List<String> faces, @Nullable Span written, Words words) {
    this.faces = faces;
    this.written = written;
    this.words = words;
  }

  /** The next face, which a numbered or custom die must be able to show. */
  long face(List<Interval> sides, String name, Span span) {
    String typed = next(name, span);
    for (long face : meanings(typed)) {
      if (sides.stream().anyMatch(side -> side.contains(face))) {
        return face;
      }
    }
    Set<String> shown = new LinkedHashSet<>();
    for (Interval side : sides) {
      shown.add(text(side.low()) + (side.low() == side.high() ? "" : " to " + text(side.high())));
    }
    throw refusal(
        span,
        given(typed) + ", but the " + name + " on line " + span.line() + " cannot show that.",
        "Its faces are " + listed(shown) + ".");
  }

  private String text(long face) {
    return Outcomes.text(face, words);
  }

  long card(DeckState pile, Span span) {
    String deck = pile.deck().name();
    String typed = next("card from " + deck, span);
    for (long face : meanings(typed)) {
      if (pile.take(face)) {
        return face;
      }
    }
    Set<String> all = new LinkedHashSet<>();
    for (Deck.Cards cards : pile.deck().cards()) {
      all.add(text(cards.face()));
    }
    throw refusal(
        span,
        given(typed) + ", but " + deck + " has no such card left on line " + span.line() + ".",
        "When it is full it holds " + listed(all) + ".");
  }

  void checkAllUsed() {
    if (used < faces.size()) {
      throw Refusal.of(
          List.of(
              Diagnostic.error(
                  Narrator.UNUSED_FACES,
                  written,
                  countGiven()
                      + ", but the trial used "
                      + (used == 0 ? "none" : "only " + used)
                      + ".",
                  "Leave out what is too many: "
                      + listed(faces.subList(used, faces.size()))
                      + ".")));
    }
  }

  private String next(String wanted, Span span) {
    if (used == faces.size()) {
      throw refusal(
          span,
          countGiven()
              + ", but the trial needs more: the next is a "
              + wanted
              + " on line "
              + span.line()
              + ".",
          "Give a face for every die, in the order that they are rolled.");
    }
    return faces.get(used++).strip();
  }

  /** The faces that a text may stand for, with a word in the very same letters first. */
  private List<Long> meanings(String typed) {
    List<Long> meanings = new ArrayList<>();
    List<String> parts = parts(typed);
    List<String> lowerParts = parts(typed.toLowerCase(Locale.ROOT));
    for (int i = 0; i < words.texts().size(); i++) {
      String text = words.texts().get(i);
      if (parts(text).equals(parts)) {
        meanings.add(0, Words.code(i));
      } else if (parts(text.toLowerCase(Locale.ROOT)).equals(lowerParts)) {
        meanings.add(Words.code(i));
      }
    }
    String number = typed.replace('−', '-').replace('–', '-');
    if (NUMBER.matcher(number).matches()) {
      meanings.add(Long.parseLong(number));
    }
    return meanings;
  }

  /** The words of a face, in a fixed order and without quotes. */
  private static List<String> parts(String face) {
    return Arrays.stream(face.replaceAll("[\"“”]", "").split("\\+", -1))
        .map(String::strip)
        .sorted()
        .toList();
  }

  private String given(String typed) {
    return "Face " + used + " of those given is " + (typed.isEmpty() ? "empty" : typed);
  }

  private String countGiven() {
    return faces.size() == 1 ? "1 face is given" : faces.size() + " faces are given";
  }

  private static String listed(Collection<String> texts) {
    return texts.stream().limit(MOST_LISTED).collect(Collectors.joining(", "))
        + (texts.size() > MOST_LISTED ? " and more" : "");
  }

  private Refusal refusal(Span rolledAt, String message, String fix) {
    Span span = written == null ? rolledAt : written;
    return Refusal.at("forced-dice", span, message, fix);
  }
}
