package rollbook.internal.core;

import java.util.List;

/**
 * One trial of a game, for one set of inputs, and what is asked about many.
 *
 * @param slots the type of each slot of the frame that the trial and the questions share
 */
public record Program(
    List<Type> slots, List<Stmt> trial, List<Question> questions, List<Deck> decks, Words words) {
  public Program asking(List<Question> others) {
    return new Program(slots, trial, others, decks, words);
  }
}
