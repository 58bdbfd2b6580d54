package rollbook.internal.classroom.worksheet;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rollbook.internal.check.Sentence;
import rollbook.internal.parse.RuleParser;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Script;

/** The rules of a game that is written wholly in sentences, which a pupil can read as they are. */
final class OwnSentences {
  private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");

  private OwnSentences() {}

  /** With each input's value in place of its name; none if any rule is not such a sentence. */
  static List<Sentence> of(Script script, Map<String, InputValue> inputs) {
    // A sentence may use these as words, although they are also names.
    if (!script.hasProse()
        || inputs.keySet().stream().anyMatch(name -> name.matches("(?i)a|i|p"))) {
      return List.of();
    }
    BitSet notRules = new BitSet();
    script.statements().stream()
        .filter(one -> one instanceof Declaration)
        .filter(one -> !(one instanceof Declaration.Named || one instanceof Declaration.Use))
        .forEach(one -> notRules.set(one.span().start(), one.span().end()));
    List<Span> rules =
        RuleParser.sentences(script.source()).stream()
            .filter(span -> notRules.get(span.start(), span.end()).isEmpty())
            .toList();
    return rules.stream().allMatch(OwnSentences::isSentence)
        ? rules.stream()
            .map(span -> new Sentence(Sentence.Topic.RULE, 0, span.line(), filled(span, inputs)))
            .toList()
        : List.of();
  }

  private static boolean isSentence(Span span) {
    return Character.isUpperCase(span.text().charAt(0))
        && span.text().chars().noneMatch(sign -> "=#".indexOf(sign) >= 0)
        && span.source().text().startsWith(".", span.end());
  }

  private static String filled(Span sentence, Map<String, InputValue> inputs) {
    return WORD.matcher(sentence.text() + ".")
        .replaceAll(word -> Matcher.quoteReplacement(valueOf(word.group(), inputs)));
  }

  private static String valueOf(String word, Map<String, InputValue> inputs) {
    return inputs.entrySet().stream()
        .filter(input -> input.getKey().equalsIgnoreCase(word))
        .map(input -> input.getValue().toString())
        .findFirst()
        .orElse(word);
  }
}
