package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.first;
import static rollbook.internal.parse.prose.Sentences.idiom;
import static rollbook.internal.parse.prose.Sentences.name;
import static rollbook.internal.parse.prose.Sentences.says;
import static rollbook.internal.parse.prose.Sentences.span;
import static rollbook.internal.parse.prose.Sentences.unclear;
import static rollbook.internal.parse.prose.Sentences.within;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.ProseParser;
import rollbook.internal.parse.generated.ProseParser.ActionContext;
import rollbook.internal.parse.generated.ProseParser.AdjustmentContext;
import rollbook.internal.parse.generated.ProseParser.BareContentsContext;
import rollbook.internal.parse.generated.ProseParser.ClaimContext;
import rollbook.internal.parse.generated.ProseParser.ClauseContext;
import rollbook.internal.parse.generated.ProseParser.DescriptionContext;
import rollbook.internal.parse.generated.ProseParser.DeviceIsContext;
import rollbook.internal.parse.generated.ProseParser.EventContext;
import rollbook.internal.parse.generated.ProseParser.MoneyContext;
import rollbook.internal.parse.generated.ProseParser.PremiseContext;
import rollbook.internal.parse.generated.ProseParser.QuantifiedContext;
import rollbook.internal.parse.generated.ProseParser.QuestionContext;
import rollbook.internal.parse.generated.ProseParser.SentenceContext;
import rollbook.internal.parse.generated.ProseParser.StatedChanceContext;
import rollbook.internal.parse.generated.ProseParser.UnsaidRollContext;
import rollbook.internal.parse.generated.ProseParser.WorkingContext;
import rollbook.internal.parse.generated.RollbookLexer;
import rollbook.internal.parse.grammar.StatementText;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.parse.token.Scanner;
import rollbook.internal.parse.token.Tokens;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Declaration.OwnDie;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Rule;
import rollbook.internal.syntax.Walk;

/** Reads those statements of a file that have no plain meaning, from top to bottom. */
public final class ProseReader {
  /** Bounds the time that a long file of faulty lines can take. */
  private static final int MOST_FAILURES = 200;

  private final PlainMeaning plain;
  private final Discourse story;
  private final Map<Integer, Statement> byStart = new HashMap<>();
  private final Map<Span, Expression> islands = new HashMap<>();
  private int failures;

  /**
   * Starts on a file that the plain grammar has been through.
   *
   * @param plainGrammar builds an expression, or throws a {@link Refusal}
   */
  public ProseReader(
      Source source, PlainMeaning plain, Function<List<Lexeme>, Expression> plainGrammar) {
    this.plain = plain;
    story =
        new Discourse(
            source,
            plain.names,
            plain.others,
            text ->
                plainGrammar.apply(
                    Scanner.scan(text).stream()
                        .filter(token -> !token.is(RollbookLexer.NEWLINE))
                        .toList()));
    plain
        .statements()
        .forEach(statement -> byStart.putIfAbsent(statement.span().start(), statement));
    for (OwnDie die : Walk.only(plain.declared, OwnDie.class)) {
      String key = die.name().key();
      Thing thing =
          new Thing(
              die.deck()
                  ? Thing.Sort.BAG
                  : key.contains("spinner") ? Thing.Sort.SPINNER : Thing.Sort.DIE,
              die.name(),
              key.equals("spinner") ? "" : key);
      thing.sides.addAll(die.sides());
      thing.declared = true;
      story.things.add(thing);
    }
  }

  /** Whether a line needs more than the plain grammar. */
  public boolean isProse(StatementText line) {
    Statement statement = byStart.get(line.span().start());
    if (statement == null || failures >= MOST_FAILURES) {
      return statement == null && failures < MOST_FAILURES;
    }
    List<Statement> onLine =
        statement instanceof Statement.If branch && !branch.block()
            ? Walk.statements(List.of(statement))
            : List.of(statement);
    return onLine.stream().anyMatch(plain::lacks)
        || (statement instanceof Statement.Roll
            && line.tokens().stream().anyMatch(token -> token.says("die", "dice"))
            && story.things(Thing.Sort.DIE).stream()
                .anyMatch(die -> !die.declared && (die.isDescribed() || die.total != null)));
  }

  /** Adds to the block what a sentence says, if the line is one; refuses one with two readings. */
  public boolean sentence(StatementText line, List<Statement> block) {
    story.body = block;
    List<Lexeme> tokens = line.tokens();
    if (tokens.size() > 2 && tokens.get(0).canBeName() && tokens.get(1).is(RollbookLexer.IF)) {
      Expression condition = plainly(Tokens.span(tokens.subList(2, tokens.size())), true);
      if (condition != null) {
        Statement event =
            new EventBuilder(story).event(name(tokens.get(0)), condition, line.span());
        return block.add(event);
      }
    }
    boolean read =
        read(line.span(), ProseParser.RULE_sentence, ProseParser::sentence, this::clauses) != null
            || read(
                    line.span(),
                    ProseParser.RULE_loneTale,
                    ProseParser::loneTale,
                    lone -> story.tales.visit(lone.tale()))
                != null;
    failures += read ? 0 : 1;
    return read;
  }

  private Discourse clauses(SentenceContext sentence) {
    List<QuestionContext> questions = within(sentence, QuestionContext.class);
    List<Boolean> given =
        questions.stream().map(one -> one.before != null || one.given() != null).toList();
    if (given.contains(true) && given.contains(false)) {
      throw unclear(
          span(questions.get(0)).to(span(questions.get(questions.size() - 1))),
          "What is given could be for one of these questions, or for all.",
          "Ask each in a sentence of its own, with what it takes as given.");
    }
    boolean acted = false;
    for (ParserRuleContext part : sentence.getRuleContexts(ParserRuleContext.class)) {
      ParserRuleContext clause =
          part instanceof ClauseContext ? part.getRuleContext(ParserRuleContext.class, 0) : part;
      // In `flip it and a fair coin`, the second is flipped too, and not only described.
      NoReading.unless(
          !acted
              || !(clause instanceof DeviceIsContext
                  || clause instanceof BareContentsContext
                  || (clause instanceof UnsaidRollContext && questions.isEmpty())));
      acted |= clause instanceof ActionContext;
      if (clause instanceof QuestionContext question) {
        Statement show = new AskingBuilder(story).question(question);
        story.body.add(show);
      } else if (clause instanceof WorkingContext working) {
        Statement shown = new AskingBuilder(story).working(working);
        story.body.add(shown);
      } else if (clause instanceof EventContext) {
        Statement event = new EventBuilder(story).visit(clause);
        story.body.add(event);
      } else if (clause instanceof ActionContext
          || clause instanceof UnsaidRollContext
          || clause instanceof AdjustmentContext) {
        // What is rolled after a question in the same sentence would be a part of that question.
        NoReading.unless(
            questions.stream().allMatch(question -> span(question).start() > span(clause).start()));
        new ActionBuilder(story).visit(clause);
      } else if (clause instanceof DescriptionContext) {
        new ThingBuilder(story).visit(clause);
      } else if (clause instanceof PremiseContext premise) {
        // Without `given that`, only words such as `at least one is a head` are sure to be one.
        NoReading.unless(
            says(premise, "that")
                || (first(premise).equals("at")
                    && within(premise, ClaimContext.class).stream()
                        .allMatch(QuantifiedContext.class::isInstance)));
        NoReading.unless(!story.roll.isEmpty());
        story.premises.add(new ClaimBuilder(story).condition(premise.condition()));
      } else if (clause instanceof MoneyContext) {
        story.money.visit(clause);
      } else if (clause instanceof StatedChanceContext chance) {
        new EventBuilder(story).stated(chance);
      }
    }
    return story;
  }

  /**
   * The first reading that means something. One that does not leaves the story's things and block
   * as they were.
   */
  private <C, T> @Nullable T read(
      Span text, int rule, Function<ProseParser, C> start, Function<C, T> build) {
    for (boolean small : List.of(false, true)) {
      C parsed = ProseParsing.parse(text, story.names, small, rule, start);
      List<Statement> block = story.body;
      int kept = Math.max(block.size() - 2, 0);
      List<Statement> tail = List.copyOf(block.subList(kept, block.size()));
      int things = story.things.size();
      try {
        if (parsed != null) {
          return build.apply(parsed);
        }
      } catch (NoReading e) {
        block.subList(kept, block.size()).clear();
        block.addAll(tail);
        story.things.subList(things, story.things.size()).clear();
      }
    }
    return null;
  }

  private @Nullable Expression plainly(Span text, boolean truth) {
    try {
      Expression expression = story.plain(text);
      return plain.lacks(expression, truth) ? null : expression;
    } catch (NoReading e) {
      return null;
    }
  }

  /**
   * The line, with each condition or value in words as one token that {@link #island} gives back.
   */
  public StatementText withIslands(StatementText line) {
    List<Lexeme> tokens = new LooseWords(story).tidied(line.tokens());
    List<Lexeme> out = new ArrayList<>();
    int at = 0;
    while (at < tokens.size()) {
      Lexeme token = tokens.get(at++);
      out.add(token);
      boolean truth =
          token.is(
              RollbookLexer.IF,
              RollbookLexer.UNTIL,
              RollbookLexer.WHILE,
              RollbookLexer.GIVEN,
              RollbookLexer.CHANCE);
      if (!truth && !(token.is(RollbookLexer.EQUALS) && at == 2)) {
        continue;
      }
      int first = Tokens.at(tokens, at).says("of", "that") ? at + 1 : at;
      int end = first;
      while (end < tokens.size() && !endsIsland(tokens, end)) {
        end++;
      }
      Expression meant =
          end == first
              ? null
              : island(
                  Tokens.span(tokens.subList(first, end)),
                  truth,
                  Tokens.at(tokens, at).says("that"));
      if (meant != null) {
        Span span = Tokens.span(tokens.subList(at, end));
        islands.put(span, meant);
        out.add(new Lexeme(RollbookLexer.PROSE, span, span.text()));
        at = end;
      }
    }
    return new StatementText(out, line.semicolon());
  }

  private static boolean endsIsland(List<Lexeme> tokens, int at) {
    Lexeme token = tokens.get(at);
    Lexeme next = Tokens.at(tokens, at + 1);
    return token.is(
            RollbookLexer.THEN, RollbookLexer.IF, RollbookLexer.GIVEN, RollbookLexer.OTHERWISE)
        || (token.is(RollbookLexer.TO) && next.is(RollbookLexer.BE))
        || (token.is(RollbookLexer.AS) && next.is(RollbookLexer.STRING));
  }

  /** Null where the plain grammar has the text's meaning, or neither has. */
  private @Nullable Expression island(Span text, boolean truth, boolean afterThat) {
    Expression usual = plainly(text, truth);
    if (usual != null) {
      return afterThat ? usual : null;
    }
    Expression value =
        truth
            ? null
            : read(
                text,
                ProseParser.RULE_loneValue,
                ProseParser::loneValue,
                lone -> idiom(Idiom.Form.SAID, text, new ValueBuilder(story).visit(lone.value())));
    return value != null
        ? value
        : read(
            text,
            ProseParser.RULE_loneCondition,
            ProseParser::loneCondition,
            lone -> {
              story.people.requireOne(lone);
              return new ClaimBuilder(story).condition(lone.condition());
            });
  }

  public Expression island(Span span) {
    return Objects.requireNonNull(islands.get(span));
  }

  /** Takes note of a statement in plain words, which is about to join the block. */
  public void note(Statement statement, List<Statement> block) {
    story.body = block;
    Walk.statements(List.of(statement), Statement.Setter.class).stream()
        .map(Statement.Setter::name)
        .filter(Objects::nonNull)
        .forEach(name -> story.names.add(name.key()));
    for (Rule rule : Walk.statements(List.of(statement), Rule.class)) {
      story.names.add(rule.verb().tally());
      Stream.ofNullable(rule.tally())
          .filter(tally -> !tally.key().matches("die|dice") && story.named(tally.key()) == null)
          .forEach(tally -> story.names.add(tally.key()));
    }
    if (statement instanceof Statement.Rolling roll) {
      story.roll.notePlain(roll);
    } else if (statement instanceof Statement.If branch && !branch.block()) {
      story.roll.noteBranch(branch);
    } else if (statement instanceof Statement.InPlace change) {
      story.roll.noteChange(change);
    } else if (statement instanceof Statement.Shuffle shuffle) {
      Stream.ofNullable(story.named(shuffle.deck().key())).forEach(bag -> bag.drawsOut = 0);
    }
  }

  /** The file's statements, with the declarations that its sentences have made. */
  public List<Statement> finish(List<Statement> statements, List<Diagnostic> mistakes) {
    if (!story.premises.isEmpty()
        && (!story.premisesUsed || Walk.only(statements, Declaration.Asking.class).size() > 1)) {
      mistakes.add(
          Diagnostic.error(
              "two-readings",
              story.premises.get(0).span(),
              "It is unclear which question takes this as given.",
              "Put it at the end of that question, after `given that`."));
    }
    try {
      story.money.requireOneStake(statements);
      refuseScoreFromNothing(statements);
    } catch (Refusal refusal) {
      mistakes.addAll(refusal.diagnostics());
    }
    Span unused = story.tales.unused();
    if (unused != null && mistakes.isEmpty()) {
      mistakes.add(
          Diagnostic.error(
              "incomplete",
              unused,
              "No question uses what this sentence says.",
              "Ask about it in the same words: `find the probability that ...`."));
    }
    return story.finish(statements, mistakes);
  }

  /** To the plain grammar, `add 2 to the score` starts a tally; in a sentence it need not. */
  private static void refuseScoreFromNothing(List<Statement> statements) {
    Set<String> set = new HashSet<>();
    boolean rolled = false;
    for (Statement statement : statements) {
      Statement step =
          statement instanceof Statement.If branch && !branch.then().isEmpty()
              ? branch.then().get(0)
              : statement;
      if (rolled
          && step instanceof Statement.Add add
          && add.amount() instanceof Expression.Literal
          && !set.contains(add.name().key())
          && add.span().text().matches("(?is).*\\bthe\\s+(score|total|result|number|answer)")) {
        throw unclear(
            add.span(),
            "This could start from what the dice show, or from nothing.",
            "For what they add up to, write `" + add.name().text() + " = sum` above.",
            "For nothing, write `" + add.name().text() + " = 0` above.");
      }
      rolled |= statement instanceof Statement.Rolling;
      Walk.statements(List.of(statement), Statement.Setter.class).stream()
          .map(Statement.Setter::name)
          .filter(Objects::nonNull)
          .forEach(name -> set.add(name.key()));
    }
  }

  /**
   * The plain grammar's error or, for a sentence that it gave up on too early, one about the
   * sentence.
   */
  public Diagnostic blame(StatementText line, Diagnostic plainError) {
    Span stuck =
        List.of("syntax", "stray").contains(plainError.code()) && failures < MOST_FAILURES
            ? ProseParsing.stuck(line.span(), story.names)
            : null;
    if (stuck == null || plainError.remedies().stream().anyMatch(fix -> !fix.edits().isEmpty())) {
      return plainError;
    }
    return stuck.equals(line.span())
        ? Diagnostic.error(
            "syntax",
            stuck,
            "Rollbook cannot tell what this sentence is about.",
            "Describe each thing first, then roll or draw it, then ask; use the same words for it"
                + " each time.")
        : Diagnostic.error(
            "syntax",
            stuck,
            "Rollbook cannot follow this sentence from `" + stuck.text() + "` on.",
            "Say it in fewer words, or leave it out if it changes no chance.");
  }
}
